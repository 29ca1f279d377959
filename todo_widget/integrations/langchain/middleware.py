"""The hooks. They hand each run's work to its `Run`.

A `before_model` or `after_model` hook would add a step of the graph to every turn, so a turn has
only the two `wrap_` hooks.
"""

import inspect
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Annotated, Any, TypeVar

from langchain.agents.middleware import AgentMiddleware, AgentState, hook_config
from langchain.agents.middleware.types import (
    ExtendedModelResponse,
    ModelRequest,
    ModelResponse,
    PrivateStateAttr,
    ToolCallRequest,
)
from langchain_core.messages import AIMessage
from langchain_core.runnables.config import var_child_runnable_config
from langgraph.channels import UntrackedValue
from langgraph.runtime import Runtime
from langgraph.types import Command
from typing_extensions import NotRequired

from ...core.errors import Stopped
from ...todo_list import TodoList
from . import mirror
from .messages import last_turn
from .run import Run
from .subagents import list_for_run
from .tools import Turn, todo_tools

Update = dict[str, Any]
Request = ModelRequest[Any]
Response = ModelResponse[Any]
Result = Response | ExtendedModelResponse[Any]
Hook = TypeVar("Hook", bound=Callable[..., Any])

_MOST_OPEN_TURNS = 1000


def _with_signature(hook: Hook) -> Hook:
    """LangSmith asks for the signature at every call, and working it out costs 1% of a turn."""
    hook.__signature__ = inspect.signature(hook)  # type: ignore[attr-defined]
    return hook


class _Handle(str):
    """Holds a run in the graph's state. Copied, pickled or dumped, it is an empty text."""

    run: Run

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return str, ()


class TodoState(AgentState[Any]):
    # Untracked: never checkpointed, so each run starts its own.
    todo_run: NotRequired[Annotated[str, UntrackedValue, PrivateStateAttr]]


