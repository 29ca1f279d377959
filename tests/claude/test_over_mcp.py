"""Claude Code as a plain MCP client, with no hooks."""

import json
from contextlib import closing

import pytest
from claude_agent_sdk import ClaudeAgentOptions, query

from examples.scripted_api import call
from tests.claude.agent import DONE, PLAN
from tests.mcp.clients import COMMAND, command_environment
from todo_widget import TodoList
from todo_widget.integrations.mcp import clients


@pytest.mark.anyio
@pytest.mark.parametrize("transport", ["stdio", "http"])
async def test_it_waits_by_calling_again_and_reads_edits_despite_a_long_list(
    api, tmp_path, monkeypatch, transport
):
    monkeypatch.setattr(clients, "WAIT_SECONDS", 0.2)
    todo = TodoList(approval="always")
    server = todo.serve_mcp()
    settings = {
        "stdio": {"command": COMMAND[0], "args": COMMAND[1:], "env": command_environment()},
        "http": {"url": server.url, "headers": {"Authorization": f"Bearer {server.token}"}},
    }
    options = ClaudeAgentOptions(
        model="claude-sonnet-4-5",
        cwd=tmp_path,
        mcp_servers={"todo": {"type": transport, **settings[transport]}},
        allowed_tools=["mcp__todo"],
    )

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
    with closing(todo):
        async for _ in query(prompt="Do the job.", options=options):
            pass
    replies = [json.dumps(request["messages"][-1]) for request in api.requests]
    assert json.dumps(todo.instructions())[1:-1] in json.dumps(api.requests[0])
    assert "Still waiting" in replies[1]
    assert "Added #1-#3" in replies[2]
    assert "Write it in French" in replies[3]
