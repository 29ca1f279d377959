"""The server's guards and its lifetime."""

import asyncio
import logging
import socket
import stat
import threading
from urllib.parse import urlsplit

import httpx
import psutil
import pytest

from tests.mcp.clients import PLAN, until
from todo_widget import TodoError, TodoList

ACCEPT = {"Accept": "application/json, text/event-stream"}
HELLO = {
    "jsonrpc": "2.0",
    "id": 0,
    "method": "initialize",
    "params": {
        "protocolVersion": "2025-06-18",
        "capabilities": {},
        "clientInfo": {"name": "test", "version": "1"},
    },
}


def status(server, **headers):
    return httpx.post(server.url, json=HELLO, headers=ACCEPT | headers, trust_env=False).status_code


def port_of(server):
    return urlsplit(server.url).port


def listening():
    connections = psutil.Process().net_connections()
    return {tuple(c.laddr) for c in connections if c.status == psutil.CONN_LISTEN}


def test_only_the_token_from_no_foreign_page_is_let_in(served):
    server = served().serve_mcp()
    bearer = f"Bearer {server.token}"
    assert status(server, Authorization=bearer) == 200
    assert status(server) == 401
    for wrong in ("Bearer", f"{bearer}x", server.token, "Bearer é".encode()):
        assert status(server, Authorization=wrong) == 401
    for origin in ("https://example.com", "http://localhost:1", "null"):
        assert status(server, Authorization=bearer, Origin=origin) == 403
    assert status(server, Authorization=bearer, Host="example.com") == 421


def test_a_client_with_no_session_is_told_how_to_get_one(served):
    server = served().serve_mcp()
    headers = {"Authorization": f"Bearer {server.token}", "MCP-Protocol-Version": "2026-07-28"}
    response = httpx.post(server.url, json={}, headers=headers, trust_env=False)
    assert (response.status_code, "address of its own" in response.text) == (400, True)


def test_it_is_quiet_private_and_leaves_nothing_behind(folder, capfd):
    root = logging.getLogger()
    before = listening(), set(threading.enumerate()), root.level, list(root.handlers)
    todo = TodoList()
    server = todo.serve_mcp()
    assert todo.serve_mcp() is server
    assert status(server, Authorization=f"Bearer {server.token}") == 200
    assert listening() - before[0] == {("127.0.0.1", port_of(server))}
    assert server.token not in f"{server!r} {server} {vars(server)} {server.url}"
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700
    assert [stat.S_IMODE(path.stat().st_mode) for path in folder.iterdir()] == [0o600, 0o600]

    todo.close()
    assert (listening(), root.level, root.handlers) == (before[0], *before[2:])
    assert set(threading.enumerate()) <= before[1]
    assert list(folder.iterdir()) == []
    assert capfd.readouterr() == ("", "")


def test_a_closed_server_can_be_started_again(served):
    todo = served()
    first = todo.serve_mcp()
    first.close()
    second = todo.serve_mcp(port=port_of(first))
    assert status(second, Authorization=f"Bearer {first.token}") == 401
    assert status(second, Authorization=f"Bearer {second.token}") == 200


def test_taking_the_file_over_stops_the_old_server(served, tmp_path):
    old = served(path=tmp_path / "todo.jsonl").serve_mcp()
    TodoList(path=tmp_path / "todo.jsonl").close()
    assert ("127.0.0.1", port_of(old)) not in listening()


def test_a_bad_port_or_folder_is_a_clear_error(served, folder, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(TodoError, match=f"Port {port} cannot be used"):
            TodoList().serve_mcp(port)
        with pytest.raises(TodoError, match="is served at"):
            served().serve_mcp(port)
    with pytest.raises(TodoError, match="must be a number"):
        TodoList().serve_mcp("80")
    (folder / "file").touch()
    monkeypatch.setenv("TODO_WIDGET_MCP_DIR", str(folder / "file"))
    with pytest.raises(TodoError, match="Set TODO_WIDGET_MCP_DIR"):
        TodoList().serve_mcp()


@pytest.mark.anyio
async def test_a_client_that_vanishes_withdraws_its_proposal(served):
    todo = served(approval="always")
    server = todo.serve_mcp()
    headers = ACCEPT | {"Authorization": f"Bearer {server.token}"}
    async with httpx.AsyncClient(headers=headers, trust_env=False, timeout=60) as http:
        hello = await http.post(server.url, json=HELLO)
        http.headers["Mcp-Session-Id"] = hello.headers["Mcp-Session-Id"]
        await http.post(server.url, json={"jsonrpc": "2.0", "method": "notifications/initialized"})
        write = {"name": "update_todo_list", "arguments": {"todos": PLAN}}
        request = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": write}
        waiting = asyncio.create_task(http.post(server.url, json=request))
        await until(lambda: todo.proposal)
        waiting.cancel()  # Drops the connection, and says nothing.
        await until(lambda: not todo.proposal)
    assert todo.items == ()
