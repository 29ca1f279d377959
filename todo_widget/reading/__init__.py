"""The one reader of what models and people send. Pure: it knows nothing of the list's state."""

from .literals import read_arguments
from .markdown import write_markdown
from .plans import find_plan
from .todos import read_todos
from .values import read_id, read_note, read_status, read_text

__all__ = [
    "find_plan",
    "read_arguments",
    "read_id",
    "read_note",
    "read_status",
    "read_text",
    "read_todos",
    "write_markdown",
]
