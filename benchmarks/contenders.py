"""Runs in the kernel: this widget and the baselines, behind one interface."""

import time
from itertools import cycle

import anywidget
import ipywidgets
import traitlets
from IPython.display import display

from todo_widget import TodoWidget

from .plain import STATUSES, Plain

# After a fixed wait, every change would come at the same point between two frames. Some contenders
# would then always just catch the next one, and others always just miss it.
_POINTS_IN_A_FRAME = cycle([point / 12 / 60 for point in range(12)])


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


class Ours:
    def __init__(self, items):
        self.widget = todo = TodoWidget(items)
        self._calls = cycle(
            [
                lambda word: todo.mark_todo(1, "in_progress", word),
                lambda word: todo.add_todo(word, before=1),
            ]
        )

    def update(self, word):
        next(self._calls)(word)


KINDS = {kind.__name__: kind for kind in (Empty, Rows, Plain, Ours)}


def stamp():
    """Lets the page settle from sending the request, and gives the time in milliseconds."""
    time.sleep(0.15 + next(_POINTS_IN_A_FRAME))
    return time.time() * 1000


def show(kind, size, *, displayed=True):
    items = texts(size)
    began = stamp()
    contender = KINDS[kind](items)
    if displayed:
        display(contender.widget)
    return contender, began


def update(contender, word):
    began = stamp()
    contender.update(word)
    return began


def close_all():
    ipywidgets.Widget.close_all()
