"""Sends a list's snapshots to its views, within what a Jupyter server lets through."""

import json
import time
from collections.abc import Callable

from ..wire.encoding import to_json
from ..wire.patches import patch_between
from ..wire.to_browser import Snapshot
from .job import Job

# The last repeat comes after the server's rate limit, which looks back three seconds, has lifted.
_REPEATS = (0.5, 1.5, 2.5)
_SHORTEST_GAP = 0.05
_BYTES_PER_SECOND = 1_000_000
_BURST_SECONDS = 1
_PATCHED_FROM_ITEMS = 200
_PATCHED_FOR_SECONDS = 2


class Publisher(Job):
    def __init__(
        self,
        state: Callable[[], Snapshot],
        show: Callable[[str], None],
        send: Callable[[object], None],
    ) -> None:
        super().__init__(self._publish, _REPEATS)
        self._read_state, self._show, self._send = state, show, send
        self._state = state()
        self.text = to_json(self._state)
        """The last whole snapshot."""
        self._patching_since: float | None = None
        self._whole_wanted = False
        self._paid_off_at = 0.0

    def request_whole(self) -> None:
        """For a browser that may have nothing to patch."""
        self._whole_wanted = True
        self.request()

    def _publish(self, changed: bool) -> float:
        if changed:
            whole, self._whole_wanted = self._whole_wanted, False
            old, self._state = self._state, self._read_state()
            if not whole and self._may_patch():
                self._patching_since = self._patching_since or time.monotonic()
                text = to_json(patch_between(old, self._state))
                self._send(json.loads(text))
                return self._rest_after(text)
        if changed or self._patching_since:
            self.text, self._patching_since = to_json(self._state), None
        self._show(self.text)
        return self._rest_after(self.text)

    def _may_patch(self) -> bool:
        """A view that has missed a patch stands still, so they must not go on for long."""
        since = self._patching_since
        items = sum(len(each.items) for each in self._state.lists)
        recent = since is None or time.monotonic() - since < _PATCHED_FOR_SECONDS
        return recent and items >= _PATCHED_FROM_ITEMS

    def _rest_after(self, text: str) -> float:
        """Limits the average rate, so that one long snapshot does not delay the next change."""
        now = time.monotonic()
        self._paid_off_at = max(now, self._paid_off_at) + len(text) / _BYTES_PER_SECOND
        return max(_SHORTEST_GAP, self._paid_off_at - now - _BURST_SECONDS)
