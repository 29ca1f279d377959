"""The list as MCP tools. This is the one module that tells mcp 1.x from 2.x."""

import asyncio
import itertools
from collections.abc import Awaitable, Callable
from functools import partial
from importlib.metadata import version
from typing import Any, NamedTuple

from mcp import types
from mcp.server import Server


class ToolCall(NamedTuple):
    name: str
    arguments: dict[str, Any]
    meta: dict[str, Any]
    request: Any
    """The HTTP request, if it came in one."""


Spec = dict[str, Any]
ListTools = Callable[[], Awaitable[list[Spec]]]
CallTool = Callable[[ToolCall], Awaitable[str]]

# Jupyter AI and notebook-intelligence need 1.x in their environment.
_IS_MCP_1 = version("mcp").startswith("1.")
# Without this mark, Claude has to search for the tools before it can call them.
_META = {"anthropic/alwaysLoad": True}
_PROGRESS_SECONDS = 10
_WAITING = "Waiting for the user"


def make_server(tools: ListTools, call: CallTool, instructions: str) -> Server[Any]:
    """The low-level server, since the others check arguments before our reader can."""

    async def list_tools(*request: object) -> types.ListToolsResult:
        listed = [
            {
                "name": spec["name"],
                "description": spec["description"],
                "inputSchema": spec["input_schema"],
                "_meta": _META,
            }
            for spec in await tools()
        ]
        return types.ListToolsResult.model_validate({"tools": listed})

    async def call_tool(context: Any, params: types.CallToolRequestParams) -> types.CallToolResult:
        meta = dict(params.meta or {})
        progress = asyncio.create_task(_report_progress(context))
        try:
            reply = await call(ToolCall(params.name, params.arguments or {}, meta, context.request))
        finally:
            progress.cancel()
        return types.CallToolResult.model_validate(
            {"content": [{"type": "text", "text": reply}], "isError": reply.startswith("Error:")}
        )

    named = partial(
        Server, "todo-widget", version=version("todo-widget"), instructions=instructions
    )
    if not _IS_MCP_1:
        return named(on_list_tools=list_tools, on_call_tool=call_tool)
    server: Any = named()
    as_result: Any = types.ServerResult

    async def handle_list(request: object) -> object:
        return as_result(await list_tools())

    async def handle_call(request: types.CallToolRequest) -> object:
        return as_result(await call_tool(server.request_context, request.params))

    server.request_handlers[types.ListToolsRequest] = handle_list
    server.request_handlers[types.CallToolRequest] = handle_call
    return server  # type: ignore[no-any-return]


async def _report_progress(context: Any) -> None:
    """A client may give up on a silent call, and a person can take minutes to approve one."""
    for count in itertools.count(1):
        await asyncio.sleep(_PROGRESS_SECONDS)
        if not _IS_MCP_1:
            await context.session.report_progress(count, message=_WAITING)
        elif (token := context.meta and context.meta.progressToken) is not None:
            await context.session.send_progress_notification(
                token, count, message=_WAITING, related_request_id=context.request_id
            )
