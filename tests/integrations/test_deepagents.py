import pytest
from deepagents import create_deep_agent
from deepagents.backends import FilesystemBackend
from deepagents.middleware.summarization import SummarizationMiddleware
from langchain.agents.middleware import TodoListMiddleware

from examples.scripted_api import Turn, call
from tests.integrations.drivers import CHAT_MODEL, DONE, PLAN, Job, invoke, langchain_agent
from tests.integrations.person import once_waiting
from tests.integrations.transcript import reminders, text, unanswered
from todo_widget import TodoList
from todo_widget.core.waiting import STOPPED
from todo_widget.integrations.langchain import TodoMiddleware


@pytest.fixture(params=["invoke", "ainvoke"])
def run(request, api):
    def run(todo, script, job):
        api.script, planning = script, [TodoListMiddleware(), TodoMiddleware(todo)]
        reader = {"name": "reader", "description": "Reads files.", "middleware": planning}
        agent = create_deep_agent(
            f"openai:{CHAT_MODEL}", [job.tool()], middleware=planning, subagents=[reader]
        )
        return invoke(agent, request.param)

    return run


def test_a_subagents_list_is_a_subtask_that_the_person_can_edit(api, run):
    todo = TodoList(PLAN)

    def script():
        yield call("task", description="Read the files\nAll of them.", subagent_type="reader")
        yield call("write_todos", todos=[{"content": "Open a.csv", "status": "in_progress"}])
        todo.subtasks[0].user.add("Open b.csv")
        todo.user.add("Check for leakage")
        yield from [call("work"), DONE, DONE]

    state = run(todo, script(), Job())
    [subtask] = todo.subtasks
    assert (subtask.title, subtask.items[0].text) == ("Read the files", "Open a.csv")
    assert subtask.activity(1).tools["work"].calls == 1
    told = [("b.csv" in text(each), "leakage" in text(each)) for each in api.requests[3:]]
    assert told == [(True, False), (False, True)]
    assert not unanswered(api.requests[-1])
    assert [each["content"] for each in state["todos"]][::3] == [
        "Load the data",
        "Check for leakage",
    ]


@pytest.mark.parametrize("subagent", ["reader", "general-purpose"])
def test_a_subagent_is_paused_and_stopped_with_or_without_the_middleware(api, run, subagent):
    todo, job = TodoList(PLAN), Job()

    def script():
        yield call("task", description="Read the files", subagent_type=subagent)
        todo.user.pause()
        yield call("work")

    with once_waiting(todo, todo.user.stop):
        state = run(todo, script(), job)
    assert (state["messages"][-1].text, job.started, len(api.requests)) == (STOPPED, 0, 2)


@pytest.mark.parametrize("subagent", ["reader", "general-purpose"])
def test_a_subagent_starts_no_tool_once_its_step_is_skipped(api, run, subagent):
    todo, job = TodoList(PLAN), Job()

    def script():
        yield call("task", description="Read the files", subagent_type=subagent)
        todo.user.set_status(1, "skipped")
        yield from [call("work"), DONE, DONE]

    run(todo, script(), job)
    assert job.started == 0
    assert "to skipped" in text(api.requests[-1])


@pytest.mark.parametrize("stop", [False, True])
@pytest.mark.parametrize("method", ["invoke", "ainvoke"])
def test_the_request_for_a_summary_is_not_taken_for_a_turn(api, tmp_path, method, stop):
    todo, summary = TodoList(PLAN), Turn("Some work was done.")
    act = todo.user.stop if stop else lambda: todo.user.say("Use recall")
    job = Job(lambda: job.started == 2 and act())
    summarize = SummarizationMiddleware(
        f"openai:{CHAT_MODEL}",
        backend=FilesystemBackend(tmp_path, virtual_mode=True),
        trigger=("messages", 6),
        keep=("messages", 2),
    )
    api.script = iter([call("work"), call("work"), summary, DONE])
    agent = langchain_agent(todo, summarize, tool=job.tool())
    state = invoke(agent, method)
    assert state["messages"][-1].text == (STOPPED if stop else DONE.text)
    assert len(api.requests) == (2 if stop else 4)
    if not stop:
        assert todo.instructions() in text(api.requests[2])
        assert all(part in text(api.requests[3]) for part in (summary.text, "Use recall"))
        assert reminders(api) == [1] * 4
