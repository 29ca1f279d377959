"""Waits, Stop and each client's news."""

import asyncio

import pytest

from tests.mcp.clients import PLAN, call, over_http, until
from todo_widget import TodoList
from todo_widget.core import stops
from todo_widget.integrations.mcp import clients
from todo_widget.integrations.mcp.clients import Client

pytestmark = pytest.mark.anyio

WAITING = "Still waiting for the user. Do no other work"


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(clients, "WAIT_SECONDS", 0.05)


async def present():
    return False


def is_read(todo):
    overview = todo.overview()
    return overview.read == overview.acts[-1].number


WAITS = {
    "pause": (lambda todo: todo.user.pause(), lambda user: user.resume(), "add_todo", "#3"),
    "hold": (lambda todo: todo.user.hold(2), lambda user: user.release(2), "mark_todo", "#2"),
    "approval": (
        lambda todo: setattr(todo.settings, "approval", "always"),
        lambda user: user.approve(),
        "add_todo",
        "#3",
    ),
    # A list that nobody has looked at does not wait for an answer.
    "question": (lambda todo: todo.user, lambda user: user.answer("Blue"), "ask_user", "Blue"),
}
ARGUMENTS = {"add_todo": {"text": "Plot"}, "mark_todo": {"id": 1}, "ask_user": {"question": "Hue?"}}


@pytest.mark.parametrize("wait", WAITS)
async def test_calling_again_neither_repeats_nor_loses_the_call(served, impatient, wait):
    begin, end, name, expected = WAITS[wait]
    todo = served(PLAN)
    begin(todo)
    async with over_http(todo.serve_mcp()) as client:
        for _ in range(2):
            assert WAITING in await call(client, name, **ARGUMENTS[name])
        reply = await call(client, "add_todo", text="Slip past")
        assert WAITING in reply
        assert "add_todo call was not made" in reply
        assert (todo.overview().waiting, todo.overview().guarded) == (wait, False)
        end(todo.user)
        await until(lambda: not todo.overview().waiting)
        assert expected in await call(client, name, **ARGUMENTS[name])
    assert [item.text for item in todo.items] == ["Load", "Fit"] + ["Plot"] * (name == "add_todo")
    assert (todo.proposal, todo.question) == (None, None)


async def test_a_reply_is_read_only_once_it_is_delivered():
    todo = TodoList(PLAN)
    client, checks = Client(todo), iter([False, True])

    async def leaves_meanwhile():
        return next(checks)

    todo.user.say("Use recall")
    await client.call("add_todo", {"text": "Plot"}, leaves_meanwhile)
    assert (len(todo.items), is_read(todo)) == (3, False)
    assert "Use recall" in await client.call("task_list_get", {}, present)
    assert is_read(todo)
    assert "Use recall" not in await client.call("mark_todo", {"id": 1}, present)


@pytest.mark.parametrize("queries", [("", ""), ("?one", "?two")])
async def test_each_copy_of_a_client_is_told_each_edit_once(served, queries):
    todo = served(PLAN)
    server = todo.serve_mcp()
    async with (
        over_http(server, query=queries[0]) as one,
        over_http(server, query=queries[1]) as two,
    ):
        for client in (one, two):
            await call(client, "task_list_get")
        todo.user.say("Use recall")
        replies = [await call(client, "mark_todo", id=1) for client in (one, one, two, two)]
    assert ["Use recall" in reply for reply in replies] == [True, False, True, False]


async def test_stop_ends_a_wait_and_the_rest_of_the_turn_but_not_a_later_one(monkeypatch):
    todo = TodoList(PLAN)
    client = Client(todo)
    todo.user.pause()
    turn = asyncio.gather(*(client.call("mark_todo", {"id": id}, present) for id in (1, 2)))
    await until(lambda: todo.overview().waiting)
    todo.user.stop()
    replies = [*await turn, await client.call("add_todo", {"text": "Plot"}, present)]
    assert all("stop" in reply.lower() for reply in replies)
    assert [item.finished for item in todo.items] == [False, False]

    monkeypatch.setattr(clients, "STOP_SECONDS", 0)
    assert "Started #2" in await client.call("mark_todo", {"id": 1}, present)
    todo.user.stop()
    assert "stop" in (await client.call("mark_todo", {"id": 2}, present)).lower()
    assert not todo.items[1].finished


async def test_a_stop_reaches_a_client_that_has_not_called_yet(served):
    todo = served(PLAN)
    async with over_http(todo.serve_mcp()) as client:
        await client.list_tools()
        todo.user.stop()
        assert "stopped the run" in await call(client, "mark_todo", id=1)
    async with over_http(todo.serve_mcp()) as later_client:
        assert "Started #2" in await call(later_client, "mark_todo", id=1)


async def test_a_stop_after_the_agent_has_finished_spares_the_next_prompt(monkeypatch):
    todo = TodoList(PLAN)
    client = Client(todo)
    await client.call("mark_todo", {"id": [1, 2]}, present)
    todo.user.stop()
    monkeypatch.setattr(stops, "GRACE_SECONDS", 0)
    await client.call("update_todo_list", {"todos": "[-] Plot"}, present)
    assert ([item.text for item in todo.items], todo.overview().stop) == (["Plot"], None)


async def test_an_old_stop_with_open_steps_refuses_one_call_that_may_be_repeated(monkeypatch):
    todo = TodoList(PLAN)
    client = Client(todo)
    await client.call("task_list_get", {}, present)
    todo.user.stop()
    monkeypatch.setattr(stops, "GRACE_SECONDS", 0)
    assert "end your turn" in await client.call("mark_todo", {"id": 1}, present)
    assert not todo.items[0].finished
    assert "Started #2" in await client.call("mark_todo", {"id": 1}, present)
