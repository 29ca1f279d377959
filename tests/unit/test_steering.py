"""Pause, Stop, messages, questions and vetoes, against one run's `Conversation`."""

import asyncio

import pytest

from tests.unit.helpers import at_hold, in_thread, mark, propose, shown, until, waiting, write
from todo_widget import Stopped, TodoError, TodoList
from todo_widget.core import waiting as waits
from todo_widget.integrations.conversation import Conversation


def turn(conversation, act=lambda: None):
    """One request and its answer. The person acts while the model is writing."""
    text = conversation.before_turn()
    act()
    conversation.hear("")
    return text


@pytest.mark.parametrize(
    "call",
    [
        lambda todo, run: todo.checkpoint(),
        lambda todo, run: asyncio.run(todo.acheckpoint()),
        lambda todo, run: run.before_turn(),
        lambda todo, run: run.before_tool(),
        lambda todo, run: run.call("task_list_get"),
        lambda todo, run: mark(todo, 1),
        lambda todo, run: todo.step(1).__enter__(),
    ],
)
def test_a_pause_holds_every_call_and_never_times_out(todo, call):
    todo.approval_timeout = 1e-9
    run = Conversation(todo)
    todo.user.pause()
    assert todo.paused and todo.overview().waiting is None
    future = waiting(todo, "pause", call, todo, run)
    assert todo.revision == 1 and not future.done()
    todo.user.resume()
    assert "stop" not in str(future.result())


def test_the_next_step_is_chosen_after_a_pause(todo):
    todo.user.pause()
    call = waiting(todo, "pause", mark, todo, 1)
    todo.user.move(3, before=2)
    todo.user.resume()
    assert call.result().endswith('Started #3 "Plot".')


def test_stop_ends_the_runs_under_way_and_no_later_one(todo):
    runs = Conversation(todo), Conversation(todo)
    todo.user.pause()
    call = waiting(todo, "pause", runs[0].before_tool)
    todo.user.stop()
    assert "not run" in call.result() and not todo.paused
    for run in runs:
        assert "stopped" in run.call("mark_todo", {"id": 1}) and run.before_finish() == ""
        with pytest.raises(Stopped):
            run.before_turn()
    later = Conversation(todo)
    assert turn(later) and later.before_tool() == "" and todo.revision == 1


def test_a_loop_of_ones_own_is_stopped_once(todo):
    todo.user.stop()
    with pytest.raises(Stopped):
        todo.checkpoint()
    todo.checkpoint()
    todo.user.stop()
    todo.begin_run()
    assert todo.mark_todo(1)


@pytest.mark.parametrize("kind", ["approval", "hold", "question"])
def test_stop_ends_every_wait(todo, kind):
    todo.approval = "always" if kind == "approval" else "never"
    todo.user.hold(1) if kind == "hold" else None
    call = waiting(
        todo, kind, *((todo.ask_user, "Why?") if kind == "question" else (todo.mark_todo, 1))
    )
    todo.user.stop()
    assert not call.result() and "stopped" in call.result()
    assert (todo.proposal, todo.question, todo.revision) == (None, None, 1)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(waits, "_UNATTENDED_SECONDS", 0)


def test_a_pause_outlasts_a_restart_and_does_not_hang_a_headless_run(path, impatient):
    TodoList("[-] Load", path=path).user.pause()
    todo = TodoList(path=path)
    assert todo.paused
    with pytest.raises(Stopped, match="Nobody is watching"):
        todo.checkpoint()


def test_a_message_is_no_item_and_the_agent_does_not_finish_with_it_unread(todo):
    run = Conversation(todo)
    turn(run, lambda: todo.user.say('Use "recall"'))
    assert todo.overview().read == 0
    assert run.before_finish() == 'The user sent you a message: "Use \\"recall\\""'
    assert turn(run) == "" and todo.overview().read == 1
    assert (run.before_finish(), len(todo.items), todo.staged) == ("", 3, ())


