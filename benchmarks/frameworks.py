"""The time that each integration adds, in the real framework against the scripted API.

A turn lasts from one request's arrival to the next one's, in CPU time, and calls an empty tool.
The bare agent has only that tool. The baseline also has the list's tools, but no integration,
since any tool costs its framework time in each request. "Checks" is what the integration adds to
the baseline: all that it does before and after the request and the tool call, and its messages.
The last columns are a turn that calls `mark_todo` instead. Each figure is from medians.
"""

import gc
import tempfile
from itertools import pairwise
from statistics import median
from time import process_time

from benchmarks.report import table
from examples.scripted_api import call
from tests.integrations.drivers import (
    DONE,
    DRIVERS,
    Job,
    run,
    scripted_environment,
    smolagents_agent,
)
from todo_widget import TodoList
from todo_widget.integrations.langchain import TodoMiddleware
from todo_widget.integrations.openai_agents import todo_tools
from todo_widget.integrations.pydantic_ai import TodoCapability

FRAMEWORKS = [name for name in DRIVERS if not name.endswith("streamed")]
SIZES = [20, 2000]
TURNS = 9  # Too few for a nudge.
RUNS = 15


def tools_alone(framework):
    todo = TodoList()
    if framework == "pydantic-ai":
        return list(TodoCapability(todo).get_toolset().tools.values())
    if framework == "openai-agents":
        return todo_tools(todo)
    if framework.startswith("langchain"):
        return TodoMiddleware(todo).tools
    tools = smolagents_agent(todo).tools
    return [tools[spec["name"]] for spec in todo.tool_specs("anthropic")]


def turn_times(api, framework, size=0, more_tools=(), marking=False):
    """Milliseconds of each turn of one run."""
    todo = TodoList([f"Clean table number {n}" for n in range(size)]) if size else None
    turns = [call("mark_todo", id=id) if marking else call("work") for id in range(1, TURNS + 1)]
    job, arrivals = Job(more_tools=more_tools), []

    def script():
        for turn in [*turns, DONE]:
            arrivals.append(process_time() * 1000)
            yield turn

    api.script = script()
    api.requests.clear()
    assert run(framework, todo, job) == DONE.text
    assert (sum(item.finished for item in todo.items) if marking else job.started) == TURNS
    return [later - earlier for earlier, later in pairwise(arrivals)]


def measure(api, framework):
    cases = [{}, {"more_tools": tools_alone(framework)}]
    cases += [{"size": size, "marking": marking} for marking in (False, True) for size in SIZES]
    times = [[] for _ in cases]
    for _ in range(RUNS):
        for case, kept in zip(cases, times, strict=True):  # A busy moment falls on all alike.
            kept += turn_times(api, framework, **case)
    bare, baseline, *others = map(median, times)
    return [framework, bare, baseline, *(f"{(time - baseline) / bare:+.0%}" for time in others)]


def main():
    added = [f"{what}, {size:,} items" for what in ("Checks", "`mark_todo`") for size in SIZES]
    gc.freeze()  # Or collecting the frameworks' modules would land on whichever turn is unlucky.
    with tempfile.TemporaryDirectory() as home, scripted_environment(home) as api:
        rows = [measure(api, framework) for framework in FRAMEWORKS]
    print("Percentages are of a bare turn.\n")
    table(["", "Bare turn, ms", "With the tools alone, ms", *added], rows)


if __name__ == "__main__":
    main()
