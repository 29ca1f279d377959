"""The tools that an MCP client is offered."""

from typing import Any

from ...agent.tools import TOOLS
from ...todo_list import TodoList


def tools_of(todo: TodoList) -> list[dict[str, Any]]:
    specs = todo.tool_specs("anthropic")
    # An MCP client is sent no reminders, so it needs a way to read the list.
    reader = TOOLS["task_list_get"].spec("anthropic")
    return [*specs, reader] if specs and reader not in specs else specs
