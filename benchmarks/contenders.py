"""Runs in the kernel: this widget and the baselines, behind one interface."""

import json
import time

import anywidget
import ipywidgets
import traitlets
from IPython.display import display

from todo_widget import TodoWidget

STATUSES = ["pending", "in progress", "completed"]


def texts(size):
    return [f"Check partition {n} of the events table for gaps" for n in range(size)]


class Empty:
    """The floor: an anywidget that shows one word."""

    class Widget(anywidget.AnyWidget):
        _esm = """export default { render({ model, el }) {
            const input = el.appendChild(document.createElement("input"));
            const draw = () => (input.value = model.get("word"));
            model.on("change:word", draw);
            draw();
        } }"""
        word = traitlets.Unicode("ready").tag(sync=True)

    def __init__(self, items):
        self.widget = self.Widget()

    def update(self, word):
        self.widget.word = word


class Rows:
    """A dropdown, a text box and a button for each item, from ipywidgets."""

    def __init__(self, items):
        rows = [
            [ipywidgets.Dropdown(options=STATUSES), ipywidgets.Text(text), ipywidgets.Button()]
            for text in items
        ]
        self.widget = ipywidgets.VBox([ipywidgets.HBox(row) for row in rows])

    def update(self, word):
        self.widget.children[0].children[1].value = word


class Plain:
    """An anywidget that syncs a list, and draws all of it again on each change."""

    class Widget(anywidget.AnyWidget):
        _esm = """export default { render({ model, el }) {
            const row = (item) => {
                const status = document.createElement("select");
                status.append(...STATUSES.map((name) => new Option(name)));
                status.value = item.status;
                const text = Object.assign(document.createElement("input"), { value: item.text });
                const remove = Object.assign(document.createElement("button"), { innerText: "x" });
                const line = document.createElement("div");
                line.append(status, text, remove);
                return line;
            };
            const draw = () => el.replaceChildren(...model.get("items").map(row));
            model.on("change:items", draw);
            draw();
        } }""".replace("STATUSES", json.dumps(STATUSES))
        items = traitlets.List().tag(sync=True)

    def __init__(self, items):
        rows = [{"id": id, "text": text, "status": "pending"} for id, text in enumerate(items)]
        self.widget = self.Widget(items=rows)

    def update(self, word):
        first, *rest = self.widget.items
        self.widget.items = [first | {"text": word}, *rest]


class Ours:
    def __init__(self, items):
        self.widget = TodoWidget(items)

    def update(self, word):
        self.widget.mark_todo(1, "in_progress", word)


def stamp():
    """Lets the page settle from starting the cell, and gives the time in milliseconds."""
    time.sleep(0.3)
    return time.time() * 1000


def show(kind, size):
    items = texts(size)
    began = stamp()
    contender = kind(items)
    display(contender.widget)
    return contender, began


def update(contender, word):
    began = stamp()
    contender.update(word)
    return began


def python_ms(contender, updates):
    began = time.perf_counter()
    for n in range(updates):
        contender.update(f"burst {n}")
    return (time.perf_counter() - began) * 1000 / updates
