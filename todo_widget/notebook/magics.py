"""`%tasks` and `%todos`, which command the newest open widget."""

from typing import Any
from weakref import WeakValueDictionary

from IPython.core.error import UsageError
from IPython.core.getipython import get_ipython

from ..core.errors import TodoError
from ..todo_list import TodoList

_lists: WeakValueDictionary[int, TodoList] = WeakValueDictionary()


def use(todo: TodoList) -> None:
    _lists[id(todo)] = todo
    if shell := get_ipython():
        register(shell)


def register(shell: Any) -> None:
    for name in ("tasks", "todos"):
        shell.register_magic_function(tasks, "line", name)


def tasks(line: str) -> None:
    """Usage: %tasks [status | adopt | clear | on | off | create on | create off]"""
    open_lists = [todo for todo in _lists.values() if not todo.ended]
    if not open_lists:
        raise UsageError("There is no open todo list. Make one with TodoWidget().")
    try:
        print(open_lists[-1].command(line))
    except TodoError as error:
        raise UsageError(str(error)) from None
