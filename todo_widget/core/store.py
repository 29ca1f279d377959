"""The owner of a list and its subtasks: their states, their lock and their file."""

import threading
from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Concatenate, ParamSpec, Protocol, TypeVar
from weakref import WeakValueDictionary

from .errors import TodoError
from .host import Host
from .records import Origin, Record
from .settings import Settings
from .state import State
from .stops import Stops
from .stored_list import StoredList, Version

if TYPE_CHECKING:
    from .storage.journal import Journal

P = ParamSpec("P")
T = TypeVar("T")

_open_files: WeakValueDictionary[Path, "Store"] = WeakValueDictionary()


class Store:
    def __init__(self, settings: Settings, path: Path | None) -> None:
        self.settings, self.path = settings, path
        self.lists = {0: StoredList(0, None)}
        self.hosts: tuple[Host, ...] = ()
        self.ended: str | None = None
        self.changes = 0
        """Rises with anything visible."""
        self.stops = Stops()
        self.attended = False
        """Whether some code has played the person's part, and so may answer a wait."""
        self.announcements: deque[Callable[[], None]] = deque()
        self._lock = threading.RLock()
        self._holding_lock: Callable[[], bool] = self._lock._is_owned  # type: ignore[attr-defined]
        self._announcing = threading.Lock()
        self._journal: Journal | None = None
        self._unclaimed: dict[tuple[int, str], deque[int]] = defaultdict(deque)
        if path:
            self._open(path)
        settings.observe(lambda change: self.changed())

    @property
    def paused(self) -> bool:
        return self.lists[0].state.paused

    def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Takes in the edits that have arrived, does `work` inside the lock, and announces it.

        Not a context manager: an interrupt can strike inside one that is written in Python, and
        leave the lock taken for good.
        """
        if self._holding_lock():
            return work(*args, **kwargs)
        for host in self.hosts:
            host.receive()
        try:
            with self._lock:
                return work(*args, **kwargs)
        finally:
            # One thread at a time runs the callbacks, so that they keep their order.
            while self.announcements and not self._announcing.locked():
                with self._announcing:
                    if self.announcements:
                        self.announcements.popleft()()

    def receive(self) -> None:
        self.run(lambda: None)

    def commit(self, stored: StoredList, state: State, versions: Sequence[Version] = ()) -> None:
        self.check_open()
        stored.commit(state, versions, self._journal.append if self._journal else None)

    def changed(self) -> None:
        self.changes += 1
        for host in self.hosts:
            host.changed()

    def check_open(self) -> None:
        if self.ended:
            raise TodoError(self.ended)

    def end(self, reason: str) -> None:
        if self.run(self._end, reason):
            for host in self.hosts:
                host.closed()

    def add_subtask(self, origin: Origin) -> int:
        """Returns its key."""
        self.check_open()
        record = Record(list=len(self.lists), subtask=origin)
        if self._journal:
            self._journal.append(record)
        self._replay(record)
        self.changed()
        return record.list

    def claim_subtask(self, parent: StoredList, title: str, item: int | None) -> int | None:
        """The key of a subtask from the file that is still current, and has not been asked for."""
        keys = self._unclaimed.get((parent.key, title), ())
        for key in keys:
            origin = self.lists[key].origin
            if origin and item in (None, origin.parent_item) and parent.has_parent_of(origin):
                self._unclaimed[parent.key, title].remove(key)
                return key
        return None

    def _open(self, path: Path) -> None:
        from .storage.journal import Journal

        # The list that has the file is ended only once we know that the file opens.
        if earlier := _open_files.get(path):
            Journal(path, lambda record: None)
            earlier.end(f"A newer list has taken over {path.name}. Use that one.")
        journal = Journal(path, self._replay)
        journal.open()
        self._journal, _open_files[path] = journal, self
        for key, stored in self.lists.items():
            if (origin := stored.origin) and self.lists[origin.parent_list].has_parent_of(origin):
                self._unclaimed[origin.parent_list, origin.title].append(key)

    def _end(self, reason: str) -> bool:
        if self.ended:
            return False
        for stored in self.lists.values():
            if stored.unsaved:
                with suppress(TodoError):
                    self.commit(stored, stored.state)
        self.ended = reason
        if self._journal:
            self._journal.close()
        self.changed()
        return True

    def _replay(self, record: Record) -> None:
        if origin := record.subtask:
            if record.list in self.lists:
                raise KeyError(record.list)
            parent = origin.parent_item or -origin.task
            self.lists[origin.parent_list].subtasks[parent].append(record.list)
            self.lists[record.list] = StoredList(record.list, origin)
        self.lists[record.list].replay(record)


class _Member(Protocol):
    _store: Store


M = TypeVar("M", bound=_Member)


def atomic(method: Callable[Concatenate[M, P], T]) -> Callable[Concatenate[M, P], T]:
    """Runs a method through its object's `Store.run`."""

    @wraps(method)
    def run(self: M, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return self._store.run(method, self, *args, **kwargs)

    return run
