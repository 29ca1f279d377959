"""The widget with no browser."""

import subprocess
import sys
import threading

from tests.unit.helpers import until
from todo_widget import TodoWidget
from todo_widget.notebook.job import Job


def test_a_script_that_leaves_a_widget_open_ends_quietly():
    code = "from todo_widget import TodoWidget; todo = TodoWidget('[ ] A'); todo.mark_todo(1)"
    child = subprocess.run([sys.executable, "-c", code], capture_output=True, timeout=120)
    assert (child.returncode, child.stderr) == (0, b"")


def test_closing_is_safe_twice_and_on_a_half_built_widget():
    TodoWidget.__new__(TodoWidget).close()
    todo = TodoWidget("[ ] A")
    summary = todo.summary()
    for _ in range(2):
        todo.close()
    assert (todo.comm, summary.comm) == (None, None)
    assert "closed" in todo.call("mark_todo", {"id": 1})


def test_a_wait_with_no_browser_says_why_it_ends(monkeypatch):
    monkeypatch.setattr("todo_widget.notebook.host._PATIENCE_HEADLESS", 0)
    todo = TodoWidget(approval="always")
    result = todo.update_todo_list("[ ] A")
    assert not result and "No answer can arrive" in result
    todo.close()


def test_a_job_takes_up_a_change_once_then_repeats_it_and_stops():
    sent = []
    job = Job(lambda changed: sent.append(changed) or 0, (0.01, 0.01), delay=0.05)
    before = set(threading.enumerate())
    job.request()
    job.flush()
    job.flush()
    until(lambda: set(threading.enumerate()) <= before)
    assert sent == [True, False, False]


def test_a_first_list_and_its_saved_copy_import_no_heavy_library():
    code = (
        "import sys; from todo_widget import TodoWidget\n"
        "todo = TodoWidget('[-] Load\\n[ ] Fit'); todo._ipython_display_()\n"
        "todo._host.deliver({'type': 'hello'}); todo.items\n"
        "print({'pydantic', 'rapidfuzz', 'markdown_it', 'filelock'} & set(sys.modules))"
    )
    child = subprocess.run([sys.executable, "-c", code], capture_output=True, timeout=120)
    assert child.stdout.splitlines()[-1] == b"set()", child.stderr
