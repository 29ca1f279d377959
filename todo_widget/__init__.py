"""An AI agent's live todo list in Jupyter, which you can edit while its cell runs."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .agent.result import Result
    from .core.activity import Activity
    from .core.changes import Change
    from .core.errors import Stopped, TodoError
    from .core.history import Revision, Task
    from .core.items import Item, Status
    from .core.proposals import Proposal
    from .core.settings import Settings
    from .core.state import Question
    from .notebook.widget import TodoWidget
    from .todo_list import TodoList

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
_MODULES = {
    "Activity": ".core.activity",
    "Change": ".core.changes",
    "Item": ".core.items",
    "Proposal": ".core.proposals",
    "Question": ".core.state",
    "Result": ".agent.result",
    "Revision": ".core.history",
    "Settings": ".core.settings",
    "Status": ".core.items",
    "Stopped": ".core.errors",
    "Task": ".core.history",
    "TodoError": ".core.errors",
    "TodoList": ".todo_list",
    "TodoWidget": ".notebook.widget",
}


def __getattr__(name: str) -> object:
    # On first use: TodoList needs no Jupyter, and a Jupyter server's start needs no list.
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_MODULES[name], __name__), name)


def __dir__() -> list[str]:
    return __all__


def load_ipython_extension(shell: Any) -> None:
    """`%load_ext todo_widget`. Making a widget also registers the magics."""
    from .notebook.magics import register

    register(shell)
