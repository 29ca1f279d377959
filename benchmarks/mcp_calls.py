"""Each tool, called by the official MCP client over each transport, and with no MCP between."""

import asyncio
import os
import tempfile
import time
from contextlib import asynccontextmanager, closing
from functools import partial
from statistics import median

from tests.mcp.clients import call, over_http, over_stdio
from todo_widget import TodoList

from .report import table

SIZES = [20, 2000]
ROUNDS = 9


def _whole_list(todo, number):
    lines = todo.to_markdown().splitlines()
    lines[number] = lines[number].replace("[ ]", "[x]").replace("[-]", "[x]")
    return {"todos": "\n".join(lines)}


ARGUMENTS = {
    "update_todo_list": _whole_list,
    "mark_todo": lambda todo, number: {"id": ROUNDS + number + 1},
    "add_todo": lambda todo, number: {"text": f"Plot figure {number}"},
    "ask_user": lambda todo, number: {"question": "Which table?"},
    "task_list_get": lambda todo, number: {},
}


async def call_ms(todo, send, name):
    times = []
    for number in range(ROUNDS):
        arguments = ARGUMENTS[name](todo, number)
        began = time.perf_counter()
        reply = await send(name, **arguments)
        times.append(time.perf_counter() - began)
        assert not reply.startswith("Error:"), reply
    return median(times) * 1000


async def column(size, connect):
    """Each tool's median time, on one list whose questions are answered at once."""
    with closing(TodoList([f"Clean table number {n}" for n in range(size)])) as todo:
        user = todo.user
        todo.observe(lambda change: change.new and user.answer("The first"), "question")
        async with connect(todo) as send:
            return [await call_ms(todo, send, name) for name in ARGUMENTS]


@asynccontextmanager
async def direct(todo):
    yield lambda name, **arguments: todo.acall(name, arguments)


@asynccontextmanager
async def http(todo):
    async with over_http(todo.serve_mcp()) as client:
        yield partial(call, client)


@asynccontextmanager
async def stdio(todo):
    todo.serve_mcp()
    async with over_stdio() as client:
        yield partial(call, client)


def main():
    ways = {"Direct": direct, "HTTP": http, "stdio": stdio}
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TODO_WIDGET_MCP_DIR"] = folder
        columns = {
            f"{way}, {size:,} items": asyncio.run(column(size, connect))
            for size in SIZES
            for way, connect in ways.items()
        }
    names = [f"`{name}`" for name in ARGUMENTS]
    table(["One MCP call, ms", *columns], zip(names, *columns.values(), strict=True))
