"""Long histories, and kills of a writing process."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.unit.killing import kill_and_count

from .report import table

KILLS = 30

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
print(json.dumps([seconds, peak]))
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
        for revisions in (1000, 10_000):
            path = Path(folder) / f"{revisions}.jsonl"
            writing, write_peak = run(WRITE, path, revisions)
            resuming, resume_peak = min(run(RESUME, path, revisions) for _ in range(3))
            size, peak = path.stat().st_size / 1e6, max(write_peak, resume_peak)
            rows.append([revisions, size, peak, writing / revisions * 1e3, resuming])
        acknowledged, lost = kill_and_count(Path(folder) / "killed.jsonl", kills=KILLS)
    table(["revisions", "file, MB", "peak memory, MB", "write, ms", "resume, s"], rows)
    print(f"{KILLS} kills lost {lost} of {acknowledged:,} acknowledged changes.")
