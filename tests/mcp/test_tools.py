"""What a client can do, over each transport and in each era of the protocol."""

import asyncio

import pytest

from tests.mcp.clients import IS_MCP_1, PLAN, call, cancel, over_http, over_stdio, until
from todo_widget.integrations.mcp import protocol

pytestmark = pytest.mark.anyio


@pytest.fixture(
    params=["http-legacy", "stdio-legacy"] + ["http-auto", "stdio-auto"] * (not IS_MCP_1)
)
def connect(request):
    transport, mode = request.param.split("-")
    if transport == "http":
        return lambda todo: over_http(todo.serve_mcp(), mode)
    return lambda todo: over_stdio(mode=mode)


async def test_a_client_works_through_the_list(served, connect):
    todo = served()
    todo.settings.label_words = (1, 9)
    async with connect(todo) as client:
        assert client.told == todo.instructions()
        tools = (await client.list_tools()).tools
        assert [tool.name for tool in tools] == [
            *(tool.__name__ for tool in todo.tools()),
            "task_list_get",
        ]
        assert (
            tools[1].model_dump(by_alias=True)["inputSchema"]
            == todo.tool_specs("anthropic")[1]["input_schema"]
        )

        await call(client, "update_todo_list", todos=PLAN)
        todo.user.add("Plot")
        assert 'Added #3 "Plot"' in await call(client, "update_todo_list", todos=PLAN)
        assert "| 3 | Plot | Pending |" in await call(client, "task_list_get")

        # Neither fits the schema, and both are read.
        await call(client, "mark_todo", id="#1", status="Done")
        await call(client, "update_todo_list", todos=[{"id": 2, "status": "failed"}])
        assert [item.status for item in todo.items] == ["completed", "blocked", "pending"]

        assert "Unknown marker" in await call(client, "update_todo_list", todos="[?] Fit")
        assert "id is missing" in await call(client, "mark_todo")
        assert "no tool 'nothing'" in await call(client, "nothing")
        assert "4 MB" in await call(client, "update_todo_list", todos="a" * 5_000_000)

        # A call waits for approval, and one that is cancelled or no longer served is withdrawn.
        todo.task_list_clear()
        todo.settings.approval = "always"
        waiting = asyncio.create_task(call(client, "update_todo_list", todos="[ ] Never"))
        await until(lambda: todo.proposal)
        await cancel(client, waiting)
        await until(lambda: not todo.proposal)

        waiting = asyncio.create_task(call(client, "update_todo_list", todos=PLAN))
        await until(lambda: todo.proposal)
        todo.user.approve()
        assert "Added #" in await waiting
        assert {item.text for item in todo.items} == {"Load", "Fit", "Plot"}

        waiting = asyncio.create_task(call(client, "update_todo_list", todos="[ ] Never"))
        await until(lambda: todo.proposal)
        await asyncio.to_thread(todo.serve_mcp().close)
        assert "withdrawn" in await waiting
        assert todo.proposal is None


async def test_a_waiting_call_reports_progress(served, monkeypatch):
    monkeypatch.setattr(protocol, "_PROGRESS_SECONDS", 0.05)
    todo, messages = served(approval="always"), []

    async def hear(progress, total, message):
        messages.append(message)

    async with over_http(todo.serve_mcp()) as client:
        request = client.call_tool("update_todo_list", {"todos": PLAN}, progress_callback=hear)
        waiting = asyncio.create_task(request)
        await until(lambda: todo.proposal and messages)
        todo.user.approve()
        await waiting
    assert messages[0] == "Waiting for the user"


@pytest.mark.parametrize(("preset", "count"), [("roo", 2), ("pi", 5), ("chat", 0)])
async def test_the_tools_follow_the_settings(served, preset, count):
    async with over_http(served(preset=preset).serve_mcp()) as client:
        names = [tool.name for tool in (await client.list_tools()).tools]
    assert len(names) == count
    assert names.count("task_list_get") == bool(count)
