"""pydantic-ai: `Agent(model, capabilities=[TodoCapability(todo)])`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import takewhile
from typing import Any

from ..core.errors import Stopped
from ..todo_list import TodoList
from .conversation import Conversation
from .extras import needs_extra
from .notes import RAW_ARGUMENTS, note, paragraphs

with needs_extra("pydantic-ai"):
    import pydantic_ai as ai
    from pydantic_ai import capabilities, messages
    from pydantic_ai.models import ModelRequestContext
    from pydantic_ai.result import FinalResult
    from pydantic_ai.toolsets import ToolsetTool
    from pydantic_graph import End


@dataclass
class TodoCapability(capabilities.AbstractCapability[Any]):
    """Gives an agent the list's tools and instructions, and lets the person steer it."""

    todo: TodoList
    _conversation: Conversation = field(init=False, repr=False)
    _names: set[str] = field(init=False, repr=False)
    _written: dict[str, int] = field(init=False, repr=False, default_factory=dict)
    """Where the model wrote each call of a turn whose calls were reordered."""
    _stopped: str = field(init=False, repr=False, default="")

    def __post_init__(self) -> None:
        self._names = {spec["name"] for spec in self.todo.tool_specs("anthropic")}

    @classmethod
    def get_serialization_name(cls) -> None:
        """A live list cannot come from an agent spec."""

    async def for_run(self, ctx: ai.RunContext[Any]) -> TodoCapability:
        run = replace(self)
        run._conversation = Conversation(self.todo)
        return run

    def get_instructions(self) -> str | None:
        return self.todo.instructions() or None

    def get_toolset(self) -> ai.FunctionToolset[Any]:
        return _FixedToolset(
            [
                ai.Tool.from_schema(
                    partial(self._call, spec["name"]),
                    spec["name"],
                    spec["description"],
                    spec["input_schema"],
                    sequential=True,
                )
                for spec in self.todo.tool_specs("anthropic")
            ]
        )

    async def _call(self, name: str, /, **arguments: Any) -> str:
        return await self._conversation.acall(name, arguments)

    async def wrap_run(
        self, ctx: ai.RunContext[Any], *, handler: capabilities.WrapRunHandler
    ) -> ai.AgentRunResult[Any]:
        try:
            return await handler()
        finally:
            self._conversation.end()

    async def before_model_request(
        self, ctx: ai.RunContext[Any], request_context: ModelRequestContext
    ) -> ModelRequestContext:
        window = messages.post_compaction_window(request_context.messages)
        try:
            text = await self._conversation.abefore_turn(_texts(window))
        except Stopped as stop:
            self._stopped = str(stop)
            # `run_stream` would validate any text as the structured output.
            takes_text = request_context.model_request_parameters.output_mode == "text"
            said = [ai.TextPart(self._stopped)] if takes_text else []
            raise ai.SkipModelRequest(ai.ModelResponse(said)) from None
        if text:
            _add_note(request_context.messages, note(text))
        return request_context

    async def after_model_request(
        self,
        ctx: ai.RunContext[Any],
        *,
        request_context: ModelRequestContext,
        response: ai.ModelResponse,
    ) -> ai.ModelResponse:
        if self._stopped:
            return response
        # A `compact_history` hook runs after ours. Its summary may replace even the latest results.
        if _has_response(ctx.messages) and not _has_response(request_context.messages):
            self._conversation.resend()
        usage, calls = response.usage, response.tool_calls
        await self._conversation.ahear(response.text, usage.input_tokens, usage.output_tokens)
        if len(calls) > 1:
            # Sequential tools run where they stand, so ours move up until the calls are made.
            self._written = {call.tool_call_id: n for n, call in enumerate(calls)}
            _sort_calls(response, lambda call: call.tool_name not in self._names)
        return response

    async def after_node_run(
        self,
        ctx: ai.RunContext[Any],
        *,
        node: capabilities.AgentNode[Any],
        result: capabilities.NodeResult[Any],
    ) -> capabilities.NodeResult[Any]:
        if self._stopped:  # Validating our answer as the agent's output would ask for a retry.
            return End(FinalResult(self._stopped))
        if self._written and isinstance(node, ai.CallToolsNode):
            written, self._written = self._written, {}
            _sort_calls(node.model_response, lambda call: written.get(call.tool_call_id, 0))
        if _is_answer(result, ctx) and (text := self._conversation.before_finish()):
            self._conversation.defer(text)
            return ai.ModelRequestNode(ai.ModelRequest([]))
        return result

    async def before_tool_validate(
        self,
        ctx: ai.RunContext[Any],
        *,
        call: ai.ToolCallPart,
        tool_def: ai.ToolDefinition,
        args: capabilities.RawToolArgs,
    ) -> capabilities.RawToolArgs:
        # Broken JSON would use up the tool's one retry, and the next would end the run.
        if isinstance(args, str) and self._is_ours(ctx, tool_def):
            return {RAW_ARGUMENTS: args}
        return args

    async def wrap_tool_execute(
        self,
        ctx: ai.RunContext[Any],
        *,
        call: ai.ToolCallPart,
        tool_def: ai.ToolDefinition,
        args: capabilities.ValidatedToolArgs,
        handler: capabilities.WrapToolExecuteHandler,
    ) -> Any:
        if self._is_ours(ctx, tool_def):
            return await handler(args)
        if refusal := await self._conversation.abefore_tool():
            return refusal
        try:
            result = await handler(args)
        except (ai.ApprovalRequired, ai.CallDeferred):
            raise
        except Exception:
            self._conversation.after_tool(call.tool_name, failed=True)
            raise
        self._conversation.after_tool(call.tool_name)
        return result

    def _is_ours(self, ctx: ai.RunContext[Any], tool: ai.ToolDefinition) -> bool:
        return ctx.capabilities.get(tool.capability_id or "") is self


