"""One `mark_todo` call by the official MCP client, over each transport."""

import asyncio
import os
import tempfile
import time
from contextlib import closing
from statistics import median

from tests.mcp.clients import call, over_http, over_stdio
from todo_widget import TodoList

from .report import table

SIZES = [20, 2000]


async def call_ms(transport, size):
    with closing(TodoList([f"Clean table number {n}" for n in range(size)])) as todo:
        server = todo.serve_mcp()
        times = []
        async with over_http(server) if transport == "HTTP" else over_stdio() as client:
            for id in range(1, 21):
                began = time.perf_counter()
                await call(client, "mark_todo", id=id)
                times.append(time.perf_counter() - began)
        assert todo.items[19].finished
        return median(times) * 1000


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TODO_WIDGET_MCP_DIR"] = folder
        table(
            ["`mark_todo` over MCP, ms", *(f"{size:,} items" for size in SIZES)],
            [[way, *(asyncio.run(call_ms(way, n)) for n in SIZES)] for way in ("HTTP", "stdio")],
        )
