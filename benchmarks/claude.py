"""The time that `with_todos` adds to a turn of Claude's real CLI, against the scripted API.

A turn lasts from one request's arrival to the next one's, on the clock since two processes share
it, and calls an empty tool. The bare agent has no hook. The control sends a request as large as
ours, with the list's tools, instructions and reminder, and has no hook within a turn.
"Checks" is what we add to that control, and "in all" what we add to the bare agent. "Empty hooks"
is the part of the checks that the CLI takes to call our hooks, even if they do nothing.
Each round times every agent once, and a figure is the median of the rounds' differences.
"""

import asyncio
import gc
import tempfile
from contextlib import AsyncExitStack
from dataclasses import replace
from itertools import pairwise
from operator import sub
from pathlib import Path
from statistics import median
from time import perf_counter

import claude_agent_sdk as claude

from examples.scripted_api import call
from tests.claude.agent import DONE, scripted_model
from todo_widget import TodoList
from todo_widget.integrations.claude import with_todos
from todo_widget.integrations.claude.hooks import EVENTS
from todo_widget.integrations.claude.mirror import BUILT_IN_TOOLS

from .report import table

SIZES = [20, 2000]
TURNS = 9  # Too few for a nudge.
ROUNDS = 7
STARTS = 3  # One process of the CLI can be slower than another for all its life.


def bare_options():
    @claude.tool("work", "Do some work.", {})
    async def work(arguments):
        return {"content": [{"type": "text", "text": "Worked."}]}

    server = claude.create_sdk_mcp_server("own", tools=[work]) | {"alwaysLoad": True}
    return claude.ClaudeAgentOptions(
        model="claude-sonnet-4-5",
        cwd=Path.home(),
        mcp_servers={"own": server},
        allowed_tools=["mcp__own"],
        disallowed_tools=list(BUILT_IN_TOOLS),
    )


def our_options(size):
    todo = TodoList([f"Clean table number {n}" for n in range(size)])
    return with_todos(bare_options(), todo)


async def do_nothing(*event):
    return {}


def control_options(size, empty_hooks=()):
    ours = our_options(size)
    hooks = {event: [claude.HookMatcher(hooks=[do_nothing])] for event in empty_hooks}
    return replace(ours, hooks=hooks | {"UserPromptSubmit": ours.hooks["UserPromptSubmit"]})


async def turn_ms(api, client):
    """The median turn of one prompt."""
    arrivals = []

    def script():
        for turn in [*(call("work") for _ in range(TURNS)), DONE]:
            arrivals.append(perf_counter() * 1000)
            yield turn

    api.script = script()
    api.requests.clear()
    await client.query("Please do the job.")
    assert [message async for message in client.receive_response()][-1].result == DONE.text
    assert "Worked." in str(api.requests[-1]["messages"][-1])
    return median(later - earlier for earlier, later in pairwise(arrivals))


async def rounds_of(api, size):
    agents = [
        bare_options(),
        control_options(size),
        control_options(size, EVENTS),
        our_options(size),
    ]
    async with AsyncExitStack() as stack:
        clients = [await stack.enter_async_context(claude.ClaudeSDKClient(each)) for each in agents]
        return [[await turn_ms(api, client) for client in clients] for _ in range(ROUNDS)]


def measure(api, size):
    rounds = [each for _ in range(STARTS) for each in asyncio.run(rounds_of(api, size))]
    bare, control, empty, ours = zip(*rounds, strict=True)
    pairs = [(ours, control), (empty, control), (ours, bare)]
    return [size, median(bare), *(added(*pair, bare) for pair in pairs)]


def added(times, baseline, bare):
    """What paired `times` add to their `baseline`, as a share of the bare turn."""
    return f"{median(map(sub, times, baseline)) / median(bare):+.0%}"


def main():
    gc.freeze()  # Or collecting the SDK's modules would land on whichever turn is unlucky.
    with tempfile.TemporaryDirectory() as home, scripted_model(home) as api:
        rows = [measure(api, size) for size in SIZES]
    table(["Claude Agent SDK, items", "Bare turn, ms", "Checks", "Empty hooks", "In all"], rows)
