"""Turns the CLI's hook events into calls on a run, and the run's texts into hook answers."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, NamedTuple

from claude_agent_sdk import CanUseTool, PermissionResultAllow, PermissionResultDeny

from ...core.errors import Stopped
from ...core.waiting import STOPPED
from ...todo_list import TodoList
from ..conversation import Conversation
from ..mcp.protocol import ToolCall
from ..mcp.tools import LONG_REPLY, new_instructions, without_table
from ..notes import paragraphs
from .mirror import INSTRUCTIONS, Mirror
from .run import ANSWER_TOOL, LIST_TOOL_PREFIX, Run
from .transcript import Transcript

EVENTS = (
    "UserPromptSubmit",
    "SessionStart",
    "MessageDisplay",
    "PreToolUse",
    "PostToolUse",
    "PostToolUseFailure",
    "PostToolBatch",
    "SubagentStart",
    "SubagentStop",
    "Stop",
    "StopFailure",
)
_MAX_REMEMBERED = 1000
_NOT_FOR_SUBAGENTS = "The todo list is the main agent's. Put your progress in your answer instead."
# A background job reports back in a prompt, which is no new run and must not undo a Stop.
_JOB_REPORT = "<task-notification>"
_END = {"continue_": False, "stopReason": STOPPED}


class _ToolUse(NamedTuple):
    run: Run
    objection: Callable[[], Awaitable[str]]
    """Waits until the tool may start, or says why it may not."""


class Hooks:
    """Serves every event, and every session that shares the options."""

    def __init__(self, todo: TodoList, mirror: bool) -> None:
        self._todo, self._mirror = todo, mirror
        self.instructions = self._instructions()
        self._runs: dict[str, Run] = {}
        self._subagents: dict[str, Conversation] = {}
        self._tool_uses: dict[str, _ToolUse] = {}

    async def handle(self, event: Any, tool_use_id: str | None, context: Any) -> Any:
        name, run = event["hook_event_name"], self._run(event)
        if name in ("PostToolUse", "PostToolUseFailure"):
            return self._after_tool(run, event, failed=name == "PostToolUseFailure")
        if event.get("agent_id"):
            return await self._for_subagent(run, name, event)
        try:
            return await self._for_main_agent(run, name, event)
        except Stopped:
            return _END

    async def call_list(self, call: ToolCall) -> str:
        run = self._tool_uses[call.meta["claudecode/toolUseId"]].run
        reply = await run.conversation.acall(call.name, call.arguments)
        if len(reply) <= LONG_REPLY:
            return reply
        now = self._todo.overview()
        return without_table(reply) if now.acts and now.acts[-1].number > now.read else reply

    def checked_after(self, can_use_tool: CanUseTool) -> CanUseTool:
        """A permission question comes after the hook, and the person may act while it is open."""

        async def checked(name: str, arguments: dict[str, Any], context: Any) -> Any:
            answer = await can_use_tool(name, arguments, context)
            use = self._tool_uses.get(context.tool_use_id)
            if use and isinstance(answer, PermissionResultAllow) and (why := await use.objection()):
                return PermissionResultDeny(message=why)
            return answer

        return checked

    def _run(self, event: Any) -> Run:
        run = self._runs.get(event["session_id"])
        if run is None:
            transcript = Transcript(event["transcript_path"])
            earlier = list(transcript.earlier_results())
            run = Run(self._todo, transcript, Mirror(self._todo, earlier) if self._mirror else None)
        elif "prompt" in event and not event["prompt"].startswith(_JOB_REPORT):
            run.count_tokens(run.transcript)
            run.conversation.end()  # No event tells of an interrupt.
            run = Run(self._todo, run.transcript, run.mirror)
        _remember(self._runs, event["session_id"], run)
        return run

    async def _for_main_agent(self, run: Run, name: str, event: Any) -> Any:
        if name == "MessageDisplay":
            run.said += event["delta"]
        elif name == "PreToolUse":
            objection = partial(run.objection, event["tool_name"], event["tool_use_id"])
            _remember(self._tool_uses, event["tool_use_id"], _ToolUse(run, objection))
            return _denial(await objection())
        elif name == "PostToolBatch":
            await run.after_turn()
            return _context(name, await run.before_turn())
        elif name == "Stop":
            await run.after_turn()
            if reason := run.conversation.before_finish():
                return {"decision": "block", "reason": paragraphs(reason, await run.before_turn())}
        elif name == "StopFailure":
            run.conversation.end()
        elif name == "UserPromptSubmit" or event.get("source") == "compact":
            # Either way the model's messages may not hold the list, so it is sent again.
            due = await run.before_turn([])
            changed = new_instructions(self.instructions, self._instructions())
            return _context(name, paragraphs(due, changed))
        return {}

    async def _for_subagent(self, run: Run, name: str, event: Any) -> Any:
        """The person's words go to the main agent, so a subagent that must change course ends."""
        id = event["agent_id"]
        if name == "SubagentStop":
            self._subagents.pop(id, None)
            run.count_tokens(Transcript(event["agent_transcript_path"]))
        elif name == "SubagentStart" or id not in self._subagents:
            _remember(self._subagents, id, Conversation(self._todo, mirror=self._mirror))
        if name not in ("PreToolUse", "PostToolBatch") or event.get("tool_name") == ANSWER_TOOL:
            return {}
        if event.get("tool_name", "").startswith(LIST_TOOL_PREFIX) and not self._mirror:
            return _denial(_NOT_FOR_SUBAGENTS)
        objection = partial(self._subagent_objection, run, id)
        if name == "PreToolUse":
            _remember(self._tool_uses, event["tool_use_id"], _ToolUse(run, objection))
        if not (why := await objection()):
            return {}
        run.ended_subagent()
        return _END | (_denial(why) if name == "PreToolUse" else {})

    async def _subagent_objection(self, run: Run, id: str) -> str:
        return STOPPED if run.conversation.stopped else await self._subagents[id].abefore_tool()

    def _after_tool(self, run: Run, event: Any, failed: bool) -> Any:
        name = event["tool_name"]
        if not run.is_list_tool(name):
            run.conversation.after_tool(name, failed=failed)
        # A subagent has a list of its own, but it may update the task that it was given.
        elif run.mirror and not failed and (name == "TaskUpdate" or not event.get("agent_id")):
            run.mirror.follow(name, event["tool_input"], event["tool_response"])
        return {}

    def _instructions(self) -> str:
        return INSTRUCTIONS if self._mirror else self._todo.instructions()


def _remember(recent: dict[str, Any], key: str, value: object) -> None:
    """No event says that a session is over, so the longest unused is forgotten."""
    recent.pop(key, None)
    recent[key] = value
    if len(recent) > _MAX_REMEMBERED:
        del recent[next(iter(recent))]


def _context(name: str, text: str) -> Any:
    output = {"hookEventName": name, "additionalContext": text}
    return {"hookSpecificOutput": output} if text else {}


def _denial(reason: str) -> Any:
    decision = {"permissionDecision": "deny", "permissionDecisionReason": reason}
    return {"hookSpecificOutput": {"hookEventName": "PreToolUse", **decision}} if reason else {}
