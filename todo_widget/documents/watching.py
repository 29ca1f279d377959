"""A thread that wakes when a file may have changed, and the right to be the file's one follower."""

import hashlib
import os
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout
from watchdog.events import FileSystemEvent, FileSystemEventHandler
from watchdog.observers import Observer

from ..core.errors import TodoError

# A network disk sends no events, nor does a folder that was removed and made again.
_SECONDS_BETWEEN_LOOKS = 0.5
_CHANGES = ("created", "deleted", "modified", "moved", "closed")


def claim(path: Path) -> BaseFileLock:
    """Two followers would undo each other's edits for ever. The lock stays out of the project."""
    name = hashlib.sha256(bytes(path) + os.fsencode(os.path.expanduser("~"))).hexdigest()[:32]
    lock = FileLock(Path(tempfile.gettempdir(), f"todo-widget-{name}.lock"), thread_local=False)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise TodoError("Another process is syncing it. Close that list first.") from None
    return lock


class Watcher(FileSystemEventHandler):
    """Calls `look` on a thread of its own, with whether an event named the file."""

    def __init__(self, path: Path, look: Callable[[bool], None]) -> None:
        self._path, self._look = str(path), look
        self._observer = Observer()
        self._observer.schedule(self, str(path.parent))
        self._wake = threading.Event()
        self._is_touched = self._is_stopped = False

    def start(self) -> None:
        with suppress(OSError):  # The system's watches can run out, and the timed look remains.
            self._observer.start()
        threading.Thread(target=self._run, name="todo-widget-sync", daemon=True).start()

    def wake(self) -> None:
        self._wake.set()

    def stop(self) -> None:
        self._is_stopped = True
        self._observer.stop()
        self.wake()

    def on_any_event(self, event: FileSystemEvent) -> None:
        if event.event_type in _CHANGES and self._path in (event.src_path, event.dest_path):
            self._is_touched = True
            self.wake()

    def _run(self) -> None:
        while not self._is_stopped:
            self._wake.wait(_SECONDS_BETWEEN_LOOKS)
            self._wake.clear()
            is_touched, self._is_touched = self._is_touched, False
            self._look(is_touched)
