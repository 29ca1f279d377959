"""Stop, a veto and a hold reach all the work under way, however it is nested."""

import pytest

from tests.unit.helpers import at_hold, mark, shown, waiting, write
from todo_widget import Stopped
from todo_widget.integrations.conversation import Conversation


def test_a_stop_just_before_a_wait_ends_it(todo):
    todo.approval_timeout = 5
    todo.user.hold(2)
    todo.observe(lambda change: todo.user.stop(), "items")
    assert "stopped the run" in mark(todo, 1)
    assert todo.overview().gave_up is None


def test_stop_ends_every_loop_under_way(todo):
    loops = [todo.track(range(9), name) for name in ("Fit", "Plot")]
    assert [next(loop) for loop in loops] == [0, 0]
    todo.user.stop()
    for loop in loops:
        with pytest.raises(Stopped):
            next(loop)
    assert list(todo.track(range(2), "Fit")) == [0, 1]


def test_stop_ends_a_step_though_an_agent_heard_it_first(todo):
    with pytest.raises(Stopped), todo.step("Fit"):
        run = Conversation(todo)
        todo.user.stop()
        assert run.stopped
        todo.checkpoint()


def test_what_is_told_after_a_stopped_run_counts_as_read(todo):
    run = Conversation(todo)
    todo.user.stop()
    assert run.before_finish() == ""
    todo.user.say("Use recall")
    assert "recall" in todo.news()
    assert "recall" not in Conversation(todo).before_turn()


def test_stop_withdraws_a_subtasks_question(todo):
    subtask = todo.subtask("Research")
    asked = waiting(subtask, "question", subtask.ask_user, "Which year?")
    todo.user.stop()
    assert not asked.result(20).accepted
    assert subtask.overview().question is None


def test_a_loop_ends_with_the_step_around_it(todo):
    seen = []
    with pytest.raises(Stopped, match="skipped"), todo.step("Load"):
        for value in todo.track(range(3), "Read the files"):
            seen.append(value)
            todo.user.set_status(1, "skipped")
    assert seen == [0]


def test_a_subtasks_loop_ends_with_its_parent_step(todo):
    subtask = todo.subtask("Research")
    loop = subtask.track(range(9), "Read")
    next(loop)
    todo.user.set_status(1, "skipped")
    with pytest.raises(Stopped, match="skipped"):
        next(loop)
    with pytest.raises(Stopped, match="skipped"):
        subtask.checkpoint()


def test_a_subtasks_step_waits_at_a_hold_on_its_parent(todo):
    subtask = todo.subtask("Research")
    todo.user.hold(1)
    started = at_hold(todo, subtask.step("Read").__enter__)
    assert not subtask.items
    todo.user.release(1)
    assert started.result(20).text == "Read"


def test_a_step_that_an_agent_dropped_ends_quietly(todo):
    with todo.step("Ask the agent"):
        write(todo, "[-] Search / [ ] Summarise")
    assert shown(todo) == "[-] Search / [ ] Summarise"
