"""The time that each integration adds, in the real framework against the scripted API.

A turn lasts from one request's arrival to the next one's. Each figure is a difference of medians:
a turn that calls an empty tool, with the list attached and without; and, with it attached, a turn
that calls `mark_todo` and one that calls the empty tool. So the first includes the framework's
cost of sending the longer request, and either can be below zero.
"""

import tempfile
from itertools import pairwise
from statistics import median
from time import perf_counter

from benchmarks.report import table
from examples.scripted_api import call
from tests.integrations.drivers import DONE, run, scripted_environment
from todo_widget import TodoList

FRAMEWORKS = [
    "pydantic-ai",
    "langchain",
    "langchain-async",
    "openai-agents",
    "smolagents-code",
    "smolagents-tools",
    "claude",
]
SIZES = [20, 2000]
STEPS = 9  # At two turns a step, within smolagents' limit of 20.
RUNS = 7


def turn_times(api, framework, size):
    """Milliseconds of each turn of one run, where odd turns mark an item if there is a list."""
    todo = TodoList([f"Clean table number {n}" for n in range(size)]) if size else None
    arrivals = []

    def script():
        for id in range(1, STEPS + 1):
            for turn in (call("work"), call("mark_todo", id=id) if todo else call("work")):
                arrivals.append(perf_counter() * 1000)
                yield turn
        arrivals.append(perf_counter() * 1000)
        yield DONE

    api.script = script()
    api.requests.clear()
    assert run(framework, todo) == DONE.text
    assert todo is None or sum(item.finished for item in todo.items) == STEPS
    return [later - earlier for earlier, later in pairwise(arrivals)]


def measure(api, framework):
    working = {size: [] for size in (0, *SIZES)}
    marking = {size: [] for size in working}
    for _ in range(RUNS):
        for size in working:  # Interleaved, so that a busy moment falls on every case alike.
            times = turn_times(api, framework, size)
            working[size] += times[::2]
            marking[size] += times[1::2]
    bare = median(working[0])
    a_turn = [median(working[size]) - bare for size in SIZES]
    a_call = [median(marking[size]) - median(working[size]) for size in SIZES]
    return [framework, f"{bare:.1f}", *(f"{added:+.1f}" for added in a_turn + a_call)]


def main():
    added = [f"Added a {what}, {size:,} items" for what in ("turn", "tool call") for size in SIZES]
    with tempfile.TemporaryDirectory() as home, scripted_environment(home) as api:
        rows = [measure(api, framework) for framework in FRAMEWORKS]
    table(["ms", "A bare turn", *added], rows)


if __name__ == "__main__":
    main()
