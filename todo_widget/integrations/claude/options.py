"""Adds a list to the SDK's options."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from claude_agent_sdk import ClaudeAgentOptions, HookMatcher

from ...core.errors import TodoError
from ...todo_list import TodoList
from ..mcp.protocol import Spec, make_server
from ..mcp.tools import tools_of
from ..notes import paragraphs
from .hooks import EVENTS, Hooks
from .mirror import BUILT_IN_TOOLS
from .run import SERVER

_HOOK_TIMEOUT = 24 * 24 * 3600  # A pause has no end, and the CLI's timers hold under 25 days.


def with_todos(
    options: ClaudeAgentOptions, todo: TodoList, *, mirror: bool = False
) -> ClaudeAgentOptions:
    """A copy of `options` with the list's instructions, hooks and tools.

    With `mirror`, Claude keeps its own todo tools, and the list follows them.
    """
    if not todo.settings.enabled:
        return replace(options)
    hooks = Hooks(todo, mirror)
    # The SDK's types lack some of the events that its CLI sends.
    matchers: dict[Any, list[HookMatcher]] = dict(options.hooks or {})
    for event in EVENTS:
        ours = HookMatcher(hooks=[hooks.handle], timeout=_HOOK_TIMEOUT)
        matchers[event] = [*matchers.get(event, []), ours]
    options = replace(
        options,
        system_prompt=_instructed(options.system_prompt, hooks.instructions),
        hooks=matchers,
        can_use_tool=options.can_use_tool and hooks.checked_after(options.can_use_tool),
    )
    return options if mirror else _with_tools(options, todo, hooks)


def _with_tools(options: ClaudeAgentOptions, todo: TodoList, hooks: Hooks) -> ClaudeAgentOptions:
    if not isinstance(options.mcp_servers, dict) or SERVER in options.mcp_servers:
        raise TodoError(f"Give mcp_servers as a dict, without a server named {SERVER!r}.")

    async def tools(session: object) -> list[Spec]:
        return tools_of(todo)

    # Not `create_sdk_mcp_server`, which refuses arguments that our reader understands.
    server = make_server(tools, hooks.call_list, "")
    return replace(
        options,
        mcp_servers=options.mcp_servers
        | {SERVER: {"type": "sdk", "name": SERVER, "instance": server}},
        allowed_tools=[*options.allowed_tools, f"mcp__{SERVER}"],
        disallowed_tools=[*options.disallowed_tools, *BUILT_IN_TOOLS],
    )


def _instructed(prompt: Any, instructions: str) -> Any:
    if not isinstance(prompt, dict):
        return paragraphs(prompt, instructions)
    if prompt["type"] == "file":
        return paragraphs(Path(prompt["path"]).read_text(encoding="utf-8"), instructions)
    key = "append" if prompt["type"] == "preset" else "prompt"
    return prompt | {key: paragraphs(prompt.get(key), instructions)}
