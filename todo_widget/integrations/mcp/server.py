"""Serves one list over HTTP on loopback, from a thread, so that it answers during any cell."""

import asyncio
import os
import secrets
import socket
import sys
import threading
import time
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ...core.errors import TodoError
from ...core.host import Host
from ..extras import needs_extra
from .discovery import HOST, Announcement, Entry

if TYPE_CHECKING:
    from ...todo_list import TodoList

with needs_extra("mcp"):
    import uvicorn

    from .app import App

_servers: dict["TodoList", "Server"] = {}
_lock = threading.RLock()


class _CellRun(NamedTuple):
    cell_id: str | None
    number: int


def serve(todo: "TodoList", *, port: int = 0) -> "Server":
    """The list's server, started if it has none."""
    if type(port) is not int or not 0 <= port < 2**16:
        raise TodoError(f"The port must be a number up to 65535, or 0 for any, not {port!r}.")
    with _lock:
        if server := _servers.get(todo):
            if port not in (0, server._entry.port):
                raise TodoError(f"This list is served at {server.url}. Close that server first.")
            return server
        run = _cell_run()
        for earlier in list(_servers.values()):
            if earlier._is_replaced_by(todo, run):
                earlier.close()
        _servers[todo] = Server(todo, port, run)
        return _servers[todo]


class Server:
    """A running MCP server. HTTP clients send `token` as a bearer token to `url`."""

    def __init__(self, todo: "TodoList", port: int, run: _CellRun | None) -> None:
        self._todo, self._run = todo, run
        listener = _listen(port)
        self._entry = Entry(
            port=listener.getsockname()[1],
            token=secrets.token_urlsafe(32),
            title=todo.given_title,  # The agent can change the one that is shown.
            notebook=os.environ.get("JPY_SESSION_NAME"),
            cell=run.cell_id if run else None,
            program=sys.argv[0],
            folder=Path.cwd(),
            pid=os.getpid(),
            started=time.time(),
        )
        self._app = App(todo, self._entry)
        config = uvicorn.Config(
            self._app, lifespan="off", ws="none", log_config=None, timeout_graceful_shutdown=2
        )
        self._http = uvicorn.Server(config)
        self._thread = threading.Thread(
            target=lambda: asyncio.run(self._http.serve([listener])),
            name="todo-widget MCP",
            daemon=True,
        )
        try:
            self._announcement = Announcement(self._entry)
        except OSError as error:
            listener.close()
            raise TodoError(
                f"The file through which clients find the list cannot be written ({error}). "
                "Set TODO_WIDGET_MCP_DIR to a writable folder, here and for the client."
            ) from error
        self._closer = _Closer(self)
        todo.attach(self._closer)
        self._thread.start()

    @property
    def url(self) -> str:
        return self._entry.url

    @property
    def token(self) -> str:
        return self._entry.token

    def close(self) -> None:
        """Withdraws the calls that wait and frees the port. The list itself stays open."""
        with _lock:
            if self._app.closing:
                return
            del _servers[self._todo]
            self._announcement.withdraw()
            self._app.closing = self._http.should_exit = True
        self._todo.detach(self._closer)
        if threading.current_thread() is not self._thread:  # An observer may close the list.
            self._thread.join(timeout=5)

    def __repr__(self) -> str:
        if self._http.should_exit:
            return "<MCP server, closed>"
        return f"<MCP server at {self.url}. Clients connect with the command: todo-widget mcp>"

    def _is_replaced_by(self, todo: "TodoList", run: _CellRun | None) -> bool:
        """Whether `todo` is this server's list made anew, as when its cell is run again."""
        if not run or not self._run or run.number == self._run.number:
            return False
        same_cell = run.cell_id is not None and run.cell_id == self._run.cell_id
        return same_cell or todo.given_title == self._entry.title


class _Closer(Host):
    def __init__(self, server: Server) -> None:
        self._server = server

    def closed(self) -> None:
        self._server.close()


def _listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        raise TodoError(
            f"Port {port} cannot be used ({error.strerror}). Leave the port out to get a free one."
        ) from error
    # Otherwise each reply waits 40 ms for the client to acknowledge its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _cell_run() -> _CellRun | None:
    ipython = sys.modules.get("IPython")
    shell = ipython.get_ipython() if ipython else None
    if shell is None:
        return None
    request = getattr(shell, "parent_header", None) or {}
    return _CellRun(request.get("metadata", {}).get("cellId"), shell.execution_count)
