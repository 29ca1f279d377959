"""The append-only file. docs/history.md describes the format."""

import json
import os
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock, Timeout
from pydantic import TypeAdapter

from ..errors import TodoError
from ..records import Record
from .format1 import Migration

FORMAT = 2
_HEADER = b'{"todo-widget":%d}\n' % FORMAT
_PREFIX = b'{"crc":"%08x",'
_PREFIX_LENGTH = len(_PREFIX % 0)
_CONFLICT = b"<<<<<<< "
_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, OverflowError)
_RECORD = TypeAdapter(Record)


class Journal:
    """Reading takes no lock, so that a file which does not open disturbs nobody."""

    def __init__(self, path: Path, replay: Callable[[Record], None]) -> None:
        self.path = path
        self._lock = FileLock(f"{path}.lock", timeout=0, thread_local=False)
        self._crc = 0
        self._whole = 0  # The length of the file up to its last whole line.
        self._last = b""  # That line's end, which tells this file from another.
        self._torn = False  # Whether a write of ours that never finished may follow it.
        self._missing = _HEADER  # What the file lacks before the next record can follow.
        self._migrated: list[Record] | None = None
        if path.suffix.lower() in (".md", ".markdown") and not path.exists():
            raise TodoError(
                f"path= keeps the history as JSON lines, so {path.name} would be no Markdown. "
                f"To keep a Markdown file in step with the list, use sync={path.name!r}."
            )
        with self._explained("open"), suppress(FileNotFoundError), path.open("rb") as file:
            self._read(file, replay)
            self._torn = file.tell() > self._whole

    def open(self) -> None:
        """Locks the file, makes it if it is new, and rewrites one of an older format."""
        try:
            with self._explained("open"):
                self._lock.acquire()
                if not self.path.exists():
                    self.path.touch()
                    self._sync_folder()
                if self._migrated is not None:
                    self._rewrite(self._migrated)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._lock.release()

    def append(self, record: Record) -> None:
        """Returns once the record is on disk. If it raises, the record does not count."""
        line, crc = _line(record, self._crc)
        data = self._missing + line
        # Opened each time, so that a file which was deleted or replaced is noticed.
        with self._explained("write to"), self.path.open("r+b", buffering=0) as file:
            self._check_unchanged(file)
            self._torn = True
            try:
                file.truncate(file.seek(self._whole))
                written = 0
                while written < len(data):
                    written += file.write(data[written:])
                os.fsync(file.fileno())
                whole = self._whole + written
            except BaseException:
                file.truncate(self._whole)
                raise
        self._whole, self._crc, self._missing, self._torn = whole, crc, b"", False
        self._last = line[-200:]

    def _check_unchanged(self, file: BinaryIO) -> None:
        file.seek(self._whole - len(self._last))
        same, rest = file.read(len(self._last)) == self._last, file.read()
        if not same or (rest.strip() and (not self._torn or b"\n" in rest.rstrip())):
            raise TodoError(
                f"{self.path} was replaced or edited while the list was open, as by git pull. "
                "Nothing was changed. Open the list again."
            )

    def _rewrite(self, records: Iterable[Record]) -> None:
        lines, crc = [_HEADER], 0
        for record in records:
            line, crc = _line(record, crc)
            lines.append(line)
        temporary = Path(f"{self.path}.new")
        with self.path.open("rb") as old:
            self._check_unchanged(old)
        with temporary.open("wb") as file:
            temporary.chmod(self.path.stat().st_mode)
            file.writelines(lines)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(self.path)
        self._sync_folder()
        self._whole, self._crc, self._last = sum(map(len, lines)), crc, lines[-1]
        self._missing, self._torn, self._migrated = b"", False, None

    def _sync_folder(self) -> None:
        """Makes the file's name durable, on the file systems that can."""
        with suppress(OSError):
            folder = os.open(self.path.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)

    def _read(self, file: BinaryIO, replay: Callable[[Record], None]) -> None:
        header = file.readline(1000)
        if not header.endswith(b"\n") and any(
            (b'{"todo-widget":%d}' % version).startswith(header) for version in (1, FORMAT)
        ):
            return
        migration = Migration() if self._format_of(header) == 1 else None
        self._whole, self._last, self._missing = len(header), header, b""
        for number, line in enumerate(file, start=2):
            text, ended = line.rstrip(b"\r\n"), line.endswith(b"\n")
            crc = zlib.crc32(text[_PREFIX_LENGTH:], self._crc)
            intact = text.startswith(_PREFIX % crc)
            # An editor may end a torn line, or add an empty one.
            if not intact and not file.read().strip() and (not ended or _is_cut(text)):
                break
            try:
                if not intact:
                    raise ValueError("its checksum is wrong")
                body = b"{" + text[_PREFIX_LENGTH:]
                replay(migration.read(body) if migration else _RECORD.validate_json(body))
            except _DAMAGE as error:
                problem = "a merge conflict" if text.startswith(_CONFLICT) else "damaged"
                raise TodoError(
                    f"Line {number} of {self.path} is {problem}, so the file was left untouched. "
                    f"A copy of its first {number - 1} lines opens."
                ) from error
            self._crc, self._whole, self._last = crc, self._whole + len(line), line[-200:]
            self._missing = b"" if ended else b"\n"
        if migration:
            try:
                for record in migration.finish():
                    replay(record)
            except _DAMAGE as error:
                raise TodoError(f"{self.path} is damaged, and was left untouched.") from error
            self._migrated = migration.records

    def _format_of(self, header: bytes) -> int:
        version = None
        with suppress(ValueError, AttributeError, RecursionError):
            version = json.loads(header).get("todo-widget")
        if type(version) is int and version > FORMAT:
            raise TodoError(
                f"{self.path} has the newer format {version}, and was left untouched. "
                "Upgrade todo-widget to open it."
            )
        if header.startswith(_CONFLICT):
            raise TodoError(f"{self.path} has a merge conflict. Keep one side of it whole.")
        if type(version) is not int or version < 1 or not header.endswith(b"\n"):
            raise TodoError(
                f"{self.path} is not a todo-widget file, and was left untouched. "
                "Choose another path, or for a Markdown plan, use sync=."
            )
        return version

    @contextmanager
    def _explained(self, verb: str) -> Iterator[None]:
        try:
            yield
        except Timeout:
            raise TodoError(
                f"Another process is using {self.path}. Close its list or shut its kernel down, "
                "or choose another path."
            ) from None
        except OSError as error:
            raise TodoError(
                f"Cannot {verb} {self.path}: {error.strerror or error}. Nothing was changed."
            ) from error


def _line(record: Record, crc: int) -> tuple[bytes, int]:
    body = _RECORD.dump_json(record, exclude_defaults=True)[1:]
    crc = zlib.crc32(body, crc)
    return _PREFIX % crc + body + b"\n", crc


def _is_cut(text: bytes) -> bool:
    """Whether a line is only the start of one of ours."""
    with suppress(ValueError, RecursionError):
        json.loads(text)
        return False
    return b'{"crc":"'.startswith(text[:8].strip())
