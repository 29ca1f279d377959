"""The list's tools, and the checks around each tool call of a turn."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from contextvars import ContextVar
from typing import Any

from langchain.agents.middleware.types import ToolCallRequest
from langchain_core.messages import ToolCall, ToolMessage
from langchain_core.tools import StructuredTool
from langgraph.errors import GraphBubbleUp

from ...core.errors import Stopped
from ...todo_list import TodoList
from ..conversation import Conversation
from ..notes import paragraphs
from ..order import NOT_RUN, CallOrder, may_wait
from . import mirror
from .subagents import Refused, watching

_POSTPONED = "This call may have to wait for the user. Its reply follows in a note."

# Each call has a context of its own, in which the list's tool finds its turn.
_turn: ContextVar["Turn | None"] = ContextVar("todo_widget_turn", default=None)


def todo_tools(todo: TodoList) -> list[StructuredTool]:
    """Invoked by hand, outside an agent, they call `todo` itself."""

    def tool(name: str, description: str, input_schema: dict[str, Any]) -> StructuredTool:
        def call(**arguments: Any) -> str:
            return (_turn.get() or todo).call(name, arguments)

        async def acall(**arguments: Any) -> str:
            caller = turn.conversation if (turn := _turn.get()) else todo
            return await caller.acall(name, arguments)

        return StructuredTool(
            name=name, description=description, args_schema=input_schema, func=call, coroutine=acall
        )

    return [tool(**spec) for spec in todo.tool_specs("anthropic")]


class Turn:
    """The tool calls of the model's message `id`. `names` are those of the list's tools."""

    def __init__(
        self,
        conversation: Conversation,
        names: Collection[str],
        id: str | None = None,
        calls: Sequence[ToolCall] = (),
    ) -> None:
        self.conversation, self.id, self._todo = conversation, id, conversation.todo
        self._names = {*names, mirror.WRITE_TODOS} if self._todo.settings.enabled else names
        list_calls = [call["id"] or "" for call in calls if call["name"] in self._names]
        self._order, self._has_work = CallOrder(list_calls), len(calls) > len(list_calls)
        self._refusal = ""
        self._postponed: list[tuple[str, object]] = []

    def run(self, request: ToolCallRequest, handler: Callable[[Any], Any]) -> Any:
        call = request.tool_call
        _turn.set(self)
        with self._order.turn_of(call["id"] or ""):
            if call["name"] in self._names:
                result = handler(request)
                if (todos := mirror.written(result)) is None:
                    return result
                text = self.call("update_todo_list", {"todos": todos})
                return mirror.answered(result, text, self._todo)
            if refusal := self._held_back() or self.conversation.before_tool():
                return _reply(call, refusal)
            with _Recording(call, self.conversation) as work, watching(call, self.conversation):
                work.result = handler(request)
            return work.result

    async def arun(self, request: ToolCallRequest, handler: Callable[[Any], Awaitable[Any]]) -> Any:
        call = request.tool_call
        _turn.set(self)
        async with self._order.aturn_of(call["id"] or ""):
            if call["name"] in self._names:
                result = await handler(request)
                if (todos := mirror.written(result)) is None:
                    return result
                text = await self.conversation.acall("update_todo_list", {"todos": todos})
                return mirror.answered(result, text, self._todo)
            if refusal := self._held_back() or await self.conversation.abefore_tool():
                return _reply(call, refusal)
            with _Recording(call, self.conversation) as work, watching(call, self.conversation):
                work.result = await handler(request)
            return work.result

    # Under `invoke`, tools run on worker threads. On ipykernel 6, only the main thread hears the
    # person, so the waits take place there: before the turn's calls, or after them.

    def wait_for_workers(self) -> None:
        if self._has_work and not self._todo.reaches_workers():
            try:
                self.conversation.checkpoint()
            except Stopped as stop:
                self._refusal = f"This call was not run. {stop}"

    def call(self, name: str, arguments: object) -> str:
        """Runs a list call that has passed review, unless its wait needs the main thread."""
        if self._todo.reaches_workers() or not (
            self._postponed or name == "ask_user" or may_wait(self._todo)
        ):
            return self.conversation.call(name, arguments)
        self._postponed.append((name, arguments))
        return _POSTPONED

    def make_postponed_calls(self) -> str:
        """Returns their replies."""
        postponed, self._postponed = self._postponed, []
        return paragraphs(*(self.conversation.call(*call) for call in postponed))

    def _held_back(self) -> str:
        return NOT_RUN if self._postponed else self._order.refusal(self._todo) or self._refusal


class _Recording:
    """Adds a call to the step's activity, and answers for a subagent that the person ended."""

    def __init__(self, call: ToolCall, conversation: Conversation) -> None:
        self._call, self._conversation = call, conversation
        self.result: Any = None

    def __enter__(self) -> "_Recording":
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        if refused := isinstance(error, Refused):
            self.result = _reply(self._call, f"The subagent was ended early. {error}")
        if not isinstance(error, GraphBubbleUp):  # An interrupted call is made again on resume.
            failed = self.result is None or getattr(self.result, "status", None) == "error"
            self._conversation.after_tool(self._call["name"], failed=failed)
        return refused


def _reply(call: ToolCall, text: str) -> ToolMessage:
    return ToolMessage(text, name=call["name"], tool_call_id=call["id"])
