"""First paint and one painted update in real JupyterLab, beside two baselines."""

import re
import time
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median

from tests.browser.harness import Lab

from .report import table

SIZES = [20, 200, 2000, 10_000]
RUNS = 15
BURST = 20
# A callback that is queued from a frame runs once that frame has been painted.
WATCH = """([condition, click]) => {
    const output = () => document.querySelector(".jp-Cell .jp-OutputArea");
    const met = new Function("output", `return ${condition}`);
    const now = () => performance.timeOrigin + performance.now();
    const began = click ? now() : 0;
    click?.click();
    window.painted = new Promise((resolve) => {
        const look = () => met(output())
            ? setTimeout(() => resolve(now() - began))
            : requestAnimationFrame(look);
        requestAnimationFrame(look);
    });
}"""
OUR_WORDS = """[...output.querySelectorAll(".tw-root li, .tw-root textarea")]
    .some((element) => (element.value || element.textContent).includes("{word}"))"""
MODES = {
    "unfolded": (re.compile("later"), 'output.querySelectorAll(".tw-root li").length > 12'),
    "edit mode": (re.compile("^Edit$"), 'output.querySelector(".tw-root select")'),
}


class Trial:
    def __init__(self, notebook, name, size):
        self.notebook, self.name, self.size = notebook, name, size
        self.updates = 0

    def timed(self, cell, condition):
        self.notebook.page.evaluate(WATCH, [condition, None])
        self.notebook.start(cell)
        painted = self.notebook.page.evaluate("window.painted")
        self.notebook.wait(cell, timeout=300)
        return painted - self.notebook.value("began")

    def clear(self):
        self.notebook.js("panel.content.model.cells.get(0).outputs.clear()")
        self.notebook.value("ipywidgets.Widget.close_all()")

    def first_paint(self):
        self.clear()
        inputs = 1 if self.name == "Empty" else self.size
        shown = f'output?.querySelectorAll("input").length === {inputs}'
        return self.timed(0, OUR_WORDS.format(word="partition") if self.name == "Ours" else shown)

    def update(self):
        # Far enough apart that no update is coalesced with the one before.
        time.sleep(0.3 + self.size / 10_000)
        self.updates += 1
        return self.timed(1, self.shows(f"update {self.updates}"))

    def burst(self):
        milliseconds = float(self.notebook.value(f"python_ms(contender, {BURST})"))
        # Drawn, so that the page is not still busy in another contender's turn.
        self.notebook.page.evaluate(WATCH, [self.shows(f"burst {BURST - 1}"), None])
        self.notebook.page.evaluate("window.painted")
        return milliseconds

    def shows(self, word):
        shown = f'output.querySelector("input").value === "{word}"'
        return OUR_WORDS.format(word=word) if self.name == "Ours" else shown

    def switch(self, mode):
        name, condition = MODES[mode]
        button = self.notebook.page.locator(".tw-root").get_by_role("button", name=name)
        self.notebook.page.evaluate(WATCH, [condition, button.element_handle()])
        return self.notebook.page.evaluate("window.painted")


@contextmanager
def trial_page(lab, name, size):
    cells = [
        f"contender, began = show({name}, {size})",
        "began = update(contender, f'update {next(numbers)}')",
    ]
    with lab.open(cells) as notebook:
        source = Path(__file__).with_name("contenders.py").read_text()
        notebook.value(f"exec({source + 'numbers = iter(range(1, 999))'!r}, globals())")
        # The first widget of a page loads the extensions, which no contender should pay for.
        notebook.run(f"display(Empty([]).widget, {name}(texts(1)).widget)")
        yield Trial(notebook, name, size)


def measure(trials):
    """By label, the medians of first paint, update painted and Python per update."""
    samples = defaultdict(lambda: ([], [], []))
    # In turns, so that a slow spell of the machine falls on every contender.
    for run in range(RUNS):
        for trial in trials:
            first, updated, python = samples[trial.name]
            too_slow_to_repeat = trial.name == "Rows" and trial.size > 200
            if run == 0 or not too_slow_to_repeat:
                first.append(trial.first_paint())
            updated.append(trial.update())
            python.append(trial.burst())
            for mode in MODES if trial.name == "Ours" and trial.size >= 2000 else ():
                first, updated, _ = samples[f"Ours, {mode}"]
                first.append(trial.first_paint() + trial.switch(mode))
                updated.append(trial.update())
            if not too_slow_to_repeat:
                trial.clear()  # Or its late messages would take time from the next contender.
    return {label: [median(ms) for ms in kinds if ms] for label, kinds in samples.items()}


def main():
    results = {}
    with Lab() as lab:
        for size in SIZES:
            names = ["Empty"] * (size == 20) + ["Rows", "Plain"] * (size <= 2000) + ["Ours"]
            with ExitStack() as pages:
                trials = [pages.enter_context(trial_page(lab, name, size)) for name in names]
                results |= {(size, label): times for label, times in measure(trials).items()}
    header = ["items", "widget", "first paint, ms", "update painted, ms", "Python per update, ms"]
    table(header, [[*key, *times, ""][:5] for key, times in results.items()])

    def ratio(size, ours, baselines, column):
        best = min(results[size, name][column] for name in baselines)
        return f"{best / results[size, ours][column]:.2f}x"

    comparisons = [(20, "Ours", ["Empty"])]
    comparisons += [(size, "Ours", ["Rows", "Plain"]) for size in SIZES[:3]]
    comparisons += [(2000, f"Ours, {mode}", ["Rows", "Plain"]) for mode in MODES]
    table(
        ["items", "widget", "times as fast as", "first paint", "update painted"],
        [[c[0], c[1], " or ".join(c[2]), ratio(*c, 0), ratio(*c, 1)] for c in comparisons],
    )
    table(
        ["items", "Python per update: times as fast as Plain"],
        [[size, ratio(size, "Ours", ["Plain"], 2)] for size in SIZES[:3]],
    )
