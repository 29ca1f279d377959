"""Keeps a list and a Markdown file in step."""

import atexit
import hashlib
import logging
import os
import tempfile
import threading
import time
from contextlib import AbstractContextManager, ExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout
from watchdog.events import FileSystemEvent, FileSystemEventHandler
from watchdog.observers import Observer

from ..core.errors import TodoError
from ..core.host import Host
from ..core.items import Item
from ..overview import Overview
from . import files
from .outside_agent import OutsideAgent
from .parsing import Document, Entry, parse
from .saves import Version, as_lines, check_whole, fill_in, may_be_unfinished
from .writing import encode, rewrite

if TYPE_CHECKING:
    from ..todo_list import TodoList

_UNFINISHED_SECONDS = 3.0
"""How long a save that lacks its end is given to gain it."""
_SECONDS_BETWEEN_LOOKS = 0.5
"""A network disk sends no events, nor does a folder that was removed and made again."""
_CHANGES = ("created", "deleted", "modified", "moved", "closed")

_log = logging.getLogger("todo_widget")
_followers: dict[Path, "Follower"] = {}


class Follower(Host, FileSystemEventHandler):
    def __init__(self, todo: "TodoList", path: Path) -> None:
        self._todo, self._file = todo, files.SharedFile(path)
        self._base = Version(None, Document([]), {})
        self._agent = OutsideAgent()
        self._read_act = self._written_act = 0
        """The last of the person's acts that an outside save has kept, and that the file has."""
        self._written: tuple[tuple[Item, ...], list[str]] | None = None
        self._unfinished: bytes | None = None
        self._unfinished_until = 0.0
        self._stamp: object = None
        """That of the file when we last synced. `None` asks for another try."""
        self._wake = threading.Event()
        self._is_stopped = False
        self._problem: str | None = None
        self._lock = threading.RLock()

    def start(self) -> None:
        path = self._file.path
        with files.explained(path), ExitStack() as cleanup:
            if not path.parent.is_dir():
                raise TodoError(f"The folder {path.parent} does not exist.")
            if path == self._todo.path:
                raise TodoError("It cannot be both path= and sync=.")
            if earlier := _followers.get(path):
                earlier.stop(f"A newer list has taken over {path.name}. Use that one.")
            cleanup.enter_context(_claim(path))
            cleanup.enter_context(self._file)
            data = self._file.read()
            document = parse(data or b"")
            if document.entries and data:
                self._take(data, document)
            else:
                self._base = Version(data, document, {})
            self._sync()
            observer = Observer()
            observer.schedule(self, str(path.parent))
            with suppress(OSError):  # The system's watches can run out. The timed looks remain.
                observer.start()
            cleanup.callback(observer.stop)
            self._cleanup = cleanup.pop_all()
        _followers[path] = self
        self._todo.attach(self)
        threading.Thread(target=self._watch, name="todo-widget-sync", daemon=True).start()
        atexit.register(self.stop)

    def changed(self) -> None:
        self._wake.set()

    def on_any_event(self, event: FileSystemEvent) -> None:
        paths = event.src_path, event.dest_path
        if event.event_type in _CHANGES and str(self._file.path) in paths:
            self._wake.set()

    def closed(self) -> None:
        self.stop()

    def stop(self, reason: str | None = None) -> None:
        """Writes what is still due. Our notices go, since nobody is left to take them back."""
        with self._lock:
            if self._is_stopped:
                return
            self._is_stopped = True
            with self._cleanup:
                self._try_to_sync()
            del _followers[self._file.path]
            atexit.unregister(self.stop)
        self._todo.detach(self)
        if reason:
            self._todo.problem = reason

    def _watch(self) -> None:
        while True:
            if is_due := self._wake.wait(_SECONDS_BETWEEN_LOOKS):
                self._wake.clear()
            with self._lock:
                if self._is_stopped:
                    return
                stamp = self._file.stamp()
                if is_due or stamp != self._stamp:
                    self._stamp = stamp
                    self._try_to_sync()

    def _try_to_sync(self) -> None:
        problem = None
        try:
            with files.explained(self._file.path):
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
        if data == self._base.data:
            self._write()
        elif data is None:
            raise TodoError("It is missing.")
        elif document := self._whole_document(data):
            written_act = self._written_act
            self._take(data, document)
            self._write()
            if self._base.data is data and self._written:  # Nothing had to be written back.
                self._read_act = written_act
        else:
            self._stamp = None

    def _settled(self) -> bytes | None:
        last, data = self._base.data, self._file.read()
        for _ in range(10):
            if data == last:
                break
            time.sleep(files.QUIET_SECONDS)
            last, data = data, self._file.read()
        return data

    def _whole_document(self, data: bytes) -> Document | None:
        """`None` while the save may still be under way."""
        if data == self._unfinished and time.monotonic() < self._unfinished_until:
            return None
        document = parse(data, self._base.document)
        check_whole(self._base.document, document)
        if data != self._unfinished and may_be_unfinished(self._base, document, self._todo.items):
            self._unfinished, self._unfinished_until = data, time.monotonic() + _UNFINISHED_SECONDS
            return None
        return document

    def _take(self, data: bytes, document: Document) -> None:
        old = self._base
        if [e.line for e in document.entries] == [e.line for e in old.document.entries]:
            index = {entry.start: at for at, entry in enumerate(old.document.entries)}
            entries = {id: document.entries[index[was.start]] for id, was in old.entries.items()}
        else:
            entries = self._todo.atomically(self._write_to_list, data, document)
        self._base = Version(data, document, entries)
        self._written = self._unfinished = None

    def _write_to_list(self, data: bytes, document: Document) -> dict[int, Entry]:
        overview = self._todo.overview()
        pairs = as_lines(self._base, document, overview.items)
        lines = [line for line, _ in pairs]
        seen = self._agent.screen(lines, data, overview)
        fill_in(lines, overview.items)
        read = 0 if self._agent.is_old_copy(data) else self._read_act
        is_first = self._base.data is None
        ids = self._todo.write_file_lines(lines, read=read, seen=seen, is_first=is_first)
        return {id: entry for id, (_, entry) in zip(ids, pairs, strict=True) if id and entry}

    def _write(self) -> None:
        overview = self._todo.atomically(self._with_edits_applied)
        said = [] if self._is_stopped else self._agent.notices(overview)
        base, items = self._base, overview.items
        if (items, said) == self._written:
            return
        cleared = {(act.id, act.old) for act in overview.acts if act.kind.endswith("note")}
        document = rewrite(base.document, base.entries, items, cleared)
        data = encode(document, said)
        if data != (base.data or b""):
            if not self._file.replace(data, expected=base.data):
                self._stamp = None
                return
            base = base._replace(data=data)
        entries = {item.id: entry for item, entry in zip(items, document.entries, strict=True)}
        self._base, self._written = Version(base.data, document, entries), (items, said)
        self._written_act = overview.applied
        self._agent.remember(data, overview)

    def _with_edits_applied(self) -> Overview:
        """No call of the agent's may ever come, so saved edits do not wait for one."""
        if self._todo.staged and not self._todo.ended:
            self._todo.user.apply()
        return self._todo.overview()


def _claim(path: Path) -> AbstractContextManager[object]:
    """Two followers would undo each other's edits for ever. The lock stays out of the project."""
    name = hashlib.sha256(bytes(path) + os.fsencode(os.path.expanduser("~"))).hexdigest()[:32]
    lock = FileLock(Path(tempfile.gettempdir(), f"todo-widget-{name}.lock"), thread_local=False)
    try:
        return lock.acquire(timeout=0)
    except Timeout:
        raise TodoError("Another process is syncing it. Close that list first.") from None
