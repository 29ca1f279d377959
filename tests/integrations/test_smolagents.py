import threading

import pytest
from smolagents import ActionStep, CodeAgent, ToolCallingAgent

from examples.scripted_api import Call, Turn, call
from tests.integrations.drivers import (
    DONE,
    PLAN,
    PROMPT,
    Job,
    answer_while_edited,
    smolagents_agent,
)
from tests.integrations.transcript import additions, reminders, text
from todo_widget import TodoError, TodoList
from todo_widget.core.host import Host
from todo_widget.core.waiting import STOPPED
from todo_widget.integrations.smolagents import with_todos


def test_the_list_comes_back_after_memory_is_trimmed(api):
    def forget_old_steps(step: ActionStep, agent):
        if step.step_number == 3:
            del agent.memory.steps[1:]

    api.script = iter([call("update_todo_list", todos=PLAN), *[call("work")] * 3, DONE])
    smolagents_agent(TodoList(), step_callbacks=[forget_old_steps]).run(PROMPT)
    assert reminders(api) == [0, 0, 0, 1, 1]


def test_each_run_has_its_own_reminder_and_gate(api):
    api.script = iter([DONE] * 12)
    agent = smolagents_agent(TodoList(PLAN, prevent_completion_with_open_todos=True))
    agent.run(PROMPT)
    agent.run("Again.", reset=False)
    assert "Again." in additions(api)[4]
    assert agent.run("Afresh.", return_full_result=True).state == "success"
    assert reminders(api) == [1] * 4 + [2] * 4 + [1] * 4


def test_a_reply_that_the_code_never_prints_is_read_once(api):
    api.script = iter([Turn(calls=[Call("mark_todo", {"id": id}) for id in (1, 2)]), DONE])
    smolagents_agent(TodoList(PLAN)).run(PROMPT)
    assert [additions(api)[1].count(step) for step in ("Fit a model", "Write it up")] == [1, 1]


def test_an_edit_in_the_reply_beside_the_final_answer_is_read(api):
    todo = TodoList("[-] Load the data")
    api.script = answer_while_edited(todo, "final_answer", "answer")
    assert smolagents_agent(todo).run(PROMPT) == 2
    assert "Plot it too" in additions(api)[1]


def test_code_runs_on_the_calling_thread_with_no_time_limit_unless_asked(api):
    todo, threads = TodoList(PLAN), set()
    todo.observe(lambda change: threads.add(threading.current_thread()), "items")
    api.script = iter([call("mark_todo", id=1), DONE])
    smolagents_agent(todo).run(PROMPT)
    assert threads == {threading.current_thread()}
    limited = smolagents_agent(todo, executor_kwargs={"timeout_seconds": 5})
    assert limited.python_executor.timeout_seconds == 5


def test_code_may_pass_arguments_by_position(api):
    todo = TodoList(PLAN)
    smolagents_agent(todo).tools["mark_todo"](1, "blocked", note="No access")
    assert (todo.items[0].status, todo.items[0].note) == ("blocked", "No access")


def test_a_second_list_is_refused(api):
    with pytest.raises(TodoError, match="already has a todo list"):
        with_todos(smolagents_agent(TodoList()), TodoList())


def test_a_rejection_beside_the_final_answer_is_read(api):
    todo = TodoList(PLAN, approval="always")
    todo.observe(lambda change: change.new and todo.user.reject("Use the 2024 file"), "proposal")
    api.script = iter(
        [Turn(calls=[Call("mark_todo", {"id": 1}), Call("final_answer", {"answer": 1})]), DONE]
    )
    assert smolagents_agent(todo).run(PROMPT) == DONE.text
    assert "Use the 2024 file" in additions(api)[1]


def test_the_instructions_follow_the_settings(api):
    todo, api.script = TodoList(preset="plan"), iter([DONE, DONE])
    agent = smolagents_agent(todo)
    agent.run(PROMPT)
    todo.settings.execute = True
    agent.run(PROMPT)
    assert ["Plan only" in text(request) for request in api.requests] == [True, False]


def test_an_agent_is_saved_and_takes_a_list_again_once_loaded(api):
    saved, todo = smolagents_agent(TodoList()).to_dict(), TodoList(PLAN)
    api.script = iter([call("mark_todo", id=1), DONE])
    loaded = CodeAgent.from_dict(saved, verbosity_level=-1)
    assert "without its todo list" in loaded.tools["mark_todo"](id=1)
    with_todos(loaded, todo).run(PROMPT)
    assert todo.items[0].finished


def test_plain_python_does_not_run_after_a_skip_and_cannot_catch_a_veto(api):
    def code(source):
        return Turn(calls=[Call(f"{source}\nprint", {})])

    def script():
        todo.user.set_status(1, "skipped")
        yield code("dropped = True")
        yield call("mark_todo", id=2, status="in_progress")
        yield code("print('Before')\nwork()\ntry:\n  work()\nexcept Exception:\n  dropped = True")
        yield DONE

    todo, api.script = TodoList(PLAN), script()
    job = Job(lambda: todo.user.delete(2))
    agent = smolagents_agent(todo, tool=job.tool())
    agent.run(PROMPT)
    assert (job.started, "dropped" in agent.python_executor.state) == (1, False)
    assert "Observation:\nBefore" in additions(api)[3]


def test_a_subclass_reviews_the_lists_calls_too(api):
    class Reviewing(ToolCallingAgent):
        def execute_tool_call(self, tool_name, arguments):
            signed = arguments | {"note": "Seen"} if tool_name == "mark_todo" else arguments
            return super().execute_tool_call(tool_name, signed)

    todo, api.script = TodoList(PLAN), iter([call("mark_todo", id="#1"), DONE])
    smolagents_agent(todo, Reviewing).run(PROMPT)
    assert (todo.items[0].finished, todo.items[0].note) == (True, "Seen")


def test_calls_stay_on_the_only_thread_that_answers_reach(api):
    class MainThreadOnly(Host):
        def reaches_workers(self):
            return False

    todo, threads = TodoList(PLAN), []
    todo.attach(MainThreadOnly())
    tool = Job(lambda: threads.append(threading.current_thread())).tool()
    api.script = iter([Turn(calls=[Call("work", {}), Call("work", {})]), DONE])
    smolagents_agent(todo, ToolCallingAgent, tool).run(PROMPT)
    assert threads == [threading.current_thread()] * 2


@pytest.mark.parametrize("options", [{"planning_interval": 1}, {"max_steps": 1}])
def test_stop_comes_before_a_planning_or_closing_request(api, options):
    todo = TodoList(PLAN)
    api.script = iter([DONE] * ("planning_interval" in options) + [call("work")])
    agent = smolagents_agent(todo, tool=Job(todo.user.stop).tool(), **options)
    assert agent.run(PROMPT, return_full_result=True).output == STOPPED


def test_a_message_is_read_although_the_call_beside_its_carrier_fails(api):
    def script():
        yield Turn(calls=[Call("work", {}), Call("work", {})])
        yield DONE

    def speak_and_fail():
        todo.user.say("Use recall")
        raise OSError

    todo, api.script = TodoList(PLAN), script()
    tool = Job(speak_and_fail).tool()
    smolagents_agent(todo, ToolCallingAgent, tool, max_tool_threads=1).run(PROMPT)
    assert additions(api)[1].count("Use recall") == 1
