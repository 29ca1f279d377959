"""Runs code under the first release, taken from the repository's history."""

import json
import subprocess
import sys
import tarfile
import tempfile
from contextlib import contextmanager
from pathlib import Path

COMMIT = "fea5ed3"
ROOT = Path(__file__).parents[1]


@contextmanager
def checkout():
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder) / "code.tar"
        subprocess.run(
            ["git", "archive", "-o", archive, COMMIT, "todo_widget"], cwd=ROOT, check=True
        )
        with tarfile.open(archive) as code:
            code.extractall(folder, filter="data")
        yield Path(folder)


def run(folder, module, call):
    """The JSON value of a call from one of today's modules, with the `todo_widget` in `folder`."""
    code = f"""
import json, sys
sys.path[:0] = {[str(folder), str(ROOT)]!r}
import todo_widget
assert todo_widget.__file__.startswith(sys.path[0])
from {module} import *
print(json.dumps({call}))
"""
    return json.loads(subprocess.check_output([sys.executable, "-c", code]))
