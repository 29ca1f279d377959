"""MCP over HTTP, for clients that do not use `todo-widget mcp`."""

import asyncio
from inspect import signature
from typing import TYPE_CHECKING, Any

from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from starlette.types import Receive, Scope, Send

from .protocol import CallTool, Spec, make_server
from .tools import tools_of

if TYPE_CHECKING:
    from ...todo_list import TodoList


class Sessions:
    """An ASGI app. It runs until its event loop ends."""

    def __init__(self, todo: "TodoList", call: CallTool, max_body_bytes: int) -> None:
        async def tools(session: object) -> list[Spec]:
            return tools_of(todo)

        self._todo, self._server = todo, make_server(tools, call, "")
        # Only the releases of mcp that have these limits take them.
        limits = {"max_request_body_size": max_body_bytes, "session_idle_timeout": None}
        known = signature(StreamableHTTPSessionManager).parameters
        options: dict[str, Any] = {name: limits[name] for name in limits if name in known}
        self._manager = StreamableHTTPSessionManager(self._server, **options)
        self._running = asyncio.Event()
        self._task = asyncio.create_task(self._run())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._running.wait()
        self._server.instructions = self._todo.instructions()
        await self._manager.handle_request(scope, receive, send)

    async def _run(self) -> None:
        async with self._manager.run():
            self._running.set()
            await asyncio.Future()
