"""A file that other programs write too, and that none of them locks."""

import ctypes
import errno
import os
import shutil
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from ..core.errors import TodoError
from ..core.items import MAX_CALL_BYTES

QUIET_SECONDS = 0.05
"""A save is taken to be whole once the file has been the same for this long."""
_AT_FDCWD, _RENAME_EXCHANGE = -100, 2


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns whatever goes wrong with the file into an error that names it."""
    try:
        yield
    except TodoError as error:
        raise TodoError(f"{path.name}: {error}") from None
    except OSError as error:
        raise TodoError(f"{path}: {error.strerror or error}.") from None


def read_bytes(path: Path) -> bytes:
    """Stops just past the size limit, which `parse` reports."""
    if not stat.S_ISREG(path.stat().st_mode):  # Opening a pipe would hang.
        raise TodoError("It is not a regular file.")
    with path.open("rb") as file:
        return file.read(MAX_CALL_BYTES + 1)


class SharedFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._draft = path.with_name(f".{path.name}.todo-widget")
        self._aside = path.with_name(f".{path.name}.todo-widget-old")
        self._replaced: BinaryIO | None = None
        """The file that we last replaced. A writer may still have it open."""
        self._before = self._after = b""
        """What that file held, and what we wrote in its place."""

    def __enter__(self) -> None:
        with suppress(OSError):
            self._clean_up()  # After a process that was killed.

    def __exit__(self, *error: object) -> None:
        if self._replaced:
            self._replaced.close()

    def stamp(self) -> object:
        """Differs whenever the contents may have changed."""
        stats = [os.fstat(self._replaced.fileno())] if self._replaced else []
        with suppress(OSError):
            stats.append(self.path.stat())
        return [(s.st_ino, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for s in stats]

    def read(self) -> bytes | None:
        """The contents, or `None` if the file is missing."""
        if self._replaced:
            self._replaced.seek(0)
            late = self._replaced.read(MAX_CALL_BYTES + 1)
            if late != self._before and self._put(late, expected=self._after):
                self._before = self._after = late
        try:
            return read_bytes(self.path)
        except FileNotFoundError:
            return None

    def replace(self, data: bytes, *, expected: bytes | None) -> bool:
        """Writes all of the data or, if the file no longer holds what was expected, nothing."""
        # Windows cannot replace a file that is open, so it has no late writers either.
        if expected is None or os.name == "nt":
            return self._put(data, expected=expected)
        unneeded: BinaryIO | None = self.path.open("rb", buffering=0)
        try:
            if is_written := self._put(data, expected=expected):
                self._replaced, unneeded = unneeded, self._replaced
                self._before, self._after = expected, data
            return is_written
        finally:
            if unneeded:
                unneeded.close()

    def _put(self, data: bytes, *, expected: bytes | None) -> bool:
        try:
            self._write_draft(data)
            if expected is None:
                return _create(self._draft, self.path)
            if read_bytes(self.path) != expected:
                return False
            if not _exchange(self._draft, self.path):
                return self._put_in_two_steps(expected)
            if read_bytes(self._draft) == expected:
                return True
            # Someone saved between the check and the exchange, so their file goes back.
            _exchange(self._draft, self.path)
            if read_bytes(self._draft) != data:  # And once more, over ours.
                _exchange(self._draft, self.path)
            return False
        finally:
            self._clean_up()

    def _write_draft(self, data: bytes) -> None:
        if self.path.exists() and not os.access(self.path, os.W_OK):
            raise PermissionError(errno.EACCES, "The file is read-only")
        with self._draft.open("xb") as draft:
            with suppress(OSError):
                shutil.copymode(self.path, self._draft)
                if sys.platform != "win32":
                    owner = self.path.stat()
                    os.chown(self._draft, owner.st_uid, owner.st_gid)
            draft.write(data)
            draft.flush()
            os.fsync(draft.fileno())

    def _put_in_two_steps(self, expected: bytes) -> bool:
        """Moves the file aside first. A rename over it could destroy a save unseen."""
        os.replace(self.path, self._aside)
        if read_bytes(self._aside) == expected and _create(self._draft, self.path):
            return True
        while not _create(self._aside, self.path):  # Someone saved while the file was away.
            time.sleep(QUIET_SECONDS)
            old = read_bytes(self._aside)
            os.replace(self.path, self._aside)
            new, first_line = read_bytes(self._aside), old.strip().partition(b"\n")[0]
            if first_line.split(b"]")[-1].strip() not in new:  # They meant to append, as `>>` does.
                self._aside.write_bytes(old + new)
            with suppress(OSError):  # Their file was a new one, which others may be able to read.
                shutil.copymode(self._draft, self._aside)
        return False

    def _clean_up(self) -> None:
        if self._aside.exists():
            _create(self._aside, self.path)
        self._aside.unlink(missing_ok=True)
        self._draft.unlink(missing_ok=True)


def _create(source: Path, path: Path) -> bool:
    """Puts the source at the path, whole, unless a file is there."""
    try:
        os.link(source, path)
    except OSError:  # Or the disk has no hard links.
        if path.exists():
            return False
        os.replace(source, path)
    return True


def _exchange(one: Path, other: Path) -> bool:
    """Most Linux disks can swap two files in one step, so that no reader finds the file away."""
    rename = getattr(ctypes.CDLL(None), "renameat2", None) if sys.platform == "linux" else None
    arguments = _AT_FDCWD, bytes(one), _AT_FDCWD, bytes(other), _RENAME_EXCHANGE
    return rename is not None and rename(*arguments) == 0
