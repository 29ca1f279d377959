"""The tools that an MCP client is offered, and what is done to their replies."""

from typing import TYPE_CHECKING, Any

from ...agent.tools import TOOLS

if TYPE_CHECKING:
    from ...todo_list import TodoList

# Claude Code shows none of a reply over 25,000 tokens, only the name of a file that holds it.
LONG_REPLY = 20_000


def tools_of(todo: "TodoList") -> list[dict[str, Any]]:
    specs = todo.tool_specs("anthropic")
    # An MCP client is sent no reminders, so it needs a way to read the list.
    reader = TOOLS["task_list_get"].spec("anthropic")
    return [*specs, reader] if specs and reader not in specs else specs


def without_table(reply: str) -> str:
    """For a long reply that has the person's edits, which must not be hidden with the list."""
    lines = reply.split("\n")
    kept = [line for line in lines if not line.startswith("| ")]
    if kept == lines:
        return reply
    return "\n".join([*kept, "The list is too long to come with these. Call task_list_get for it."])


def new_instructions(told: str, now: str) -> str:
    """A client keeps the instructions that it was given on connecting, so a reply brings others."""
    if not now or now == told:
        return ""
    return f"The todo list's settings have changed. Its instructions are now:\n{now}"
