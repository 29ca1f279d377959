"""Long histories, and kills of a writing process."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.unit.killing import kill_and_count

from .report import table

# Each runs in a process of its own, whose peak memory includes Python and the imports.
MEASURED = """
import json, resource, sys, time
from todo_widget import TodoList
path, revisions = sys.argv[1], int(sys.argv[2])
began = time.perf_counter()
{work}
seconds = time.perf_counter() - began
assert todo.revision == revisions + 1
unit = 1e6 if sys.platform == "darwin" else 1e3
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit
began = time.perf_counter()
todo._store.history.at(revisions)
print(json.dumps([seconds, peak, time.perf_counter() - began]))
"""
WRITE = """
todo = TodoList([f"Check partition {n} of the events table" for n in range(1000)], path=path)
for n in range(revisions):
    todo.task_list_update(n % 1000 + 1, ["in_progress", "completed", "pending"][n // 1000 % 3])
"""
RESUME = "todo = TodoList(path=path)"


def run(work, path, revisions):
    command = [sys.executable, "-c", MEASURED.format(work=work), path, str(revisions)]
    return json.loads(subprocess.check_output(command))


def main():
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for revisions in (10_000, 100_000):
            path = Path(folder) / f"{revisions}.jsonl"
            writing, write_peak, _ = run(WRITE, path, revisions)
            resuming, resume_peak, rewinding = min(run(RESUME, path, revisions) for _ in range(3))
            size, peak = path.stat().st_size / 1e6, max(write_peak, resume_peak)
            rows.append([revisions, size, peak, writing / revisions * 1e3, resuming, rewinding])
        acknowledged, lost = kill_and_count(Path(folder) / "killed.jsonl", kills=200)
    table(["revisions", "file, MB", "peak memory, MB", "write, ms", "resume, s", "rewind, s"], rows)
    print(f"Ten times the revisions take {rows[1][4] / rows[0][4]:.1f}x as long to resume.")
    print(f"200 kills lost {lost} of {acknowledged:,} acknowledged changes.")
