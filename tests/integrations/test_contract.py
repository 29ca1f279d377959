"""What every integration must carry. test_conversation.py has the rules themselves.

`additions` checks throughout that no earlier message changes.
"""

import asyncio
import json

import pytest

from examples.scripted_api import Call, Turn, call
from tests.integrations.drivers import (
    ASYNC,
    DONE,
    DRIVERS,
    OWN_INSTRUCTIONS,
    PLAN,
    PROMPT,
    Job,
    run,
)
from tests.integrations.person import once_waiting
from tests.integrations.plans import SPOKEN_PLAN, TEXTS, statuses, texts
from tests.integrations.transcript import additions, roles_of, unanswered
from todo_widget import TodoList
from todo_widget.core.waiting import STOPPED
from todo_widget.integrations.notes import HEADING


@pytest.fixture(params=DRIVERS)
def framework(request):
    return request.param


@pytest.fixture
def play(api, framework):
    """Run a script to its last turn, and return what each request added."""

    def play(todo, script, job=None, answer=DONE.text):
        api.script = iter(script)
        assert run(framework, todo, job) == answer
        assert next(api.script, None) is None
        assert not unanswered(api.requests[-1])
        return additions(api)

    return play


def turn(*calls):
    """Each number marks that item."""
    return Turn(calls=[Call(c, {}) if c == "work" else Call("mark_todo", {"id": c}) for c in calls])


def test_a_plan_is_made_edited_and_worked_through(api, play, framework):
    todo = TodoList()

    def script():
        yield call("update_todo_list", todos=[{"content": text} for text in TEXTS])
        yield call("mark_todo", id="#1", status="Done", note=None)
        todo.user.add("Check for leakage")
        yield from [turn("work"), turn(2)]
        todo.user.say("Use recall")
        yield from [Turn("Finished, I think."), DONE]

    sent = play(todo, script())
    assert statuses(todo) == ["completed", "completed", "in_progress", "pending"]
    assert todo.instructions() in sent[0]
    assert OWN_INSTRUCTIONS in sent[0]
    assert "Fit a model" in sent[2]
    assert "Worked." in sent[3]
    assert [addition.count("leakage") for addition in sent] == [0, 0, 0, 1, 0, 0]
    assert "Use recall" in sent[5]
    assert not any("| Content |" in addition for addition in sent)
    if "smolagents" not in framework:  # It sends every observation as the user's message.
        assert roles_of(api.requests[-1], "leakage") == ["tool"]


def test_a_run_opens_with_the_list_and_is_gated(api, play, framework):
    todo = TodoList(PLAN, prevent_completion_with_open_todos=True)
    sent = play(todo, [turn("work"), *[DONE] * 4])
    assert [f"{HEADING}\n{todo.reminders()}" in addition for addition in sent[:2]] == [True, False]
    assert all(str(todo.check_completion()) in addition for addition in sent[2:])
    if "smolagents" not in framework:
        assert sent[0].index("REMINDERS") < sent[0].index(PROMPT)


def test_bad_arguments_get_our_error_and_never_end_the_run(play, framework):
    todo = TodoList(PLAN)
    bad = [{}, {"id": [1, {}]}, {"id": 1, "status": "sideways"}, {"number": 1}]
    bad += ['{"id": 1, "no'] * 3 * (framework != "smolagents-code")  # That writes no JSON.
    before = todo.items
    sent = play(todo, [*(Turn(calls=[Call("mark_todo", each)]) for each in bad), DONE])
    assert todo.items == before
    for each, addition in zip(bad, sent[1:], strict=True):
        assert (error := todo.call("mark_todo", each)).startswith("Error:")
        assert error in addition


def test_the_lists_calls_go_first_and_in_order(play, framework):
    todo, seen = TodoList(), []
    steps = [f"Step {number}" for number in range(1, 401)]
    calls = [Call("update_todo_list", {"todos": steps}), *turn(*range(1, 10)).calls]
    # Code runs in the order in which it is written.
    calls.insert(len(calls) if framework == "smolagents-code" else 0, Call("work", {}))
    play(todo, [Turn(calls=calls), DONE], Job(lambda: seen.append(statuses(todo)[:10])))
    assert seen == [["completed"] * 9 + ["in_progress"]]


def test_a_second_call_in_the_turn_does_not_undo_a_skip(play):
    todo = TodoList("[-] Load\n[ ] Drop old tables")

    def script():
        todo.user.set_status(2, "skipped")
        yield Turn(calls=[*turn(1).calls, Call("mark_todo", {"id": 2, "status": "in_progress"})])
        yield DONE

    play(todo, script())
    assert statuses(todo) == ["completed", "skipped"]


def test_a_held_steps_work_waits_with_the_call_that_reaches_it(play):
    todo, job = TodoList(PLAN), Job()
    todo.user.hold(2)

    def edit_and_continue():
        started = job.started
        todo.user.rename(3, "Write a short note")
        todo.user.release(2)
        assert started == 0

    with once_waiting(todo, edit_and_continue):
        sent = play(todo, [turn(1, "work"), DONE], job)
    assert "Write a short note" in sent[1]
    assert (job.started, statuses(todo)) == (1, ["completed", "in_progress", "pending"])


ACTS = {
    "skip": lambda todo: todo.user.set_status(todo.current.id, "skipped"),
    "pause": lambda todo: todo.user.pause(),
    "stop": lambda todo: todo.user.stop(),
}


