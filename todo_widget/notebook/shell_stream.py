"""Takes our widgets' messages off the kernel's shell stream before they queue behind a cell.

All use of ipykernel's private names is here. Where they are missing, `attach` does nothing and
messages arrive the ordinary way.
"""

import logging
import re
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from IPython.core.getipython import get_ipython

from .reloads import Message, Reloads

_log = logging.getLogger(__name__)

_COMM_ID = re.compile(rb'"comm_id":\s*"([^"]*)"')
# Sender, delimiter, signature, header, parent, metadata, content. We never send buffers.
_FRAME_COUNT = 7
_POLLIN, _POLLOUT = 1, 2


class _Interceptor:
    """Stands in for the shell stream's callback, and passes on all that is not ours, in order."""

    def __init__(self, kernel: Any) -> None:
        self.receivers: dict[bytes, Callable[[object], None]] = {}
        self.reloads = Reloads(kernel, self._reply)
        # ipykernel 7 reads the stream on a thread of its own; 6 reads it between cells.
        self.threaded = getattr(kernel, "shell_channel_thread", None) is not None
        self._session = kernel.session
        self._stream = kernel.shell_stream
        if self.threaded:
            # ipykernel 7.0 to 7.3 reply on the bare socket, and then miss a click that arrives at
            # that moment, and all after it. This makes them reply through the stream, as 7.4 does.
            kernel.shell_channel_thread.manager._shell_socket = self._stream
        self._pumping = False
        self._pass_on = self._stream._recv_callback
        # Unlike `on_recv`, an assignment does not touch the socket, so any thread may make it.
        self._stream._recv_callback = self

    def remove(self) -> None:
        # Whoever wrapped us since still calls us, and we go on passing everything on.
        if self._stream._recv_callback is self:
            self._stream._recv_callback = self._pass_on

    def __call__(self, frames: list[Any]) -> object:
        if len(frames) == _FRAME_COUNT:
            content = frames[-1].buffer
            found = _COMM_ID.search(content)
            comm_id = found[1] if found else b""
            if comm_id in self.receivers or self.reloads.may_concern(comm_id, content):
                try:
                    if self._take(comm_id, frames):
                        return None
                except Exception:
                    _log.exception("Could not read a message ahead of the running cell")
        return self._pass_on(frames)

    def _take(self, comm_id: bytes, frames: list[Any]) -> bool:
        # This checks the signature. With the content, it would also use the signature up, and
        # ipykernel would refuse a message that we pass on.
        message = self._session.deserialize([frame.bytes for frame in frames[2:]], content=False)
        message["content"] = self._session.unpack(message["content"])
        message["sender"] = frames[0].bytes
        data = message["content"].get("data", {})
        receive = self.receivers.get(comm_id)
        # Only custom messages: the page waits for ipykernel's idle status after the others.
        if receive and message["msg_type"] == "comm_msg" and data.get("method") == "custom":
            receive(data.get("content"))
            return True
        self.reloads.note(message)
        if data.get("method") == "request_states":
            # A page has loaded. The sidebar needs only our snapshots, which are safe to send now.
            for receive in list(self.receivers.values()):
                receive({"type": "hello"})
        if _waits:
            self.reloads.answer()
        return False

    def _reply(self, request: Message, kind: str, content: Message) -> None:
        def send() -> None:
            self._session.send(self._stream, kind, content, request, ident=request["sender"])
            self._stream.flush(_POLLOUT)

        if not self.threaded and _on_main_thread():
            send()
        else:
            self._stream.io_loop.add_callback(send)

    def pump(self) -> None:
        if not self.threaded and _on_main_thread() and not self._pumping:
            # A receiver may call the list, which pumps: later messages must not overtake.
            self._pumping = True
            try:
                self._stream.flush(_POLLIN)
            finally:
                self._pumping = False
        self.reloads.answer()


_lock = threading.RLock()  # A widget's finalizer may detach at any moment, even in `attach`.
_interceptor: _Interceptor | None = None
_waits = 0


def _kernel() -> Any:
    return getattr(get_ipython(), "kernel", None)


def _on_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()


def attach(comm_id: str, receive: Callable[[object], None]) -> None:
    """Give the content of that comm's custom messages to `receive`, which must never block."""
    global _interceptor
    kernel = _kernel()
    stream = getattr(kernel, "shell_stream", None)
    if getattr(stream, "_recv_callback", None) is None or getattr(stream, "_recv_copy", True):
        return
    with _lock:
        interceptor = _interceptor or _Interceptor(kernel)
        interceptor.receivers[comm_id.encode()] = receive
        _interceptor = interceptor


def detach(comm_id: str) -> None:
    """Undo `attach`. The last one gives ipykernel its own callback back."""
    global _interceptor
    with _lock:
        if _interceptor:
            _interceptor.receivers.pop(comm_id.encode(), None)
            if not _interceptor.receivers:
                _interceptor.remove()
                _interceptor = None


def pump() -> None:
    """Take waiting messages on ipykernel 6's main thread, and answer a page that was reloaded.

    Queued cells stay queued.
    """
    if interceptor := _interceptor:
        interceptor.pump()


def reaches_every_thread() -> bool:
    interceptor = _interceptor
    return interceptor is not None and interceptor.threaded


def reaches_this_thread() -> bool:
    """Whether a message is sure to arrive while the calling thread waits and pumps."""
    return reaches_every_thread() or (_interceptor is not None and _on_main_thread())


@contextmanager
def serving_reloads() -> Iterator[None]:
    """While a call waits for the person, give a reloaded page its widgets back at once."""
    global _waits
    with _lock:
        _waits += 1
    try:
        pump()
        yield
    finally:
        with _lock:
            _waits -= 1


def frontend_is_interactive() -> bool:
    """Whether a person may be watching: false under nbconvert, and with no ipykernel."""
    return bool(getattr(_kernel(), "_allow_stdin", False))
