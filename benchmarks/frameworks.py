"""The time that each integration adds, in the real framework against the scripted API.

A turn lasts from one request's arrival to the next one's, in CPU time, and calls an empty tool.
The bare agent has only that tool. A larger request costs the framework time too, so the control
has the list's tools and, in its prompt, the instructions and the list, but no integration.
"Checks" is what the integration adds to that control, "in all" what it adds to the bare agent, and
`mark_todo` what a turn that calls it instead adds to the control. Each figure is from medians.
"""

import gc
import tempfile
from itertools import pairwise, product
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
RUNS = 11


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


def turn_times(api, framework, size=0, kind="work"):
    """Milliseconds of each turn of one run."""
    todo = TodoList([f"Clean table number {n}" for n in range(size)]) if size else None
    marking, job, arrivals = kind == "marking", Job(), []
    turns = [call("mark_todo", id=id) if marking else call("work") for id in range(1, TURNS + 1)]
    if kind == "control":
        prompt = f"{todo.instructions()}\n{todo.reminders()}"
        todo, job = None, Job(more_tools=tools_alone(framework), prompt=prompt)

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
    cases = [(0, "work"), *product(SIZES, ["control", "work", "marking"])]
    times = {case: [] for case in cases}
    for _ in range(RUNS):
        for case in cases:  # Interleaved, so that a busy moment falls on every case alike.
            times[case] += turn_times(api, framework, *case)
    bare = median(times[0, "work"])
    added = []
    for size in SIZES:
        control, work, marking = (median(times[case]) for case in cases if case[0] == size)
        added.append([(work - control) / bare, (work - bare) / bare, (marking - control) / bare])
    cells = [" / ".join(f"{share:+.0%}" for share in each) for each in zip(*added, strict=True)]
    return [framework, bare, *cells]


def main():
    gc.freeze()  # Or collecting the frameworks' modules would land on whichever turn is unlucky.
    with tempfile.TemporaryDirectory() as home, scripted_environment(home) as api:
        rows = [measure(api, framework) for framework in FRAMEWORKS]
    table(["At 20 / 2,000 items", "Bare turn, ms", "Checks", "In all", "`mark_todo`"], rows)


if __name__ == "__main__":
    main()
