"""How soon input past each limit is refused, in a process with capped memory."""

import resource
import subprocess
import sys
import time

from tests.reading.test_limits import CASES
from todo_widget import TodoList

from .report import table

CAP_MB = 300


def refuse_all():
    resource.setrlimit(resource.RLIMIT_AS, (CAP_MB * 2**20, CAP_MB * 2**20))
    todo, times = TodoList("[ ] Load"), {}
    for name, (make, _) in CASES.items():
        arguments = {"todos": make()}
        began = time.perf_counter()
        reply = todo.call("update_todo_list", arguments)
        times[name] = (time.perf_counter() - began) * 1000
        assert reply.startswith("Error:") and todo.revision == 1, reply
    table([f"refused under a {CAP_MB} MB cap", "ms"], [list(row) for row in times.items()])


def main():
    subprocess.run([sys.executable, "-m", __name__], check=True)


if __name__ == "__main__":
    refuse_all()
