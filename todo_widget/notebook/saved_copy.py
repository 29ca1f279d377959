"""A plain output after each view, which a saved notebook shows with no kernel."""

import time
from collections.abc import Callable
from uuid import uuid4

from IPython.display import display, update_display

from ..todo_list import TodoList
from . import shell_stream
from .job import Job
from .plain_list import Bundle

# The page lays this output out even while it is hidden, so a long one must not delay the view.
_ITEMS_AT_ONCE = 200
_DELAY = 0.25


class SavedCopy:
    """One rendering of the list, in every output that it was displayed in."""

    def __init__(self, render: Callable[[TodoList], Bundle], widget: str) -> None:
        self.id = uuid4().hex
        # A live view hides its copy by the second class.
        self._classes = f"tw-saved tw-saved-{widget} tex2jax_ignore mathjax_ignore"
        self.bundle: Bundle = {"text/html": f'<div class="{self._classes}"></div>'}
        self._render = render
        self._content: Bundle | None = None
        # The JupyterLab extension finds the output by this, also after a reload.
        self._metadata = {"todo-widget": {"copy": self.id}}

    def render(self, todo: TodoList) -> None:
        """The time moves only with the content, or a notebook would never stay saved."""
        content = self._render(todo)
        if content != self._content:
            self._content = content
            written = f"As of {time.strftime('%Y-%m-%d %H:%M:%S %Z')}" if content else ""
            html = f"{content.get('text/html', '')}<small>{written}</small>"
            self.bundle = {
                "text/html": f'<div class="{self._classes}">{html}</div>',
                "text/plain": f"{content.get('text/plain', '')}\n\n{written}".strip(),
            }

    def send(self, send: Callable[..., object]) -> None:
        send(self.bundle, raw=True, metadata=self._metadata, display_id=self.id)


class SavedCopies:
    """Keeps a list's copies current."""

    def __init__(
        self, todo: TodoList, widget: str, locked: Callable[[Callable[[], object]], object]
    ) -> None:
        self._todo, self._widget, self._locked = todo, widget, locked
        self._copies: dict[Callable[[TodoList], Bundle], SavedCopy] = {}
        self._sent: dict[str, Bundle] = {}
        self._sent_lately = False
        """Whether a change has been sent only once."""
        self._job = Job(self._update, repeats=(), delay=_DELAY)

    def display(self, render: Callable[[TodoList], Bundle]) -> None:
        copy = self._copies.setdefault(render, SavedCopy(render, self._widget))
        if self._is_short():
            self._locked(lambda: copy.render(self._todo))
        copy.send(display)
        self._sent.setdefault(copy.id, copy.bundle)
        if not self._is_short():
            self.changed()

    def changed(self) -> None:
        if self._copies:
            self._job.request()

    def cell_ended(self) -> None:
        interactive = shell_stream.frontend_is_interactive()
        # A headless run stops listening when its last cell ends.
        if self._is_short() or not interactive:
            self._job.flush()
        # The server drops messages while a cell prints too much, until the kernel is idle again.
        if interactive and self._sent_lately:
            self._sent = {}
            self.changed()

    def refresh(self) -> dict[str, Bundle]:
        """Sends what has changed, and returns every copy. The caller holds the list's lock."""
        copies = list(self._copies.values())
        for copy in copies:
            copy.render(self._todo)
            if self._sent.get(copy.id) is not copy.bundle:
                self._sent_lately = copy.id in self._sent
                self._sent[copy.id] = copy.bundle
                copy.send(update_display)
        return {copy.id: copy.bundle for copy in copies}

    def close(self) -> None:
        self._job.flush()
        self._job.close()

    def _is_short(self) -> bool:
        return len(self._todo.items) <= _ITEMS_AT_ONCE

    def _update(self, changed: bool) -> float:
        self._locked(self.refresh)
        return 0.5 + sum(len(bundle["text/html"]) for bundle in self._sent.values()) / 200_000
