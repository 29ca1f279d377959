"""Drives real JupyterLab and Notebook 7 in Chromium, for tests, screenshots and benchmarks.

with Lab() as lab, lab.open() as notebook:
    cell = notebook.start("import time; time.sleep(5)")  # Returns while the cell runs.
    notebook.page.get_by_role("button", name="Edit").click()
    notebook.wait(cell)
    assert notebook.value("1 + 1") == 2
"""

import itertools
import shutil
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import nbformat
from playwright.sync_api import sync_playwright

from .kernels import install_kernel, write_kernelspecs
from .notebook import PATIENCE_MS, VIEWPORT, Notebook
from .servers import JupyterServer

OFFLINE_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


class Lab:
    """One server, which serves both applications, and one browser."""

    def __init__(self, python=sys.executable, env=None, browser=None, **server):
        """Playwright runs once a thread, so a second `Lab` needs the first one's `browser`.

        `server` may have `options` for its command, and `checkout=False` to test an installed copy.
        """
        self._python, self.browser = python, browser
        self._server = {"env": env, **server}
        self._spare_pages = []
        self._numbers = itertools.count(1)

    def __enter__(self):
        with ExitStack() as stack:
            home = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="todo-lab-")))
            self.server = stack.enter_context(JupyterServer(home, self._python, **self._server))
            self.root = self.server.root
            write_kernelspecs(self.server.data, self._python)
            if not self.browser:
                playwright = stack.enter_context(sync_playwright())
                self.browser = playwright.chromium.launch(
                    executable_path=shutil.which("chromium"), args=OFFLINE_FLAGS
                )
                stack.callback(self.browser.close)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *error):
        self._stack.close()

    def new_page(self, **options):
        """A page in a browser context of its own. `options` go to Playwright's `new_context`."""
        context = self.browser.new_context(**{"viewport": VIEWPORT} | options)
        context.set_default_timeout(PATIENCE_MS)
        return context.new_page()

    def open(self, cells=(), *, kernel="newest", app="lab", reuse=False, **options):
        """A new notebook in a folder of its own, on a new kernel. Its cells are not run.

        `cells` is a list of sources, or the path of a notebook to copy. `kernel` is one of
        `KERNELS`, and `app` is "lab" or "notebook". With `reuse`, it opens in a JupyterLab that an
        earlier notebook has left, which takes a quarter of the time.
        """
        if isinstance(cells, Path):
            document = nbformat.read(cells, as_version=4)
        else:
            document = nbformat.v4.new_notebook()
            document.cells = [nbformat.v4.new_code_cell(source) for source in cells or [""]]
        document.metadata.kernelspec = install_kernel(kernel)
        path = self.root / f"folder{next(self._numbers)}" / "notebook.ipynb"
        path.parent.mkdir()
        nbformat.write(document, path)
        reuse = reuse and app == "lab" and not options
        if reuse and self._spare_pages:
            notebook = self.reopen(path, page=self._spare_pages.pop())
        else:
            notebook = self.reopen(path, app=app, **options)
        if reuse:
            notebook.on_leaving_page = self._spare_pages.append
        version = notebook.value("__import__('ipykernel').__version__")
        assert kernel == "newest" or version.startswith(f"{kernel}."), f"Got ipykernel {version}"
        return notebook

    def reopen(self, path, *, app="lab", page=None, **options):
        """Open a notebook file under `root`, on its running kernel if it has one.

        In a `page` that already shows JupyterLab, it opens in front of the notebooks there.
        """
        page = page or self.new_page(**options)
        notebook = Notebook(self, page, path, app)
        if page.url == "about:blank":
            # Each page has its own workspace, or JupyterLab would restore other tests' notebooks.
            route = f"lab/workspaces/w{next(self._numbers)}/tree" if app == "lab" else "notebooks"
            page.goto(self.server.link(f"{route}/{notebook.name}"))
        else:
            notebook.command("docmanager:open", path=notebook.name)
        notebook.wait_until_open()
        return notebook
