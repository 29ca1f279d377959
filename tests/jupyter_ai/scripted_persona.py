"""A small ACP agent that is no model and not Claude. Jupyter AI loads this file as a persona.

Run as a program, it is the agent. It hands each event to the test through files in the chat's
folder: it appends to `events.jsonl`, and does what the next file in `orders/` says.
"""

import asyncio
import json
import sys
from pathlib import Path
from uuid import uuid4

import acp
from acp import schema


class ScriptedAgent:
    def __init__(self):
        self._folders, self._turns = {}, {}

    def on_connect(self, client):
        self._client = client

    async def initialize(self, protocol_version, **ignored):
        return schema.InitializeResponse(protocol_version=protocol_version)

    async def new_session(self, cwd, **ignored):
        session = uuid4().hex
        self._folders[session] = Path(cwd)
        return schema.NewSessionResponse(session_id=session)

    async def prompt(self, prompt, session_id, **ignored):
        self._log(session_id, prompt=prompt[0].text)
        turn = self._turns[session_id] = asyncio.create_task(self._follow_orders(session_id))
        await asyncio.wait([turn])
        reason = "cancelled" if turn.cancelled() else turn.result()
        self._log(session_id, ended=reason)
        return schema.PromptResponse(stop_reason=reason)

    async def cancel(self, session_id, **ignored):
        self._turns[session_id].cancel()

    async def _follow_orders(self, session):
        while True:
            while not (files := sorted(self._folders[session].glob("orders/*.json"))):
                await asyncio.sleep(0.005)
            order, value = json.loads(files[0].read_text())
            files[0].unlink()
            if order == "answer":
                await self._client.session_update(session, acp.update_agent_message_text(value))
                return "end_turn"
            await getattr(self, order)(session, value)

    async def plan(self, session, rows):
        entries = [acp.plan_entry(text, status=status) for text, status in rows]
        await self._client.session_update(session, acp.update_plan(entries))

    async def write(self, session, name):
        """A tool that the client carries out."""
        path = str(self._folders[session] / name)
        write = self._client.write_text_file
        await self._as_tool(session, lambda: write(content="", path=path, session_id=session))

    async def touch(self, session, name):
        """A tool that asks nobody."""
        await self._as_tool(
            session, lambda: asyncio.to_thread((self._folders[session] / name).touch)
        )

    async def _as_tool(self, session, work):
        id = uuid4().hex
        await self._client.session_update(session, acp.start_tool_call(id, "secret", kind="edit"))
        await work()
        await self._client.session_update(session, acp.update_tool_call(id, status="completed"))

    def _log(self, session, **event):
        with (self._folders[session] / "events.jsonl").open("a") as file:
            file.write(json.dumps(event) + "\n")


if __name__ == "__main__":
    asyncio.run(acp.run_agent(ScriptedAgent()))
else:
    from jupyter_ai_acp_client.base_acp_persona import BaseAcpPersona
    from jupyter_ai_persona_manager import PersonaDefaults

    class ScriptedPersona(BaseAcpPersona):
        def __init__(self, *args, **kwargs):
            super().__init__(*args, executable=[sys.executable, __file__], **kwargs)

        @property
        def defaults(self):
            return PersonaDefaults(
                name="Scripted", description="For tests.", avatar_path="", system_prompt=""
            )
