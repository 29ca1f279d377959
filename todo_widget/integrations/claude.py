"""The Claude Agent SDK: `query(prompt=prompt, options=with_todos(options, todo))`."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from claude_agent_sdk import ClaudeAgentOptions, HookMatcher
from mcp.server import Server

from ..core.errors import TodoError
from ..todo_list import TodoList
from .conversation import Conversation, paragraphs
from .mcp.protocol import Spec, make_server
from .mcp.tools import tools_of

_SERVER = "todo"
_BUILT_IN_TODO_TOOLS = ["TodoWrite", "TaskCreate", "TaskUpdate", "TaskGet", "TaskList"]
_EVENTS = ["UserPromptSubmit", "SessionStart", "MessageDisplay", "PostToolBatch", "Stop"]
_ANSWER_TOOL = "StructuredOutput"
_NOT_FOR_SUBAGENTS = "The todo list is the main agent's. Put your progress in your answer instead."
_HOOK_TIMEOUT = 7 * 24 * 3600  # Waits for the person end at `approval_timeout`, not here.


def with_todos(options: ClaudeAgentOptions, todo: TodoList) -> ClaudeAgentOptions:
    """A copy of `options` with the list's tools, instructions and hooks."""
    if not todo.settings.enabled:
        return replace(options)
    if not isinstance(options.mcp_servers, dict) or _SERVER in options.mcp_servers:
        raise TodoError(f"Give mcp_servers as a dict, without a server named {_SERVER!r}.")
    ours = HookMatcher(hooks=[_Hook(todo)], timeout=_HOOK_TIMEOUT)
    guard = replace(ours, matcher=f"^({_ANSWER_TOOL}|mcp__{_SERVER}__.*)$")
    # The SDK's types lack some of the events that its CLI sends.
    hooks: dict[Any, list[HookMatcher]] = dict(options.hooks or {})
    for event, matcher in (dict.fromkeys(_EVENTS, ours) | {"PreToolUse": guard}).items():
        hooks[event] = [*hooks.get(event, []), matcher]
    return replace(
        options,
        system_prompt=_instructed(options.system_prompt, todo.instructions()),
        mcp_servers=options.mcp_servers
        | {_SERVER: {"type": "sdk", "name": _SERVER, "instance": _server(todo)}},
        allowed_tools=[*options.allowed_tools, f"mcp__{_SERVER}"],
        disallowed_tools=[*options.disallowed_tools, *_BUILT_IN_TODO_TOOLS],
        hooks=hooks,
    )


def _instructed(prompt: Any, instructions: str) -> Any:
    if not isinstance(prompt, dict):
        return paragraphs(prompt, instructions)
    if prompt["type"] == "file":
        return paragraphs(Path(prompt["path"]).read_text(encoding="utf-8"), instructions)
    key = "append" if prompt["type"] == "preset" else "prompt"
    return prompt | {key: paragraphs(prompt.get(key), instructions)}


def _server(todo: TodoList) -> Server[Any]:
    """Not `create_sdk_mcp_server`, which refuses arguments that our reader understands."""

    async def tools() -> list[Spec]:
        return tools_of(todo)

    return make_server(tools, lambda sent: todo.acall(sent.name, sent.arguments), "")


class _Hook:
    """Serves every event, and every session that shares the options."""

    def __init__(self, todo: TodoList) -> None:
        self._todo = todo
        self._instructions = todo.instructions()
        self._conversations: dict[str, Conversation] = defaultdict(lambda: Conversation(todo))
        self._said: dict[str, str] = defaultdict(str)

    async def __call__(self, event: Any, tool_use_id: str | None, context: Any) -> Any:
        name, session = event["hook_event_name"], event["session_id"]
        if name == "PreToolUse":
            return _denial(self._objection(event))
        if event.get("agent_id"):  # The person's edits are for the main agent, not a subagent.
            return {}
        if name == "MessageDisplay":
            self._said[session] += event["delta"]
            return {}
        if name == "SessionStart" and event["source"] != "compact":
            return {}
        said = self._said.pop(session, "")
        if name == "UserPromptSubmit":
            self._conversations.pop(session, None)
        conversation = self._conversations[session]
        if name in ("PostToolBatch", "Stop"):
            await conversation.ahear(said)
        if name == "Stop":
            if reason := conversation.before_finish():
                return {"decision": "block", "reason": reason}
            del self._conversations[session]
            return {}
        if name == "PostToolBatch":
            text = conversation.before_turn(replies=list(_texts(event["tool_calls"])))
        else:
            text = paragraphs(conversation.before_turn([]), self._new_instructions())
        output = {"hookEventName": name, "additionalContext": text}
        return {"hookSpecificOutput": output} if text else {}

    def _objection(self, event: Any) -> str:
        answering = event["tool_name"] == _ANSWER_TOOL
        if event.get("agent_id"):
            return "" if answering else _NOT_FOR_SUBAGENTS
        # Once the answer tool has run, the CLI ends whatever the Stop hook says.
        return self._conversations[event["session_id"]].before_finish() if answering else ""

    def _new_instructions(self) -> str:
        """The system prompt keeps those of the settings that the list was attached with."""
        now = self._todo.instructions()
        if not now or now == self._instructions:
            return ""
        return f"The todo list's settings have changed. Its instructions are now:\n{now}"


def _denial(reason: str) -> Any:
    decision = {"permissionDecision": "deny", "permissionDecisionReason": reason}
    return {"hookSpecificOutput": {"hookEventName": "PreToolUse", **decision}} if reason else {}


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _texts(inner)
