"""Puts the list's calls of a turn first and in order, where a framework starts all at once."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager

from ..todo_list import TodoList

ARRIVAL_SECONDS = 2.0
"""A review may answer a call or put it off without telling us, so it is awaited only so long."""

NOT_RUN = "Not run: the todo call beside it had to go first. Call it again if it is still needed."


def may_wait(todo: TodoList) -> bool:
    """Whether a write could have to wait for the person."""
    return todo.settings.approval != "never" or bool(todo.holds) or todo.paused


class CallOrder:
    """One turn's calls. Each runs inside `turn_of` or `aturn_of`, on any thread or task."""

    def __init__(self, list_calls: Sequence[str] = ()) -> None:
        self._list_calls = list(list_calls)
        self._arrived: set[str] = set()
        self._overdue: set[str] = set()
        self._done: set[str] = set()

    @contextmanager
    def turn_of(self, id: str) -> Iterator[None]:
        try:
            for seconds in self._waits(id):
                time.sleep(seconds)
            yield
        finally:
            self._done.add(id)

    @asynccontextmanager
    async def aturn_of(self, id: str) -> AsyncIterator[None]:
        try:
            for seconds in self._waits(id):
                await asyncio.sleep(seconds)
            yield
        finally:
            self._done.add(id)

    def refusal(self, todo: TodoList) -> str:
        """Work must not go ahead of an overdue list call that could have waited for the person."""
        return NOT_RUN if self._overdue - self._done and may_wait(todo) else ""

    def _waits(self, id: str) -> Iterator[float]:
        self._arrived.add(id)
        for earlier in self._list_calls:
            if earlier == id:
                return
            since = time.monotonic()
            while earlier not in self._done:
                waited = time.monotonic() - since
                overdue = waited > ARRIVAL_SECONDS or earlier in self._overdue
                if overdue and earlier not in self._arrived:
                    self._overdue.add(earlier)
                    break
                # Most calls take under a millisecond, and one that waits for the person is long.
                yield min(0.02, 0.0002 + waited / 4)
