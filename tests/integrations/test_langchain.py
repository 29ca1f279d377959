import asyncio
import copy
import pickle
import threading

import pytest
from langchain.agents.middleware import (
    HumanInTheLoopMiddleware,
    LLMToolSelectorMiddleware,
    ModelCallLimitMiddleware,
    SummarizationMiddleware,
    ToolCallLimitMiddleware,
    ToolRetryMiddleware,
    wrap_model_call,
    wrap_tool_call,
)
from langchain.agents.structured_output import ToolStrategy
from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.messages import ToolMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.types import Command
from pydantic import BaseModel

from examples.scripted_api import Call, Turn, call
from tests.integrations.drivers import (
    DONE,
    PLAN,
    PROMPT,
    Job,
    answer_while_edited,
    invoke,
    langchain_agent,
)
from tests.integrations.person import once_waiting
from tests.integrations.transcript import additions, reminders, text
from todo_widget import TodoList
from todo_widget.core.host import Host
from todo_widget.integrations import order
from todo_widget.integrations.langchain import TodoMiddleware

THREAD = {"configurable": {"thread_id": "1"}}


class MainThreadOnly(Host):
    """As ipykernel 6 is."""

    def reaches_workers(self):
        return False


class Count(BaseModel):
    number: int


def test_the_list_comes_back_after_a_summary(api):
    summarize = SummarizationMiddleware(
        "openai:gpt-4.1", trigger=("messages", 7), keep=("messages", 2)
    )
    plan, summary = call("update_todo_list", todos=PLAN), Turn("Some work was done.")
    api.script = iter([plan, call("work"), call("work"), summary, call("work"), DONE])
    langchain_agent(TodoList(), summarize).invoke({"messages": PROMPT})
    assert reminders(api) == [0, 0, 0, 0, 1, 1]


def test_a_second_run_on_a_thread_extends_the_first_and_has_its_own_gate(api):
    api.script = iter([DONE] * 8)
    todo = TodoList(PLAN, prevent_completion_with_open_todos=True)
    agent = langchain_agent(todo, checkpointer=InMemorySaver())
    agent.invoke({"messages": PROMPT}, THREAD)
    assert agent.invoke({"messages": "Again."}, THREAD).keys() == {"messages"}
    assert "Again." in additions(api)[4]
    assert reminders(api) == [1] * 4 + [2] * 4


def test_concurrent_runs_each_get_the_reminder_and_three_refusals(api):
    api.script = iter([DONE] * 12)
    agent = langchain_agent(TodoList(PLAN, prevent_completion_with_open_todos=True))
    results = asyncio.run(agent.abatch([{"messages": PROMPT}] * 3))
    assert [sum(m.type == "ai" for m in result["messages"]) for result in results] == [4] * 3
    assert reminders(api) == [1] * 12


def test_an_interrupted_run_resumes_and_writes_once(api):
    todo = TodoList(PLAN)
    review = HumanInTheLoopMiddleware({"work": True})
    agent = langchain_agent(todo, review, checkpointer=InMemorySaver())
    api.script = iter([Turn(calls=[Call("mark_todo", {"id": 1}), Call("work", {})]), DONE])
    assert "__interrupt__" in agent.invoke({"messages": PROMPT}, THREAD)
    todo.user.add("Check for leakage")
    result = agent.invoke(Command(resume={"decisions": [{"type": "approve"}]}), THREAD)
    assert [m.name for m in result["messages"] if m.type == "tool"] == ["mark_todo", "work"]
    assert "Check for leakage" in additions(api)[1]


def test_the_gate_holds_back_structured_output(api):
    todo = TodoList("[ ] Count", prevent_completion_with_open_todos=True)
    api.script = iter([call("Count", number=1), call("mark_todo", id=1), call("Count", number=2)])
    agent = langchain_agent(todo, response_format=ToolStrategy(Count))
    assert agent.invoke({"messages": PROMPT})["structured_response"].number == 2


@pytest.mark.parametrize("method", ["invoke", "ainvoke"])
def test_an_edit_in_the_reply_beside_structured_output_is_read(api, method):
    todo = TodoList("[-] Count")
    api.script = answer_while_edited(todo, "Count", "number")
    agent = langchain_agent(todo, response_format=ToolStrategy(Count))
    result = invoke(agent, method)
    assert result["structured_response"].number == 2
    assert "Plot it too" in additions(api)[1]


