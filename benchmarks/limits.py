"""How soon input past each limit is refused, in a process with capped memory."""

import json
import resource
import tempfile
import time
from functools import partial
from pathlib import Path

from tests.reading.test_limits import CASES
from todo_widget import TodoError, TodoList
from todo_widget.wire import Channel

from .report import table

CAP_MB = 400
MB = 2**20


def refused_call(todo, name, arguments):
    assert todo.call(name, arguments).startswith("Error:")


def refused_method(method, *arguments):
    try:
        method(*arguments)
    except TodoError:
        return
    raise AssertionError(f"{method} took it.")


def refused_batch(todo, content):
    channel = Channel(todo)
    channel.receive({"type": "batch", "client": "a", "seq": 1, "key": 0, **content})
    assert json.loads(channel.snapshot())["refusals"]


def cases(todo, folder):
    """Each case's group, name and refusal. They are made one at a time, to fit the cap."""
    for name, (make, _) in CASES.items():
        yield "Lists", name, partial(refused_call, todo, "update_todo_list", {"todos": make()})
    long = "a " * 5 * MB
    for name, tool, arguments in [
        ("text", "add_todo", {"text": long}),
        ("question", "ask_user", {"question": long}),
        ("options", "ask_user", {"question": "Which?", "options": ["a"] * MB}),
        ("ids", "mark_todo", {"id": [1] * MB}),
    ]:
        yield "Other tools", name, partial(refused_call, todo, tool, arguments)
    for name, method, *arguments in [
        ("message", todo.user.say, long),
        ("comment", todo.user.redo, 1, long),
        ("paste", todo.user.paste, "[ ] a\n" * 10_001),
    ]:
        yield "The person's acts", name, partial(refused_method, method, *arguments)
    for name, content in {
        "edits": {"edits": [{"op": "delete", "id": 1}] * 40_001},
        "message": {"action": {"op": "say", "text": long}},
        "paste": {"action": {"op": "paste", "text": long}},
    }.items():
        yield "Browser messages", name, partial(refused_batch, todo, content)
    for name, text in {
        "bytes": long,
        "lines": "\n" * MB,
        "items": "- [ ] a\n" * 10_001,
        "text": f"- [ ] {'a' * 2001}",
    }.items():
        path = folder / "tasks.md"
        path.write_text(text)
        yield "Markdown files", name, partial(refused_method, TodoList, path)


def main():
    todo, times = TodoList("[x] Load"), {}
    refused_batch(todo, {"action": {"op": "none"}})  # So that no case pays for an import.
    with tempfile.TemporaryDirectory() as folder:
        resource.setrlimit(resource.RLIMIT_AS, (CAP_MB * MB, CAP_MB * MB))
        for group, name, refuse in cases(todo, Path(folder)):
            began = time.process_time()
            refuse()
            times.setdefault(group, {})[name] = (time.process_time() - began) * 1000
            assert todo.revision == 1 and not todo.staged
    table(
        [f"Refused within {CAP_MB} MB", "Cases", "Slowest", "ms"],
        [[group, len(ms), max(ms, key=ms.get), max(ms.values())] for group, ms in times.items()],
    )
