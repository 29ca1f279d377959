"""Stop, a veto and a hold reach all the work under way, however it is nested."""

import pytest

from tests.unit.helpers import at_hold, mark, shown, waiting, write
from todo_widget import Stopped
from todo_widget.core import stops
from todo_widget.core.host import Host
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


@pytest.fixture
def much_later(monkeypatch):
    return lambda: monkeypatch.setattr(stops, "GRACE_SECONDS", 0)


@pytest.fixture(params=["bare tools", "a client"])
def agent(request, todo):
    """One whose runs the list cannot see."""
    return todo if request.param == "bare tools" else todo.reader(sees_runs=False)


@pytest.mark.parametrize("finished", [[], [1, 2, 3]])
def test_a_stop_that_finds_nobody_at_work_does_not_affect_a_later_run(
    todo, agent, much_later, finished
):
    for id in finished:
        mark(agent, id)
    todo.user.stop()
    assert todo.overview().stop == "stopped"
    much_later()
    assert "Added #4" in write(agent, "[-] Call the bank")
    assert todo.overview().stop is None


def test_a_second_stop_does_not_affect_a_later_run(todo, much_later):
    mark(todo, 1)
    todo.user.stop()
    assert "stopped the run" in mark(todo, 2)
    todo.user.stop()
    much_later()
    assert mark(todo, 2) == 'Started #3 "Plot".'


def test_a_stop_reaches_a_run_that_is_about_to_make_its_first_call(todo, agent):
    todo.user.stop()
    assert "stopped the run" in mark(agent, 1)


def test_after_a_long_silence_the_model_is_asked_whether_the_stop_was_for_this_run(
    todo, agent, much_later
):
    mark(agent, 1)
    todo.user.stop()
    much_later()
    assert todo.overview().stop == "stopping"
    assert "If they have sent you a new prompt" in mark(agent, 2)
    assert (todo.current.id, todo.overview().stop) == (2, "stopped")
    assert mark(agent, 2) == 'Started #3 "Plot".'
    assert todo.overview().stop is None


def test_a_stop_outlasts_a_long_tool_or_a_long_turn_of_a_loop(todo, much_later):
    run = Conversation(todo)
    todo.checkpoint()
    todo.user.stop()
    much_later()
    with pytest.raises(Stopped):
        todo.checkpoint()
    assert "stopped the run" in run.before_tool()


def test_a_stop_during_a_cell_waits_for_its_first_call(todo, much_later):
    class InCell(Host):
        def runs_code(self):
            return True

    todo.attach(InCell())
    todo.user.stop()
    much_later()
    assert not todo.mark_todo(1)


def test_resume_takes_back_a_stop_until_an_agent_has_heard_of_it(todo):
    run = Conversation(todo)
    todo.user.stop()
    todo.user.resume()
    assert (todo.overview().stop, run.stopped, todo.mark_todo(1).accepted) == (None, False, True)
    todo.user.stop()
    assert run.stopped
    todo.user.resume()
    assert run.stopped


def test_a_stop_outlasts_the_long_turn_after_a_rejection(todo, agent, much_later):
    todo.approval = "structure"
    call = waiting(todo, "approval", write, agent, "[-] Load / [ ] Plot")
    todo.user.reject("Keep to the plan")
    call.result(5)
    todo.user.stop()
    much_later()
    assert "pressed Stop" in mark(agent, 1)