def test_a_call_that_may_wait_is_reviewed_then_made_on_the_only_thread_that_answers_reach(api):
    todo, threads, job = TodoList(PLAN, approval="structure"), set(), Job()
    todo.attach(MainThreadOnly())
    todo.observe(lambda change: threads.add(threading.current_thread()), "items")

    @wrap_tool_call
    def sign(request, handler):
        call = request.tool_call
        return handler(request.override(tool_call=call | {"args": call["args"] | {"note": "Seen"}}))

    calls = [Call("mark_todo", {"id": 1}), Call("mark_todo", {"id": 2}), Call("work", {})]
    api.script = iter([Turn(calls=calls), DONE])
    langchain_agent(todo, after=[sign], tool=job.tool()).invoke({"messages": PROMPT})
    assert threads == {threading.current_thread()}
    assert [item.note for item in todo.items] == ["Seen", "Seen", None]
    assert job.started == 0
    assert all(part in additions(api)[1] for part in ("Write it up", order.NOT_RUN))


def test_a_pause_is_waited_out_on_the_only_thread_that_answers_reach(api):
    class Watched(MainThreadOnly):
        def waiting(self):
            threads.add(threading.current_thread())
            return super().waiting()

    def script():
        todo.user.pause()
        yield from [call("work"), DONE]

    todo, threads, api.script = TodoList(PLAN), set(), script()
    todo.attach(Watched())
    with once_waiting(todo, todo.user.resume):
        langchain_agent(todo).invoke({"messages": PROMPT})
    assert threads == {threading.current_thread()}
    assert "Worked." in additions(api)[1]


def test_the_agent_works_as_a_node_of_a_graph(api):
    todo = TodoList()
    graph = StateGraph(MessagesState).add_node("agent", langchain_agent(todo))
    api.script = iter([call("update_todo_list", todos=PLAN), DONE])
    result = graph.add_edge(START, "agent").compile().invoke({"messages": PROMPT})
    assert (result["messages"][-1].text, len(todo.items)) == (DONE.text, 3)


def test_a_call_that_a_review_rejects_writes_nothing(api):
    todo, review = TodoList(), HumanInTheLoopMiddleware({"update_todo_list": True})
    agent = langchain_agent(todo, review, checkpointer=InMemorySaver())
    api.script = iter([call("update_todo_list", todos=PLAN), DONE])
    agent.invoke({"messages": PROMPT}, THREAD)
    result = agent.invoke(Command(resume={"decisions": [{"type": "reject"}]}), THREAD)
    assert (todo.items, sum(m.type == "tool" for m in result["messages"])) == ((), 1)


def test_a_call_past_a_tool_limit_gets_one_reply_and_writes_nothing(api):
    todo = TodoList(PLAN)
    api.script = iter([call("work"), call("mark_todo", id=1), DONE])
    result = langchain_agent(todo, ToolCallLimitMiddleware(run_limit=1)).invoke(
        {"messages": PROMPT}
    )
    assert (todo.revision, sum(m.type == "tool" for m in result["messages"])) == (1, 2)


def test_one_turns_calls_keep_their_order_when_the_first_thread_is_late(api):
    todo, marking = TodoList(), threading.Event()

    @wrap_tool_call
    def delay_the_plan(request, handler):
        if request.tool_call["name"] == "mark_todo":
            marking.set()
        assert marking.wait(20)
        return handler(request)

    calls = [Call("update_todo_list", {"todos": PLAN}), Call("mark_todo", {"id": 1})]
    api.script = iter([Turn(calls=calls), DONE])
    langchain_agent(todo, delay_the_plan).invoke({"messages": PROMPT})
    assert [item.status for item in todo.items] == ["completed", "in_progress", "pending"]


@pytest.mark.parametrize("review_first", [True, False])
def test_two_calls_in_a_turn_pass_the_review_its_edits_and_the_callbacks(api, review_first):
    class Log(BaseCallbackHandler):
        def on_tool_start(self, serialized, input_str, *, inputs, **named):
            started.append(inputs)

    todo, started, review = TodoList(PLAN), [], [HumanInTheLoopMiddleware({"mark_todo": True})]
    before, after = (review, []) if review_first else ([], review)
    agent = langchain_agent(todo, *before, after=after, checkpointer=InMemorySaver())
    api.script = iter([Turn(calls=[Call("mark_todo", {"id": id}) for id in (1, 2, 3)]), DONE])
    agent.invoke({"messages": PROMPT}, THREAD)
    assert todo.revision == 1
    blocked = {"id": 2, "status": "blocked"}
    edit = {"type": "edit", "edited_action": {"name": "mark_todo", "args": blocked}}
    decisions = [{"type": "approve"}, edit, {"type": "reject"}]
    agent.invoke(Command(resume={"decisions": decisions}), THREAD | {"callbacks": [Log()]})
    assert [item.status for item in todo.items[:2]] == ["completed", "blocked"]
    assert not todo.items[2].finished
    assert started == [{"id": 1}, blocked]


def test_a_call_that_is_not_json_is_reviewed_too(api):
    todo, review = TodoList(PLAN), HumanInTheLoopMiddleware({"mark_todo": True})
    api.script = iter([Turn(calls=[Call("mark_todo", "{'id': 1}")])])
    agent = langchain_agent(todo, review, checkpointer=InMemorySaver())
    assert "__interrupt__" in agent.invoke({"messages": PROMPT}, THREAD)
    assert todo.revision == 1


