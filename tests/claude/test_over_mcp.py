"""Claude Code as a plain MCP client, with no hooks."""

import json
import time
from contextlib import closing
from pathlib import Path

import pytest
from claude_agent_sdk import ClaudeAgentOptions, query

from examples.scripted_api import call
from tests.claude.agent import DONE, PLAN
from tests.mcp.clients import COMMAND, command_environment
from todo_widget import TodoList
from todo_widget.integrations.mcp import clients

pytestmark = pytest.mark.anyio


def stdio():
    return {"command": COMMAND[0], "args": COMMAND[1:], "env": command_environment()}


async def run(todo, server):
    options = ClaudeAgentOptions(
        model="claude-sonnet-4-5",
        cwd=Path.home(),
        mcp_servers={"todo": server},
        allowed_tools=["mcp__todo"],
    )
    with closing(todo):
        async for _ in query(prompt="Do the job.", options=options):
            pass


@pytest.mark.parametrize("transport", ["stdio", "http"])
async def test_it_waits_by_calling_again_and_reads_edits_despite_a_long_list(
    api, monkeypatch, transport
):
    monkeypatch.setattr(clients, "WAIT_SECONDS", 0.2)
    todo = TodoList(approval="always")
    server = todo.serve_mcp()
    http = {
        "type": "http",
        "url": server.url,
        "headers": {"Authorization": f"Bearer {server.token}"},
    }

    def script():
        yield call("update_todo_list", todos=PLAN)
        todo.user.approve()
        monkeypatch.setattr(clients, "WAIT_SECONDS", 30)
        yield call("update_todo_list", todos=PLAN)
        todo.settings.approval = "never"
        todo.task_list_add(
            [f"Clean table {number} of the sales {'x' * 90}" for number in range(1000)]
        )
        todo.user.rename(3, "Write it in French")
        yield from [call("task_list_get"), DONE]

    api.script = script()
    await run(todo, http if transport == "http" else stdio())
    replies = [json.dumps(request["messages"][-1]) for request in api.requests]
    assert json.dumps(todo.instructions())[1:-1] in json.dumps(api.requests[0])
    assert "Still waiting" in replies[1]
    assert "Added #1-#3" in replies[2]
    assert "Write it in French" in replies[3]


async def test_it_gets_the_tools_of_a_list_that_is_served_after_it_began(api):
    todo, new_tool = TodoList(preset="pi"), "mcp__todo__task_list_set"

    def script():
        todo.serve_mcp()
        while new_tool not in str(api.requests[-1]):
            time.sleep(0.1)
            yield call("task_list_get")
        yield from [call(new_tool, tasks=PLAN), DONE]

    api.script = script()
    await run(todo, stdio())
    assert len(todo.items) == 3
