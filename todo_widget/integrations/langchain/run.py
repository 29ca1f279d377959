"""One run of an agent: what its requests carry, and what its answers begin."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, cast
from uuid import uuid4

from langchain.agents.middleware.types import ModelRequest, ModelResponse
from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, SystemMessage

from ...todo_list import TodoList
from ..conversation import Conversation
from ..notes import note, paragraphs
from .messages import accept_broken_calls, extended, last_turn, texts, with_note
from .mirror import WRITE_TODOS
from .tools import Turn


class Run:
    def __init__(self, todo: TodoList, names: Collection[str]) -> None:
        """`names` are those of the list's tools."""
        self.conversation, self.names = Conversation(todo), names
        self.turn = Turn(self.conversation, names)
        self._saved = ""
        """The note that was put into the state for the next request."""
        self._notes: list[str] = []
        """Those that fell due at the request itself. Other middleware may make it again."""
        self._last_id: str | None = None

    def __enter__(self) -> None:
        """Spans a request. No hook runs after an error, so the run must end here."""

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if error:
            self.conversation.end()

    def opening(self, messages: Sequence[AnyMessage]) -> list[Any]:
        return self.saved(messages, self.conversation.due(texts(messages)))

    def saved(self, messages: Sequence[AnyMessage], text: str) -> list[Any]:
        """The update that puts `text` into the state, ahead of the next request."""
        self._saved = text
        return with_note(messages, text) if text else []

    def begin_request(self, request: ModelRequest[Any]) -> list[str]:
        """Returns the texts that the model is about to read."""
        kept, sent = request.state["messages"], texts(request.messages)
        if kept and kept[-1].id != self._last_id:
            self._last_id, self._notes = kept[-1].id, []
        saved, self._saved = self._saved, ""
        if saved and not any(saved in text for text in sent):  # A summary has taken its place.
            self.conversation.resend()
        self.add_note(self.turn.make_postponed_calls())
        return sent + self._notes

    def add_note(self, text: str) -> None:
        if text and text not in self._notes:
            self._notes.append(text)

    def noted(self, request: ModelRequest[Any]) -> ModelRequest[Any]:
        if not self._notes:
            return request
        if last := self.noted_last(request.messages):
            return request.override(messages=[*request.messages[:-1], *last])
        return request.override(messages=[*request.messages, HumanMessage(self._note())])

    def noted_last(self, messages: Sequence[AnyMessage]) -> list[AnyMessage]:
        """The last message with the notes, if it can take any.

        The state gets it with the answer, when a new message could no longer go before that.
        """
        takes_notes = self._notes and messages and not isinstance(messages[-1], AIMessage)
        return [extended(messages[-1], self._note())] if takes_notes else []

    def instructed(self, request: ModelRequest[Any]) -> ModelRequest[Any]:
        if any(getattr(tool, "name", "") == WRITE_TODOS for tool in request.tools):
            self.conversation.start_mirroring()
        if self.conversation.mirror:
            theirs = [t for t in request.tools if getattr(t, "name", "") not in self.names]
            request = request.override(tools=theirs)
        if not (instructions := self.conversation.instructions()):
            return request
        system = extended(request.system_message or SystemMessage(""), instructions)
        return request.override(system_message=system)

    def begin_turn(self, response: ModelResponse[Any]) -> tuple[str, int, int]:
        """Returns what the model said, and the tokens that went in and came out."""
        said, _ = last_turn(cast(list[AnyMessage], response.result))
        said.id = said.id or str(uuid4())
        accept_broken_calls(said, self.names)
        self.turn = Turn(self.conversation, self.names, said.id, said.tool_calls)
        usage: Mapping[str, Any] = said.usage_metadata or {}
        return said.text, usage.get("input_tokens", 0), usage.get("output_tokens", 0)

    def _note(self) -> str:
        return note(paragraphs(*self._notes))