@pytest.mark.parametrize("written", [list, reversed])
@pytest.mark.parametrize("held", [False, True])
def test_a_list_call_that_never_arrives_stops_other_work_only_if_it_could_have_waited(
    api, monkeypatch, held, written
):
    @wrap_tool_call
    def swallow(request, handler):
        if request.tool_call["name"] == "work":
            return handler(request)
        return ToolMessage("No.", tool_call_id=request.tool_call["id"])

    monkeypatch.setattr(order, "ARRIVAL_SECONDS", 0.01)
    todo, job = TodoList(PLAN), Job()
    if held:
        todo.user.hold(2)
    calls = written([Call("mark_todo", {"id": 1}), Call("work", {})])
    api.script = iter([Turn(calls=list(calls)), DONE])
    langchain_agent(todo, swallow, tool=job.tool()).invoke({"messages": PROMPT})
    assert job.started == (not held)


def test_a_run_that_another_agent_object_resumes_keeps_the_order_and_the_veto(api):
    todo, saver, job = TodoList(PLAN), InMemorySaver(), Job()

    def agent():
        review = HumanInTheLoopMiddleware({"work": True})
        return langchain_agent(todo, review, checkpointer=saver, tool=job.tool())

    api.script = iter([call("work"), DONE])
    agent().invoke({"messages": PROMPT}, THREAD)
    todo.user.set_status(1, "skipped")
    agent().invoke(Command(resume={"decisions": [{"type": "approve"}]}), THREAD)
    assert job.started == 0
    assert "skipped" in additions(api)[1]


@pytest.mark.parametrize("selector_first", [True, False])
def test_the_tool_selector_is_given_the_question(api, selector_first):
    selector = [LLMToolSelectorMiddleware()]
    before, after = (selector, []) if selector_first else ([], selector)
    todo = TodoList(PLAN, prevent_completion_with_open_todos=True)
    choice = Turn('{"tools": ["work"]}')
    api.script = iter([choice, call("work"), *[choice, DONE] * 4])
    langchain_agent(todo, *before, after=after).invoke({"messages": PROMPT})
    questions = [request["messages"][-1]["content"] for request in api.requests[::2]]
    assert questions[:2] == [PROMPT] * 2
    assert all(PROMPT in question for question in questions[2:])


def test_streamed_states_can_be_copied_and_pickled(api):
    api.script = iter([call("work"), DONE])
    states = list(
        langchain_agent(TodoList(PLAN)).stream({"messages": PROMPT}, stream_mode="values")
    )
    assert copy.deepcopy(states) == pickle.loads(pickle.dumps(states)) == states


def test_the_gate_does_not_overrule_a_call_limit(api):
    todo, api.script = TodoList(PLAN, prevent_completion_with_open_todos=True), iter([DONE] * 4)
    langchain_agent(todo, ModelCallLimitMiddleware(run_limit=2)).invoke({"messages": PROMPT})
    assert len(api.requests) == 2


def test_the_gate_holds_an_answer_that_comes_beside_another_tool(api):
    todo = TodoList("[-] Count", prevent_completion_with_open_todos=True)
    both = Turn(calls=[Call("work", {}), Call("Count", {"number": 1})])
    api.script = iter([both, call("mark_todo", id=1), call("Count", number=2)])
    agent = langchain_agent(todo, response_format=ToolStrategy(Count))
    assert agent.invoke({"messages": PROMPT})["structured_response"].number == 2
    assert "cannot finish" in text(api.requests[1])


def test_the_list_comes_back_after_middleware_trims_only_the_request(api):
    @wrap_model_call
    def forget_the_start(request, handler):
        return handler(request.override(messages=request.messages[4:] or request.messages))

    api.script = iter([*(call("work") for _ in range(4)), DONE])
    langchain_agent(TodoList(PLAN), forget_the_start).invoke({"messages": PROMPT})
    assert reminders(api) == [1] * 5


def test_a_failed_tool_is_not_retried_after_stop(api):
    def stop_and_fail():
        todo.user.stop()
        raise OSError

    todo, job, api.script = TodoList(PLAN), Job(stop_and_fail), iter([call("work")])
    retry = ToolRetryMiddleware(initial_delay=0)
    langchain_agent(todo, retry, tool=job.tool()).invoke({"messages": PROMPT})
    assert job.started == 1


def test_the_tools_work_outside_an_agent():
    todo = TodoList(PLAN)
    [mark] = [tool for tool in TodoMiddleware(todo).tools if tool.name == "mark_todo"]
    mark.invoke({"id": 1})
    asyncio.run(mark.ainvoke({"id": 2}))
    assert [item.finished for item in todo.items] == [True, True, False]
