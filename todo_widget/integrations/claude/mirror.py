"""Claude's own todo list, as its TodoWrite and Task tools leave it."""

from collections.abc import Iterable
from typing import Any

from ...core.items import FINISHED
from ...core.matching import match_key
from ...todo_list import TodoList

WRITING_TOOLS = ("TodoWrite", "TaskCreate", "TaskUpdate")
BUILT_IN_TOOLS = (*WRITING_TOOLS, "TaskGet", "TaskList")
INSTRUCTIONS = (
    "The user sees your todo list and may edit it. Notes after tool results bring their edits and "
    "messages: follow them, and change your list to match. A #number there is not your task's id."
)

# A deleted task is not simply left out, since leaving a step out does not finish it.
_STATUSES = {"deleted": "skipped"}


class Mirror:
    """Gathers a turn's updates into one whole-list write, so that a plan is approved once."""

    def __init__(self, todo: TodoList, earlier: Iterable[tuple[str, Any, Any]]) -> None:
        """`earlier` has the calls that a resumed session has made."""
        self._todo = todo
        self._tasks: dict[str, dict[str, str]] = {}
        for call in earlier:
            self._apply(*call)
        self._changed = False
        shown = {match_key(item.text) for item in todo.overview().items}
        for id, task in list(self._tasks.items()):
            if task["status"] not in FINISHED or match_key(task["text"]) in shown:
                break
            del self._tasks[id]  # Of an earlier job.

    def follow(self, name: str, arguments: Any, result: Any) -> None:
        """Takes a call that has run."""
        # Claude's tasks outlast a job, and would make the next one part of it.
        starts_job = name == "TaskCreate" and not self._changed
        if starts_job and all(item.finished for item in self._todo.overview().items):
            self._tasks.clear()
        self._apply(name, arguments, result)

    def take(self) -> list[dict[str, str]] | None:
        """The whole list, if it has been written since the last call."""
        changed, self._changed = self._changed, False
        return [dict(task) for task in self._tasks.values()] if changed else None

    def _apply(self, name: str, arguments: Any, result: Any) -> None:
        if name not in WRITING_TOOLS or not isinstance(result, dict):
            return
        if name == "TodoWrite":
            self._tasks = {
                str(number): {"text": todo["content"], "status": todo["status"]}
                for number, todo in enumerate(arguments["todos"])
            }
        elif name == "TaskCreate":
            task = result["task"]
            self._tasks[task["id"]] = {"text": task["subject"], "status": "pending"}
        elif not result["success"] or (id := result["taskId"]) not in self._tasks:
            return
        else:
            task, status = self._tasks[id], arguments.get("status")
            task["text"] = arguments.get("subject") or task["text"]
            task["status"] = _STATUSES.get(status, status) or task["status"]
        self._changed = True
