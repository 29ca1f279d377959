"""What the widget costs a kernel: Save to Python, sitting idle, and other messages."""

import time
from statistics import median, quantiles

from jupyter_client.manager import start_new_kernel

from tests.browser.harness import Lab

from .report import table

SAVES = 60
PAIRS = 150
SETUP = """
import time
from todo_widget import TodoWidget
todo, arrivals = TodoWidget([f"Step {n}" for n in range(20)]), []
todo.observe(lambda change: arrivals.append(time.time() * 1000), "staged")
todo
"""
CLICK = "button => { const at = Date.now(); button.click(); return at }"
COUNT_MESSAGES = """
let count = 0;
const note = () => count++;
kernel.anyMessage.connect(note);
await new Promise((resolve) => setTimeout(resolve, 10_000));
kernel.anyMessage.disconnect(note);
return count;
"""


def save_to_python(notebook):
    page = notebook.page
    cell = notebook.start(f"while len(arrivals) < {SAVES}: time.sleep(1)")
    clicks = []
    for n in range(SAVES):
        page.get_by_role("button", name="Edit", exact=True).first.click()
        page.get_by_role("textbox", name="New todo").fill(f"Mine {n}")
        clicks.append(page.get_by_role("button", name="Save", exact=True).evaluate(CLICK))
        time.sleep(0.2)
    notebook.wait(cell)
    delays = [got - sent for sent, got in zip(clicks, notebook.value("arrivals"), strict=True)]
    return median(delays), quantiles(delays, n=20)[-1]


def idle(notebook):
    """Messages, and the kernel's CPU milliseconds, in ten seconds once it has settled."""
    time.sleep(10)
    before = notebook.value("time.process_time()")
    time.sleep(0.5)
    messages = notebook.js(COUNT_MESSAGES)
    return messages, (notebook.value("time.process_time()") - before) * 1000


def overhead():
    """The median difference in many pairs of short rounds, with a widget and without."""
    manager, client = start_new_kernel()

    def run(code, **options):
        return client.execute_interactive(code, output_hook=lambda message: None, **options)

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
    with Lab() as lab, lab.open() as notebook:
        notebook.run("import time")
        bare = idle(notebook)
        notebook.run(SETUP)
        saves = save_to_python(notebook)
        quiet = idle(notebook)
    on_cells, on_widgets = overhead()
    table(
        ["measure", "result"],
        [
            ["Save to Python during a sleeping cell, median, ms", saves[0]],
            ["The same, 95th percentile, ms", saves[1]],
            ["Messages in 10 idle seconds", f"{quiet[0]} (no widget: {bare[0]})"],
            ["Kernel CPU in 10 idle seconds, ms", f"{quiet[1]:.0f} (no widget: {bare[1]:.0f})"],
            ["Added to an empty cell's round trip", f"{on_cells:+.1%}"],
            ["Added to another widget's messages", f"{on_widgets:+.1%}"],
        ],
    )
