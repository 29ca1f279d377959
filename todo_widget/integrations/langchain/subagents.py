"""deepagents' `task` tool, inside which a whole other agent runs."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.messages import ToolCall
from langchain_core.tracers.context import register_configure_hook

from ...todo_list import TodoList
from ..conversation import Conversation

_MOST_TITLE = 80


class Refused(BaseException):
    """Ends a subagent. Not an `Exception`, which its own middleware could catch and retry."""

    def __str__(self) -> str:
        return "\n".join(dict.fromkeys(self.args[0]))


class _Task(BaseCallbackHandler):
    """A subagent has none of its parent's middleware, but it does inherit callbacks."""

    raise_error = True

    def __init__(self, conversation: Conversation, description: str) -> None:
        self.conversation, self.description = conversation, description
        self.has_middleware = False
        self.refusals: list[str] = []

    def on_chat_model_start(self, *arguments: Any, **named: Any) -> None:
        self._check()

    def on_tool_start(self, *arguments: Any, **named: Any) -> None:
        self._check()

    def _check(self) -> None:
        ours_to_check = not self.has_middleware or self.conversation.stopped
        if ours_to_check and (refusal := self.conversation.before_tool()):
            # Of parallel calls, only one is given the person's words, and any one may be reported.
            self.refusals.append(refusal)
            raise Refused(self.refusals)


_task: ContextVar[_Task | None] = ContextVar("todo_widget_task", default=None)
register_configure_hook(_task, inheritable=True)


@contextmanager
def watching(call: ToolCall, conversation: Conversation) -> Iterator[None]:
    """Spans a tool call. If that starts a subagent, the person can pause and stop it too."""
    is_task = call["name"] == "task" and "subagent_type" in call["args"]
    description = str(call["args"].get("description", "")).strip() or "Subagent"
    token = _task.set(_Task(conversation, description) if is_task else _task.get())
    try:
        yield
    finally:
        _task.reset(token)


def list_for_run(todo: TodoList) -> TodoList:
    """`todo`, or a new subtask if this run is a subagent of an agent that keeps it."""
    task = _task.get()
    if task is None:
        return todo
    task.has_middleware = True
    if todo is not task.conversation.todo:
        return todo
    title = task.description.splitlines()[0][:_MOST_TITLE]
    return todo.subtask(title, [title] if todo.settings.new_task_require_todos else None)