@pytest.mark.parametrize("through_the_list", [False, True])
@pytest.mark.parametrize("restart", [False, True])
def test_an_act_is_told_again_if_its_request_fails(path, restart, through_the_list):
    todo = TodoList("[-] Load\n[ ] Fit", path=path)
    run = Conversation(todo)
    turn(run, lambda: todo.user.delete(2))
    assert "Deleted #2" in (todo if through_the_list else run).call("mark_todo", {"id": 1})
    assert run.before_turn() == ""
    run = Conversation(TodoList(path=path)) if restart else run
    assert "Deleted #2" in turn(run)
    assert "Deleted #2" not in turn(Conversation(run.todo))


def test_a_question_is_answered(todo):
    call = waiting(
        todo, "question", todo.call, "ask_user", {"question": "Which?", "options": ["A", "B"]}
    )
    assert (todo.question.text, todo.question.options) == ("Which?", ("A", "B"))
    with pytest.raises(TodoError, match="No such question"):
        todo.user.answer("A", question=todo.question.id + 1)
    todo.user.answer("B")
    assert call.result() == 'The user answered "Which?": "B"' and todo.question is None


def test_an_answer_that_comes_after_the_wait_is_not_lost(path):
    assert not TodoList(path=path, approval_timeout=0.01).ask_user("Which?")
    todo = TodoList(path=path)
    assert todo.question is None and todo.overview().question.text == "Which?"
    todo.user.answer("B")
    assert '"B"' in todo.news()


def test_a_question_that_nobody_can_answer_says_so(impatient):
    assert "Nobody is watching" in TodoList(approval_timeout=None).ask_user("Which?")


@pytest.mark.parametrize("options", ['["A", "B"]', "A\nB", [{"label": "A"}, {"label": "B"}]])
def test_options_as_models_send_them(options):
    todo = TodoList(approval_timeout=0.01)
    todo.call("ask_user", {"question": "Which?", "options": options})
    assert todo.overview().question.options == ("A", "B")
    assert "at most 20" in todo.call("ask_user", {"question": "?", "options": list(range(21))})


def test_a_reply_reopens_a_blocked_step(todo):
    mark(todo, 1, "blocked", "Which file?")
    todo.user.reply(1, "The March one")
    assert 'about #1 "Load": "The March one"' in todo.news()
    todo.apply_staged()
    assert (todo.items[0].status, todo.items[0].agent_note) == ("pending", "Which file?")


@pytest.mark.parametrize(
    "go_on", [lambda t: mark(t, 3), lambda t: write(t, "[x] Load / [x] Fit / [x] Plot / [-] Send")]
)
def test_redo_comes_next_and_names_what_may_be_out_of_date(go_on):
    todo = TodoList("[x] Load\n[x] Fit\n[-] Plot\n[ ] Send")
    todo.user.redo(1, "Use 2024")
    reply = go_on(todo)
    assert 'out of date: #2 "Fit"' in reply
    assert reply.endswith('Started #1 "Load". The user\'s note on it: "Use 2024"')


VETOES = {
    "skip": lambda user, id: user.set_status(id, "skipped"),
    "block": lambda user, id: user.set_status(id, "blocked"),
    "delete": lambda user, id: user.delete(id),
    "reword": lambda user, id: user.rename(id, "Something else"),
}


@pytest.mark.parametrize("veto", VETOES)
@pytest.mark.parametrize(
    ("id", "calls", "runs"),
    [
        (1, [], False),
        (2, [("mark_todo", {"id": 1})], False),
        (3, [("mark_todo", {"id": 3, "status": "in_progress"})], False),
        (2, [("update_todo_list", {"todos": "[x] Load\n[-] Train it\n[ ] Plot"})], False),
        (3, [], True),
        (3, [("mark_todo", {"id": 1})], True),
    ],
)
def test_a_veto_comes_before_the_work(todo, veto, id, calls, runs):
    run = Conversation(todo)
    turn(run, lambda: VETOES[veto](todo.user, id))
    replies = [run.call(*call) for call in calls]
    objection = run.before_tool()
    assert (objection == "") == runs
    assert runs or f"#{id}" in "".join([*replies, objection])
    turn(run)
    assert run.before_tool() == ""


