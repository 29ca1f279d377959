"""The hooks. They hand each run's work to its `Run`."""

from collections import OrderedDict
from collections.abc import Awaitable, Callable, Mapping
from contextvars import ContextVar
from typing import Annotated, Any, cast
from uuid import uuid4

from langchain.agents.middleware import AgentMiddleware, AgentState, hook_config
from langchain.agents.middleware.types import (
    ModelRequest,
    ModelResponse,
    PrivateStateAttr,
    ToolCallRequest,
)
from langchain_core.messages import AIMessage, AnyMessage, SystemMessage, ToolMessage
from langchain_core.tools import StructuredTool
from langgraph.channels import UntrackedValue
from langgraph.runtime import Runtime
from typing_extensions import NotRequired

from ...core.errors import Stopped
from ...todo_list import TodoList
from ..notes import UNREAD
from . import mirror
from .messages import accept_broken_calls, extended, last_turn, with_note
from .run import Run
from .subagents import list_for_run

Update = dict[str, Any]

_MOST_OPEN_TURNS = 1000
_calling: ContextVar[tuple[Run, str] | None] = ContextVar("todo_widget_calling", default=None)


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
        self.tools = [self._tool(spec) for spec in todo.tool_specs("anthropic")]
        self._names = {tool.name for tool in self.tools}
        # By the id of the model's message. A run that resumes after a review has no handle.
        self._open_turns: OrderedDict[str | None, Run] = OrderedDict()

    @hook_config(can_jump_to=["end"])
    def before_model(self, state: TodoState, runtime: Runtime[Any]) -> Update:
        run = self._next_turn(state)
        replies = {m.id: m for m in run.make_postponed_calls(state["messages"])}
        messages = [replies.get(m.id, m) for m in state["messages"]]
        try:
            text = run.conversation.before_turn(run.texts(messages))
        except Stopped as stop:
            return _end(run, [*replies.values(), AIMessage(str(stop))])
        notes = with_note(messages, text) if text else []
        return _update(run, [*replies.values(), *notes])

    @hook_config(can_jump_to=["end"])
    async def abefore_model(self, state: TodoState, runtime: Runtime[Any]) -> Update:
        run, messages = self._next_turn(state), state["messages"]
        try:
            text = await run.conversation.abefore_turn(run.texts(messages))
        except Stopped as stop:
            return _end(run, [AIMessage(str(stop))])
        return _update(run, with_note(messages, text) if text else [])

    def wrap_model_call(
        self, request: ModelRequest[Any], handler: Callable[[ModelRequest[Any]], ModelResponse[Any]]
    ) -> ModelResponse[Any]:
        run = self._run(request.state)
        response = handler(self._prepared(request, run))
        run.conversation.hear(*self._begin_turn(run, response))
        run.wait_for_workers()
        return response

    async def awrap_model_call(
        self,
        request: ModelRequest[Any],
        handler: Callable[[ModelRequest[Any]], Awaitable[ModelResponse[Any]]],
    ) -> ModelResponse[Any]:
        run = self._run(request.state)
        response = await handler(self._prepared(request, run))
        await run.conversation.ahear(*self._begin_turn(run, response))
        return response

    def wrap_tool_call(self, request: ToolCallRequest, handler: Callable[[Any], Any]) -> Any:
        return self._calling(request).run_tool(request, handler)

    async def awrap_tool_call(self, request: ToolCallRequest, handler: Callable[[Any], Any]) -> Any:
        return await self._calling(request).arun_tool(request, handler)

    @hook_config(can_jump_to=["model"])
    def after_agent(self, state: TodoState, runtime: Runtime[Any]) -> Update | None:
        said, _ = last_turn(state["messages"])
        run = self._open_turns.pop(said.id, None)
        if run is None:  # Another middleware, or Stop, ended the run with a message of its own.
            return None
        replies = run.make_postponed_calls(state["messages"])
        answered = not said.tool_calls or state.get("structured_response") is not None
        text = run.conversation.before_finish() if answered else ""
        if not text and not (answered and replies):
            return _update(run, replies)
        run.conversation.defer(text)
        return _update(run, replies) | {"jump_to": "model"}

    async def aafter_agent(self, state: TodoState, runtime: Runtime[Any]) -> Update | None:
        update: Update | None = self.after_agent(state, runtime)
        return update

    def _tool(self, spec: dict[str, Any]) -> StructuredTool:
        def call(**arguments: Any) -> str:
            if not (calling := _calling.get()):  # Invoked by hand, outside an agent.
                return self.todo.call(spec["name"], arguments)
            run, id = calling
            return run.call(id, spec["name"], arguments.get(UNREAD, arguments))

        async def acall(**arguments: Any) -> str:
            calling = _calling.get()
            caller = calling[0].conversation if calling else self.todo
            return await caller.acall(spec["name"], arguments.get(UNREAD, arguments))

        return StructuredTool(
            name=spec["name"],
            description=spec["description"],
            args_schema=spec["input_schema"],
            func=call,
            coroutine=acall,
        )

    def _run(self, state: Any) -> Run:
        if isinstance(handle := state.get("todo_run"), _Handle):
            return handle.run
        said, _ = last_turn(state["messages"])
        resumed = self._open_turns.get(said.id)
        if resumed and isinstance(state["messages"][-1], AIMessage | ToolMessage):
            return resumed
        return Run(list_for_run(self.todo), self._names)

    def _next_turn(self, state: TodoState) -> Run:
        run = self._run(state)
        self._open_turns.pop(last_turn(state["messages"])[0].id, None)
        return run

    def _begin_turn(self, run: Run, response: ModelResponse[Any]) -> tuple[str, int, int]:
        """Returns what the model said, and the tokens that went in and came out."""
        said, _ = last_turn(cast(list[AnyMessage], response.result))
        said.id = said.id or str(uuid4())
        accept_broken_calls(said, self._names)
        run.begin_turn(said, said.tool_calls)
        self._open_turns[said.id] = run
        if len(self._open_turns) > _MOST_OPEN_TURNS:
            self._open_turns.popitem(last=False)
        usage: Mapping[str, Any] = said.usage_metadata or {}
        return said.text, usage.get("input_tokens", 0), usage.get("output_tokens", 0)

    def _calling(self, request: ToolCallRequest) -> Run:
        said, waiting = last_turn(request.state["messages"])
        if (run := self._open_turns.get(said.id)) is None:
            run = self._run(request.state)
            run.begin_turn(said, waiting)
            run = self._open_turns.setdefault(said.id, run)
        # Each call has a context of its own, in which the tool finds its run.
        _calling.set((run, request.tool_call["id"] or ""))
        return run

    def _prepared(self, request: ModelRequest[Any], run: Run) -> ModelRequest[Any]:
        run.notice_trimming(request.state["messages"], request.messages)
        if any(getattr(tool, "name", "") == mirror.WRITE_TODOS for tool in request.tools):
            run.conversation.start_mirroring()
        if run.conversation.mirror:
            theirs = [t for t in request.tools if getattr(t, "name", "") not in self._names]
            request = request.override(tools=theirs)
        if not (instructions := run.conversation.instructions()):
            return request
        system = extended(request.system_message or SystemMessage(""), instructions)
        return request.override(system_message=system)


def _update(run: Run, messages: list[Any]) -> Update:
    handle = _Handle()
    handle.run = run
    update: Update = {"todo_run": handle}
    if messages:
        update["messages"] = messages
    if run.conversation.mirror and run.todo.settings.enabled:
        update["todos"] = mirror.todos(run.todo)
    return update


def _end(run: Run, messages: list[Any]) -> Update:
    return _update(run, messages) | {"jump_to": "end"}
