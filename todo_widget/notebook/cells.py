"""Follows the notebook's cells: which one is running, its start and end, and Interrupt."""

import signal
import threading
from collections.abc import Callable
from contextvars import copy_context
from types import FrameType
from typing import Any, Protocol, TypeVar

from IPython.core.getipython import get_ipython

from ..core.activity import Cell

T = TypeVar("T")


class Follower(Protocol):
    def cell_started(self) -> None: ...

    def cell_ended(self) -> None: ...


class Cells:
    def __init__(self) -> None:
        self.running: Cell | None = None
        self.interrupts = 0
        self.followers: list[Follower] = []
        self._context = copy_context()

    def follow(self, follower: Follower) -> None:
        shell = get_ipython()
        if shell is None:
            return
        if not self.followers:
            shell.events.register("pre_run_cell", self._start)
            shell.events.register("post_run_cell", self._end)
            self._start()
        self.followers.append(follower)

    def unfollow(self, follower: Follower) -> None:
        shell = get_ipython()
        if shell and follower in self.followers:
            self.followers.remove(follower)
            if not self.followers:
                shell.events.unregister("pre_run_cell", self._start)
                shell.events.unregister("post_run_cell", self._end)

    def as_cell(self, function: Callable[[], T]) -> T:
        """Calls it as part of the latest cell. On ipykernel 7.0, no other thread could send."""
        return self._context.copy().run(function)

    def _start(self, info: object = None) -> None:
        shell: Any = get_ipython()
        self._context = copy_context()
        cell_id = None
        if kernel := getattr(shell, "kernel", None):
            cell_id = kernel.get_parent().get("metadata", {}).get("cellId")
            self._count_interrupts()
        self.running = Cell(cell_id, shell.displayhook.prompt_count)
        for follower in list(self.followers):
            follower.cell_started()

    def _end(self, result: object = None) -> None:
        for follower in list(self.followers):
            follower.cell_ended()
        self.running = None

    def _count_interrupts(self) -> None:
        """Interrupt reaches only the main thread, but a wait on a worker thread must end too."""
        # ipykernel puts its own handler back after each cell.
        previous = signal.getsignal(signal.SIGINT)
        if callable(previous) and threading.current_thread() is threading.main_thread():

            def count(number: int, frame: FrameType | None) -> None:
                self.interrupts += 1
                previous(number, frame)

            signal.signal(signal.SIGINT, count)


cells = Cells()
