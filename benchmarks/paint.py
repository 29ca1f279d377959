"""First paint and one painted update in real JupyterLab, beside three baselines."""

from collections import defaultdict
from contextlib import ExitStack
from statistics import median

from tests.browser.harness import Lab

from .report import table
from .trial import CELL, PANEL, Trial, painted, shows, watch

NEW_KERNELS = 11
ROUNDS = 5
UPDATES = 12
LONG = 2000
ITEMS = "[f'Check partition {n} of the events table for gaps' for n in range(20)]"
FIRST_CELLS = {
    "Plain": f"from benchmarks.plain import Plain\nPlain({ITEMS}).widget",
    "Ours": f"from todo_widget import TodoWidget\nTodoWidget({ITEMS})",
}


def first_cell(lab, kind):
    """From Run in a new kernel to the painted list, imports included."""
    with lab.open([FIRST_CELLS[kind]], reuse=True) as notebook:
        notebook.page.wait_for_timeout(400)  # JupyterLab's own first requests.
        watch(notebook, CELL, shows(kind, 20))
        began = notebook.js(
            """const began = performance.timeOrigin + performance.now();
            app.commands.execute("notebook:run-cell");
            return began;"""
        )
        return painted(notebook) - began


def first_cells(lab):
    # The first round is left out: it loads the page's extensions, and compiles Python's files.
    rounds = [[first_cell(lab, kind) for kind in FIRST_CELLS] for _ in range(NEW_KERNELS + 1)]
    return [median(times) for times in zip(*rounds[1:], strict=True)]


def paint(lab):
    """By label, the medians of first paint and of an update."""
    first, updates = defaultdict(list), defaultdict(list)

    def measure(label, trial, size, edit_mode=False):
        first[label].append(trial.first_paint(size) + (trial.edit_mode() if edit_mode else 0))
        if label != "short":
            updates[label] += [trial.update() for _ in range(1 if label == "plain" else UPDATES)]
        trial.clear()

    with ExitStack() as pages:
        empty, rows, plain, cell, panel = (
            Trial(pages.enter_context(lab.open()), *contender)
            for contender in [["Empty"], ["Rows"], ["Plain"], ["Ours"], ["Ours", PANEL]]
        )
        # In turns, so that a slow spell of the machine falls on every contender.
        for _ in range(ROUNDS):
            measure("empty", empty, 1)
            measure("plain", plain, LONG)
            measure("cell", cell, LONG)
            measure("panel", panel, LONG)
            measure("edit mode", cell, LONG, edit_mode=True)
            measure("short", cell, 20)
        first["rows"] = [rows.first_paint(LONG)]  # Too slow to repeat.
        updates["rows"] = [rows.update() for _ in range(ROUNDS)]
    return ({label: median(ms) for label, ms in times.items()} for times in (first, updates))


def main():
    with Lab() as lab:
        plain, ours = first_cells(lab)
        first, update = paint(lab)

    def row(what, ours, baseline, theirs):
        return [what, round(ours), baseline, round(theirs), f"{ours / theirs:.2f}"]

    faster = min(("plain", "rows"), key=first.get)
    places = ["cell", "panel", "edit mode"]
    table(
        ["ms", "Ours", "Baseline", "Its time", "Ratio"],
        [
            row("New kernel's first cell, 20 items", ours, "plain", plain),
            row("First paint, 20 items", first["short"], "empty", first["empty"]),
            *(row(f"First paint, {LONG:,}, {p}", first[p], faster, first[faster]) for p in places),
            *(row(f"Update, {LONG:,}, {p}", update[p], "empty", update["empty"]) for p in places),
        ],
    )
    print(
        f"At {LONG:,} items, *rows* paints in {first['rows']:,.0f} ms and updates in "
        f"{update['rows']:.0f} ms. *Plain* updates in {update['plain']:.0f} ms."
    )
