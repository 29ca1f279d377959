"""The list with a view. These classes only wire the two together."""

import os
import sys
from importlib.resources import files
from typing import Any

from anywidget import AnyWidget
from IPython.core.getipython import get_ipython
from IPython.display import display
from traitlets import Unicode

from ..core.errors import TodoError
from ..core.settings import Settings
from ..todo_list import TodoList
from . import magics, plain_list
from .host import NotebookHost, Screen

_STATIC = files("todo_widget") / "static"


class _View(AnyWidget):
    # As text: given a path, anywidget watches the file and keeps closed widgets alive.
    _esm = Unicode((_STATIC / "widget.js").read_text("utf-8")).tag(sync=True)
    _css = Unicode((_STATIC / "widget.css").read_text("utf-8")).tag(sync=True)
    _mode = Unicode("list").tag(sync=True)
    _snapshot = Unicode().tag(sync=True)

    def __init__(self, host: NotebookHost, **state: Any) -> None:
        super().__init__(_snapshot=host.publisher.text, **state)
        self._host = host
        self._own_layout = self.layout

    def close(self) -> None:
        super().close()
        # A layout is a widget too, and ipywidgets would keep it open for good.
        if layout := self.__dict__.pop("_own_layout", None):
            layout.close()

    def _show_snapshot(self, snapshot: str) -> None:
        if snapshot == self._snapshot:
            self.send_state("_snapshot")
        else:
            self._snapshot = snapshot

    def _ipython_display_(self) -> None:
        if not self.comm:
            display({"text/plain": repr(self)}, raw=True)
            return
        data, metadata = self._repr_mimebundle_() or ({}, {})
        # This output can never be updated, so it must not hold a list that goes stale.
        display(data | {"text/plain": ""}, metadata=metadata, raw=True)
        self._host.copies.display(plain_list.line if self._mode == "summary" else plain_list.whole)


class TodoWidget(TodoList, _View):
    """A `TodoList` that shows itself in a notebook, where a person can edit it."""

    def __init__(
        self,
        todos: object = None,
        *,
        title: str | None = None,
        path: str | os.PathLike[str] | None = None,
        sync: str | os.PathLike[str] | None = None,
        preset: str | Settings | None = None,
        **settings: Any,
    ) -> None:
        TodoList.__init__(self, todos, title=title, path=path, sync=sync, preset=preset, **settings)
        self._summaries: list[_View] = []
        self._displayed = False
        host = NotebookHost(self, Screen(self.send, self._show_snapshot, self._display_once))
        _View.__init__(self, host, model_id=host.channel.id)
        self.on_msg(lambda widget, content, buffers: host.deliver(content))
        host.open()
        magics.use(self)

    def summary(self) -> AnyWidget:
        """A read-only line of progress. A click opens the list in a floating panel."""
        if self.ended:
            raise TodoError(self.ended)
        view = _View(self._host, _mode="summary")
        self._summaries.append(view)
        self._host.changed()
        return view

    def close(self) -> None:
        # `__del__` calls this at exit, when no thread can start and a stopped one may hold a lock.
        if sys.is_finalizing():
            return
        TodoList.close(self)
        if host := self.__dict__.pop("_host", None):
            host.close()
            for view in self._summaries:
                view.close()
            _View.close(self)

    def _show_snapshot(self, snapshot: str) -> None:
        self._summaries = [view for view in self._summaries if view.comm]
        for view in (self, *self._summaries):
            _View._show_snapshot(view, snapshot)

    def _display_once(self) -> None:
        """A call that waits for the person needs buttons somewhere."""
        if not self._displayed and hasattr(get_ipython(), "kernel"):
            self._ipython_display_()

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]] | None:
        self._displayed = True
        if self.comm:
            self._host.revive()
        return super()._repr_mimebundle_(**options)
