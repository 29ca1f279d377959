"""How far one reader has been sent the log, and how far it has read."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Literal

from ..core.errors import TodoError
from ..core.live_list import LiveList
from ..core.log import EDITS, Act, net, since
from ..core.state import State
from .texts import left_for_later

Shared = Literal["read", "returned"]
"""The counter of `State` that all of a list's bare tools share, or all of its methods."""


class Cursor:
    """The caller holds the store's lock.

    Where turns cannot be seen, a text counts as read at once, in the list's `shared` cursor.
    """

    def __init__(self, live: LiveList, shared: Shared | None) -> None:
        self._live, self._shared = live, shared
        self._sent = self._read = live.state.read
        self._sent_rows = self.rows = live.state.rows
        """The list as the model last read it."""
        self.owed: list[Act] = []
        """Edits that did not fit in the last text, and go into the next."""
        self._owed_when_read = self.owed

    @property
    def read(self) -> int:
        if self._shared == "read":
            return max(self._live.state.read, self._live.replied)
        return self._live.state.known if self._shared else self._read

    def unread(self) -> list[Act]:
        state = self._live.state
        return net(self._since(self.read), state.sent)

    def unread_with_owed(self) -> list[Act]:
        return self._owed_when_read + self.unread()

    def send(
        self,
        text_of: Callable[[State, Sequence[Act]], str],
        counts: bool = True,
        applied: int | None = None,
    ) -> str:
        """A text with the acts that were not sent before. Unless it `counts`, they come again.

        A method's result also names the edits after `applied`, whoever else was told of them.
        """
        state, sent = self._live.state, self.read if self._shared else self._sent
        first = min(sent, applied) if self._shared == "returned" and applied is not None else sent
        acts = [act for act in self._since(first) if act.number > sent or act.kind in EDITS]
        acts = net(self.owed + acts, state.sent)
        text = text_of(state, acts)
        counters = ["sent"]
        if counts:
            self._sent, self._sent_rows = state.last_act, state.shown
            self.owed = left_for_later(state, acts)
            if self._shared == "read" and self._live.in_run:
                self._live.replied = state.last_act  # That run knows when its model has read it.
            elif self._shared:
                counters.append(self._shared)
        self._advance(*counters, to=state.last_act)
        return text

    def confirm(self) -> None:
        self._read, self.rows, self._owed_when_read = self._sent, self._sent_rows, self.owed
        self._advance("read", to=self._read)

    def claim_replies(self) -> None:
        self._sent = max(self._sent, self._live.replied)

    def rewind(self) -> None:
        self._sent, self._sent_rows, self.owed = self._read, self.rows, self._owed_when_read

    def _since(self, number: int) -> list[Act]:
        state = self._live.state
        words = since(self._live.stored.history.words, number)
        missed = [act for act in words if act.number not in state.log]
        # The person made no doubt, so the log has none, but it must be read as an act must.
        doubts = [Act(n, "notice", 0, id) for id, n in state.unsure.items() if n > number]
        return missed + since(state.log, number) + doubts

    def _advance(self, *names: str, to: int) -> None:
        live = self._live
        if behind := {name: to for name in names if getattr(live.state, name) < to}:
            # A read must not fail on a full disk. The acts are then simply told again.
            with suppress(TodoError):
                live.store.commit(live.stored, live.state._replace(**behind))  # type: ignore[arg-type]
                live.changed()
