"""Pi's `/tasks` commands."""

from .agent.result import Result
from .core.errors import TodoError
from .list_state import ListState

_SWITCHES = {
    "on": ("enabled", True, "The todo list is on."),
    "off": ("enabled", False, "The todo list is off."),
    "create on": ("create", True, "The agent may add items."),
    "create off": ("create", False, "The agent may not add items."),
}


def run_command(todo: ListState, line: str) -> Result:
    words = line.lower().split()
    if words and words[0].lstrip("/%") in ("tasks", "todos"):
        del words[0]
    command = " ".join(words) or "status"
    if command in _SWITCHES:
        setting, value, reply = _SWITCHES[command]
        setattr(todo.settings, setting, value)
        return Result(reply)
    if command == "clear":
        todo.user.clear()
    elif command == "adopt":
        todo.user.adopt()
    elif command != "status":
        known = ", ".join(["status", "adopt", "clear", *_SWITCHES])
        raise TodoError(f"Unknown command {line.strip()[:80]!r}. The commands are: {known}.")
    return Result(repr(todo))
