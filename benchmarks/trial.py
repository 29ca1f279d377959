"""Times a widget in JupyterLab, up to the end of the frame that shows the result."""

import re
from itertools import count

# A callback that is queued from a frame runs once that frame has been painted.
_WATCH = """([place, condition, click]) => {
    const met = new Function("place", `return place && (${condition})`);
    const now = () => performance.timeOrigin + performance.now();
    const began = click ? now() : 0;
    click?.click();
    window.painted = new Promise((resolve) => {
        const look = () => met(document.querySelector(place))
            ? setTimeout(() => resolve(now() - began))
            : requestAnimationFrame(look);
        requestAnimationFrame(look);
    });
}"""
CELL, PANEL = ".jp-Cell .jp-OutputArea", "#todo-widget-sidebar"


def watch(notebook, place, condition, click=None):
    """From now on, waits for a condition on the element `place`. `painted` gives the result."""
    notebook.page.evaluate(_WATCH, [place, condition, click])


def painted(notebook):
    """The time of the frame in milliseconds, from the click if there was one."""
    return notebook.js("return window.painted", timeout=300)


def shows(kind, size=None, word=None):
    """The condition that a widget has drawn its first items, or the `word` of an update."""
    if kind == "Ours":
        return f"""[...place.querySelectorAll(".tw-root li, .tw-root textarea")]
            .some((it) => (it.value || it.textContent).includes("{word or "partition"}"))"""
    if word:
        return f'place.querySelector("input").value === "{word}"'
    return f'place.querySelectorAll("input").length === {1 if kind == "Empty" else size}'


class Trial:
    """One kind of widget, in a notebook of its own."""

    def __init__(self, notebook, kind, place=CELL):
        self.notebook, self.kind, self.place = notebook, kind, place
        self._updates = count()
        notebook.value("exec('from benchmarks import contenders', globals())")
        if place == PANEL:
            notebook.page.get_by_role("tab", name="Todos").click()
        # A page's first widget loads the extensions, which none should pay for.
        self.first_paint(1)

    def first_paint(self, size):
        self.clear()
        show = f"contenders.show({self.kind!r}, {size}, displayed={self.place == CELL})"
        source = f"contender, began = {show}"
        self.notebook.js("panel.content.model.cells.get(0).sharedModel.setSource(arg)", source)
        watch(self.notebook, self.place, shows(self.kind, size))
        self.notebook.run(0, timeout=300)
        return painted(self.notebook) - self.notebook.value("began")

    def update(self):
        word = f"update {next(self._updates)}"
        watch(self.notebook, self.place, shows(self.kind, word=word))
        began = self.notebook.value(f"contenders.update(contender, {word!r})")
        return painted(self.notebook) - began

    def edit_mode(self):
        view = self.notebook.page.locator(self.place).locator(".tw-root")
        button = view.get_by_role("button", name=re.compile("^Edit$")).element_handle()
        watch(self.notebook, self.place, 'place.querySelector(".tw-root select")', button)
        return painted(self.notebook)

    def clear(self):
        """Or its late messages would take time from the next contender."""
        self.notebook.js("panel.content.model.cells.get(0).outputs.clear()")
        self.notebook.value("contenders.close_all()")
        self.notebook.page.locator(".tw-root").first.wait_for(state="detached")
