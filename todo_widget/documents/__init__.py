"""Plans that live in Markdown files. Imported on first use, since its libraries load slowly."""

from pathlib import Path
from typing import TYPE_CHECKING

from ..core.errors import TodoError
from ..core.items import Line
from .files import explained, read_bytes
from .parsing import parse

if TYPE_CHECKING:
    from ..todo_list import TodoList


def read_document(path: Path) -> list[Line]:
    """The task-list items of a Markdown file."""
    with explained(path):
        document = parse(read_bytes(path))
        if not document.entries and not document.is_blank:
            raise TodoError('It has no task-list items. Write each as "- [ ] text".')
    return [entry.line for entry in document.entries]


def check_readable(path: Path) -> None:
    """Raises if there is something at `path` that cannot be followed."""
    if path.exists():
        with explained(path):
            parse(read_bytes(path))


def follow(todo: "TodoList", path: Path) -> None:
    """Keeps the list and the file at a resolved path in step, until the list is closed."""
    from .following import Follower  # Reading a file once needs no locks or threads.

    Follower(todo, path).start()
