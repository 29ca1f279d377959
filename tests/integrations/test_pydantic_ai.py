import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from pydantic_ai import DeferredToolRequests, DeferredToolResults, Tool, capabilities
from pydantic_ai.capabilities import AbstractCapability, ProcessHistory
from pydantic_ai.messages import CompactionPart, ModelRequest, ModelResponse, TextPart
from pydantic_ai.models.function import DeltaToolCall, FunctionModel

from examples.scripted_api import Call, Turn, call
from tests.integrations.drivers import (
    DONE,
    PLAN,
    PROMPT,
    Job,
    answer_while_edited,
    pydantic_ai_agent,
)
from tests.integrations.transcript import additions, reminders, roles_of, text, unanswered
from todo_widget import TodoList
from todo_widget.core.waiting import STOPPED


def test_the_list_comes_back_after_trimming(api):
    def keep_the_prompt_and_last_turn(messages):
        return messages[:1] + messages[-2:] if len(messages) > 7 else messages

    api.script = iter([call("update_todo_list", todos=PLAN), *[call("work")] * 4, DONE])
    agent = pydantic_ai_agent(TodoList(), ProcessHistory(keep_the_prompt_and_last_turn))
    asyncio.run(agent.run(PROMPT))
    assert reminders(api) == [0, 0, 0, 0, 1, 1]


def test_a_second_run_extends_the_first_and_has_its_own_gate(api):
    api.script = iter([DONE] * 8)
    agent = pydantic_ai_agent(TodoList(PLAN, prevent_completion_with_open_todos=True))

    async def run_twice():
        first = await agent.run(PROMPT)
        await agent.run("Again.", message_history=first.all_messages())

    asyncio.run(run_twice())
    assert "Again." in additions(api)[4]
    assert reminders(api) == [1] * 4 + [2] * 4


def test_concurrent_runs_each_get_the_reminder_and_three_refusals(api):
    api.script = iter([DONE] * 12)
    agent = pydantic_ai_agent(TodoList(PLAN, prevent_completion_with_open_todos=True))

    async def run_together():
        return await asyncio.gather(*(agent.run(PROMPT) for _ in range(3)))

    assert [result.usage.requests for result in asyncio.run(run_together())] == [4] * 3
    assert reminders(api) == [1] * 12


def test_the_gate_holds_back_structured_output(api):
    todo = TodoList("[ ] Count", prevent_completion_with_open_todos=True)
    answers = [call("final_result", response=number) for number in (1, 2)]
    api.script = iter([answers[0], call("mark_todo", id=1), answers[1]])
    assert asyncio.run(pydantic_ai_agent(todo, output_type=int).run(PROMPT)).output == 2
    assert "cannot finish" in additions(api)[1]
    assert roles_of(api.requests[1], "cannot finish") == ["tool"]


def test_an_edit_in_the_reply_beside_structured_output_is_read(api):
    todo = TodoList("[-] Count")
    api.script = answer_while_edited(todo, "final_result", "response")
    assert asyncio.run(pydantic_ai_agent(todo, output_type=int).run(PROMPT)).output == 2
    assert "Plot it too" in additions(api)[1]


def test_a_pause_for_a_deferred_tool_is_not_refused(api):
    todo = TodoList(PLAN, prevent_completion_with_open_todos=True)
    agent = pydantic_ai_agent(todo, output_type=[str, DeferredToolRequests])
    agent.tool_plain(name="deploy", requires_approval=True)(lambda: "Deployed.")
    api.script = iter([call("deploy")])
    result = asyncio.run(agent.run(PROMPT))
    assert isinstance(result.output, DeferredToolRequests)
    assert b"cannot finish" not in result.all_messages_json()


def count_turns(drive):
    turns = []

    def answer(messages, info):
        turns.append(messages)
        return ModelResponse([TextPart(DONE.text)])

    async def stream(messages, info):
        yield answer(messages, info).text

    agent = pydantic_ai_agent(TodoList(PLAN, prevent_completion_with_open_todos=True))
    with agent.override(model=FunctionModel(answer, stream_function=stream)):
        asyncio.run(drive(agent))
    return len(turns)


def test_the_gate_holds_when_iterating(api):
    async def iterate(agent):
        async with agent.iter(PROMPT) as run:
            async for _ in run:
                pass

    assert count_turns(iterate) == 4