def test_a_tool_waits_at_a_held_step_and_does_not_run_if_that_was_moved(todo):
    run = Conversation(todo)
    turn(run, lambda: todo.user.hold(1))
    call = waiting(todo, "hold", run.before_tool)
    todo.user.release(1)
    assert call.result() == ""
    turn(run, lambda: todo.user.hold(2))
    call = at_hold(todo, run.call, "mark_todo", {"id": 1})
    todo.user.move(2)
    todo.user.release(2)
    assert "Started #3" in call.result() and "not run" in run.before_tool()


def test_a_reply_never_points_to_a_held_step_without_waiting(todo):
    todo.user.hold(2)
    call = at_hold(todo, mark, todo, 1, "blocked")
    todo.user.release(2)
    assert call.result().endswith('Started #2 "Fit".')


@pytest.mark.parametrize(
    "start",
    [
        lambda todo: write(todo, "[x] Load / [-] Fit / [ ] Plot"),
        lambda todo: mark(todo, 2, "in_progress"),
        lambda todo: todo.task_list_update(2, "in_progress"),
    ],
)
def test_after_a_hold_the_new_next_step_starts(start):
    todo = TodoList("[x] Load\n[ ] Fit\n[ ] Plot")
    todo.user.hold(2)
    call = at_hold(todo, start, todo)
    todo.user.move(2)
    todo.user.release(2)
    call.result()
    assert shown(todo) == "[x] Load / [-] Plot / [ ] Fit"


def test_a_skip_releases_a_hold_until_it_is_taken_back(todo):
    todo.user.hold(2)
    todo.user.set_status(2, "skipped")
    assert todo.holds == set()
    todo.user.take_back(2)
    assert todo.holds == {2}


@pytest.mark.parametrize("why", ["hold", "rejection"])
def test_the_gate_lets_an_agent_stop_that_was_told_to(todo, why):
    todo.prevent_completion_with_open_todos = True
    run = Conversation(todo)
    turn(run)
    if why == "hold":
        todo.approval_timeout = 0.01
        todo.user.hold(2)
    else:
        todo.approval = "always"
        in_thread(lambda: until(lambda: todo.proposal) and todo.user.reject())
    run.call("mark_todo", {"id": 1})
    assert "not run" in run.before_tool()
    turn(run)
    assert run.before_finish() == ""
    assert "cannot finish" in Conversation(todo).before_finish()


def test_a_wait_that_gave_up_is_shown_until_the_agent_goes_on(todo):
    todo.approval = "always"
    call = propose(todo, "[x] Load")
    todo.approval_timeout = 0.01
    assert not call.result() and "did not answer" in todo.overview().gave_up
    todo.approval = "never"
    mark(todo, 1)
    assert todo.overview().gave_up is None


def test_a_veto_of_the_parent_step_stops_a_subtasks_tools(todo):
    run = Conversation(todo.subtask("Loading", "[-] Download"))
    turn(run, lambda: todo.user.set_status(1, "skipped"))
    assert "which the user skipped" in run.before_tool()


def test_a_hold_on_the_parent_step_holds_a_subtasks_tools(todo):
    run = Conversation(todo.subtask("Loading", "[-] Download"))
    turn(run, lambda: todo.user.hold(1))
    call = waiting(todo, "hold", run.before_tool)
    todo.user.release(1)
    assert call.result() == ""


def test_a_message_reaches_a_run_after_another_has_begun_a_new_task(todo):
    first, second = Conversation(todo), Conversation(todo)
    todo.user.say("Be quick")
    turn(first)
    first.call("task_list_set", {"tasks": ["Other"]})
    assert "Be quick" in turn(second) and turn(first) == turn(second) == ""


def test_a_message_that_only_a_method_named_outlasts_its_task(todo):
    todo.user.say("Be quick")
    todo.mark_todo([1, 2, 3])
    todo.compact()
    assert "Be quick" in todo.news() and todo.news() == ""


def test_a_subagent_that_starts_just_after_stop_is_stopped(todo):
    run = Conversation(todo)
    todo.user.stop()
    assert Conversation(todo.subtask("Loading")).stopped and run.stopped
    assert not Conversation(todo.subtask("Later")).stopped
