"""What a list needs from the place that shows it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Host:
    """Subclasses override what they need, and `TodoList.attach` takes them."""

    def receive(self) -> None:
        """Takes in the edits that have arrived. Called before each call, outside the lock."""

    def changed(self) -> None:
        """Something visible changed. Called inside the lock, so it must not block."""

    def agent_worked(self) -> None:
        """The agent made a write."""

    def closed(self) -> None:
        """The list has ended. Called once, outside the lock."""

    def runs_code(self) -> bool:
        """Whether code is running that may be an agent which has made no call yet."""
        return False

    def reaches_workers(self) -> bool:
        """Whether the person's answer can reach a call that waits on a worker thread."""
        return True

    @contextmanager
    def waiting(self) -> Iterator[Callable[[], str | None] | None]:
        """Spans a wait for the person.

        A host through which they can answer yields a function: the reason to give up, if any.
        """
        yield None
