"""What a turn waits for, and what it adds to a prompt."""

import asyncio

import pytest

from todo_widget import TodoList
from todo_widget.server import turn as turn_module
from todo_widget.server.mirror import Mirror
from todo_widget.server.plan import Entry, Plan
from todo_widget.server.turn import Turn

FIRST = [Entry("Load", "in_progress"), Entry("Fit", "pending")]
NEXT = [Entry("Load", "completed"), Entry("Fit", "in_progress")]


async def begin(act, is_read=True):
    """A turn that works on Load, after the person's `act`."""
    todo = TodoList()
    mirror = Mirror(todo, Plan(), session=None)
    mirror.write(FIRST)
    turn = Turn(mirror, cancel_prompt=lambda: asyncio.sleep(0))
    await turn.first_prompt("Go")
    turn.planned(FIRST)
    act(todo.user)
    if is_read:
        assert turn.news()
        turn.spoke()
    return turn


@pytest.mark.parametrize(
    ("act", "is_read"),
    [
        (lambda user: user.hold(2), True),
        (lambda user: user.delete(2), True),
        (lambda user: user.set_status(2, "skipped"), True),
        (lambda user: user.rename(2, "Fit a tree"), False),
    ],
    ids=["hold", "delete", "skip", "reword"],
)
def test_a_tool_does_not_overtake_the_plan_that_starts_its_step(act, is_read):
    async def is_allowed():
        turn = await begin(act, is_read)
        asyncio.get_running_loop().call_later(0.01, turn.planned, NEXT)
        return await turn.before_tool(patience=0.01)

    assert not asyncio.run(is_allowed())


@pytest.mark.parametrize(
    "act", [lambda user: user.say("Use recall"), lambda user: user.add("Plot")]
)
def test_a_tool_awaits_no_plan_once_nothing_could_be_crossed(act, monkeypatch):
    monkeypatch.setattr(turn_module, "_SECONDS_FOR_A_LATE_PLAN", 3600)

    async def is_allowed():
        return await asyncio.wait_for((await begin(act)).before_tool(), 30)

    assert asyncio.run(is_allowed())


@pytest.mark.parametrize(("act", "is_sent"), [("say", False), ("add", True)])
def test_a_prompt_carries_the_list_only_if_the_person_has_changed_it(act, is_sent):
    todo = TodoList()
    mirror = Mirror(todo, Plan(), session=None)
    mirror.write(FIRST)
    getattr(todo.user, act)("Plot")
    prompt = asyncio.run(Turn(mirror, lambda: asyncio.sleep(0)).first_prompt("Go"))
    assert ("Plot" in prompt, "Fit" in prompt) == (True, is_sent)


def test_a_stop_does_not_wait_for_a_turn_that_was_cut_short():
    todo = TodoList()
    turn = Turn(Mirror(todo, Plan(), session=None), lambda: asyncio.sleep(0))
    turn.end()
    todo.user.stop()
    assert todo.overview().stop == "stopped"
