"""One open notebook, driven as JupyterLab's own commands would drive it."""

import json

import nbformat
from playwright.sync_api import expect

from .servers import until

# Generous, since a wait ends as soon as its condition holds and test machines are often busy.
PATIENCE_MS = 45_000
expect.set_options(timeout=PATIENCE_MS)
VIEWPORT = {"width": 1200, "height": 900}

_FIND_PANEL = """name => window.jupyterapp
    && [...window.jupyterapp.shell.widgets("main")].find(it => it.context?.path === name)"""
_TIDY_PAGE = """
for (const widget of [...app.shell.widgets("main")]) {
    widget.context?.dispose();
    widget.dispose();
}
await app.commands.execute("apputils:dismiss-notification", { id: "" });
app.shell.collapseRight();
app.shell.activateById("filebrowser");
sessionStorage.clear();
localStorage.clear();
"""


class Notebook:
    """A notebook in a page. Cells are named by their index."""

    def __init__(self, lab, page, path, app):
        self.lab, self.page, self.path, self.app = lab, page, path, app
        self.name = path.relative_to(lab.root).as_posix()
        self._themed = False
        self.errors = []
        """The page's uncaught exceptions."""
        self.on_leaving_page = None
        """If set, `close` gives it the tidied page and does not close that."""
        self._closed = False
        page.on("pageerror", lambda error: self.errors.append(error))
        if page.url == "about:blank":
            page.on("dialog", lambda dialog: dialog.accept())

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.close()

    def js(self, body, arg=None, timeout=90):
        """Run an async function body with `app`, `panel`, `kernel` and `arg` in scope."""
        return self.page.evaluate(
            f"""([arg, name]) => new Promise((resolve, reject) => {{
                const app = window.jupyterapp, panel = ({_FIND_PANEL})(name);
                const kernel = panel?.sessionContext.session?.kernel;
                // Playwright itself would wait for ever.
                const late = () => reject(Error(`Timed out. Kernel: ${{kernel?.status}}`));
                const timer = setTimeout(late, {timeout * 1000});
                (async () => {{ {body}
                }})().then(resolve, reject).finally(() => clearTimeout(timer));
            }})""",
            [arg, self.name],
        )

    def command(self, name, **args):
        self.js("await app.commands.execute(arg.name, arg.args)", {"name": name, "args": args})

    def wait_until_open(self):
        self.page.wait_for_function(
            f"""name => {{
                const panel = window.testedPanel = ({_FIND_PANEL})(name);
                const kernel = panel?.sessionContext.session?.kernel;
                return panel?.context.isReady && kernel?.connectionStatus === "connected";
            }}""",
            arg=self.name,
            polling=25,
        )
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")
        self.js("panel.node.dataset.tested = arg", self.name)

    def activate(self):
        """Bring it in front of the page's other notebooks."""
        self.js("app.shell.activateById(panel.id)")
        until(lambda: self.js("return app.shell.currentWidget === panel"))

    def start(self, cell):
        """Start a cell, given by its index or as the source of a new one. Returns its index."""
        if self.js("return app.shell.currentWidget !== panel"):
            self.activate()
        return self.js(
            """const notebook = panel.content;
            if (typeof arg === "string") {
                const cell = { cell_type: "code", source: arg, metadata: { trusted: true } };
                notebook.model.sharedModel.addCell(cell);
            }
            const index = typeof arg === "string" ? notebook.widgets.length - 1 : arg;
            notebook.activeCellIndex = index;
            notebook.deselectAll();
            await notebook.widgets[index].ready;
            const finished = (panel.finishedCells ??= {});
            finished[index] = false;
            app.commands.execute("notebook:run-cell").finally(() => (finished[index] = true));
            return index;""",
            cell,
        )

    def done(self, index):
        return self.js("return panel.finishedCells[arg]", index)

    def wait(self, index, timeout=90):
        """Wait for a started cell to end, and return its text."""
        self.page.wait_for_function(
            f"([name, index]) => ({_FIND_PANEL})(name).finishedCells[index]",
            arg=[self.name, index],
            timeout=timeout * 1000,
            polling=25,
        )
        return self.text(index)

    def run(self, cell, timeout=90):
        """Run a cell to its end and return its text. An exception in it fails the test."""
        index = self.start(cell)
        text = self.wait(index, timeout)
        for output in self.outputs(index):
            assert output["output_type"] != "error", "\n".join(output["traceback"])
        return text

    def value(self, expression):
        """The JSON value of a Python expression. It adds no cell, and queues like one."""
        result = self.js(
            """const request = { code: "", silent: true, user_expressions: { value: arg } };
            const { content } = await kernel.requestExecute(request).done;
            return content.user_expressions?.value ?? content;""",
            f"__import__('IPython').display.Pretty(__import__('json').dumps(({expression})))",
        )
        assert result["status"] == "ok", "\n".join(result.get("traceback", [str(result)]))
        return json.loads(result["data"]["text/plain"])

    def outputs(self, index):
        return self.js("return panel.content.model.cells.get(arg).outputs.toJSON()", index)

    def text(self, index):
        """A cell's streams, plain-text outputs and errors so far."""
        return "".join(map(_plain_text, self.outputs(index)))

    def wait_for_text(self, index, text):
        until(lambda: text in self.text(index), lambda: f"{text!r} in {self.text(index)!r}")

    def cell(self, index):
        """A locator of the cell."""
        panel = self.page.locator(f"[data-tested='{self.name}']")
        return panel.locator(f".jp-Cell[data-windowed-list-index='{index}']")

    def save(self):
        """Save, and return the notebook as it is on disk."""
        self.js("await panel.context.save()")
        return nbformat.read(self.path, as_version=4)

    def reload(self):
        """Save, then reload the page. The kernel runs on, but `wait` forgets the started cells."""
        self.save()
        self.on_leaving_page = None
        self.page.reload()
        self.wait_until_open()

    def interrupt(self):
        self.js("await kernel.interrupt()")

    def wait_until_idle(self):
        """After an error, this also waits until the kernel has stopped aborting queued cells."""
        request = "return (await kernel.requestExecute({ code: '' }).done).content.status"
        until(lambda: self.js(request) == "ok")

    def restart(self):
        self.js("await panel.sessionContext.restartKernel()")
        self.value("0")

    def second_tab(self):
        """The same notebook and kernel in another tab, which closes with this one."""
        self.save()
        return self.lab.reopen(self.path, app=self.app, page=self.page.context.new_page())

    def beside(self, cells=(), **options):
        """Another new notebook in the same JupyterLab, in front. Closing either closes the page."""
        self.on_leaving_page = None
        return self.lab.open(cells, page=self.page, **options)

    def theme(self, name):
        """Switch to "light" or "dark"."""
        theme = f"JupyterLab {name.title()}"
        self._themed = True
        self.command("apputils:change-theme", theme=theme)
        expect(self.page.locator("body")).to_have_attribute("data-jp-theme-name", theme)
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")

    def close(self):
        """Close the page, or tidy it for another notebook, and shut the kernel down."""
        if self._closed:
            return
        self._closed = True
        if self.on_leaving_page and not self._themed and self.page.context.pages == [self.page]:
            self.js(_TIDY_PAGE)
            self.page.unroute_all()
            self.page.set_viewport_size(VIEWPORT)
            self.page.mouse.move(0, 0)
            self.on_leaving_page(self.page)
        else:
            self.page.context.close()
        self.lab.server.end_session(self.name)
        if self._themed:
            self.lab.server.reset_settings()


def _plain_text(output):
    if output["output_type"] == "error":
        return f"{output['ename']}: {output['evalue']}"
    return "".join(output.get("text") or output.get("data", {}).get("text/plain", ""))
