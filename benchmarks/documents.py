"""Following a Markdown file: how the delay grows with its length, and what idling costs."""

import os
import statistics
import tempfile
import threading
import time
from pathlib import Path

from todo_widget import TodoList

from .report import median_ms, table

RUNS = 5
IDLE_SECONDS = 2


def document(lines):
    """Half of the lines are items."""
    parts = []
    for phase in range(lines // 20):
        parts += [f"## Phase {phase}", "", "What this phase is for.", ""]
        for n in range(phase * 10, phase * 10 + 10, 2):
            parts += [f"- [ ] Check partition {n}", "  With care.", f"  - [ ] Mend part {n + 1}"]
        parts.append("")
    return "\n".join(parts) + "\n"


def timed(act, is_done):
    """Milliseconds until the other side has the change, and milliseconds of CPU."""
    began, used = time.perf_counter(), time.process_time()
    act()
    is_done()
    return (time.perf_counter() - began) * 1000, (time.process_time() - used) * 1000


def wait_until_idle():
    used = -1.0
    while time.process_time() - used > 0.002:
        used = time.process_time()
        time.sleep(0.1)


def measure(path, lines):
    path.write_text(document(lines))
    reading = median_ms(lambda _: TodoList(path), runs=RUNS)
    todo = TodoList(sync=path)
    arrived = threading.Event()
    todo.observe(lambda _: arrived.set(), "items")
    inward, outward = [], []
    for run in range(RUNS):
        text = path.read_text().replace(
            f"[ ] Mend part {2 * run + 1}\n", f"[x] Mend part {2 * run + 1}\n"
        )
        wait_until_idle()
        arrived.clear()
        inward.append(timed(lambda text=text: path.write_text(text), lambda: arrived.wait(60)))
        wait_until_idle()
        inode = os.stat(path).st_ino

        def is_written(inode=inode):
            deadline = time.monotonic() + 60
            while os.stat(path).st_ino == inode and time.monotonic() < deadline:
                time.sleep(0.005)

        outward.append(timed(lambda run=run: todo.user.set_status(2 * run + 1, "done"), is_written))
    assert sum(item.finished for item in TodoList(path).items) == 2 * RUNS
    wait_until_idle()
    used = time.process_time()
    time.sleep(IDLE_SECONDS)
    idle = (time.process_time() - used) / IDLE_SECONDS * 100
    todo.close()
    medians = [
        statistics.median(x) for times in (inward, outward) for x in zip(*times, strict=True)
    ]
    return [reading, *medians], idle


def main():
    with tempfile.TemporaryDirectory() as folder:
        sizes = {n: measure(Path(folder) / f"{n}.md", n) for n in (1_000, 10_000)}
    rows = [[lines, *times, idle] for lines, (times, idle) in sizes.items()]
    growth = [large / small for small, large in zip(sizes[1_000][0], sizes[10_000][0], strict=True)]
    table(
        [
            "lines",
            "read, ms",
            "file to list, ms",
            "its CPU, ms",
            "list to file, ms",
            "its CPU, ms",
            "idle CPU, %",
        ],
        [*rows, ["growth for 10x", *growth, ""]],
    )
