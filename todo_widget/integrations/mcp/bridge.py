"""`todo-widget mcp`: a stdio server that looks for the running list at each call."""

import json
import logging
import ssl
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

import httpx
from mcp.server.stdio import stdio_server

from ...core.errors import TodoError
from ...reading import read_arguments
from ...todo_list import TodoList
from .choosing import Chooser
from .discovery import Entry, running
from .protocol import Spec, ToolCall, make_server
from .tools import tools_of

_log = logging.getLogger("todo_widget")
_DESCRIBE_SECONDS = 5
# There is no TLS on loopback, and loading certificates would slow the start.
_NO_CERTIFICATES = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


class Bridge:
    def __init__(self, name: str | None) -> None:
        self._chooser = Chooser(name, Path.cwd())
        self._http = httpx.AsyncClient(
            headers={"Mcp-Session-Id": uuid4().hex},
            trust_env=False,  # A proxy from the environment must not see the token.
            verify=_NO_CERTIFICATES,
            # The server closes a connection after 5 idle seconds, and a call must not race that.
            limits=httpx.Limits(keepalive_expiry=2),
        )

    async def run(self) -> None:
        async with self._http, stdio_server() as (reading, writing):
            instructions, _ = await self._describe()
            server = make_server(self._tools, self._call, instructions)
            await server.run(reading, writing, server.create_initialization_options())

    async def _describe(self) -> tuple[str, list[Spec]]:
        """The running list's instructions and tools, else the defaults, which any list accepts."""
        with suppress(TodoError):
            entry = self._chooser.choose(running())
            instructions, tools = (await self._post(entry, "describe", _DESCRIBE_SECONDS)).json()
            return instructions, tools
        default = TodoList()
        return default.instructions(), tools_of(default)

    async def _tools(self) -> list[Spec]:
        return (await self._describe())[1]

    async def _call(self, sent: ToolCall) -> str:
        try:
            arguments = read_arguments(sent.arguments)
            entry = self._chooser.choose(running())
            self._chooser.keep_to(entry)
            return (await self._post(entry, "call", None, name=sent.name, arguments=arguments)).text
        except TodoError as error:
            return f"Error: {error}"

    async def _post(
        self, entry: Entry, path: str, timeout: float | None, **body: object
    ) -> httpx.Response:
        try:
            response = await self._http.post(
                f"{entry.origin}/{path}",
                content=json.dumps(body),
                headers={"Authorization": f"Bearer {entry.token}"},
                timeout=httpx.Timeout(timeout, connect=5),
            )
            return response.raise_for_status()
        except httpx.HTTPError as error:
            _log.warning("A request to %s failed: %r", entry.url, error)
            raise TodoError(
                "The notebook's kernel did not finish the call. It may have been restarted. "
                "Call task_list_get to see what the list holds now."
            ) from error
