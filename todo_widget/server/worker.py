"""The thread on which the chats' lists live, since every change to one waits for the disk."""

import asyncio
import inspect
import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import cached_property
from typing import Any


class Worker:
    """Starts functions in the order given, on an event loop of its own.

    A function that fails is logged and gives `fallback`, so no fault of ours reaches a chat.
    """

    def __init__(self, log: logging.Logger) -> None:
        self._log = log

    def post(self, function: Callable[..., Any], *args: Any, fallback: Any = None) -> Future[Any]:
        async def guarded() -> Any:
            try:
                result = function(*args)
                return await result if inspect.isawaitable(result) else result
            except Exception:
                self._log.exception("A chat's todo list failed. The chat goes on.")
                return fallback

        return asyncio.run_coroutine_threadsafe(guarded(), self._loop)

    async def run(self, function: Callable[..., Any], *args: Any, fallback: Any = None) -> Any:
        return await asyncio.wrap_future(self.post(function, *args, fallback=fallback))

    @cached_property
    def _loop(self) -> asyncio.AbstractEventLoop:
        loop = asyncio.new_event_loop()
        threading.Thread(target=loop.run_forever, name="todo-widget", daemon=True).start()
        return loop
