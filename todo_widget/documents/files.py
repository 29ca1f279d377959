"""A file that other programs write too, and that none of them locks."""

import ctypes
import errno
import os
import shutil
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from ..core.errors import TodoError
from ..core.items import MAX_CALL_BYTES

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
    """Stops just past the size limit, which the parser reports."""
    if not stat.S_ISREG(path.stat().st_mode):  # Opening a pipe would hang.
        raise TodoError("It is not a regular file.")
    with path.open("rb") as file:
        return file.read(MAX_CALL_BYTES + 1)


class SharedFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._draft = path.with_name(f".{path.name}.todo-widget")
        self._replaced: tuple[BinaryIO, bytes] | None = None
        """The file that we last replaced, and what it held. A writer may still have it open."""
        self._written: bytes | None = None

    def stamp(self) -> object:
        """Differs whenever the contents may have changed."""
        stats = [os.fstat(self._replaced[0].fileno())] if self._replaced else []
        with suppress(OSError):
            stats.append(self.path.stat())
        return [(s.st_ino, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for s in stats]

    def read(self) -> bytes | None:
        """The contents, or `None` if the file is missing."""
        if self._replaced:
            file, held = self._replaced
            late = _reread(file)
            if late != held and self._put(late, expected=self._written):
                self._replaced = file, late
        return self._contents()

    def replace(self, data: bytes, *, expected: bytes | None) -> bool:
        """Writes all of the data or, if the file no longer holds what was expected, nothing."""
        # Windows cannot replace a file that is open, so it has no late writers either.
        old = None if expected is None or os.name == "nt" else self.path.open("rb", buffering=0)
        is_written = False
        try:
            is_written = self._put(data, expected=expected)
        finally:
            if old and expected is not None and is_written:
                self._forget_replaced()
                self._replaced = old, expected
            elif old:
                old.close()
        return is_written

    def close(self) -> None:
        self._forget_replaced()
        with suppress(OSError):
            self._draft.unlink()  # Left by a process that was killed.

    def _put(self, data: bytes, *, expected: bytes | None) -> bool:
        if expected is not None and not os.access(self.path, os.W_OK):
            raise PermissionError(errno.EACCES, "The file is read-only")
        try:
            self._write_draft(data)
            if self._contents() != expected:
                return False
            if expected is None or not _exchange(self._draft, self.path):
                os.replace(self._draft, self.path)
            elif read_bytes(self._draft) != expected:
                # Someone saved between the check and the exchange, so their file goes back.
                _exchange(self._draft, self.path)
                if read_bytes(self._draft) != data:  # And once more, over ours.
                    _exchange(self._draft, self.path)
                return False
        finally:
            self._draft.unlink(missing_ok=True)
        self._written = data
        return True

    def _write_draft(self, data: bytes) -> None:
        self._draft.unlink(missing_ok=True)
        with self._draft.open("xb") as draft:
            with suppress(OSError):
                shutil.copymode(self.path, self._draft)
                if sys.platform != "win32":
                    owner = self.path.stat()
                    os.chown(self._draft, owner.st_uid, owner.st_gid)
            draft.write(data)
            draft.flush()
            os.fsync(draft.fileno())

    def _contents(self) -> bytes | None:
        try:
            return read_bytes(self.path)
        except FileNotFoundError:
            return None

    def _forget_replaced(self) -> None:
        if self._replaced:
            self._replaced[0].close()
            self._replaced = None


def _reread(file: BinaryIO) -> bytes:
    file.seek(0)
    return file.read(MAX_CALL_BYTES + 1)


def _exchange(one: Path, other: Path) -> bool:
    """Swaps two files in one step, which shows what was replaced. Only Linux can."""
    rename = getattr(ctypes.CDLL(None), "renameat2", None) if sys.platform == "linux" else None
    if rename is None:
        return False
    return not rename(_AT_FDCWD, bytes(one), _AT_FDCWD, bytes(other), _RENAME_EXCHANGE)
