"""What LangChain's requests carry when other middleware repeats, trims or ends them."""

from itertools import product

import pytest
from langchain.agents.middleware import (
    ModelCallLimitMiddleware,
    ModelRetryMiddleware,
    TodoListMiddleware,
    after_model,
    before_model,
    wrap_model_call,
)
from langchain.agents.structured_output import ToolStrategy
from langchain.tools import tool
from langchain_core.messages import RemoveMessage
from langgraph.checkpoint.memory import InMemorySaver
from pydantic import BaseModel

from examples.scripted_api import Turn, call
from tests.integrations.drivers import DONE, PLAN, PROMPT, Job, invoke, langchain_agent
from tests.integrations.person import once_waiting
from tests.integrations.transcript import additions, reminders, text
from todo_widget import TodoList
from todo_widget.core.waiting import STOPPED


def messages_told(api):
    return [text(request).count("Use recall") for request in api.requests]


@pytest.mark.parametrize("beside", [[], [TodoListMiddleware()]], ids=["alone", "mirroring"])
def test_the_models_step_streams_only_its_answer_when_the_person_speaks(api, beside):
    todo, api.script = TodoList(PLAN), iter([call("work"), DONE])
    agent = langchain_agent(todo, *beside, tool=Job(lambda: todo.user.say("Use recall")).tool())
    updates = agent.stream({"messages": PROMPT}, stream_mode="updates")
    answers = [update["model"]["messages"] for update in updates if "model" in update]
    assert [[message.type for message in answer] for answer in answers] == [["ai"], ["ai"]]
    assert messages_told(api) == [0, 1]


def test_a_request_that_is_made_again_carries_the_same_note_and_the_state_keeps_it(api):
    @wrap_model_call
    def ask_twice(request, handler):
        handler(request)
        return handler(request)

    todo, api.script = TodoList(PLAN), iter([call("work"), call("work"), DONE, DONE])
    job = Job(lambda: todo.user.say("Use recall"))
    state = langchain_agent(todo, ask_twice, tool=job.tool()).invoke({"messages": PROMPT})
    assert messages_told(api) == [0, 0, 1, 1]
    assert state["messages"][-2].text.count("Use recall") == 1


def test_a_failed_request_is_not_retried_after_stop(api):
    def script():
        todo.user.stop()
        yield from ()

    todo, api.script = TodoList(PLAN), script()
    retry = ModelRetryMiddleware(initial_delay=0, retry_on=(Exception,))
    state = langchain_agent(todo, retry).invoke({"messages": PROMPT})
    assert (state["messages"][-1].text, len(api.requests)) == (STOPPED, 1)


def test_a_run_whose_request_is_retried_is_still_at_work(api):
    @wrap_model_call
    def retry(request, handler):
        try:
            return handler(request)
        except Exception:
            api.script = script()
            return handler(request)

    def script():
        todo.user.stop()
        shown.append(todo.overview().stop)
        yield DONE

    todo, shown = TodoList(PLAN), []
    langchain_agent(todo, retry).invoke({"messages": PROMPT})
    assert shown == ["stopping"]


def test_a_message_just_before_the_first_request_is_sent_and_kept(api):
    @before_model
    def speak(state, runtime):
        if not api.requests:
            todo.user.say("Use recall")

    todo, api.script = TodoList(PLAN), iter([call("work"), DONE])
    langchain_agent(todo, speak).invoke({"messages": PROMPT})
    assert [addition.count("Use recall") for addition in additions(api)] == [1, 0]


def test_an_opening_note_that_other_middleware_removes_is_sent_again(api):
    @before_model
    def keep_the_last(state, runtime):
        return {"messages": [RemoveMessage(message.id) for message in state["messages"][:-1]]}

    todo, api.script = TodoList(PLAN), iter([DONE])
    todo.user.say("Use recall")
    langchain_agent(todo, keep_the_last).invoke({"messages": PROMPT})
    assert (messages_told(api), reminders(api)) == ([1], [1])


@pytest.mark.parametrize("speaks", [False, True])
def test_a_tool_that_returns_directly_ends_the_run_unless_a_message_is_unread(api, speaks):
    todo = TodoList(PLAN, prevent_completion_with_open_todos=True)
    job = Job(lambda: speaks and job.started == 1 and todo.user.say("Use recall"))
    api.script = iter([call("work"), call("work")])
    agent = langchain_agent(todo, tool=tool(job.tool(), return_direct=True))
    assert agent.invoke({"messages": PROMPT})["messages"][-1].text == "Worked."
    assert messages_told(api) == ([0, 1] if speaks else [0])


