"""Numbers the browser's batches, so that each is carried out once and in order."""

from collections import deque
from itertools import islice

from .to_browser import Refusal

_CLIENTS_KEPT, _CLIENTS_SHOWN = 10_000, 50
_REFUSALS_SHOWN = 50


class Inbox:
    """The caller holds the list's lock."""

    def __init__(self) -> None:
        self._received: dict[str, int] = {}
        self.refusals: deque[Refusal] = deque(maxlen=_REFUSALS_SHOWN)

    def received(self) -> dict[str, int]:
        return dict(islice(reversed(self._received.items()), _CLIENTS_SHOWN))

    def is_next(self, client: str, seq: int) -> bool:
        # A client that sends an old batch has missed its confirmation, so it moves into sight.
        self._received[client] = last = self._received.pop(client, 0)
        if len(self._received) > _CLIENTS_KEPT:
            del self._received[next(iter(self._received))]
        return seq == last + 1

    def confirm(self, client: str, seq: int, refusal: Refusal | None) -> None:
        self._received[client] = seq
        if refusal:
            self.refusals.append(refusal)
