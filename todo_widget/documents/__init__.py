"""Plans that live in Markdown files. Imported on first use, along with its two libraries."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from ..core.errors import TodoError
from ..core.items import Line
from .files import explained, read_bytes
from .parsing import parse

if TYPE_CHECKING:
    from ..todo_list import TodoList

__all__ = ["check_readable", "follow", "read_document"]


def read_document(path: str | os.PathLike[str]) -> list[Line]:
    """The task-list items of a Markdown file."""
    file = Path(path).expanduser()
    with explained(file):
        document = parse(read_bytes(file))
        if not document.entries and not document.is_blank:
            raise TodoError('It has no task-list items. Write each as "- [ ] text".')
    return [entry.line for entry in document.entries]


def check_readable(path: Path) -> None:
    """Raises if there is something at `path` that cannot be followed."""
    if path.exists():
        with explained(path):
            parse(read_bytes(path))


def follow(todo: "TodoList", path: str | os.PathLike[str]) -> None:
    """Keeps the list and a Markdown file in step, both ways, until the list is closed."""
    from .following import Follower

    Follower(todo, Path(path).expanduser().resolve()).start()
