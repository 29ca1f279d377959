"""`Runner`, for an agent that keeps a list."""

from collections.abc import AsyncIterator
from contextlib import aclosing
from dataclasses import replace
from typing import Any

from agents import (
    Agent,
    ItemHelpers,
    Runner,
    RunResult,
    RunResultStreaming,
    RunState,
    StreamEvent,
    TResponseInputItem,
)

from ...core.errors import TodoError
from ...todo_list import TodoList
from .items import with_note
from .run import Ended, Run
from .tools import guard, list_of, todo_tools

Input = str | list[TResponseInputItem] | RunState[Any]

MAX_TURNS = 100  # The SDK's 10 would end a five-step plan, at two turns a step.


class TodoRunner:
    """`Runner`, for an agent that keeps `todo`. Its methods take `Runner`'s arguments."""

    def __init__(self, todo: TodoList) -> None:
        self.todo = todo

    async def run(self, starting_agent: Agent[Any], input: Input, **options: Any) -> RunResult:
        run, arguments = self._begin(starting_agent, input, options)
        try:
            return await Runner.run(**arguments)
        except Ended as end:
            return _result(end)
        finally:
            run.end()

    def run_sync(self, starting_agent: Agent[Any], input: Input, **options: Any) -> RunResult:
        run, arguments = self._begin(starting_agent, input, options)
        try:
            return Runner.run_sync(**arguments)
        except Ended as end:
            return _result(end)
        finally:
            run.end()

    def run_streamed(
        self, starting_agent: Agent[Any], input: Input, **options: Any
    ) -> RunResultStreaming:
        run, arguments = self._begin(starting_agent, input, options)
        result = Runner.run_streamed(**arguments)
        assert result.run_loop_task is not None
        result.run_loop_task.add_done_callback(lambda task: run.end())
        all_events: Any = result.stream_events

        async def stream_events() -> AsyncIterator[StreamEvent]:
            try:
                async with aclosing(all_events()) as events:
                    async for event in events:
                        yield event
            except Ended as end:
                result.final_output = end.message

        result.stream_events = stream_events  # type: ignore[method-assign]
        return result

    def _begin(self, agent: Agent[Any], input: Input, options: dict[str, Any]) -> tuple[Run, Any]:
        """A new run, and the arguments for `Runner`."""
        paused = [i.agent for i in input.get_interruptions()] if isinstance(input, RunState) else []
        if list_of(agent) is not self.todo and (ours := todo_tools(self.todo)):
            if any(each is agent for each in paused):
                raise TodoError(
                    "A saved run resumes with the agent's own tools. Add todo_tools(todo) to "
                    "them, and load the state again."
                )
            names = {tool.name for tool in ours}
            agent = agent.clone(tools=[*(t for t in agent.tools if t.name not in names), *ours])
        for each in [agent, *paused]:
            guard(each)
        run = Run(self.todo, options)
        if not isinstance(input, RunState):
            if results := run.server.unsent(input):
                input = [*results, *ItemHelpers.input_to_new_input_list(input)]
            if text := run.main.due():
                input = with_note(ItemHelpers.input_to_new_input_list(input), text)
        return run, {
            "max_turns": MAX_TURNS,
            **options,
            "starting_agent": agent,
            "input": input,
            "hooks": run,
            "run_config": replace(run.config, input_queue=run.queue, call_model_input_filter=run),
        }


def _result(end: Ended) -> RunResult:
    data = end.run_data
    assert data is not None
    return RunResult(
        data.input,
        data.new_items,
        data.raw_responses,
        end.message,
        data.input_guardrail_results,
        data.output_guardrail_results,
        data.tool_input_guardrail_results,
        data.tool_output_guardrail_results,
        data.context_wrapper,
        data.last_agent,
    )
