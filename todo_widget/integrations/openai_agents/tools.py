"""The list's tools, and the guardrails through which a run sees every other tool call."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from agents import (
    Agent,
    AgentBase,
    AgentHooks,
    FunctionTool,
    ToolGuardrailFunctionOutput,
    ToolInputGuardrail,
    ToolInputGuardrailData,
    ToolOutputGuardrail,
    ToolOutputGuardrailData,
)
from agents.tool_context import ToolContext

from ...todo_list import TodoList


class Steering(ABC):
    """A run's input filter. That is all that an agent used as a tool inherits from the run."""

    @abstractmethod
    async def call(self, context: ToolContext[Any], arguments: str) -> str:
        """Runs one of the list's tools."""

    @abstractmethod
    async def before_tool(self, data: ToolInputGuardrailData) -> str:
        """The text to give in place of running the tool, or ""."""

    @abstractmethod
    async def before_unguarded_tool(self, agent: Agent[Any]) -> None:
        """Shell, computer and patch tools take no guardrail, so this stops one by raising."""

    @abstractmethod
    async def after_tool(self, data: ToolOutputGuardrailData) -> str:
        """The text to give in place of the tool's output, or ""."""


@dataclass
class TodoTool(FunctionTool):
    todo: TodoList = field(kw_only=True, repr=False)


def todo_tools(todo: TodoList) -> list[FunctionTool]:
    """The list's tools, for an agent that is handed to, used as a tool, or saved mid-run."""

    async def invoke(context: ToolContext[Any], arguments: str) -> str:
        if run := _steering(context):
            return await run.call(context, arguments)
        return await todo.acall(context.tool_name, arguments)

    return [
        TodoTool(
            spec["name"],
            spec["description"],
            spec["input_schema"],
            invoke,
            strict_json_schema=False,
            todo=todo,
        )
        for spec in todo.tool_specs("anthropic")
    ]


def list_of(agent: AgentBase[Any]) -> TodoList | None:
    return next((tool.todo for tool in agent.tools if isinstance(tool, TodoTool)), None)


def guard(agent: Agent[Any]) -> None:
    """Adds our guardrails after the agent's own. Outside a `TodoRunner` they do nothing.

    Copies would not do: handoffs and saved runs lead back to the original tools.
    """
    holder: Any
    for holder in [*agent.tools, *agent.mcp_servers]:
        if hasattr(holder, "tool_input_guardrails") and not is_guarded(holder):
            holder.tool_input_guardrails = [*(holder.tool_input_guardrails or ()), _BEFORE]
            holder.tool_output_guardrails = [*(holder.tool_output_guardrails or ()), _AFTER]


def guard_through_hooks(agent: Agent[Any]) -> None:
    """For an agent used as a tool, which gets none of the run's hooks. Idle outside such a run."""
    if not all(map(is_guarded, agent.tools)):
        hooks: Any = agent.hooks or AgentHooks()
        if getattr(hooks.on_tool_start, "func", None) is not _on_tool_start:
            agent.hooks, hooks.on_tool_start = hooks, partial(_on_tool_start, hooks.on_tool_start)


async def _on_tool_start(theirs: Any, context: Any, agent: Agent[Any], tool: object) -> None:
    if not is_guarded(tool) and isinstance(context, ToolContext) and (run := _steering(context)):
        await run.before_unguarded_tool(agent)
    await theirs(context, agent, tool)


def is_guarded(tool: object) -> bool:
    return _BEFORE in (getattr(tool, "tool_input_guardrails", None) or ())


def _steering(context: ToolContext[Any]) -> Steering | None:
    run = context.run_config and context.run_config.call_model_input_filter
    return run if isinstance(run, Steering) else None


async def _before(data: ToolInputGuardrailData) -> ToolGuardrailFunctionOutput:
    run = _steering(data.context)
    return _verdict(await run.before_tool(data) if run else "")


async def _after(data: ToolOutputGuardrailData) -> ToolGuardrailFunctionOutput:
    run = _steering(data.context)
    return _verdict(await run.after_tool(data) if run else "")


def _verdict(text: str) -> ToolGuardrailFunctionOutput:
    output = ToolGuardrailFunctionOutput
    return output.reject_content(text) if text else output.allow()


_BEFORE: ToolInputGuardrail[Any] = ToolInputGuardrail(_before, "todo_list")
_AFTER: ToolOutputGuardrail[Any] = ToolOutputGuardrail(_after, "todo_list")
