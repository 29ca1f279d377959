"""`TodoListMiddleware`'s `write_todos` tool and its `state["todos"]`."""

from dataclasses import replace
from typing import Any

from langchain_core.messages import ToolMessage
from langgraph.types import Command

from ...core.items import Status
from ...todo_list import TodoList
from ..notes import paragraphs

WRITE_TODOS = "write_todos"


def written(result: object) -> Any:
    """The list that the tool took, after any review. `None` if the call was refused."""
    update = result.update if isinstance(result, Command) else None
    return update.get("todos") if isinstance(update, dict) else None


def answered(result: Command[Any], reply: str, todo: TodoList) -> Command[Any]:
    """The tool's result, saying what became of the write instead of echoing it."""
    update: Any = result.update
    echo = f"Updated todo list to {update['todos']}"

    def corrected(message: ToolMessage) -> ToolMessage:
        text = paragraphs(message.text.replace(echo, "").strip(), reply)
        return message.model_copy(update={"content": text})

    messages = [corrected(m) if isinstance(m, ToolMessage) else m for m in update["messages"]]
    return replace(result, update=update | {"messages": messages, "todos": todos(todo)})


def todos(todo: TodoList) -> list[dict[str, str]]:
    """LangChain has three statuses: a blocked step is still to do, and a skipped one is not."""
    return [
        {
            "content": item.text,
            "status": "pending" if item.status is Status.BLOCKED else item.status.value,
        }
        for item in todo.overview().items
        if item.status is not Status.SKIPPED
    ]
