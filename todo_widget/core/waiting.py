"""Waiting for the person.

A call that may wait is written once, as a generator that yields while it does. `run` and `arun`
drive it.
"""

import time
from collections.abc import Callable, Generator
from contextlib import ExitStack, closing
from typing import TypeVar

from .live_list import LiveList, Wait

T = TypeVar("T")
MayWait = Generator[None, None, T]
"""A call that yields for as long as it waits, and then returns a `T`."""

STOPPED = "The user stopped the run."
# A wait must poll in any case, because ipykernel 6 delivers only when asked.
_POLL_SECONDS = 0.02
_UNATTENDED_SECONDS = 1


def run(call: MayWait[T]) -> T:
    with closing(call):
        try:
            while True:
                next(call)
                time.sleep(_POLL_SECONDS)
        except StopIteration as done:
            result: T = done.value
            return result


async def arun(call: MayWait[T]) -> T:
    import asyncio  # Only async callers should pay for this import.

    with closing(call):
        try:
            while True:
                next(call)
                await asyncio.sleep(_POLL_SECONDS)
        except StopIteration as done:
            result: T = done.value
            return result


def wait(live: LiveList, waiting: Wait, over: Callable[[], object]) -> MayWait[str | None]:
    """Returns why it gave up, or `None` once `over` holds."""
    store, began = live.store, time.monotonic()
    started = [item.id for item in store.run(lambda: live.under_way) if item.started_at]
    reason = None
    try:
        store.run(_begin, live, waiting)
        with ExitStack() as stack:
            asked = [stack.enter_context(host.waiting()) for host in store.hosts]
            hosts = list(filter(None, asked))
            while not store.run(over):
                reasons = [store.ended, *(host() for host in hosts)]
                reasons.append(_too_long(live, waiting, time.monotonic() - began, bool(hosts)))
                if reason := next(filter(None, reasons), None):
                    return reason
                yield
        return None
    finally:
        store.run(_end, live, waiting, reason, started, began)


def _too_long(live: LiveList, waiting: Wait, seconds: float, hosted: bool) -> str | None:
    # A program sets up approvals and holds itself, but may not expect a question or a saved pause.
    unexpected = waiting.kind in ("question", "pause")
    if unexpected and not (hosted or live.store.attended) and seconds > _UNATTENDED_SECONDS:
        return "Nobody is watching this list, so no answer can arrive."
    timeout = live.store.settings.approval_timeout
    if waiting.kind != "pause" and timeout is not None and seconds > timeout:
        return f"The user did not answer within {timeout:g} seconds."
    return None


def _begin(live: LiveList, waiting: Wait) -> None:
    live.waits.append(waiting)
    live.gave_up = None
    live.changed()


def _end(live: LiveList, waiting: Wait, reason: str | None, ids: list[int], began: float) -> None:
    live.waits = [other for other in live.waits if other is not waiting]
    if reason:
        live.gave_up, live.may_stop = reason, True
    # Waits that overlap are one wait.
    for id in [] if live.waits else ids:
        live.stored.activity_to_change(id).waited += time.monotonic() - began
    live.changed()