class Count(BaseModel):
    number: int


@pytest.mark.parametrize("method", ["invoke", "ainvoke"])
def test_a_run_that_is_stopped_at_once_does_not_return_the_last_runs_response(api, method):
    todo, api.script = TodoList(PLAN), iter([call("Count", number=1)])
    agent = langchain_agent(todo, response_format=ToolStrategy(Count), checkpointer=InMemorySaver())
    agent = agent.with_config(configurable={"thread_id": "1"})
    assert invoke(agent, method)["structured_response"].number == 1
    todo.user.pause()
    with once_waiting(todo, todo.user.stop):
        state = invoke(agent, method)
    assert (state["messages"][-1].text, state["structured_response"]) == (STOPPED, None)


def test_a_stopped_run_has_no_structured_response(api):
    todo, api.script = TodoList(PLAN), iter([call("work")])
    agent = langchain_agent(
        todo, tool=Job(todo.user.stop).tool(), response_format=ToolStrategy(Count)
    )
    state = agent.invoke({"messages": PROMPT})
    assert (state["messages"][-1].text, state.get("structured_response")) == (STOPPED, None)


@pytest.mark.parametrize(
    ("before", "resumed"),
    [([], False), *product([[call("work")], [call("mark_todo", id=1)]], [False, True])],
)
def test_a_message_is_still_told_when_its_request_fails(api, before, resumed):
    def script():
        for turn in before:
            todo.user.say("Use recall")
            yield turn
        todo.user.add("Plot it too")
        api.script = iter([DONE])

    todo, api.script = TodoList(PLAN), script()
    if not before:
        todo.user.say("Use recall")
    retry = [] if resumed else [ModelRetryMiddleware(initial_delay=0, retry_on=(Exception,))]
    agent = langchain_agent(todo, *retry, checkpointer=InMemorySaver())
    prompt, thread = {"messages": PROMPT}, {"configurable": {"thread_id": "1"}}
    if resumed:
        with pytest.raises(Exception, match="400"):
            agent.invoke(prompt, thread)
    state = agent.invoke(None if resumed else prompt, thread)
    for told in (text(api.requests[-1]), "".join(m.text for m in state["messages"])):
        assert told.count('Added #4 "Plot it too"') == 1
        # A resumed run cannot know whether the saved note was ever sent, and repeats it.
        assert 1 <= told.count("Use recall") <= 1 + resumed


def test_a_note_that_follows_the_models_own_message_is_kept(api):
    @after_model(can_jump_to=["model"])
    def try_harder(state, runtime):
        if len(api.requests) == 1:
            todo.user.say("Use recall")
            return {"jump_to": "model"}

    todo, api.script = TodoList(PLAN), iter([DONE, call("work"), call("work"), DONE])
    langchain_agent(todo, try_harder).invoke({"messages": PROMPT})
    assert messages_told(api) == [0, 1, 1, 1]


def test_a_note_stays_in_its_place_when_middleware_continues_an_answer(api):
    @wrap_model_call
    def go_on(request, handler):
        response = handler(request)
        if response.result[0].text != "So far":
            return response
        return handler(request.override(messages=[*request.messages, *response.result]))

    todo, api.script = TodoList(PLAN), iter([call("work"), Turn("So far"), DONE])
    job = Job(lambda: todo.user.say("Use recall"))
    langchain_agent(todo, go_on, tool=job.tool()).invoke({"messages": PROMPT})
    assert [addition.count("Use recall") for addition in additions(api)] == [0, 1, 0]


def test_after_other_middleware_has_ended_the_run_stop_finds_nobody_at_work(api):
    todo, api.script = TodoList(PLAN), iter([call("work")])
    agent = langchain_agent(todo, ModelCallLimitMiddleware(run_limit=1))
    agent.invoke({"messages": PROMPT})
    todo.user.stop()
    assert todo.overview().stop == "stopped"


def test_a_run_may_begin_with_no_message(api):
    @wrap_model_call
    def speak(request, handler):
        todo.user.say("Use recall")
        return handler(request)

    todo, api.script = TodoList(), iter([DONE])
    state = langchain_agent(todo, speak).invoke({"messages": []})
    assert (state["messages"][-1].text, messages_told(api)) == (DONE.text, [1])
