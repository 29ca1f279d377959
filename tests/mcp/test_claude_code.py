"""The Claude Code CLI that the Agent SDK bundles, with a scripted model on loopback."""

import asyncio
import json

import pytest
from claude_agent_sdk import ClaudeAgentOptions, query

from examples.scripted_api import Turn, call
from tests.integrations.drivers import scripted_environment
from tests.mcp.clients import COMMAND, PLAN, command_environment


@pytest.mark.parametrize("transport", ["stdio", "http"])
def test_claude_code_drives_the_list(served, folder, tmp_path, transport):
    todo = served()
    todo.user.add("Plot")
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

    async def run():
        async for _ in query(prompt="Do the job.", options=options):
            pass

    with scripted_environment(tmp_path) as api:
        api.script = iter([call("update_todo_list", todos=PLAN), Turn("Done.")])
        asyncio.run(run())

    assert {item.text for item in todo.items} == {"Load", "Fit", "Plot"}
    assert todo.instructions() in json.dumps(api.requests[0])
    assert "The user made these edits" in json.dumps(api.requests[-1])
