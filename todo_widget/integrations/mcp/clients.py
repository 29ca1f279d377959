"""What the server keeps for one MCP client: its place in the person's edits, and its open call."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ...agent.reader import Reader
from ...agent.texts import END_TURN
from ...core.errors import Stopped
from ...core.waiting import arun
from ..notes import paragraphs
from .tools import LONG_REPLY, without_table

if TYPE_CHECKING:
    from ...todo_list import TodoList

# Many clients give up on a call after 60 s. Claude Code works on without it after 120 s.
WAIT_SECONDS = 50.0
# MCP does not show where a run ends. Calls that follow a Stop this closely belong to its run.
STOP_SECONDS = 5.0
_POLL_SECONDS = 0.05

_WITHDRAWN = (
    "Error: This list is no longer served, so what was waiting for the user was withdrawn. "
    "Call task_list_get before you go on."
)


@dataclass
class _Call:
    name: str
    arguments: object
    reply: str | None = None
    stopped: bool = False


class Client:
    """Runs one client's calls in order. A call stays open until its reply is delivered."""

    def __init__(self, todo: "TodoList") -> None:
        self._todo, self._reader = todo, todo.reader(sees_runs=False)
        self._lock = asyncio.Lock()
        self._open: _Call | None = None
        self._task: asyncio.Task[str] | None = None
        self._stop_told_at = -math.inf
        self._between_runs: Reader | None = todo.reader(sees_runs=False)
        """Made on connecting, and when a Stop is told. It notices any later Stop."""

    async def call(
        self, name: str, arguments: object, is_gone: Callable[[], Awaitable[bool]]
    ) -> str:
        """The reply, or "still waiting". `is_gone` says whether it can no longer be delivered."""
        deadline = time.monotonic() + WAIT_SECONDS
        async with self._lock:
            if await is_gone():
                return _WITHDRAWN
            call = self._open = self._open or _Call(name, arguments)
            if self._task is None or self._task.done():
                self._task = asyncio.create_task(self._answer(call))
            task = self._task
            try:
                while time.monotonic() < deadline and not task.done():
                    await asyncio.wait([task], timeout=_POLL_SECONDS)
                    if await is_gone() or task.cancelled():
                        self.withdraw()
                        return _WITHDRAWN
            except asyncio.CancelledError:
                self.withdraw()
                raise
            reply = self._deliver(call, task) if task.done() else _still_waiting(call.name)
        if (name, arguments) == (call.name, call.arguments):
            return reply
        return (
            f"Your earlier {call.name} call came first. Its reply:\n{reply}\n\n"
            f"This {name[:80]} call was not made. Make it afterwards if it is still needed."
        )

    def withdraw(self) -> None:
        """Ends a wait. A reply that is ready stays for the next call, since its write was made."""
        if self._task:
            self._task.cancel()
        self._task = None
        if self._open and self._open.reply is None:
            self._open = None

    async def _answer(self, call: _Call) -> str:
        if call.reply is None:
            self._begin_run_if_due()
            call.reply = await self._reader.acall(call.name, call.arguments)
        elif not call.stopped:  # The person may have acted again since the reply was ready.
            try:
                await arun(self._reader.unpaused())
                call.reply = paragraphs(call.reply, self._reader.news())
            except Stopped as stop:
                call.reply = paragraphs(call.reply, f"{stop} {END_TURN}")
        call.stopped = self._reader.stopped
        is_long = len(call.reply) > LONG_REPLY and self._reader.has_unread()
        return without_table(call.reply) if is_long else call.reply

    def _deliver(self, call: _Call, task: "asyncio.Task[str]") -> str:
        self._open = self._task = None
        reply = task.result()
        self._reader.confirm()
        if call.stopped:
            self._stop_told_at, self._between_runs = (
                time.monotonic(),
                self._todo.reader(sees_runs=False),
            )
        return reply

    def _begin_run_if_due(self) -> None:
        if self._between_runs and time.monotonic() - self._stop_told_at >= STOP_SECONDS:
            if not self._between_runs.stopped:
                self._reader.begin_run()
            self._between_runs = None


def _still_waiting(name: str) -> str:
    return (
        f"Still waiting for the user. Do no other work: call {name} again with the same "
        "arguments. It will not be done twice."
    )
