"""Keeps a list and a Markdown file in step."""

import atexit
import logging
import threading
import time
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from ..core.errors import TodoError
from ..core.host import Host
from ..core.items import Item
from ..overview import Overview
from .files import SharedFile, explained
from .notices import notices
from .parsing import Document, Entry, parse
from .saves import Version, as_lines, check_whole, fill_in, may_be_unfinished
from .stale import Staleness
from .watching import Watcher, claim
from .writing import encode, rewrite

if TYPE_CHECKING:
    from ..todo_list import TodoList

_QUIET_SECONDS = 0.05
"""A save is read once the file has been the same for this long."""
_UNFINISHED_SECONDS = 3.0
"""Or for this long, if it lacks its end."""

_log = logging.getLogger("todo_widget")
_followers: dict[Path, "Follower"] = {}


class Follower(Host):
    def __init__(self, todo: "TodoList", path: Path) -> None:
        self._todo, self._file = todo, SharedFile(path)
        self._base = Version(None, Document([]), {})
        self._staleness = Staleness()
        self._read = 0
        """The last of the person's acts that a save from outside has kept."""
        self._written_act = 0
        self._stamp: object = None
        self._written: tuple[tuple[Item, ...], list[str]] | None = None
        self._unfinished: tuple[bytes, float] | None = None
        """A save that lacks its end, and when we first saw it."""
        self._is_due = True
        self._is_stopped = False
        self._problem: str | None = None
        self._lock = threading.RLock()
        self._cleanup = ExitStack()

    def start(self) -> None:
        path = self._file.path
        with explained(path), ExitStack() as cleanup:
            if not path.parent.is_dir():
                raise TodoError(f"The folder {path.parent} does not exist.")
            if path == self._todo.path:
                raise TodoError("It cannot be both path= and sync=.")
            if earlier := _followers.get(path):
                parse(self._file.read() or b"")  # A working list keeps a file that we cannot read.
                earlier.stop(f"A newer list has taken over {path.name}. Use that one.")
            cleanup.callback(claim(path).release)
            self._file.close()
            cleanup.callback(self._file.close)
            data = self._file.read()
            document = parse(data or b"")
            if document.entries and data:
                self._take(data, document)
            else:
                self._base = Version(data, document, {})
            self._sync()
            self._watcher = Watcher(path, self._look)
            self._cleanup = cleanup.pop_all()
        _followers[path] = self
        self._todo.attach(self)
        self._watcher.start()
        atexit.register(self.stop)

    def changed(self) -> None:
        self._is_due = True
        self._watcher.wake()

    def closed(self) -> None:
        self.stop()

    def stop(self, reason: str | None = None) -> None:
        """Writes what is still due. Our notices go, since nobody is left to take them back."""
        with self._lock:
            if self._is_stopped:
                return
            self._is_stopped = True
            with self._cleanup:
                self._watcher.stop()
                self._try_to_sync()
            del _followers[self._file.path]
            atexit.unregister(self.stop)
        self._todo.detach(self)
        if reason:
            self._todo.problem = reason

    def _look(self, is_touched: bool) -> None:
        with self._lock:
            stamp = self._file.stamp()
            if not self._is_stopped and (is_touched or self._is_due or stamp != self._stamp):
                self._stamp, self._is_due = stamp, False
                self._try_to_sync()

    def _try_to_sync(self) -> None:
        problem = None
        try:
            with explained(self._file.path):
                self._sync()
        except TodoError as error:
            problem = f"{error} The file and the list stay as they are until that is mended."
        except Exception as error:
            _log.exception("Syncing %s failed.", self._file.path)
            problem = f"Syncing {self._file.path.name} failed: {error!r}"
        if problem != self._problem:
            self._problem = self._todo.problem = problem
            if problem:
                _log.warning("%s", problem)

    def _sync(self) -> None:
        """Reads before it writes, so that no save is overwritten unread."""
        data = self._settled()
        if data != self._base.data:
            if data is None:
                raise TodoError("It is missing.")
            document = parse(data)
            check_whole(self._base.document, document)
            if self._is_still_being_written(data, document):
                self._is_due = True
                return
            written_act = self._written_act
            self._take(data, document)
            self._write()
            if self._base.data is data and self._written:  # Nothing had to be written back.
                self._read = written_act
        else:
            self._write()

    def _settled(self) -> bytes | None:
        last, data = self._base.data, self._file.read()
        for _ in range(10):
            if data == last:
                break
            time.sleep(_QUIET_SECONDS)
            last, data = data, self._file.read()
        return data

    def _is_still_being_written(self, data: bytes, document: Document) -> bool:
        if not may_be_unfinished(self._base, document, self._todo.items):
            return False
        if not self._unfinished or self._unfinished[0] != data:
            self._unfinished = data, time.monotonic()
        return time.monotonic() - self._unfinished[1] < _UNFINISHED_SECONDS

    def _take(self, data: bytes, document: Document) -> None:
        old = self._base
        ids = {entry.start: id for id, entry in old.entries.items()}
        if [e.line for e in document.entries] == [e.line for e in old.document.entries]:
            pairs = zip(old.document.entries, document.entries, strict=True)
            entries = {ids[was.start]: entry for was, entry in pairs if was.start in ids}
        else:
            entries = self._todo.atomically(self._write_to_list, data, document)
        self._base = Version(data, document, entries)
        self._written = self._unfinished = None

    def _write_to_list(self, data: bytes, document: Document) -> dict[int, Entry]:
        overview = self._todo.overview()
        pairs = as_lines(self._base, document, overview.items)
        lines = [line for line, _ in pairs]
        seen = self._staleness.screen(lines, data, overview)
        fill_in(lines, overview.items)
        read = 0 if self._staleness.is_old_copy(data) else self._read
        is_first = self._base.data is None
        ids = self._todo.write_file_lines(lines, read=read, seen=seen, is_first=is_first)
        return {id: entry for id, (_, entry) in zip(ids, pairs, strict=True) if id and entry}

    def _write(self) -> None:
        overview = self._todo.atomically(self._with_edits_applied)
        said = notices(overview, self._staleness.doubted) if not self._is_stopped else []
        base, items = self._base, tuple(overview.items)
        if (items, said) == self._written:
            return
        cleared = {(act.id, act.old) for act in overview.acts if act.kind.endswith("note")}
        document = rewrite(base.document, base.entries, items, cleared)
        data = encode(document, said)
        if data != (base.data or b""):
            if not self._file.replace(data, expected=base.data):
                self._is_due = True
                return
            base = base._replace(data=data)
        entries = {item.id: entry for item, entry in zip(items, document.entries, strict=True)}
        self._base, self._written = Version(base.data, document, entries), (items, said)
        self._written_act = overview.applied
        self._staleness.remember(data, overview)

    def _with_edits_applied(self) -> Overview:
        """No call of the agent's may ever come, so saved edits do not wait for one."""
        overview = self._todo.overview()
        if not overview.staged or self._todo.ended:
            return overview
        self._todo.user.apply()
        return self._todo.overview()
