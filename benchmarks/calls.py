"""Each feature through each interface that reaches it, on a short list and a long one."""

import io
from collections import deque
from functools import partial
from statistics import median

from tqdm import tqdm

from todo_widget import TodoList
from todo_widget.integrations.conversation import Conversation
from todo_widget.wire import Channel

from .report import median_ms, table

SIZES = [20, 2000]
ITERATIONS = 500_000


def checklist(size, wording="Rebuild the Zürich index for shard {}, then verify it"):
    """Half done, so that finding the next item has some way to go."""
    marks = ["x"] * (size // 2) + ["-"] + [" "] * size
    return "\n".join(f"[{marks[n]}] {wording.format(n)}" for n in range(size))


def working_list(size):
    todo = TodoList(checklist(size))
    todo.observe(lambda change: change.new and todo.user.answer("Yes"), "question")
    return todo


def tool(name, **arguments):
    def checked(call):
        reply = call(name, arguments)
        assert not reply.startswith("Error"), reply

    return {
        "Python": lambda todo: partial(getattr(todo, name), **arguments),
        "`call`": lambda todo: partial(checked, todo.call),
        "`Conversation`": lambda todo: partial(checked, Conversation(todo).call),
    }


def act(op, **fields):
    def from_browser(todo):
        channel = Channel(todo)
        batch = {"type": "batch", "client": "a", "seq": 1, "key": 0, "action": {"op": op, **fields}}
        return lambda: (channel.receive(batch), channel.snapshot())

    return {
        "Python": lambda todo: partial(getattr(todo.user, op), **fields),
        "Browser": from_browser,
    }


def query(what, **fields):
    request = {"type": "request", "id": "r", "key": 0, "query": {"what": what, **fields}}
    return {
        "Python": lambda todo: partial(getattr(todo, what), **fields),
        "Browser": lambda todo: partial(Channel(todo).receive, request),
    }


def new_step(todo):
    with todo.step("Publish the results"):
        pass


def features(size):
    """By feature and interface, a function from a list to the call to time."""
    reworded = checklist(size, "Rebuilt the Zürich index for shard {} and verify it (nightly)")
    return {
        "Whole list": tool("update_todo_list", todos=checklist(size)),
        "All reworded": tool("update_todo_list", todos=reworded),
        "`mark_todo`": tool("mark_todo", id=size // 2 + 1),
        "`add_todo`": tool("add_todo", text="Publish the results"),
        "`ask_user`": tool("ask_user", question="Go on?", options=["Yes", "No"]),
        "Check before a tool": {
            "Python": lambda todo: todo.checkpoint,
            "`Conversation`": lambda todo: Conversation(todo).before_tool,
        },
        "`step`": {"Python": lambda todo: partial(new_step, todo)},
        "`pause`": act("pause"),
        "`say`": act("say", text="Use recall, not AUC"),
        "`redo`": act("redo", id=1, comment="With the new data"),
        "`activity`": query("activity", id=size // 2 + 1),
        "`report`": query("report"),
    }


def time_call(prepare, size):
    return median_ms(lambda call: call(), lambda: prepare(working_list(size)), runs=5)


def nanoseconds_an_iteration():
    """What `track` and tqdm add to a loop that does nothing."""
    loops = [
        lambda: iter(range(ITERATIONS)),
        lambda: TodoList().track(range(ITERATIONS), "Count"),
        lambda: tqdm(range(ITERATIONS), file=io.StringIO()),
    ]
    drain = partial(deque, maxlen=0)
    rounds = [[median_ms(drain, loop, runs=1) for loop in loops] for _ in range(9)]
    bare, *others = (median(ms) * 1e6 / ITERATIONS for ms in zip(*rounds, strict=True))
    return [other - bare for other in others]


def main():
    interfaces = ["Python", "`call`", "`Conversation`", "Browser"]
    times = {name: {interface: [] for interface in interfaces} for name in features(1)}
    for size in SIZES:
        for name, ways in features(size).items():
            for interface, prepare in ways.items():
                times[name][interface].append(time_call(prepare, size))

    def rounded(ms):
        return f"{ms:.0f}" if ms >= 10 else f"{ms:.2g}"

    table(
        [f"ms at {SIZES[0]}/{SIZES[1]:,} items", *interfaces],
        [
            [name, *("/".join(map(rounded, ms)) for ms in row.values())]
            for name, row in times.items()
        ],
    )
    ours, theirs = nanoseconds_an_iteration()
    print(f"`track` adds {ours:.0f} ns to an iteration, and tqdm {theirs:.0f} ns.")
