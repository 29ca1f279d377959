"""One open chat's list."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from ..core.host import Host
from ..todo_list import TodoList
from ..wire import Channel
from .mirror import Mirror
from .records import Record
from .turn import Turn


class Chat(Host):
    def __init__(self, record: Record, path: Path, publish: Callable[["Chat"], None]) -> None:
        self.record, self.path = record, path
        self.key = record.folder.name
        self.todo = TodoList(path=record.list_file, approval_timeout=None)
        self.channel = Channel(self.todo)
        self.turns: set[Turn] = set()
        """Several agents can be at work in one chat."""
        self._mirror: Mirror | None = None
        self._publish = publish
        self._loop = asyncio.get_running_loop()
        self._due: asyncio.Handle | None = None
        self.todo.attach(self)

    def begin_turn(self, session: object, cancel_prompt: Callable[[], Awaitable[None]]) -> Turn:
        if not self._mirror or self._mirror.session is not session:
            self._mirror = Mirror(self.todo, self.record.plan, session)
        self._mirror.begin_turn()
        turn = Turn(self._mirror, cancel_prompt)
        self.turns.add(turn)
        self.changed()
        return turn

    def end_turn(self, turn: Turn) -> None:
        turn.end()
        self.turns.discard(turn)
        if not self.todo.ended:
            self.record.save()
            self.changed()

    def changed(self) -> None:
        self._due = self._due or self._loop.call_soon(self._announce)

    @contextmanager
    def waiting(self) -> Iterator[Callable[[], None]]:
        """The person can always come back to a chat, so a wait is never given up."""
        yield lambda: None

    def close(self) -> None:
        for turn in self.turns:
            turn.stop()
        self.todo.detach(self)
        self.todo.close()
        if self._due:
            self._due.cancel()

    def _announce(self) -> None:
        self._due = None
        if self._mirror:
            self._mirror.catch_up()
        for turn in self.turns:
            turn.list_changed()
        self.channel.busy_until = None if self.turns else 0
        self._publish(self)
