"""Runs a job on a thread of its own, coalesced and then repeated."""

import logging
import threading
import time
from collections.abc import Callable, Sequence

from .cells import cells

_log = logging.getLogger("todo_widget")


class Job:
    """Its thread lives only while there is something to do, so an idle widget costs nothing."""

    def __init__(
        self, work: Callable[[bool], float], repeats: Sequence[float], delay: float = 0
    ) -> None:
        """`work(changed)` returns how long to rest after it.

        `repeats` are the pauses before each repeat, and `delay` the one before new work.
        """
        self._work, self._repeats, self._delay = work, repeats, delay
        # Taken directly: an interrupt inside Condition's own `with` would leave it locked.
        self._lock = threading.RLock()
        self._wake = threading.Condition(self._lock)
        self._working = threading.RLock()  # An observer that runs in the work may flush.
        self._requested = self._done = 0
        self._noticed = 0  # The last request that the thread has taken up.
        self._running = self._closed = False

    def request(self) -> None:
        with self._lock:
            self._requested += 1
            if self._requested == self._noticed + 1:
                self._wake.notify()
            if not self._running and not self._closed:
                threading.Thread(target=self._run, name="todo-widget", daemon=True).start()
                self._running = True

    def flush(self) -> float:
        """Works now, on this thread, if anything is waiting. Returns how long to rest."""
        with self._working:
            requested = self._requested
            if requested == self._done or self._closed:
                return 0
            rest = self._work(True)
            self._done = requested
            return rest

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._wake.notify()

    def _run(self) -> None:
        pauses: list[float] = []
        while True:
            with self._lock:
                if pauses:
                    self._wake.wait_for(lambda: self._has_news() or self._closed, pauses[0])
                if self._closed or not (pauses or self._has_news()):
                    self._running = False
                    return
                changed, self._noticed = self._has_news(), self._requested
            pauses = list(self._repeats) if changed else pauses[1:]
            self._rest(self._delay if changed else 0)
            began = time.monotonic()
            try:
                rest = cells.as_cell(self.flush if changed else self._repeat)
            except Exception:
                _log.exception("The todo list could not be sent to the browser.")
                rest = 1
            self._rest(rest - (time.monotonic() - began))

    def _has_news(self) -> bool:
        return self._requested != self._noticed

    def _repeat(self) -> float:
        with self._working:
            return self._work(False)

    def _rest(self, seconds: float) -> None:
        with self._lock:
            self._wake.wait_for(lambda: self._closed, seconds)