@pytest.mark.parametrize("act", ACTS)
@pytest.mark.parametrize("moment", ["model writing", "during a tool", "between two calls"])
def test_no_tool_starts_after_the_person_acts(api, play, act, moment):
    todo, before = TodoList(PLAN), []

    def person(at):
        if at == moment and not before:
            before.append(job.started)
            ACTS[act](todo)

    def script():
        person("model writing")
        yield turn(1, "work", "work") if moment == "between two calls" else turn("work", "work")
        if act == "skip":
            yield DONE

    job = Job(lambda: person("during a tool"), one_at_a_time=moment == "during a tool")
    todo.observe(lambda change: person("between two calls"), "items")
    if act == "skip":
        assert "skipped" in play(todo, script(), job)[1]
    elif act == "pause":
        with once_waiting(todo, todo.user.stop):
            play(todo, script(), job, STOPPED)
    else:
        play(todo, script(), job, STOPPED)
    assert job.started - before[0] == 0

    if act == "stop":  # The next run takes the history, and is not stopped.
        assert "Worked." in play(todo, [turn("work"), DONE], job)[-1]
        assert job.started - before[0] == 1


def test_a_pause_holds_the_next_request_which_brings_what_was_said(api, play):
    todo = TodoList(PLAN)

    def speak_and_resume():
        requests = len(api.requests)
        todo.user.say("Use recall")
        todo.user.resume()
        assert requests == 1

    with once_waiting(todo, speak_and_resume):
        sent = play(todo, [turn("work"), turn(1), DONE], Job(todo.user.pause))
    assert [addition.count("Use recall") for addition in sent] == [0, 1, 0]


def test_a_step_records_names_failures_and_tokens_only(api, play, framework):
    todo = TodoList(PLAN)
    play(todo, [turn("work"), turn("work"), turn(1), DONE])
    activity = todo.activity(1)
    assert {name: (use.calls, use.failed) for name, use in activity.tools.items()} == {
        "work": (2, 0)
    }
    assert (activity.input_tokens, activity.output_tokens) == (3, 3)
    assert "Worked" not in repr(activity)


def test_a_tool_that_fails_is_recorded(api, framework):
    todo, api.script = TodoList(PLAN), iter([turn("work"), DONE])
    if framework.startswith(("pydantic-ai", "langchain")):
        with pytest.raises(json.JSONDecodeError):
            run(framework, todo, Job(lambda: json.loads("")))
    else:
        run(framework, todo, Job(lambda: json.loads("")))
    assert todo.activity(1).tools["work"].failed == 1


@pytest.mark.parametrize("failure", ["request", "tool"])
def test_after_a_run_has_failed_stop_finds_nobody_at_work(api, framework, failure):
    todo, api.script = TodoList(PLAN), iter([turn("work")] * (failure == "tool"))
    with pytest.raises(Exception, match=r"400|Expecting value") as kept_alive:
        run(framework, todo, Job(lambda: json.loads("")))
    todo.user.stop()
    assert todo.overview().stop == "stopped", kept_alive


def test_a_plan_in_the_answer_is_heard_and_its_rejection_earns_a_turn(play):
    todo = TodoList(auto_adopt=True, approval="structure")
    with once_waiting(todo, lambda: todo.user.reject("Too vague")):
        assert "Too vague" in play(todo, [Turn(SPOKEN_PLAN), DONE])[1]
    assert todo.items == ()


@pytest.mark.parametrize("framework", ASYNC)
def test_waits_leave_the_event_loop_free(api, framework):
    todo = TodoList(approval="always", auto_adopt=True)
    api.script = iter([Turn(SPOKEN_PLAN, [Call("work", {})]), turn(1), DONE])

    async def answer_from_the_same_loop():
        running, waits = asyncio.create_task(DRIVERS[framework](todo, Job(todo.user.pause))), []
        while not running.done():
            await asyncio.sleep(0.005)
            if todo.proposal or todo.overview().waiting == "pause":
                waits.append("approval" if todo.proposal else "pause")
                todo.user.approve() if todo.proposal else todo.user.resume()
                await asyncio.sleep(0)
        return await running, waits

    answer, waits = asyncio.run(answer_from_the_same_loop())
    assert (answer, waits.count("approval"), "pause" in waits) == (DONE.text, 2, True)
    assert (texts(todo), statuses(todo)[0]) == (TEXTS, "completed")


def test_a_disabled_list_adds_nothing(play):
    todo = TodoList(PLAN, prevent_completion_with_open_todos=True)
    instructions = todo.instructions()
    todo.settings.enabled = False
    [sent] = play(todo, [DONE])
    assert not any(text in sent for text in ("mark_todo", "Load the data", instructions))


@pytest.mark.parametrize("framework", ASYNC)
@pytest.mark.parametrize("waiting", [turn(1), turn("work")])
def test_after_a_cancelled_wait_stop_finds_nobody_at_work(api, framework, waiting):
    todo, job, api.script = TodoList(PLAN, approval="always"), Job(), iter([waiting])
    todo.user.hold(1)

    async def cancel():
        running = asyncio.create_task(DRIVERS[framework](todo, job))
        while not (running.done() or todo.overview().waiting):
            await asyncio.sleep(0.002)
        assert running.cancel()
        await asyncio.wait([running])

    asyncio.run(cancel())
    todo.user.stop()
    assert (todo.overview().stop, todo.proposal, job.started) == ("stopped", None, 0)
