"""One run's hooks, input filter and guardrails."""

import inspect
from collections import defaultdict
from typing import Any

from agents import (
    Agent,
    AgentBase,
    ItemHelpers,
    MaxTurnsExceeded,
    ModelResponse,
    RunConfig,
    RunHooks,
    RunInputQueue,
    ToolInputGuardrailData,
    ToolOutputGuardrailData,
    default_tool_error_function,
)
from agents.run import CallModelData, ModelInputData
from agents.tool_context import ToolContext

from ...core.errors import Stopped
from ...core.waiting import STOPPED
from ...todo_list import TodoList
from ..conversation import Conversation
from ..notes import note, paragraphs
from ..order import CallOrder
from .items import LateNotes, texts
from .server_history import ServerHistory
from .tools import Steering, TodoTool, guard, guard_through_hooks, is_guarded, list_of

_MAX_QUEUED_BYTES = 30_000  # The queue holds 64 KiB in all, and ends the run beyond that.


class Ended(MaxTurnsExceeded):
    """The person ended the run. A stream hands over its last events only before this kind."""


class Run(RunHooks[Any], Steering):
    """Each hook calls the caller's own first."""

    def __init__(self, todo: TodoList, options: dict[str, Any]) -> None:
        config = options.get("run_config") or {}
        self.config = RunConfig(**config) if isinstance(config, dict) else config
        self.queue = self.config.input_queue or RunInputQueue()
        self.main = Conversation(todo)
        self._conversations = {id(todo): self.main}
        self._theirs: RunHooks[Any] = options.get("hooks") or RunHooks()
        self.server = ServerHistory(todo, options)
        self._late: dict[Conversation, LateNotes] = defaultdict(LateNotes)
        self._order = CallOrder()
        self._agent: Agent[Any] | None = None

    async def __call__(self, data: CallModelData[Any]) -> ModelInputData:
        their_filter = self.config.call_model_input_filter
        filtered = their_filter(data) if their_filter else data.model_data
        request = await filtered if inspect.isawaitable(filtered) else filtered
        guard(data.agent)
        if self._is_tool(data.agent):
            guard_through_hooks(data.agent)
        else:
            self.server.asking(request.input)
        try:
            await self.main.await_if_paused()
        except Stopped as stop:
            if not self._is_tool(data.agent):
                self.server.ended_at_request()
            raise Ended(str(stop)) from None
        conversation, items = self._of(data.agent), request.input
        if list_of(data.agent):
            late = self._late[conversation]
            readable = None if self.server.is_used else texts(late.applied(items))
            if text := conversation.due(readable):
                late.add(items, text)
            instructions = paragraphs(request.instructions, conversation.instructions())
            request = ModelInputData(late.applied(items), instructions)
        if self._is_tool(data.agent):  # It does not inherit the hooks, so its answers go unseen.
            await conversation.ahear("")
        return request

    def end(self) -> None:
        for conversation in self._conversations.values():
            conversation.end()

    async def call(self, context: ToolContext[Any], arguments: str) -> str:
        conversation = self._of(context.agent) if context.agent else self.main
        async with self._order_of(context.agent).aturn_of(context.tool_call_id):
            return await conversation.acall(context.tool_name, arguments)

    async def before_tool(self, data: ToolInputGuardrailData) -> str:
        if _is_list_call(data):
            return ""
        return await self._refusal(data.agent, data.context.tool_call_id)

    async def before_unguarded_tool(self, agent: Agent[Any]) -> None:
        if refusal := await self._refusal(agent, ""):
            if not self._is_tool(agent):
                self.server.ended_at_tool()
            raise Ended(STOPPED if self.main.stopped else refusal)

    async def after_tool(self, data: ToolOutputGuardrailData) -> str:
        """Adds our texts to the result, since only results get into the SDK's history."""
        conversation, context = self._of(data.agent), data.context
        if not _is_list_call(data):
            error = default_tool_error_function(context, Exception())
            conversation.after_tool(context.tool_name, failed=data.output == error)
        if not list_of(data.agent) or not _takes_text(data):
            return ""
        try:
            await conversation.await_if_paused()
        except Stopped:
            return ""
        text = conversation.due()
        return text and paragraphs(str(data.output), note(text))

    async def on_agent_start(self, context: Any, agent: Agent[Any]) -> None:
        await self._theirs.on_agent_start(context, agent)
        self._agent = agent
        guard(agent)

    async def on_llm_end(self, context: Any, agent: Agent[Any], response: ModelResponse) -> None:
        await self._theirs.on_llm_end(context, agent, response)
        self.server.answered(response)
        names = {tool.name for tool in agent.tools if isinstance(tool, TodoTool)}
        calls = [item for item in response.output if item.type == "function_call"]
        self._order = CallOrder([call.call_id for call in calls if call.name in names])
        said = paragraphs(*map(ItemHelpers.extract_text, response.output)) if names else ""
        await self._of(agent).ahear(said, response.usage.input_tokens, response.usage.output_tokens)

    async def on_tool_start(self, context: Any, agent: Agent[Any], tool: Any) -> None:
        if not is_guarded(tool):
            await self.before_unguarded_tool(agent)
        await self._theirs.on_tool_start(context, agent, tool)

    async def on_tool_end(self, context: Any, agent: Agent[Any], tool: Any, result: object) -> None:
        await self._theirs.on_tool_end(context, agent, tool, result)
        if not is_guarded(tool):
            self._of(agent).after_tool(tool.name)

    async def on_agent_end(self, context: Any, agent: Agent[Any], output: Any) -> None:
        await self._theirs.on_agent_end(context, agent, output)
        if list_of(agent) and (text := self._of(agent).before_finish()):
            if len(text.encode()) > _MAX_QUEUED_BYTES:
                self._of(agent).defer(text)
                text = "There is more to do."
            self.queue.add_input(note(text))

    async def on_llm_start(self, *arguments: Any, **named: Any) -> None:
        await self._theirs.on_llm_start(*arguments, **named)

    async def on_handoff(self, *arguments: Any, **named: Any) -> None:
        await self._theirs.on_handoff(*arguments, **named)

    async def _refusal(self, agent: Agent[Any], id: str) -> str:
        conversation, order = self._of(agent), self._order_of(agent)
        async with order.aturn_of(id):
            return order.refusal(conversation.todo) or await conversation.abefore_tool()

    def _of(self, agent: AgentBase[Any]) -> Conversation:
        """Agents that share a history and a list share a conversation. Others have their own."""
        todo = list_of(agent)
        key = id(agent if todo is None or self._is_tool(agent) else todo)
        if key not in self._conversations:
            self._conversations[key] = Conversation(todo or self.main.todo)
        return self._conversations[key]

    def _order_of(self, agent: object) -> CallOrder:
        return CallOrder() if self._is_tool(agent) else self._order

    def _is_tool(self, agent: object) -> bool:
        return self._agent is not None and agent is not self._agent


def _is_list_call(data: ToolInputGuardrailData) -> bool:
    name = data.context.tool_name
    return any(isinstance(tool, TodoTool) and tool.name == name for tool in data.agent.tools)


def _takes_text(data: ToolOutputGuardrailData) -> bool:
    """Not if the output is the run's answer, is read by a program, or holds files or images."""
    call = data.context.tool_call
    if call is None or data.agent.tool_use_behavior != "run_llm_again":
        return False
    tool = next((tool for tool in data.agent.tools if tool.name == call.name), None)
    if getattr(tool, "output_json_schema", None) or getattr(tool, "allowed_callers", None):
        return False
    if isinstance(data.output, str):
        return True
    return ItemHelpers.tool_call_output_item(call, data.output)["output"] == str(data.output)
