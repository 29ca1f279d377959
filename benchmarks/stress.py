"""Growth, a long day of work, and the comparison with the first release.

Times are CPU time, so waiting for the disk is left out.
"""

import gc
import random
import statistics
import tempfile
import time
from functools import partial
from pathlib import Path

from tests.property.old_files import losses
from todo_widget import TodoList
from todo_widget.core.requests import Delete, Move, Rename
from todo_widget.integrations.conversation import Conversation
from todo_widget.wire import Channel

from . import released
from .report import table
from .unchanged import checklist, cpu_ms

OLD_SESSIONS = 300
STEPS = ["Load the data", "Clean the dates", "Fit a forest", "Run the tests", "Write the report"]


def rewrite(wording, size, folder):
    todo = TodoList(checklist(size))
    return partial(todo.update_todo_list, checklist(size, wording))


def batch(edit, size, folder):
    """One batch of edits, then a stale list."""
    stale, chance = checklist(size), random.Random(0)
    todo = TodoList(stale)
    edits = [edit(id, chance.randint(1, size)) for id in range(1, size + 1)]
    return lambda: (todo.user.edit(edits), todo.call("update_todo_list", {"todos": stale}))


def tasks(size, folder):
    """Through the methods, whose replies no model is known to have read."""
    todo = TodoList()

    def work():
        for n in range(size):
            todo.task_list_set(STEPS)
            todo.user.set_note(todo.items[0].id, f"Note {n}")
            todo.mark_todo([item.id for item in todo.items])

    return work


def resume_subtasks(size, folder):
    path = folder / f"subtasks-{size}.jsonl"

    def work():
        todo = TodoList(STEPS, path=path)
        for n in range(size):
            todo.subtask(f"Part {n}", ["Read", "Write"])
        todo.close()

    if not path.exists():
        work()
    return work


GROWTH = {
    "items, texts unchanged": (1000, partial(rewrite, "Rebuild the index for shard {}")),
    "items, every line reworded": (1000, partial(rewrite, "Rebuilt index for shard {} (ok)")),
    "items, every line new": (1000, partial(rewrite, "Drop the index for shard {}")),
    "moves in one batch": (500, partial(batch, lambda id, other: Move("move", id, other))),
    "rewordings in one batch": (
        500,
        partial(batch, lambda id, _: Rename("rename", id, f"No {id}")),
    ),
    "deletions in one batch": (500, partial(batch, lambda id, _: Delete("delete", id))),
    "tasks, each with a note": (150, tasks),
    "subtasks, resumed and claimed": (500, resume_subtasks),
}


def growth(folder):
    rows = []
    for name, (size, prepare) in GROWTH.items():
        rounds = [[cpu_ms(prepare(n, folder)) for n in (size, 10 * size)] for _ in range(3)]
        small, large = map(min, zip(*rounds, strict=True))
        rows.append([name, size, small, large, f"{large / small:.1f}x"])
    table(["ten times the", "from", "ms", "ms for 10x", "growth"], rows)


def one_task(todo, number):
    """With a note, a deletion, a message, a rewording and activity. Returns every reply."""
    run = Conversation(todo)
    replies = [run.before_turn()]

    def turn(tool, **arguments):
        run.hear("", input_tokens=900, output_tokens=40)
        replies.extend([run.call(tool, arguments), run.before_tool()])
        run.after_tool("execute")
        replies.append(run.before_turn())

    turn("update_todo_list", todos=[f"[ ] {step}" for step in STEPS], title=f"Study {number}")
    ids = [item.id for item in todo.items]
    assert len(ids) == len(STEPS), "an earlier task has leaked into this one"
    todo.user.set_note(ids[2], "Use recall")
    todo.user.delete(ids[3])
    todo.user.say("Keep it short")
    turn("update_todo_list", todos=[f"[ ] {step} (round 2)" for step in STEPS])
    for id in ids:
        turn("mark_todo", id=id, note="Done")
    run.hear("All done.")
    return replies


def long_day(folder):
    path, rows = folder / "day.jsonl", []
    done = 0
    for count in (200, 2000):
        todo, times = TodoList(path=path), []
        channel = Channel(todo)
        gc.collect()
        for number in range(done, count):
            began = time.process_time()
            replies = one_task(todo, number)
            snapshot = channel.snapshot()
            times.append(time.process_time() - began)
        assert len(todo.tasks) == count - 1
        todo.close()
        del todo, channel
        resume = min(cpu_ms(lambda: TodoList(path=path).close()) for _ in range(3))
        sizes = [max(map(len, replies)), len(snapshot), path.stat().st_size / 1e6]
        rows.append([count, statistics.median(times[-100:]) * 1000, *sizes, resume])
        done = count
    rows.append(
        ["growth", *(f"{b / a:.2f}x" for a, b in zip(rows[0][1:], rows[1][1:], strict=True))]
    )
    header = [
        "tasks",
        "ms a task",
        "longest reply",
        "snapshot, characters",
        "file, MB",
        "resume, ms",
    ]
    table(header, rows)


def against_release(code):
    rounds = [
        [released.run(at, "benchmarks.unchanged", "times()") for at in (code, released.ROOT)]
        for _ in range(3)
    ]
    rows = []
    for name in rounds[0][0]:
        old, new = (min(times[name] for times in side) for side in zip(*rounds, strict=True))
        rows.append([name, old, new, f"{new / old:.2f}"])
    table(["whole list, texts unchanged", f"ms at {released.COMMIT}", "ms now", "ratio"], rows)


def old_files(code, folder):
    call = f"record_many({OLD_SESSIONS}, {str(folder)!r})"
    sessions = released.run(code, "tests.property.old_files", call)
    whole = sum(not losses(session, folder / f"{n}.jsonl") for n, session in enumerate(sessions))
    print(
        f"Of {len(sessions)} files from random sessions at {released.COMMIT}, {whole} open whole."
    )


def main():
    with tempfile.TemporaryDirectory() as name, released.checkout() as code:
        growth(Path(name))
        long_day(Path(name))
        against_release(code)
        old_files(code, Path(name))