class TodoMiddleware(AgentMiddleware[TodoState, Any]):
    """Gives an agent the list's tools and instructions, and lets the person steer it.

    Beside `TodoListMiddleware` it offers no tools, and follows `write_todos` instead.
    """

    state_schema = TodoState

    def __init__(self, todo: TodoList) -> None:
        self.todo = todo
        self.tools = todo_tools(todo)
        # By the id of the model's message. A run that resumes after a review has no handle.
        self._open_turns: OrderedDict[str | None, Run] = OrderedDict()

    @hook_config(can_jump_to=["end"])
    def before_agent(self, state: TodoState, runtime: Runtime[Any]) -> Update:
        run = self._new_run()
        try:
            with run.conversation.ending_at_error():
                run.conversation.wait_if_paused()
        except Stopped as stop:
            return _stopped_at_start(state, stop)
        return _update(run, state, run.opening(state["messages"]))

    @hook_config(can_jump_to=["end"])
    async def abefore_agent(self, state: TodoState, runtime: Runtime[Any]) -> Update:
        run = self._new_run()
        try:
            with run.conversation.ending_at_error():
                await run.conversation.await_if_paused()
        except Stopped as stop:
            return _stopped_at_start(state, stop)
        return _update(run, state, run.opening(state["messages"]))

    @_with_signature
    def wrap_model_call(self, request: Request, handler: Callable[[Request], Response]) -> Result:
        run = self._run(request.state)
        if _asks_for_summary():
            with suppress(Stopped):  # Our answer would become the summary.
                run.conversation.wait_if_paused()
            return handler(run.instructed(request))
        with run.conversation.ending_at_error():
            sent = run.begin_request(request)
            try:
                run.conversation.wait_if_paused()
            except Stopped as stop:
                return self._stopped(run, request, stop)
            run.add_due(sent)
            response = handler(run.noted(run.instructed(request)))
            run.conversation.hear(*run.begin_turn(response))
            run.turn.wait_for_workers()
        return self._answered(run, request, response)

    # These two are not `async def`: around such a hook LangSmith goes to a thread and back twice,
    # even with tracing off.

    @_with_signature
    def awrap_model_call(
        self, request: Request, handler: Callable[[Request], Awaitable[Response]]
    ) -> Coroutine[Any, Any, Result]:
        return self._acall_model(request, handler)

    @_with_signature
    def awrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[Any], Any]
    ) -> Coroutine[Any, Any, Any]:
        return self._acall_tool(request, handler)

    @_with_signature
    def wrap_tool_call(self, request: ToolCallRequest, handler: Callable[[Any], Any]) -> Any:
        turn = self._turn(request.state)
        with turn.conversation.ending_at_error():
            return turn.run(request, handler)

    @hook_config(can_jump_to=["model"])
    def after_agent(self, state: TodoState, runtime: Runtime[Any]) -> Update | None:
        said, waiting = last_turn(state["messages"])
        run = self._open_turns.pop(said.id, None)
        # Stop or other middleware ended the run, with a message of its own or before the tools.
        if run is None or waiting:
            if run := run or getattr(state.get("todo_run"), "run", None):
                run.conversation.end()
            return None
        # A `return_direct` tool often hands over to the user, whatever is still open.
        gate = not said.tool_calls or state.get("structured_response") is not None
        if text := run.turn.make_postponed_calls() or run.conversation.before_finish(gate=gate):
            return _update(run, state, run.saved(state["messages"], text)) | {"jump_to": "model"}
        return _update(run, state, [])

    async def aafter_agent(self, state: TodoState, runtime: Runtime[Any]) -> Update | None:
        update: Update | None = self.after_agent(state, runtime)
        return update

    async def _acall_model(
        self, request: Request, handler: Callable[[Request], Awaitable[Response]]
    ) -> Result:
        run = self._run(request.state)
        if _asks_for_summary():
            with suppress(Stopped):
                await run.conversation.await_if_paused()
            return await handler(run.instructed(request))
        with run.conversation.ending_at_error():
            sent = run.begin_request(request)
            try:
                await run.conversation.await_if_paused()
            except Stopped as stop:
                return self._stopped(run, request, stop)
            run.add_due(sent)
            response = await handler(run.noted(run.instructed(request)))
            await run.conversation.ahear(*run.begin_turn(response))
        return self._answered(run, request, response)

    async def _acall_tool(self, request: ToolCallRequest, handler: Callable[[Any], Any]) -> Any:
        turn = self._turn(request.state)
        with turn.conversation.ending_at_error():
            return await turn.arun(request, handler)

    def _answered(self, run: Run, request: Request, response: Response) -> Result:
        update = self._close_turn(run, request.state)
        self._open_turns[run.turn.id] = run
        if len(self._open_turns) > _MOST_OPEN_TURNS:
            self._open_turns.popitem(last=False)
        return ExtendedModelResponse(response, Command(update=update)) if update else response

    def _stopped(self, run: Run, request: Request, stop: Stopped) -> Result:
        update = self._close_turn(run, request.state) | {"jump_to": "end"}
        return ExtendedModelResponse(ModelResponse([AIMessage(str(stop))]), Command(update=update))

    def _close_turn(self, run: Run, state: Any) -> Update:
        self._open_turns.pop(last_turn(state["messages"])[0].id, None)
        return _update(run, state, run.save_notes(state["messages"]))

    def _new_run(self) -> Run:
        return Run(list_for_run(self.todo), {tool.name for tool in self.tools})

    def _run(self, state: Any) -> Run:
        if isinstance(handle := state.get("todo_run"), _Handle):
            return handle.run
        return self._open_turns.get(last_turn(state["messages"])[0].id) or self._new_run()

    def _turn(self, state: Any) -> Turn:
        said, waiting = last_turn(state["messages"])
        if (run := self._open_turns.get(said.id)) is None:  # Its answer did not pass through here.
            run = self._run(state)
            run.turn = Turn(run.conversation, run.names, said.id, waiting)
            run = self._open_turns.setdefault(said.id, run)
        return run.turn


def _asks_for_summary() -> bool:
    """deepagents sends the request for its summary through the agent's middleware."""
    config = var_child_runnable_config.get() or {}
    return config.get("metadata", {}).get("lc_source") == "summarization"


def _stopped_at_start(state: TodoState, stop: Stopped) -> Update:
    update: Update = {"messages": [AIMessage(str(stop))], "jump_to": "end"}
    if "structured_response" in state:  # That of the thread's last run.
        update["structured_response"] = None
    return update


def _update(run: Run, state: Any, messages: list[Any]) -> Update:
    update: Update = {"messages": messages} if messages else {}
    if getattr(state.get("todo_run"), "run", None) is not run:
        update["todo_run"] = handle = _Handle()
        handle.run = run
    if run.conversation.mirror and run.conversation.todo.settings.enabled:
        update["todos"] = mirror.todos(run.conversation.todo)
    return update
