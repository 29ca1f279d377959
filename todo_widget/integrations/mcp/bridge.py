"""`todo-widget mcp`: a stdio server that looks for the running list at each call."""

import json
import logging
import ssl
from contextlib import suppress
from pathlib import Path
from typing import Any
from uuid import uuid4

import httpx

from ...core.errors import TodoError
from ...reading import read_arguments
from ...todo_list import TodoList
from ..notes import paragraphs
from .choosing import Chooser
from .discovery import Entry, running
from .protocol import Spec, ToolCall, serve_stdio
from .tools import new_instructions, tools_of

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
        # Until a list runs, those of a default one. Any list accepts its tools.
        default = TodoList()
        self._instructions, self._tools = default.instructions(), tools_of(default)
        self._told = ""
        """The instructions that the client has."""

    async def run(self) -> None:
        async with self._http:
            await self._list_tools()
            self._told = self._instructions
            await serve_stdio(self._list_tools, self._call, self._told)

    async def _list_tools(self) -> list[Spec]:
        with suppress(TodoError):
            entry = self._chooser.choose(running())
            self._instructions, self._tools = await self._post(entry, "describe", _DESCRIBE_SECONDS)
        return self._tools

    async def _call(self, sent: ToolCall) -> str:
        try:
            call = {"name": sent.name, "arguments": read_arguments(sent.arguments)}
            entry = self._chooser.choose(running())
            self._chooser.keep_to(entry)
            reply, instructions = await self._post(entry, "call", None, **call)
        except TodoError as error:
            return f"Error: {error}"
        told, self._told = self._told, instructions
        return paragraphs(reply, new_instructions(told, instructions))

    async def _post(self, entry: Entry, path: str, timeout: float | None, **body: object) -> Any:
        try:
            response = await self._http.post(
                f"{entry.origin}/{path}",
                content=json.dumps(body),
                headers={"Authorization": f"Bearer {entry.token}"},
                timeout=httpx.Timeout(timeout, connect=5),
            )
            return response.raise_for_status().json()
        except httpx.HTTPError as error:
            _log.warning("A request to %s failed: %r", entry.url, error)
            raise TodoError(
                "The notebook's kernel did not finish the call. It may have been restarted. "
                "Call task_list_get to see what the list holds now."
            ) from error
