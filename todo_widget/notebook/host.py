"""Connects a list to its notebook: messages in, snapshots out, and the cells that run."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple, TypeVar

from ..core.activity import Cell
from ..core.host import Host
from ..todo_list import TodoList
from ..wire import Channel
from ..wire.snapshots import with_subtasks
from . import shell_stream
from .cells import cells
from .job import Job
from .publisher import Publisher
from .saved_copy import SavedCopies

T = TypeVar("T")

_BACKGROUND_BUSY_SECONDS = 30
_PATIENCE_HEADLESS, _PATIENCE_INTERACTIVE = 3, 10
_REPLACED = "Its cell was run again, and a newer list has replaced this one."


class Screen(NamedTuple):
    """What the host needs of the widget."""

    send: Callable[[object], None]
    show_snapshot: Callable[[str], None]
    display_once: Callable[[], None]


class NotebookHost(Host):
    def __init__(self, todo: TodoList, screen: Screen) -> None:
        self.channel = Channel(todo)
        self.copies = SavedCopies(todo, self.channel.id, self._locked)
        self._todo, self._screen = todo, screen
        self._arrived: deque[object] = deque()
        self._reader = Job(lambda changed: self._locked(self._read), repeats=())
        self._messages = 0
        self._made_in: Cell | None = None
        self._own_work = threading.local()
        state = partial(self._locked, self.channel.state)
        self.publisher = Publisher(state, screen.show_snapshot, screen.send)

    def open(self) -> None:
        cells.follow(self)
        self._made_in = cells.running
        for other in cells.followers:
            if isinstance(other, NotebookHost):
                other.give_way(self._made_in)
        self._todo.attach(self)
        shell_stream.attach(self.channel.id, self.deliver)

    def close(self) -> None:
        shell_stream.detach(self.channel.id)
        cells.unfollow(self)
        self._todo.detach(self)
        self.publisher.request_whole()
        self.publisher.flush()
        for part in (self._reader, self.publisher, self.copies):
            part.close()

    def deliver(self, content: object) -> None:
        """May run on the kernel's message thread, so another thread does the work."""
        self._messages += 1
        self._arrived.append(content)
        self._reader.request()

    def give_way(self, cell: Cell | None) -> None:
        """A cell has made a list. If its earlier run made this one, nobody should edit this one."""
        own = self._made_in
        rerun = cell and own and cell.id and cell.id == own.id and cell is not own
        if rerun and not self._works_in_background():
            self.channel.replaced = _REPLACED
            self.publisher.request()

    def revive(self) -> None:
        """The program still uses this list, so it was not replaced after all."""
        if self.channel.replaced:
            self.channel.replaced = None
            self.publisher.request()

    # Called by the list

    def receive(self) -> None:
        if not getattr(self._own_work, "under_way", False):
            shell_stream.pump()
            if self._arrived:
                self._locked(self._read)

    def changed(self) -> None:
        self.publisher.request()
        self.copies.changed()

    def agent_worked(self) -> None:
        self.revive()
        in_cell = cells.running is not None
        self.channel.busy_until = None if in_cell else time.time() + _BACKGROUND_BUSY_SECONDS
        # The write may finish the step that this cell has worked on.
        self._record_cell()

    def runs_code(self) -> bool:
        return cells.running is not None

    def reaches_workers(self) -> bool:
        return shell_stream.reaches_every_thread()

    @contextmanager
    def waiting(self) -> Iterator[Callable[[], str | None]]:
        interrupts, messages = cells.interrupts, self._messages
        # A browser that was here once may be reloading, or its user away for a while.
        trusted = messages > 0 and shell_stream.reaches_this_thread()
        watched = messages > 0 or shell_stream.frontend_is_interactive()
        patience = _PATIENCE_INTERACTIVE if watched else _PATIENCE_HEADLESS
        deadline = time.monotonic() + patience

        def reason_to_give_up() -> str | None:
            if cells.interrupts != interrupts:
                return "The user interrupted the run."
            if not trusted and self._messages == messages and time.monotonic() > deadline:
                return (
                    "No answer can arrive, because no browser can reach this list now "
                    "(a headless run, or a host that delivers nothing while a cell is busy)."
                )
            return None

        self.revive()
        cells.as_cell(self._screen.display_once)
        self.channel.ping += 1
        self.publisher.request()
        with shell_stream.serving_reloads():
            yield reason_to_give_up

    # Called by `cells`

    def cell_started(self) -> None:
        # An agent on a thread of its own may not have met the Stop yet, and is no new run.
        if not (self._works_in_background() and self._todo.overview().stop == "stopping"):
            self._todo.begin_run()
        self._record_cell()

    def cell_ended(self) -> None:
        self._record_cell()
        if self.channel.busy_until is None:
            self.channel.busy_until = 0
            self.publisher.request()
        if not shell_stream.frontend_is_interactive():
            # A headless run stores the widget's state, which a patch does not change.
            self.publisher.request_whole()
        self.publisher.flush()
        self.copies.cell_ended()

    def _works_in_background(self) -> bool:
        return (self.channel.busy_until or 0) > time.time()

    def _record_cell(self) -> None:
        if (cell := cells.running) and not (self.channel.replaced or self._todo.ended):
            for todo in with_subtasks(self._todo):
                todo.record(cell=cell)

    def _locked(self, work: Callable[[], T]) -> T:
        """The list calls `receive` before it locks, which must do nothing for our own work."""
        outer = getattr(self._own_work, "under_way", False)
        try:
            self._own_work.under_way = True
            return self._todo.atomically(work)
        finally:
            self._own_work.under_way = outer

    def _read(self) -> float:
        while self._arrived:
            # Taken off only once handled: an interrupt must not lose it, and a repeat is safe.
            cells.as_cell(partial(self._handle, self._arrived[0]))
            self._arrived.popleft()
        return 0

    def _handle(self, message: object) -> None:
        match message:
            case {"type": "copies", "id": str(id)}:
                self._screen.send({"type": "reply", "id": id, "copies": self.copies.refresh()})
            case {"type": "hello"}:
                self.publisher.request_whole()
            case _ if reply := self.channel.receive(message):
                self._screen.send(reply)
            case _:
                self.publisher.request()
