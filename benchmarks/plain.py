"""The baseline of the first cell, in a file that imports nothing else."""

import json

import anywidget
import traitlets

STATUSES = ["pending", "in progress", "completed"]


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
