"""What the server keeps for one MCP client: its place in the person's edits, and its open call."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from ...todo_list import TodoList

# Many clients give up on a call after 60 s. Claude Code works on without it after 120 s.
WAIT_SECONDS = 50.0
_POLL_SECONDS = 0.05

_WITHDRAWN = (
    "Error: This list is no longer served, so what was waiting for the user was withdrawn. "
    "Call task_list_get before you go on."
)


class _Call(NamedTuple):
    name: str
    arguments: object
    task: "asyncio.Task[str]"


class Client:
    """Runs one client's calls in order. A call stays open until its reply is delivered."""

    def __init__(self, todo: TodoList) -> None:
        self._todo = todo
        self._lock = asyncio.Lock()
        self._open: _Call | None = None

    async def call(self, name: str, arguments: Any, is_gone: Callable[[], Awaitable[bool]]) -> str:
        """The reply, or "still waiting". `is_gone` says whether it can no longer be delivered."""
        deadline = time.monotonic() + WAIT_SECONDS
        async with self._lock:
            if await is_gone():
                return _WITHDRAWN
            call = self._open = self._open or self._start(name, arguments)
            try:
                while time.monotonic() < deadline and not call.task.done():
                    await asyncio.wait([call.task], timeout=_POLL_SECONDS)
                    if await is_gone():
                        self.withdraw()
                        return _WITHDRAWN
            except asyncio.CancelledError:
                self.withdraw()
                raise
            reply = self._deliver(call) if call.task.done() else _still_waiting(call.name)
        if (name, arguments) == (call.name, call.arguments):
            return reply
        return (
            f"Your earlier {call.name} call came first. Its reply:\n{reply}\n\n"
            f"This {name[:80]} call was not made. Make it afterwards if it is still needed."
        )

    def withdraw(self) -> None:
        """Ends a wait. A reply that is ready stays for the next call, since its write was made."""
        if self._open and self._open.task.cancel():
            self._open = None

    def _start(self, name: str, arguments: object) -> _Call:
        return _Call(name, arguments, asyncio.create_task(self._todo.acall(name, arguments)))

    def _deliver(self, call: _Call) -> str:
        self._open = None
        return call.task.result()


def _still_waiting(name: str) -> str:
    return (
        f"Still waiting for the user. Do no other work: call {name} again with the same "
        "arguments. It will not be done twice."
    )
