"""Items, their statuses, and the limits on both."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum
from typing import Literal

from .errors import TodoError

MAX_ITEMS = 10_000
MAX_TEXT_LENGTH = 2_000
MAX_CALL_BYTES = 4 * 1024 * 1024

Author = Literal["agent", "user"]


class Status(str, Enum):
    PENDING = "pending"
    IN_PROGRESS = "in_progress"
    COMPLETED = "completed"
    BLOCKED = "blocked"
    SKIPPED = "skipped"

    def __str__(self) -> str:
        return self.value


FINISHED = frozenset({Status.COMPLETED, Status.SKIPPED})
OPEN = frozenset({Status.PENDING, Status.IN_PROGRESS})
"""The agent has work to do on these."""


@dataclass(frozen=True, slots=True)
class Item:
    """One step of the list. Times are seconds since the Unix epoch."""

    id: int
    text: str
    status: Status = Status.PENDING
    user_note: str | None = None
    agent_note: str | None = None
    section: str | None = None
    added_by: Author = "agent"
    started_at: float | None = None
    finished_at: float | None = None

    @property
    def note(self) -> str | None:
        return self.user_note or self.agent_note

    @property
    def finished(self) -> bool:
        return self.status in FINISHED

    def with_status(self, status: Status, now: float) -> "Item":
        if status is self.status:
            return self
        started = {Status.IN_PROGRESS: now, Status.PENDING: None}.get(status, self.started_at)
        finished = now if status in FINISHED else None
        return replace(self, status=status, started_at=started, finished_at=finished)


Rows = dict[int, Item]
"""Items by id, in list order. Copied before a change, so that old states stay as they were."""


@dataclass(slots=True)
class Line:
    """An item as a write describes it. `None` means that the write left that part out."""

    text: str = ""
    status: Status | None = None
    note: str | None = None
    section: str | None = None
    id: int | None = None
    """Surely one of our ids. With no text, the write names its item by id alone."""
    hint: str | None = None
    """An object's own id, which the model may have invented."""
    user_note: str | None = None
    """The person's note, where our own table or checklist is sent back."""


def current_item(items: Iterable[Item]) -> Item | None:
    """The first item in progress, else the first unfinished one."""
    unfinished = [item for item in items if not item.finished]
    active = (item for item in unfinished if item.status is Status.IN_PROGRESS)
    return next(active, unfinished[0] if unfinished else None)


def first_with(status: Status, rows: Rows) -> Item | None:
    return next((item for item in rows.values() if item.status is status), None)


def under_way(rows: Rows) -> list[Item]:
    """What the agent is working on: the items in progress, else the first pending one."""
    status = Status.IN_PROGRESS
    if active := [item for item in rows.values() if item.status is status]:
        return active
    return [item] if (item := first_with(Status.PENDING, rows)) else []


def quote(text: str | None) -> str:
    """Text on one line and inside quotes, so that it cannot pass as our own words."""
    return json.dumps(text or "", ensure_ascii=False)


def label(item: Item) -> str:
    return f"#{item.id} {quote(item.text)}"


def labels(items: Iterable[Item], most: int = 30) -> str:
    named = list(items)
    more = f" and {len(named) - most} more" if len(named) > most else ""
    return ", ".join(map(label, named[:most])) + more


def check_size(count: int) -> None:
    if count > MAX_ITEMS:
        raise TodoError(f"A list holds at most {MAX_ITEMS:,} items; this would make {count:,}.")
