"""One list's end of the conversation with any number of browsers."""

import logging
import time
import zlib
from typing import Any
from uuid import uuid4

from ..core.errors import TodoError
from ..todo_list import TodoList
from .encoding import to_dict, to_json
from .inbox import Inbox
from .snapshots import list_snapshot, with_subtasks
from .to_browser import Refusal, Snapshot

_log = logging.getLogger("todo_widget")
_MAX_ID_LENGTH = 100


class Channel:
    """Takes the browsers' messages for a list, and gives snapshots and replies. Thread-safe.

    Its transport sends a snapshot after each change to the list, and after each message that has
    no reply. It also keeps `busy_until` and `ping`, which `Snapshot` explains.
    """

    def __init__(self, todo: TodoList) -> None:
        self.id = uuid4().hex
        self.busy_until: float | None = 0
        self.ping = 0
        self.replaced: str | None = None
        """Why browsers may not edit the list for now, although it has not ended."""
        self._todo = todo
        self._inbox = Inbox()
        self._version = 0

    def receive(self, message: Any) -> dict[str, Any] | None:
        """Carries out a message, given as parsed JSON. Returns the reply, if it is a request.

        A bad batch is refused in the next snapshot, and a bad request in its reply.
        """
        match message:
            case {"type": "hello"}:
                pass
            case {"type": "batch", "client": str(id), "seq": int(seq)} if _is_id(id):
                self._take(id, seq, message)
            case {"type": "request", "id": str(id)} if _is_id(id):
                return self._reply(id, message)
            case _:
                _log.warning("Ignored a message that is no hello, batch or request.")
        return None

    def snapshot(self) -> str:
        """The whole state, as JSON text."""
        return to_json(self.state())

    def state(self) -> Snapshot:
        return self._todo.atomically(self._snapshot)

    def _snapshot(self) -> Snapshot:
        todo = self._todo
        self._version += 1
        return Snapshot(
            wire=2,
            widget=self.id,
            file=f"{zlib.crc32(bytes(todo.path)):08x}" if todo.path else None,
            version=self._version,
            now=time.time(),
            busy_until=self.busy_until,
            window=todo.settings.window,
            show=todo.settings.show_widget,
            enabled=todo.settings.enabled,
            ended=todo.ended or self.replaced,
            ping=self.ping,
            lists=[list_snapshot(each) for each in with_subtasks(todo)],
            received=self._inbox.received(),
            refusals=list(self._inbox.refusals),
        )

    def _take(self, client: str, seq: int, message: dict[str, Any]) -> None:
        from .batches import carry_out  # A first paint must not wait for pydantic.

        def take() -> None:
            # An ended list confirms nothing, so the browser keeps the batch for the next list.
            if self._todo.ended or self.replaced or not self._inbox.is_next(client, seq):
                return
            try:
                refusal = carry_out(self._todo, message)
            except Exception as error:
                edits = message.get("edits")
                places = range(len(edits)) if isinstance(edits, list) else ()
                refusal = Refusal(
                    client=client, seq=seq, message=_explain(error), edits=list(places)
                )
            self._inbox.confirm(client, seq, refusal)

        self._todo.atomically(take)

    def _reply(self, id: str, message: dict[str, Any]) -> dict[str, Any]:
        from .queries import answer

        try:
            return to_dict(answer(self._todo, message))
        except Exception as error:
            return {"type": "reply", "id": id, "error": _explain(error)}


def _is_id(text: str) -> bool:
    return len(text) <= _MAX_ID_LENGTH and text.isascii()


def _explain(error: Exception) -> str:
    if isinstance(error, TodoError):
        return str(error)
    _log.error("A browser's message could not be carried out.", exc_info=error)
    return f"Python could not carry this out ({type(error).__name__})."
