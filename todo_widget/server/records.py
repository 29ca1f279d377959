"""What is kept on disk for a chat: one folder, with its list and `chat.json`."""

import hashlib
import json
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from .plan import Entry, Plan


def key_of(chat_id: str) -> str:
    """An id comes from a chat's file, so it could be any text."""
    return hashlib.sha256(str(chat_id).encode(errors="replace")).hexdigest()[:32]


class Record:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.list_file = folder / "list.jsonl"
        self.paths: list[Path] = []
        """The chat's files. There are several if it was copied, since a copy keeps the id."""
        self.plan = Plan()
        self._file = folder / "chat.json"
        # The list is whole without this file, which the chat's next opening writes again.
        with suppress(OSError, ValueError, LookupError, TypeError):
            saved = json.loads(self._file.read_bytes())
            self.paths = [Path(path) for path in saved["paths"]]
            self.plan = Plan(*([Entry(*e) for e in saved[name]] for name in ("last", "earlier")))

    def save(self) -> None:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        paths = [str(path) for path in self.paths]
        saved = {"paths": paths, "last": self.plan.last, "earlier": self.plan.earlier}
        draft = self._file.with_suffix(".new")
        draft.write_text(json.dumps(saved), encoding="utf-8")
        draft.replace(self._file)

    def remove(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)


def records_in(folder: Path) -> Iterator[Record]:
    return map(Record, list(folder.glob("*/")))


def moved(path: Path, old: Path, new: Path | None) -> Path | None:
    """Where `path` is once the file or folder `old` has become `new`. None stands for deleted."""
    if not path.is_relative_to(old):
        return path
    return new and new / path.relative_to(old)
