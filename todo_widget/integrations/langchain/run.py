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
        """Those that fell due at a request. They go with each one until the state has them."""
        self._noted_id: str | None = None
        """The message in which they were saved."""

    def opening(self, messages: Sequence[AnyMessage]) -> list[Any]:
        return self.saved(messages, self.conversation.due(texts(messages)))

    def saved(self, messages: Sequence[AnyMessage], text: str) -> list[Any]:
        """The update that puts `text` into the state, ahead of the next request."""
        self._saved = text
        return with_note(messages, text) if text else []

    def begin_request(self, request: ModelRequest[Any]) -> list[str]:
        """Returns the texts that the model is about to read."""
        kept, sent = request.state["messages"], texts(request.messages)
        # Until the state moves on, other middleware may be making the same request again.
        if self._noted_id and kept and kept[-1].id != self._noted_id:
            self._noted_id, self._notes = None, []
        saved, self._saved = self._saved, ""
        if saved and not any(saved in text for text in sent):  # A summary has taken its place.
            self.conversation.resend()
        self._notes += filter(None, [self.turn.make_postponed_calls()])
        return sent

    def add_due(self, sent: Sequence[str]) -> None:
        """Not `before_turn`, which would repeat what a failed request's messages still hold."""
        self._notes += filter(None, [self.conversation.due([*sent, *self._notes])])

    def noted(self, request: ModelRequest[Any]) -> ModelRequest[Any]:
        """The notes go where the state will have them, whatever other middleware has appended."""
        if not self._notes:
            return request
        sent, place = request.messages, _place_for_notes(request.state["messages"])
        if place and any(m.id == place.id for m in sent):
            sent = [extended(m, self._note()) if m.id == place.id else m for m in sent]
            return request.override(messages=sent)
        return request.override(messages=[*sent, HumanMessage(self._note())])

    def save_notes(self, messages: Sequence[AnyMessage]) -> list[AnyMessage]:
        """The update for the state, which comes with the answer: too late for a new message."""
        if not (self._notes and (place := _place_for_notes(messages))):
            return []
        self._noted_id = place.id
        return [extended(place, self._note())]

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


def _place_for_notes(messages: Sequence[AnyMessage]) -> AnyMessage | None:
    last = messages[-1] if messages else None
    return last if last and last.id and not isinstance(last, AIMessage) else None
