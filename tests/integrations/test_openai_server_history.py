"""A run that ends at a tool that takes no guardrail, while the server keeps the history."""

import asyncio
from unittest.mock import Mock, NonCallableMock

import agents
import pytest
from openai.types.responses import Response, ResponseCompletedEvent, ResponseOutputItem
from pydantic import TypeAdapter

from tests.integrations.drivers import PLAN, PROMPT, openai_agent
from todo_widget import TodoList
from todo_widget.core.waiting import STOPPED
from todo_widget.integrations.openai_agents import TodoRunner

WORK = {"type": "function_call", "name": "work", "arguments": "{}"}
MARK = {"type": "function_call", "name": "mark_todo", "arguments": '{"id": 1}'}
ANSWER = {
    "type": "message",
    "role": "assistant",
    "content": [{"type": "output_text", "text": "Done.", "annotations": []}],
}
CALLS = {
    "shell_call": {"action": {"commands": ["ls"]}},
    "local_shell_call": {"action": {"type": "exec", "command": ["ls"], "env": {}}},
    "apply_patch_call": {"operation": {"type": "delete_file", "path": "a"}},
    "computer_call": {"action": {"type": "wait"}, "pending_safety_checks": []},
}


class Server(agents.Model):
    """Plays a script, and insists on one result for each call of the response before."""

    def __init__(self, script):
        self.script, self.open_calls = script, []

    async def get_response(self, system_instructions, input, *others, **named):
        before = int(named["previous_response_id"] or -1)
        results = [(item["call_id"], item["type"]) for item in input if "call_id" in item]
        assert sorted(results) == (self.open_calls[before] if self.open_calls else [])
        number = len(self.open_calls)
        ids = ({"id": f"{number}.{n}", "call_id": f"{number}.{n}"} for n in range(9))
        items = [item | next(ids) | {"status": "completed"} for item in next(self.script)]
        calls = [item for item in items if item["type"] != "message"]
        self.open_calls.append([(call["call_id"], f"{call['type']}_output") for call in calls])
        output = TypeAdapter(list[ResponseOutputItem]).validate_python(items)
        return agents.ModelResponse(output, agents.Usage(), str(number))

    async def stream_response(self, *arguments, **named):
        said = await self.get_response(*arguments, **named)
        response = Response.model_construct(id=said.response_id, output=said.output)
        yield ResponseCompletedEvent.model_construct(type="response.completed", response=response)


@pytest.mark.parametrize("streamed", [False, True])
@pytest.mark.parametrize("history", ["auto_previous_response_id", "conversation_id"])
@pytest.mark.parametrize("kind", CALLS)
def test_the_next_run_gives_each_call_a_result(kind, history, streamed):
    def script():
        yield [WORK]
        todo.observe(lambda change: todo.user.stop(), "items")
        yield [MARK, {"type": kind} | CALLS[kind]]
        yield [ANSWER]

    async def run(**options):
        if not streamed:
            return await TodoRunner(todo).run(agent, PROMPT, **options)
        result = TodoRunner(todo).run_streamed(agent, PROMPT, **options)
        async for _ in result.stream_events():
            pass
        return result

    agents.set_tracing_disabled(True)
    todo, agent, machine = TodoList(PLAN), openai_agent(), NonCallableMock(agents.Computer)
    agent.model = Server(script())
    agent.tools += [
        agents.ShellTool(executor=machine.type),
        agents.LocalShellTool(machine.type),
        agents.ApplyPatchTool(Mock(delete_file=machine.type)),
        agents.ComputerTool(machine),
    ]
    options = {history: "conv_1" if history == "conversation_id" else True}
    stopped = asyncio.run(run(**options))
    if history != "conversation_id":
        options = {"previous_response_id": stopped.last_response_id}
    assert (stopped.final_output, asyncio.run(run(**options)).final_output) == (STOPPED, "Done.")
    assert machine.mock_calls == []
