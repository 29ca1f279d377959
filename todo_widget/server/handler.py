"""The websocket between a browser tab and the lists of all open chats.

The browser sends `{"chat": key, "message": <a wire message>}`. It gets `{"chats": {key: path}}`
whenever that changes, `{"chat": key, "snapshot": ...}` and `{"chat": key, "reply": ...}`.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from jupyter_core.utils import ensure_async
from jupyter_server.auth.decorator import ws_authenticated
from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.base.websocket import WebSocketMixin
from tornado.web import HTTPError
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from .worker import Worker

if TYPE_CHECKING:
    from .chats import Chats

MAX_MESSAGE_BYTES = 8 * 2**20
_POLICY_VIOLATION = 1008
# A list is part of a chat's data, and an edit to it directs an agent that runs code.
_RIGHTS = [("read", "contents"), ("write", "contents"), ("execute", "kernels")]


class ChatsSocket(WebSocketMixin, WebSocketHandler, JupyterHandler):
    max_message_size = MAX_MESSAGE_BYTES

    def initialize(self, worker: Worker, chats: Callable[[], "Chats"]) -> None:
        self._worker, self._chats = worker, chats
        self._loop = asyncio.get_running_loop()
        self._unsent: dict[str, str] = {}
        self._sending: asyncio.Task[None] | None = None

    def skip_check_origin(self) -> bool:
        """Not even with a token: only the server's `allow_origin` admits another site."""
        return False

    @ws_authenticated
    async def get(self, *args: Any, **kwargs: Any) -> None:
        if not await self._is_authorised():
            raise HTTPError(403)
        await super().get(*args, **kwargs)

    def open(self, *args: str, **kwargs: str) -> None:
        super().open()
        self.set_nodelay(True)
        self._worker.post(lambda: self._chats().subscribe(self._deliver))

    async def on_message(self, message: str | bytes) -> None:
        # Asked each time, since rights can end while a socket stays open.
        if not await self._is_authorised():
            self.close(_POLICY_VIOLATION, "Not authorised")
        elif reply := await self._worker.run(lambda: self._chats().receive(message)):
            await self._write(reply)

    def on_close(self) -> None:
        self._worker.post(lambda: self._chats().unsubscribe(self._deliver))

    async def _is_authorised(self) -> bool:
        for right in _RIGHTS:
            if not await ensure_async(
                self.authorizer.is_authorized(self, self.current_user, *right)
            ):
                return False
        return True

    def _deliver(self, subject: str, frame: str) -> None:
        """Called on the worker's thread."""
        self._loop.call_soon_threadsafe(self._queue, subject, frame)

    def _queue(self, subject: str, frame: str) -> None:
        """A slow browser gets only the newest frame on each subject."""
        self._unsent[subject] = frame
        if self._sending is None or self._sending.done():
            self._sending = self._loop.create_task(self._send_all())

    async def _send_all(self) -> None:
        while self._unsent:
            await self._write(self._unsent.pop(next(iter(self._unsent))))

    async def _write(self, frame: str) -> None:
        with suppress(WebSocketClosedError):
            await self.write_message(frame)
