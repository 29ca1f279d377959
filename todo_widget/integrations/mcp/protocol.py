"""The list as MCP tools. This is the one module that tells mcp 1.x from 2.x."""

import asyncio
import itertools
from collections.abc import Awaitable, Callable
from functools import partial
from importlib.metadata import version
from typing import Any, NamedTuple

from mcp import types
from mcp.server import NotificationOptions, Server
from mcp.server.stdio import stdio_server


class ToolCall(NamedTuple):
    name: str
    arguments: dict[str, Any]
    meta: dict[str, Any]
    request: Any
    """The HTTP request, if it came in one."""


Spec = dict[str, Any]
ListTools = Callable[[Any], Awaitable[list[Spec]]]
"""Takes the session that asks."""
CallTool = Callable[[ToolCall], Awaitable[str]]

# Jupyter AI and notebook-intelligence need 1.x in their environment.
_IS_MCP_1 = version("mcp").startswith("1.")
# Without this mark, Claude has to search for the tools before it can call them.
_META = {"anthropic/alwaysLoad": True}
_PROGRESS_SECONDS = 10
_WATCH_SECONDS = 1
_WAITING = "Waiting for the user"


def make_server(tools: ListTools, call: CallTool, instructions: str) -> Server[Any]:
    """The low-level server, since the others check arguments before our reader can."""

    async def list_tools(context: Any, params: object = None) -> types.ListToolsResult:
        listed = [
            {
                "name": spec["name"],
                "description": spec["description"],
                "inputSchema": spec["input_schema"],
                "_meta": _META,
            }
            for spec in await tools(context.session)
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
        return as_result(await list_tools(server.request_context))

    async def handle_call(request: types.CallToolRequest) -> object:
        return as_result(await call_tool(server.request_context, request.params))

    server.request_handlers[types.ListToolsRequest] = handle_list
    server.request_handlers[types.CallToolRequest] = handle_call
    return server  # type: ignore[no-any-return]


async def serve_stdio(
    tools: Callable[[], Awaitable[list[Spec]]], call: CallTool, instructions: str
) -> None:
    """Serves one client, and tells it when the tools are no longer those that it has listed."""
    watchers: list[asyncio.Task[None]] = []

    async def list_and_watch(session: Any) -> list[Spec]:
        listed = await tools()
        while watchers:
            watchers.pop().cancel()
        watchers.append(asyncio.create_task(watch(session, listed)))
        return listed

    async def watch(session: Any, listed: list[Spec]) -> None:
        while await tools() == listed:
            await asyncio.sleep(_WATCH_SECONDS)
        await session.send_tool_list_changed()
        if not _IS_MCP_1:  # The newest protocol drops that notice, and has subscriptions instead.
            await bus.publish(subscriptions.ToolsListChanged())

    server = make_server(list_and_watch, call, instructions)
    if not _IS_MCP_1:
        from mcp.server import subscriptions

        bus = subscriptions.InMemorySubscriptionBus()
        params = types.SubscriptionsListenRequestParams
        server.add_request_handler("subscriptions/listen", params, subscriptions.ListenHandler(bus))
    options = server.create_initialization_options(NotificationOptions(tools_changed=True))
    async with stdio_server() as (reading, writing):
        await server.run(reading, writing, options)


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
