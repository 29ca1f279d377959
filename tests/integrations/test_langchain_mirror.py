"""Beside LangChain's own `write_todos`."""

import pytest
from langchain.agents.middleware import HumanInTheLoopMiddleware, TodoListMiddleware
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

from examples.scripted_api import Call, Turn, call
from tests.integrations.drivers import DONE, PROMPT, Job, invoke, langchain_agent
from tests.integrations.person import once_waiting
from tests.integrations.transcript import additions, text
from todo_widget import TodoList


def todos(**statuses):
    return [{"content": content, "status": status} for content, status in statuses.items()]


@pytest.mark.parametrize("method", ["invoke", "ainvoke"])
def test_its_list_is_shown_and_the_persons_edits_reach_its_state(api, method):
    todo = TodoList()

    def script():
        yield call("write_todos", todos=todos(Load="in_progress", Drop="pending", Fit="pending"))
        todo.user.set_status(2, "skipped")
        todo.user.add("Plot")
        yield call("write_todos", todos=todos(Load="completed", Drop="in_progress", Fit="pending"))
        todo.user.rename(4, "Plot twice")
        yield from [call("work"), DONE]

    api.script = script()
    state = invoke(langchain_agent(todo, TodoListMiddleware()), method)
    assert [(item.text, item.finished) for item in todo.items[:2]] == [
        ("Load", True),
        ("Drop", True),
    ]
    assert [each["content"] for each in state["todos"]] == ["Load", "Fit", "Plot twice"]
    assert state["todos"][0]["status"] == "completed"
    assert all(part in additions(api)[2] for part in ("skipped", "Plot"))
    assert "Updated todo list to" not in additions(api)[2]
    ours = [spec["name"] for spec in todo.tool_specs("anthropic")]
    assert not any(name in text(api.requests[-1]) for name in ours)


def test_a_held_step_waits_before_the_work_beside_it(api):
    todo, job = TodoList("[-] Load\n[ ] Drop"), Job()
    todo.user.hold(2)
    write = Call("write_todos", {"todos": todos(Load="completed", Drop="in_progress")})
    api.script = iter([Turn(calls=[Call("work", {}), write])])
    with once_waiting(todo, todo.user.stop):
        langchain_agent(todo, TodoListMiddleware(), tool=job.tool()).invoke({"messages": PROMPT})
    assert job.started == 0


def test_the_list_is_the_one_that_a_review_let_through(api):
    todo, thread = TodoList(), {"configurable": {"thread_id": "1"}}
    theirs = [TodoListMiddleware(), HumanInTheLoopMiddleware({"write_todos": True})]
    agent = langchain_agent(todo, after=theirs, checkpointer=InMemorySaver())
    api.script = iter([call("write_todos", todos=todos(Drop="pending")), DONE])
    agent.invoke({"messages": PROMPT}, thread)
    action = {"name": "write_todos", "args": {"todos": todos(Keep="pending")}}
    agent.invoke(Command(resume={"decisions": [{"type": "edit", "edited_action": action}]}), thread)
    assert [item.text for item in todo.items] == ["Keep"]


def test_a_list_that_is_off_leaves_it_alone(api):
    todo, written = TodoList(enabled=False), todos(Load="pending")
    api.script = iter([call("write_todos", todos=written), DONE])
    state = langchain_agent(todo, TodoListMiddleware()).invoke({"messages": PROMPT})
    assert (state["todos"], todo.items) == (written, ())