def test_the_gate_holds_when_streaming_events(api):
    async def stream(agent):
        async with agent.run_stream_events(PROMPT) as events:
            async for _ in events:
                pass

    assert count_turns(stream) == 4


def test_run_stream_takes_the_first_answer(api):
    async def stream(agent):
        async with agent.run_stream(PROMPT) as result:
            assert await result.get_output() == DONE.text

    assert count_turns(stream) == 1


@pytest.mark.skipif(not hasattr(capabilities, "CompactionResult"), reason="Newer than the floor.")
def test_what_a_compaction_hook_swallows_is_sent_again_before_any_more_work(api):
    class Summarize(AbstractCapability):
        async def before_model_request(self, ctx, request_context):
            if ctx.run_step == 3:
                ctx.request_compaction()
            return request_context

        async def compact_history(self, ctx, request):
            part = CompactionPart("Some work was done.")
            return capabilities.CompactionResult(
                messages=[ModelRequest([part])], part=part, handler="summary"
            )

    todo, api.script = TodoList(PLAN), iter([*(call("work") for _ in range(4)), DONE])
    job = Job(lambda: job.started == 2 and todo.user.say("Use recall"))
    asyncio.run(pydantic_ai_agent(todo, Summarize(), tool=job.tool()).run(PROMPT))
    assert reminders(api) == [1, 1, 0, 1, 1]
    assert [text(request).count("Use recall") for request in api.requests] == [0, 0, 0, 1, 1]
    assert job.started == 3


def test_stop_ends_a_run_with_structured_output_and_the_next_goes_on(api):
    todo = TodoList(PLAN)
    agent = pydantic_ai_agent(todo, output_type=int, tool=Job(todo.user.stop).tool())
    api.script = iter([call("work"), call("final_result", response=2)])
    with ThreadPoolExecutor(1) as pool:  # `run_sync` leaves an event loop on its thread.
        first = pool.submit(agent.run_sync, PROMPT).result()
        second = pool.submit(agent.run_sync, "Go on.", message_history=first.all_messages())
    assert (first.output, second.result().output) == (STOPPED, 2)
    assert "Worked." in additions(api)[1]
    assert not unanswered(api.requests[1])


@pytest.mark.parametrize("output_type", [str, int])
def test_stop_ends_a_stream(api, output_type):
    async def stream(messages, info):
        todo.user.stop()
        yield {0: DeltaToolCall("work", "{}")}

    async def both_ways():
        async with agent.run_stream(PROMPT) as result:
            first = await result.get_output()
        async with agent.run_stream_events(PROMPT) as events:
            return first, [event async for event in events][-1].result.output

    todo, job = TodoList(PLAN), Job()
    agent = pydantic_ai_agent(todo, tool=job.tool(), output_type=output_type)
    with agent.override(model=FunctionModel(stream_function=stream)):
        assert asyncio.run(both_ways()) == (STOPPED, STOPPED)
    assert job.started == 0


def test_a_step_skipped_while_its_tool_awaits_approval_is_not_worked_on(api):
    todo, job = TodoList(PLAN), Job()
    tool = Tool(job.tool(), requires_approval=True)
    agent = pydantic_ai_agent(todo, tool=tool, output_type=[str, DeferredToolRequests])
    api.script = iter([call("work"), DONE])
    paused = asyncio.run(agent.run(PROMPT))
    todo.user.set_status(1, "skipped")
    approved = DeferredToolResults(approvals={paused.output.approvals[0].tool_call_id: True})
    asyncio.run(agent.run(message_history=paused.all_messages(), deferred_tool_results=approved))
    assert job.started == 0
    assert "skipped" in additions(api)[1]


def test_the_history_keeps_the_models_order_and_a_structured_result(api):
    def count() -> dict:
        todo.user.add("Check for leakage")
        return {"rows": 7}

    todo = TodoList(PLAN)
    api.script = iter([Turn(calls=[Call("count", {}), Call("mark_todo", {"id": 1})]), DONE])
    history = asyncio.run(pydantic_ai_agent(todo, tool=count).run(PROMPT)).all_messages()
    assert [part.tool_name for part in history[1].parts] == ["count", "mark_todo"]
    assert history[2].parts[-1].content[0] == {"rows": 7}
    assert roles_of(api.requests[1], "leakage") == ["tool"]
