"""An AI agent's live todo list in Jupyter, which you can edit while its cell runs."""

from typing import TYPE_CHECKING, Any

from .agent.result import Result
from .core.activity import Activity
from .core.changes import Change
from .core.errors import Stopped, TodoError
from .core.history import Revision, Task
from .core.items import Item, Status
from .core.proposals import Proposal
from .core.settings import Settings
from .core.state import Question
from .todo_list import TodoList

if TYPE_CHECKING:
    from .notebook.widget import TodoWidget

__all__ = [
    "Activity",
    "Change",
    "Item",
    "Proposal",
    "Question",
    "Result",
    "Revision",
    "Settings",
    "Status",
    "Stopped",
    "Task",
    "TodoError",
    "TodoList",
    "TodoWidget",
]


def __getattr__(name: str) -> object:
    # Imported on first use, so that TodoList needs no Jupyter.
    if name == "TodoWidget":
        from .notebook.widget import TodoWidget

        return TodoWidget
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def load_ipython_extension(shell: Any) -> None:
    """`%load_ext todo_widget`. Making a widget also registers the magics."""
    from .notebook.magics import register

    register(shell)
