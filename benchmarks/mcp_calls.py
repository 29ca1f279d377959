"""Each tool, called by the official MCP client over each transport, and with no MCP between."""

import asyncio
import os
import tempfile
import time
from contextlib import closing
from functools import partial
from statistics import median

from tests.mcp.clients import call, over_http, over_stdio
from todo_widget import TodoList

from .report import table

SIZES = [20, 2000]
ROUNDS = 15


def _whole_list(todo, number):
    lines = todo.to_markdown().splitlines()
    lines[number] = lines[number].replace("[ ]", "[x]").replace("[-]", "[x]")
    return {"todos": "\n".join(lines)}


ARGUMENTS = {
    "update_todo_list": _whole_list,
    "mark_todo": lambda todo, number: {"id": number + 1},
    "add_todo": lambda todo, number: {"text": f"Plot figure {number}"},
    "task_list_get": lambda todo, number: {},
}


async def call_ms(name, size):
    """The median time of a call: direct, over HTTP and over stdio, each on a list of its own."""

    async def timed(todo, send):
        times = []
        for number in range(ROUNDS):
            arguments = ARGUMENTS[name](todo, number)
            began = time.perf_counter()
            reply = await send(name, **arguments)
            times.append(time.perf_counter() - began)
            assert not reply.startswith("Error:"), reply
        return median(times) * 1000

    def new_list():
        return closing(TodoList([f"Clean table number {n}" for n in range(size)]))

    with new_list() as todo:
        figures = [await timed(todo, lambda name, **arguments: todo.acall(name, arguments))]
    for connect in (over_http, lambda server: over_stdio()):
        with new_list() as todo:
            async with connect(todo.serve_mcp()) as client:
                figures.append(await timed(todo, partial(call, client)))
    return figures


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TODO_WIDGET_MCP_DIR"] = folder
        table(
            ["One call, ms", "Items", "Direct", "MCP over HTTP", "MCP over stdio"],
            [
                [f"`{name}`", f"{size:,}", *asyncio.run(call_ms(name, size))]
                for name in ARGUMENTS
                for size in SIZES
            ],
        )
