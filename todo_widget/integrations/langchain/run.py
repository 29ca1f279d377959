"""One run of an agent, and the tool calls of its latest turn."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from typing import Any

from langchain.agents.middleware.types import ToolCallRequest
from langchain_core.messages import AIMessage, AnyMessage, ToolCall, ToolMessage
from langgraph.errors import GraphBubbleUp

from ...core.errors import Stopped
from ...todo_list import TodoList
from ..conversation import Conversation
from ..order import NOT_RUN, CallOrder, may_wait
from . import mirror
from .messages import reply
from .subagents import Refused, watching

_POSTPONED = "Waiting for the user."


class Run:
    def __init__(self, todo: TodoList, names: Collection[str]) -> None:
        self.todo, self.conversation = todo, Conversation(todo)
        self.said: AIMessage | None = None
        self._names = {*names, mirror.WRITE_TODOS} if todo.settings.enabled else set(names)
        self._hidden: set[str | None] = set()
        self._order = CallOrder()
        self._refusal = ""
        self._postponed: dict[str, tuple[str, object]] = {}

    def notice_trimming(self, kept: Sequence[AnyMessage], sent: Sequence[AnyMessage]) -> None:
        """Some middleware, such as deepagents' summary, shortens the request and not the state."""
        self._hidden = {m.id for m in kept} - {m.id for m in sent}

    def texts(self, messages: Sequence[AnyMessage]) -> list[str]:
        return [message.text for message in messages if message.id not in self._hidden]

    def begin_turn(self, said: AIMessage, calls: Sequence[ToolCall]) -> None:
        ours = [_id(call) for call in calls if call["name"] in self._names]
        self.said, self._order, self._refusal = said, CallOrder(list(map(_id, calls)), ours), ""

    def wait_for_workers(self) -> None:
        """Tools run on worker threads. On ipykernel 6 only this thread can hear the person."""
        calls = self.said.tool_calls if self.said else []
        if not self.todo.reaches_workers() and any(c["name"] not in self._names for c in calls):
            try:
                self.conversation.checkpoint()
            except Stopped as stop:
                self._refusal = f"This call was not run. {stop}"

    def call(self, id: str, name: str, arguments: object) -> str:
        """Runs a list call that has passed review, unless its wait needs the main thread."""
        waits = self._postponed or name == "ask_user" or may_wait(self.todo)
        if waits and not self.todo.reaches_workers():
            self._postponed[id] = name, arguments
            return _POSTPONED
        return self.conversation.call(name, arguments)

    def make_postponed_calls(self, messages: Sequence[AnyMessage]) -> list[ToolMessage]:
        """Their real replies, which take the place of the stand-ins."""
        postponed, self._postponed = self._postponed, {}
        texts = {id: self.conversation.call(*call) for id, call in postponed.items()}
        return [
            m.model_copy(update={"content": m.text.replace(_POSTPONED, texts[m.tool_call_id])})
            for m in messages
            if isinstance(m, ToolMessage) and m.tool_call_id in texts
        ]

    def run_tool(self, request: ToolCallRequest, handler: Callable[[Any], Any]) -> Any:
        call = request.tool_call
        with self._order.turn_of(_id(call)):
            if call["name"] in self._names:
                result = handler(request)
                if (todos := mirror.written(result)) is None:
                    return result
                text = self.call(_id(call), "update_todo_list", {"todos": todos})
                return mirror.answered(result, text, self.todo)
            if refusal := self._too_early(call) or self._refusal or self.conversation.before_tool():
                return reply(call, refusal)
            with (
                _Recording(call, self.conversation) as recording,
                watching(call, self.conversation),
            ):
                recording.result = handler(request)
            return recording.result

    async def arun_tool(
        self, request: ToolCallRequest, handler: Callable[[Any], Awaitable[Any]]
    ) -> Any:
        call = request.tool_call
        async with self._order.aturn_of(_id(call)):
            if call["name"] in self._names:
                result = await handler(request)
                if (todos := mirror.written(result)) is None:
                    return result
                text = await self.conversation.acall("update_todo_list", {"todos": todos})
                return mirror.answered(result, text, self.todo)
            if refusal := self._too_early(call) or await self.conversation.abefore_tool():
                return reply(call, refusal)
            with (
                _Recording(call, self.conversation) as recording,
                watching(call, self.conversation),
            ):
                recording.result = await handler(request)
            return recording.result

    def _too_early(self, call: ToolCall) -> str:
        overtakes = self._order.overtakes(_id(call)) and may_wait(self.todo)
        return NOT_RUN if overtakes or self._postponed else ""


class _Recording:
    """Adds a call to the step's activity, and answers for a subagent that the person ended."""

    def __init__(self, call: ToolCall, conversation: Conversation) -> None:
        self._call, self._conversation = call, conversation
        self.result: Any = None

    def __enter__(self) -> "_Recording":
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        if refused := isinstance(error, Refused):
            self.result = reply(self._call, f"The subagent was ended early. {error}")
        if not isinstance(error, GraphBubbleUp):  # An interrupted call is made again on resume.
            failed = getattr(self.result, "status", None) == "error" or self.result is None
            self._conversation.after_tool(self._call["name"], failed=failed)
        return refused


def _id(call: ToolCall) -> str:
    return call["id"] or ""