class _FixedToolset(ai.FunctionToolset[Any]):
    """One run's tools never change, so they are not prepared again for each request."""

    _prepared: dict[str, ToolsetTool[Any]] | None = None

    async def get_tools(self, ctx: ai.RunContext[Any]) -> dict[str, ToolsetTool[Any]]:
        self._prepared = self._prepared or await super().get_tools(ctx)
        return self._prepared


def _sort_calls(response: ai.ModelResponse, key: Callable[[ai.ToolCallPart], int]) -> None:
    calls = iter(sorted(response.tool_calls, key=key))
    response.parts = [next(calls) if isinstance(p, ai.ToolCallPart) else p for p in response.parts]


def _is_answer(result: object, ctx: ai.RunContext[Any]) -> bool:
    """A run also ends in order to wait: for a deferred tool, or for a suspended response."""
    if not isinstance(result, End) or isinstance(result.data.output, ai.DeferredToolRequests):
        return False
    return getattr(ctx.messages[-1], "state", None) != "suspended"


def _has_response(history: Sequence[ai.ModelMessage]) -> bool:
    return any(isinstance(message, ai.ModelResponse) for message in history)


def _texts(history: Sequence[ai.ModelMessage]) -> list[str]:
    contents = [getattr(part, "content", None) for message in history for part in message.parts]
    pieces = (piece for c in contents for piece in (c if isinstance(c, list) else [c]))
    return [piece for piece in pieces if isinstance(piece, str)]


def _add_note(history: Sequence[ai.ModelMessage], text: str) -> None:
    """Changes only requests that the model has not answered, so the cached prefix holds."""
    unsent: list[Any] = list(takewhile(lambda m: isinstance(m, ai.ModelRequest), history[::-1]))
    for request in unsent:
        for index, part in reversed(list(enumerate(request.parts))):
            if isinstance(part, ai.UserPromptPart) and not _has_results(request):
                parts: list[Any] = [ai.UserPromptPart(text), part]
            elif type(part) is ai.ToolReturnPart:
                parts = [replace(part, content=_extended(part.content, text))]
            else:
                continue
            request.parts = [*request.parts[:index], *parts, *request.parts[index + 1 :]]
            return
    unsent[0].parts = [*unsent[0].parts, ai.UserPromptPart(text)]


def _has_results(request: ai.ModelRequest) -> bool:
    return any(isinstance(part, ai.ToolReturnPart) for part in request.parts)


def _extended(content: object, text: str) -> object:
    if content is None or isinstance(content, str):
        return paragraphs(content, text)
    return [*content, text] if isinstance(content, list) else [content, text]
