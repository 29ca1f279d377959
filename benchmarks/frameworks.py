"""The time that each integration adds, in the real framework against the scripted API.

A turn lasts from one request's arrival to the next one's, in CPU time, and calls an empty tool.
The bare agent has only that tool. A larger request costs the framework time too, so the control
has the list's tools and, in its prompt, the instructions and the list, but no integration.
"Checks" is what the integration adds to that control, "in all" what it adds to the bare agent, and
`mark_todo` what a turn that calls it instead adds to the control.

A machine's speed drifts by more than these differences. So in a round the agents of all cases take
turns, one turn each, and a turn is compared with the same turn of the other case, moments away.
A figure is the median of the rounds, and ± is the half width of its 95% confidence interval.
"""

import gc
import os
import random
import sys
import tempfile
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from statistics import median
from threading import Semaphore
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
ROUNDS = 30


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


class Case:
    """One run of one agent, which moves only while it is first in its round's `queue`."""

    def __init__(self, framework, size, kind):
        self.framework, self.marking, self.job = framework, kind == "marking", Job()
        self.todo = TodoList([f"Clean table number {n}" for n in range(size)]) if size else None
        if kind == "control":
            prompt = f"{self.todo.instructions()}\n{self.todo.reminders()}"
            self.todo, self.job = None, Job(more_tools=tools_alone(framework), prompt=prompt)
        ids = range(1, TURNS + 1)
        self.script = [call("mark_todo", id=id) if self.marking else call("work") for id in ids]
        self.script.append(DONE)
        self.may_go, self.began, self.times = Semaphore(0), None, []

    def run(self, queue):
        self.may_go.acquire()
        try:
            assert run(self.framework, self.todo, self.job) == DONE.text
        finally:
            queue.popleft()
            if queue:
                queue[0].may_go.release()
        done = sum(item.finished for item in self.todo.items) if self.marking else self.job.started
        assert done == len(self.times) == TURNS

    def answer(self, queue):
        """Keeps this agent's request waiting until each of the others has had a turn."""
        if self.began:
            self.times.append((process_time() - self.began) * 1000)
        queue.rotate(-1)
        queue[0].may_go.release()
        self.may_go.acquire()
        self.began = process_time()
        return self.script.pop(0)


def one_round(api, framework):
    """The milliseconds of each turn, by size and kind."""
    keys = [(0, "work"), *product(SIZES, ["control", "work", "marking"])]
    cases = {key: Case(framework, *key) for key in keys}
    queue = deque(random.sample(list(cases.values()), len(cases)))
    api.script = iter(lambda: queue[0].answer(queue), None)
    api.requests.clear()
    queue[0].may_go.release()
    with ThreadPoolExecutor(len(cases)) as pool:
        list(pool.map(lambda case: case.run(queue), cases.values()))
    return {key: case.times for key, case in cases.items()}


def added(rounds, case, baseline):
    """What `case` adds to `baseline`, as a percentage of the bare turn."""
    shares = sorted(
        median(100 * (ours - base) / bare for ours, base, bare in zip(*turns, strict=True))
        for turns in ([times[case], times[baseline], times[0, "work"]] for times in rounds)
    )
    outside = int(len(shares) / 2 - len(shares) ** 0.5)  # The sign test's interval.
    return f"{median(shares):.1f} ±{(shares[-1 - outside] - shares[outside]) / 2:.1f}"


def measure(api, framework):
    _warm_up, *rounds = (one_round(api, framework) for _ in range(ROUNDS + 1))
    columns = [
        [added(rounds, (size, "work"), (size, "control")) for size in SIZES],
        [added(rounds, (size, "work"), (0, "work")) for size in SIZES],
        [added(rounds, (size, "marking"), (size, "control")) for size in SIZES],
    ]
    bare = median(turn for times in rounds for turn in times[0, "work"])
    return [framework, bare, *map(" / ".join, columns)]


def main(frameworks=FRAMEWORKS):
    random.seed(0)
    if sys.platform == "linux":  # Or a turn's time depends on the cores that its threads land on.
        os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])
    gc.freeze()  # Or collecting the frameworks' modules would land on whichever turn is unlucky.
    with tempfile.TemporaryDirectory() as home, scripted_environment(home) as api:
        rows = [measure(api, framework) for framework in frameworks]
    table(["% at 20 / 2,000 items", "Bare turn, ms", "Checks", "In all", "`mark_todo`"], rows)


if __name__ == "__main__":
    main(sys.argv[1:] or FRAMEWORKS)
