"""The real Claude CLI, with one tool of its own, `work`, and a scripted model."""

import asyncio
import os
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from unittest.mock import patch

import claude_agent_sdk as claude

from examples.scripted_api import Call, ScriptedAPI, Turn, call
from tests.integrations.transcript import additions
from tests.mcp.clients import until
from todo_widget.integrations.claude import with_todos

PLAN = "[-] Load the data\n[ ] Fit a model\n[ ] Write it up"
DONE = Turn("All done.")
WORK = Call("work", {})


@contextmanager
def scripted_model(home):
    """The CLI's model. No key, setting or proxy of the person who runs the tests reaches it."""
    kept = {name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ}
    kept |= {"HOME": str(home), "TODO_WIDGET_MCP_DIR": str(Path(home, "mcp"))}
    with ScriptedAPI() as api, patch.dict(os.environ, kept | api.environment, clear=True):
        yield api


def turn(*calls):
    return Turn(calls=list(calls))


def delegate(background=False):
    job = {"description": "Load", "prompt": "Subagent's job", "subagent_type": "general-purpose"}
    return call("Agent", **job, run_in_background=background)


class Agent:
    """`worked` counts the starts of `work`. `during` and `after` run in and after its next call."""

    def __init__(self, api, todo, mirror=False, **options):
        self.api, self.todo, self.worked = api, todo, 0
        self.during, self.after = [], []

        @claude.tool("work", "Do some work.", {})
        async def work(arguments):
            self.worked += 1
            while self.during:
                self.during.pop()()
            return {"content": [{"type": "text", "text": "Worked."}]}

        async def after_work(*event):
            while self.after:
                self.after.pop()()
            return {}

        server = claude.create_sdk_mcp_server("own", tools=[work]) | {"alwaysLoad": True}
        usual = {
            "model": "claude-sonnet-4-5",
            "system_prompt": "Be brief.",
            "cwd": Path.home(),
            "mcp_servers": {"own": server},
            "allowed_tools": ["mcp__own"],
            "hooks": {"PostToolUse": [claude.HookMatcher("mcp__own__work", [after_work])]},
        }
        self.options = with_todos(claude.ClaudeAgentOptions(**usual | options), todo, mirror=mirror)

    @asynccontextmanager
    async def connected(self):
        """One CLI for many prompts, since starting it is most of a test's time."""
        async with claude.ClaudeSDKClient(self.options) as self.client:
            yield self

    async def play(self, script):
        """Sends a prompt, and returns the result. `requests` are those of this prompt."""
        first, self.api.script = len(self.api.requests), iter(script)
        await self.client.query("Please do the job.")
        self.result = [message async for message in self.client.receive_response()][-1]
        self.requests = self.api.requests[first:]
        assert not self.result.is_error, self.result
        return self.result

    async def read(self, script):
        """Plays a script to its end, and returns what each of its requests added."""
        await self.play(script)
        assert next(self.api.script, None) is None
        return additions(self.api)[-len(self.requests) :]

    async def waiting(self, script, reason):
        """Starts a script, and returns its task once the agent waits for the person."""
        playing = asyncio.create_task(self.play(script))
        await until(lambda: playing.done() or self.todo.overview().waiting == reason)
        assert not playing.done(), playing.result()
        return playing
