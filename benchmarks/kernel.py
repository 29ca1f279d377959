"""How soon a click and a wait are noticed during a busy cell, and what a list costs a kernel."""

import time
from statistics import median
from subprocess import DEVNULL

from jupyter_client.manager import start_new_kernel

from tests.browser.harness import Lab

from .report import p95, table
from .trial import Trial, painted, watch

SAMPLES = 20
PAIRS = 40
IDLE_SECONDS = 5
SETUP = """
import threading, time
from benchmarks.contenders import stamp, texts
from todo_widget import TodoWidget

todo, pauses, questions = TodoWidget(texts(20)), [], []
todo.observe(lambda change: change.new and pauses.append(time.time() * 1000), "paused")
todo
"""
CLICK = """button => {
    const at = performance.timeOrigin + performance.now();
    button.click();
    return at;
}"""
ASK = """
questions.append(stamp())
threading.Timer(0.4, todo.user.answer, ["Yes"]).start()
todo.ask_user(f"Question {len(questions)}?")
"""
COUNT_MESSAGES = """
let count = 0;
const note = () => count++;
kernel.anyMessage.connect(note);
await new Promise((resolve) => setTimeout(resolve, arg * 1000));
kernel.anyMessage.disconnect(note);
return count;
"""


def pause_to_python(notebook, work):
    """Milliseconds from each click to the observer, while the cell does `work` in a loop."""
    cell = notebook.start(f"pauses.clear()\nwhile len(pauses) < {SAMPLES} or todo.paused: {work}")
    button, clicks = notebook.cell(0).get_by_role, []
    for _ in range(SAMPLES):
        time.sleep(0.15)
        clicks.append(button("button", name="Pause", exact=True).evaluate(CLICK))
        time.sleep(0.15)
        button("button", name="Resume", exact=True).evaluate(CLICK)
    notebook.wait(cell)
    return [got - sent for sent, got in zip(clicks, notebook.value("pauses"), strict=True)]


def wait_to_notification(notebook):
    """Milliseconds from each `ask_user` to the painted notification, with the list out of sight."""
    notebook.command("launcher:create")
    shown = []
    for number in range(1, SAMPLES + 2):
        watch(notebook, ".Toastify", f'place.textContent.includes("Question {number}?")')
        notebook.value(f"exec({ASK!r}, globals())")
        shown.append(painted(notebook))
    delays = [at - asked for asked, at in zip(notebook.value("questions"), shown, strict=True)]
    return delays[1:]  # The first also loads JupyterLab's code for notifications.


def idle(notebook):
    """Messages, and the kernel's CPU milliseconds, once it has settled."""
    time.sleep(IDLE_SECONDS)
    before = notebook.value("time.process_time()")
    time.sleep(0.5)
    messages = notebook.js(COUNT_MESSAGES, IDLE_SECONDS)
    return messages, (notebook.value("time.process_time()") - before) * 1000


def overhead():
    """The median difference in many pairs of short rounds, with a widget and without."""
    manager, client = start_new_kernel(stderr=DEVNULL)

    def run(code):
        return client.execute_interactive(code, output_hook=lambda message: None, timeout=60)

    def cells():
        for _ in range(20):
            run("pass")

    def messages():
        for n in range(100):
            data = {"method": "update", "state": {"value": n}}
            content = {"comm_id": "slider", "data": data}
            client.shell_channel.send(client.session.msg("comm_msg", content))
        run("pass")

    def added(work, turn):
        seconds = {}
        # The order flips, since the second round of a pair finds the caches warm.
        for tapped in (True, False) if turn % 2 else (False, True):
            run("todo = todo_widget.TodoWidget('[ ] A')" + ("" if tapped else "; todo.close()"))
            began = time.perf_counter()
            work()
            seconds[tapped] = time.perf_counter() - began
            run("todo.close()")
        return seconds[True] / seconds[False] - 1

    try:
        run("import ipywidgets, todo_widget; slider = ipywidgets.IntSlider(model_id='slider')")
        return [median(added(work, turn) for turn in range(PAIRS)) for work in (cells, messages)]
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def main():
    with Lab() as lab:
        with lab.open() as notebook:
            empty = Trial(notebook, "Empty")
            floor = [empty.update() for _ in range(SAMPLES)]
        with lab.open([SETUP]) as notebook:
            notebook.run(0)
            delays = {
                "An empty widget's update": floor,
                "Pause, sleeping cell": pause_to_python(notebook, "time.sleep(0.1)"),
                "Pause, computing cell": pause_to_python(notebook, "sum(range(10_000))"),
                "Wait to notification": wait_to_notification(notebook),
            }
            messages, cpu = idle(notebook)
    on_cells, on_widgets = overhead()
    table(
        ["ms", "Median", "95th percentile", "Ratio"],
        [[name, median(ms), p95(ms), f"{p95(ms) / p95(floor):.2f}"] for name, ms in delays.items()],
    )
    print(
        f"In {IDLE_SECONDS} idle seconds, a kernel with a list sends {messages} messages and uses "
        f"{cpu:.0f} ms of CPU. A list adds {on_cells:+.1%} to an empty cell, and "
        f"{on_widgets:+.1%} to other widgets' messages."
    )
