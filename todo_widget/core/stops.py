"""The person's presses of Stop, and which callers they apply to."""

import time
from typing import Literal
from weakref import WeakSet

GRACE_SECONDS = 15.0
"""A call this soon after Stop is taken to belong to a run that was under way."""


class Stops:
    """The caller holds the store's lock."""

    def __init__(self) -> None:
        self.count = 0
        """Work notes this when it begins, and asks `since` whether it was stopped."""
        self.status: Literal["stopping", "stopped"] | None = None
        self.at_work: WeakSet[object] = WeakSet()
        """The callers that have begun, and have not been seen to end."""
        self._settled = 0
        self._waiting = False
        self._pressed_at = 0.0

    @property
    def is_old(self) -> bool:
        """Whether a new run may have begun, unseen, since the latest press."""
        return time.monotonic() - self._pressed_at >= GRACE_SECONDS

    @property
    def lapsed(self) -> bool:
        """Whether the latest press found nobody at work, and no call followed it soon."""
        return self._waiting and self.status == "stopped" and self.is_old

    @property
    def unheard(self) -> bool:
        return self._waiting and not self.lapsed

    def since(self, count: int) -> bool:
        return (self.count if self._waiting else self._settled) > count

    def press(self, code_runs: bool) -> None:
        self.count += 1
        self.status = "stopping" if code_runs or self.at_work else "stopped"
        self._waiting, self._pressed_at = True, time.monotonic()

    def hear(self) -> None:
        """From now on the latest press applies only to work that began before it."""
        self._settled, self._waiting, self.status = self.count, False, "stopped"

    def begin_work(self) -> None:
        if self.status == "stopping":
            self.hear()
        self.withdraw()

    def withdraw(self) -> None:
        """Takes back the presses that nobody has heard of."""
        self._waiting, self.status = False, None
