"""Which of the running lists a client's call goes to."""

import time
from pathlib import Path

from ...core.errors import TodoError
from ...core.items import quote
from .discovery import Entry

_SERVE = "Ask the user to run todo.serve_mcp() in the notebook, then call this tool again."


class Chooser:
    """Keeps to the list that it used last, through re-run cells and kernel restarts."""

    def __init__(self, name: str | None, folder: Path) -> None:
        self._name, self._folder = name, folder
        self._last: Entry | None = None
        self._last_used = 0.0

    def choose(self, running: list[Entry]) -> Entry:
        entries = [entry for entry in running if self._is_named(entry)]
        if running and not entries:
            raise TodoError(
                f"No running todo list is named {quote(self._name)}. These are running:\n"
                f"{_listed(running)}\nAsk the user to serve that list, or to mend --list."
            )
        if not entries:
            raise TodoError(f"No todo list is running. {_SERVE}")
        entries = self._successors(self._last, entries) if self._last else entries
        nearby = [entry for entry in entries if entry.folder.is_relative_to(self._folder)]
        entries = nearby or entries
        if len(entries) > 1:
            raise TodoError(
                f"Several todo lists are running:\n{_listed(entries)}\n"
                "Ask the user which one to use. They can stop the others with "
                "todo.serve_mcp().close(), or name one in this client's settings: "
                'todo-widget mcp --list "its title or notebook".'
            )
        return entries[0]

    def keep_to(self, entry: Entry) -> None:
        self._last, self._last_used = entry, time.time()

    def _is_named(self, entry: Entry) -> bool:
        notebook = Path(entry.notebook or "")
        names = (entry.title or "", notebook.name, notebook.stem, str(notebook))
        return not self._name or self._name.casefold() in map(str.casefold, names)

    def _successors(self, last: Entry, entries: list[Entry]) -> list[Entry]:
        if last in entries:
            return [last]
        # A list that was already there is somebody else's, even while ours is restarting.
        newer = [entry for entry in entries if entry.started >= self._last_used]
        again = [entry for entry in newer if _is_served_again(last, entry)]
        if not again:
            raise TodoError(
                f"The todo list {_describe(last)} is no longer running. {_SERVE} "
                "To use another list, they can reconnect this MCP server."
            )
        return [entry for entry in again if entry.title == last.title] or again


def _is_served_again(last: Entry, entry: Entry) -> bool:
    """Whether `entry` is the list `last` after a restart, or what its kernel put in its place."""
    if (entry.notebook, entry.program) != (last.notebook, last.program):
        return False
    if entry.pid == last.pid:
        return True
    same_cell = last.cell is not None and entry.cell == last.cell
    if last.notebook:
        return same_cell or entry.title == last.title
    # Some hosts do not name the notebook. Then only the cell tells it from its neighbours.
    return entry.folder == last.folder and (same_cell if last.cell else entry.title == last.title)


def _place(entry: Entry) -> str:
    return entry.notebook or str(entry.folder)


def _describe(entry: Entry) -> str:
    return f"{quote(entry.title) if entry.title else '(no title)'} in {quote(_place(entry))}"


def _listed(entries: list[Entry]) -> str:
    return "\n".join(f"- {_describe(entry)}" for entry in entries)
