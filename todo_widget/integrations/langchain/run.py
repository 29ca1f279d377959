"""One run of an agent: what its requests carry, and what its answers begin."""

from collections.abc import Collection, Iterable, Mapping, Sequence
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
        """Those that fell due only at the request. They go with it each time that it is made."""
        self._noted_id: str | None = None
        """The message that carried them."""

    def save_due(self, messages: Sequence[AnyMessage]) -> list[Any]:
        """The update that puts what is due into the state, ahead of the next request."""
        noted = {m.id: m for m in self.save_notes(messages)}
        messages = [noted.get(m.id, m) for m in messages]
        self._saved = self.conversation.due(texts(messages))
        return [*noted.values(), *(with_note(messages, self._saved) if self._saved else [])]

    def save_notes(self, messages: Sequence[AnyMessage]) -> list[AnyMessage]:
        """The update that gives the state the notes of the last request."""
        noted = self._with_notes(m for m in messages if m.id and m.id == self._noted_id)
        self._notes, self._noted_id = [], None
        return noted

    def begin_request(self, request: ModelRequest[Any]) -> list[str]:
        """Returns the texts that the model is about to read."""
        saved, self._saved, sent = self._saved, "", texts(request.messages)
        if saved and not any(saved in text for text in sent):  # A summary has taken its place.
            self.conversation.resend()
        return sent

    def add_due(self, sent: Sequence[str]) -> None:
        """Not `before_turn`, which would repeat what a failed request's messages still hold."""
        self._notes += filter(None, [self.conversation.due([*sent, *self._notes])])

    def noted(self, request: ModelRequest[Any]) -> ModelRequest[Any]:
        """The notes go where the state will have them, whatever other middleware has appended."""
        if not self._notes:
            return request
        sent, kept = request.messages, request.state["messages"]
        self._noted_id = kept[-1].id if kept and not isinstance(kept[-1], AIMessage) else None
        if self._noted_id and any(m.id == self._noted_id for m in sent):
            return request.override(messages=self._with_notes(sent))
        return request.override(messages=[*sent, HumanMessage(self._note())])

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

    def _with_notes(self, messages: Iterable[AnyMessage]) -> list[AnyMessage]:
        return [extended(m, self._note()) if m.id == self._noted_id else m for m in messages]
