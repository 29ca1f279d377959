"""The hooks. They hand each run's work to its `Run`.

`before_model` adds a step of the graph to every turn. But if `wrap_model_call` saved the notes
instead, the model's step would stream a list of updates, which breaks the usual streaming loop.
"""

import inspect
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Annotated, Any, TypeVar

from langchain.agents.middleware import AgentMiddleware, AgentState, hook_config
from langchain.agents.middleware.types import (
    ModelRequest,
    ModelResponse,
    PrivateStateAttr,
    ToolCallRequest,
)
from langchain_core.messages import AIMessage, HumanMessage
from langchain_core.runnables.config import var_child_runnable_config
from langgraph.channels import UntrackedValue
from langgraph.runtime import Runtime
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
    def before_model(self, state: TodoState, runtime: Runtime[Any]) -> Update:
        run = self._next_turn(state)
        try:
            with run.conversation.ending_at_error():
                run.conversation.defer(run.turn.make_postponed_calls())
                run.conversation.wait_if_paused()
        except Stopped as stop:
            return _stopped(run, state, stop)
        return _update(run, run.save_due(state["messages"]))

    @hook_config(can_jump_to=["end"])
    async def abefore_model(self, state: TodoState, runtime: Runtime[Any]) -> Update:
        run = self._next_turn(state)
        try:
            with run.conversation.ending_at_error():
                await run.conversation.await_if_paused()
        except Stopped as stop:
            return _stopped(run, state, stop)
        return _update(run, run.save_due(state["messages"]))

    # Other middleware may shorten a request or make it again, so each is checked once more.

    @_with_signature
    def wrap_model_call(self, request: Request, handler: Callable[[Request], Response]) -> Response:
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
                return ModelResponse([AIMessage(str(stop))])
            run.add_due(sent)
            response = handler(run.noted(run.instructed(request)))
            run.conversation.hear(*run.begin_turn(response))
            run.turn.wait_for_workers()
        return self._answered(run, response)

    # These two are not `async def`: around such a hook LangSmith goes to a thread and back twice,
    # even with tracing off.

    @_with_signature
    def awrap_model_call(
        self, request: Request, handler: Callable[[Request], Awaitable[Response]]
    ) -> Coroutine[Any, Any, Response]:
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
            run.conversation.defer(text)
        update = _update(run, run.save_notes(state["messages"]))
        return update | {"jump_to": "model"} if text else update

    async def aafter_agent(self, state: TodoState, runtime: Runtime[Any]) -> Update | None:
        update: Update | None = self.after_agent(state, runtime)
        return update

    async def _acall_model(
        self, request: Request, handler: Callable[[Request], Awaitable[Response]]
    ) -> Response:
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
                return ModelResponse([AIMessage(str(stop))])
            run.add_due(sent)
            response = await handler(run.noted(run.instructed(request)))
            await run.conversation.ahear(*run.begin_turn(response))
        return self._answered(run, response)

    async def _acall_tool(self, request: ToolCallRequest, handler: Callable[[Any], Any]) -> Any:
        turn = self._turn(request.state)
        with turn.conversation.ending_at_error():
            return await turn.arun(request, handler)

    def _answered(self, run: Run, response: Response) -> Response:
        self._open_turns[run.turn.id] = run
        if len(self._open_turns) > _MOST_OPEN_TURNS:
            self._open_turns.popitem(last=False)
        return response

    def _next_turn(self, state: TodoState) -> Run:
        # A new prompt begins a new run, even after one that never finished its turn.
        messages = state["messages"]
        is_new = "todo_run" not in state and messages and isinstance(messages[-1], HumanMessage)
        run = self._new_run() if is_new else self._run(state)
        self._open_turns.pop(last_turn(messages)[0].id, None)
        return run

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


def _stopped(run: Run, state: TodoState, stop: Stopped) -> Update:
    update = _update(run, [*run.save_notes(state["messages"]), AIMessage(str(stop))])
    if "structured_response" in state:  # That of the thread's last run.
        update["structured_response"] = None
    return update | {"jump_to": "end"}


def _update(run: Run, messages: list[Any]) -> Update:
    update: Update = {"messages": messages} if messages else {}
    update["todo_run"] = handle = _Handle()
    handle.run = run
    if run.conversation.mirror and run.conversation.todo.settings.enabled:
        update["todos"] = mirror.todos(run.conversation.todo)
    return update
