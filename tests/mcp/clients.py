"""The official MCP client, connected either way."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path

import mcp
from mcp.client import streamable_http

IS_MCP_1 = version("mcp").startswith("1.")
# Through the interpreter, so that it is this copy of the package that runs.
COMMAND = [sys.executable, "-c", "from todo_widget.cli import main; main()", "mcp"]
PLAN = "[-] Load\n[ ] Fit"


@asynccontextmanager
async def _connected(transport, mode, **options):
    """The client, and the instructions that it was given as its `told`."""
    if IS_MCP_1:
        async with (
            transport as (reading, writing, *_),
            mcp.ClientSession(reading, writing, **options) as one,
        ):
            one.told = (await one.initialize()).instructions
            yield one
    else:
        async with mcp.Client(transport, mode=mode, **options) as two:
            two.told = two.instructions
            yield two


@asynccontextmanager
async def over_http(server, mode="auto", query=""):
    url, headers = server.url + query, {"Authorization": f"Bearer {server.token}"}
    if IS_MCP_1:
        async with _connected(streamable_http.streamablehttp_client(url, headers), mode) as client:
            yield client
    else:
        import httpx2

        async with (
            httpx2.AsyncClient(headers=headers, timeout=60, trust_env=False) as http,
            _connected(
                streamable_http.streamable_http_client(url, http_client=http), mode
            ) as client,
        ):
            yield client


def command_environment():
    folder = os.environ["TODO_WIDGET_MCP_DIR"]
    return {"TODO_WIDGET_MCP_DIR": folder, "PYTHONPATH": str(Path(__file__).parents[2])}


def over_stdio(*arguments, mode="auto", on_message=None, **env):
    program, *rest = *COMMAND, *arguments
    command = mcp.StdioServerParameters(command=program, args=rest, env=command_environment() | env)
    return _connected(mcp.stdio_client(command, sys.__stderr__), mode, message_handler=on_message)


async def call(client, name, **arguments):
    result = (await client.call_tool(name, arguments)).model_dump(by_alias=True)
    (content,) = result["content"]
    assert result["isError"] == content["text"].startswith("Error:")
    return content["text"]


async def cancel(client, waiting):
    """Gives up on the client's latest call. A 1.x client does not tell the server by itself."""
    waiting.cancel()
    if IS_MCP_1:
        params = {"requestId": client._request_id - 1}
        message = {"method": "notifications/cancelled", "params": params}
        await client.send_notification(mcp.types.ClientNotification.model_validate(message))


async def until(condition):
    async def poll():
        while not condition():
            await asyncio.sleep(0.01)

    await asyncio.wait_for(poll(), 30)
