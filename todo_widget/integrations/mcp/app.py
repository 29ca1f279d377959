"""The web app of a served list: /mcp for HTTP clients, and plain JSON for `todo-widget mcp`."""

import secrets
from collections import OrderedDict
from functools import cached_property
from typing import TYPE_CHECKING

from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from ...core.items import MAX_CALL_BYTES
from .clients import Client
from .discovery import HOST, Entry
from .tools import tools_of

if TYPE_CHECKING:
    from ...todo_list import TodoList
    from .protocol import ToolCall

MAX_CLIENTS = 100
# With room for JSON's escapes, so that it is our reader that names the limit.
_MAX_BODY_BYTES = 4 * MAX_CALL_BYTES
_FIRST_SESSIONLESS_VERSION = "2026-07-28"
_NEEDS_SESSION = (
    "This server must tell its clients apart. Begin a session with `initialize`, or give each "
    "client an address of its own, such as /mcp?first."
)


class App:
    def __init__(self, todo: "TodoList", entry: Entry) -> None:
        self.closing = False
        self._todo, self._entry = todo, entry
        self._hosts = [f"{host}:{entry.port}" for host in (HOST, "localhost")]
        self._clients: OrderedDict[str, Client] = OrderedDict()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        response = self._refusal(request) or await self._response(request)
        await response(scope, receive, send)

    @cached_property
    def _sessions(self) -> ASGIApp:
        # Importing mcp would be most of the time of `serve_mcp()`, and the command needs none here.
        from .sessions import Sessions

        async def call(sent: "ToolCall") -> str:
            return await self._call(sent.name, sent.arguments, sent.request)

        return Sessions(self._todo, call, _MAX_BODY_BYTES)

    def _refusal(self, request: Request) -> Response | None:
        headers = request.headers
        scheme, _, token = headers.get("authorization", "").partition(" ")
        is_ours = secrets.compare_digest(token.encode(), self._entry.token.encode())
        if scheme.lower() != "bearer" or not is_ours:
            message = "Send the server's token as a bearer token, or use: todo-widget mcp"
            return PlainTextResponse(message, 401, {"WWW-Authenticate": "Bearer"})
        if headers.get("host") not in self._hosts:
            return PlainTextResponse(f"Use {self._entry.url}.", 421)
        if headers.get("origin") not in (None, *(f"http://{host}" for host in self._hosts)):
            return PlainTextResponse("A web page may not call this server.", 403)
        if request.method == "GET":  # We push nothing, and an open stream would hold up `close`.
            return PlainTextResponse("Use POST.", 405, {"Allow": "POST, DELETE"})
        # Clients that can hold a session take this refusal as the sign to begin one.
        is_sessionless = headers.get("mcp-protocol-version", "") >= _FIRST_SESSIONLESS_VERSION
        if is_sessionless and not _sender(request):
            return PlainTextResponse(_NEEDS_SESSION, 400)
        if int(headers.get("content-length", 0)) > _MAX_BODY_BYTES:
            return PlainTextResponse(f"A request may have {_MAX_BODY_BYTES:,} bytes.", 413)
        return None

    async def _response(self, request: Request) -> ASGIApp:
        if sender := _sender(request):
            client = self._client(sender)  # From its first request, so that it misses no Stop.
            if request.method == "DELETE":
                del self._clients[sender]
                client.withdraw()
        # The command speaks MCP to its client, so it need not do so again to us.
        if request.scope["path"] == "/describe":
            return JSONResponse([self._todo.instructions(), tools_of(self._todo)])
        return (
            await self._command_call(request)
            if request.scope["path"] == "/call"
            else self._sessions
        )

    async def _command_call(self, request: Request) -> Response:
        try:
            body = await request.json()
            name, arguments = str(body["name"]), body["arguments"]
        except (ClientDisconnect, ValueError, LookupError, TypeError, RecursionError):
            return PlainTextResponse("Send a JSON object with a name and arguments.", 400)
        reply = await self._call(name, arguments, request)
        return JSONResponse([reply, self._todo.instructions()])

    async def _call(self, name: str, arguments: object, request: Request) -> str:
        async def is_gone() -> bool:
            # The SDK cancels a call that its client cancels, but not always one whose client left.
            return self.closing or await request.is_disconnected()

        return await self._client(_sender(request)).call(name, arguments, is_gone)

    def _client(self, key: str) -> Client:
        client = self._clients[key] = self._clients.get(key) or Client(self._todo)
        self._clients.move_to_end(key)
        if len(self._clients) > MAX_CLIENTS:
            _, longest_unused = self._clients.popitem(last=False)
            longest_unused.withdraw()
        return client


def _sender(request: Request) -> str:
    return request.headers.get("mcp-session-id") or request.url.query
