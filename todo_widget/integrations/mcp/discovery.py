"""The files through which `todo-widget mcp` finds the lists that are being served.

Each has a lock that its process holds. The system frees the lock however the process ends, so a
dead kernel's token is never sent to whatever listens on its port next.
"""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import BaseModel, Field, ValidationError

HOST = "127.0.0.1"


class Entry(BaseModel):
    port: int
    token: str = Field(repr=False)
    title: str | None
    notebook: str | None
    cell: str | None = None
    program: str = ""
    folder: Path
    pid: int
    started: float

    @property
    def origin(self) -> str:
        return f"http://{HOST}:{self.port}"

    @property
    def url(self) -> str:
        return f"{self.origin}/mcp"


class Announcement:
    """Makes an entry findable, by this user alone, until it is withdrawn."""

    def __init__(self, entry: Entry) -> None:
        folder = _folder()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        running()  # Clears away what dead kernels left.
        descriptor, draft = tempfile.mkstemp(dir=folder, prefix=f"{entry.pid}-")
        with open(descriptor, "w", encoding="utf-8") as file:
            file.write(entry.model_dump_json())
        self._path = Path(f"{draft}.json")
        self._lock = _lock_of(self._path)
        self._lock.acquire()
        os.replace(draft, self._path)

    def withdraw(self) -> None:
        _remove(self._path, self._lock)


def running() -> list[Entry]:
    """Oldest first."""
    entries = []
    for path in _folder().glob("[0-9]*-*.json"):
        with suppress(OSError, ValidationError):  # Withdrawn just now, or not ours.
            entry, lock = Entry.model_validate_json(path.read_bytes()), _lock_of(path)
            try:
                lock.acquire()
            except Timeout:
                entries.append(entry)
            else:
                _remove(path, lock)
    return sorted(entries, key=lambda entry: entry.started)


def _folder() -> Path:
    # Not Jupyter's runtime folder: it depends on variables that clients do not pass on.
    return Path(os.environ.get("TODO_WIDGET_MCP_DIR") or Path.home() / ".todo-widget" / "mcp")


def _lock_of(path: Path) -> FileLock:
    return FileLock(path.with_suffix(".lock"), blocking=False, mode=0o600, thread_local=False)


def _remove(path: Path, lock: FileLock) -> None:
    path.unlink(missing_ok=True)
    lock.release()
    Path(lock.lock_file).unlink(missing_ok=True)
