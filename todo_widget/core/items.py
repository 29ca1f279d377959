"""Items, their statuses, and the limits on both."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum
from itertools import compress, repeat
from operator import attrgetter, is_
from typing import Literal

from pydantic import BaseModel, ConfigDict

from .errors import TodoError

MAX_ITEMS = 10_000
MAX_TEXT_LENGTH = 2_000
MAX_CALL_BYTES = 4 * 1024 * 1024

Author = Literal["agent", "user"]


class Frozen(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", use_attribute_docstrings=True, defer_build=True
    )


class Status(str, Enum):
    PENDING = "pending"
    IN_PROGRESS = "in_progress"
    COMPLETED = "completed"
    BLOCKED = "blocked"
    SKIPPED = "skipped"

    def __str__(self) -> str:
        return self.value


FINISHED = frozenset({Status.COMPLETED, Status.SKIPPED})


class Item(Frozen):
    """One step of the list. Times are seconds since the Unix epoch."""

    id: int
    text: str
    status: Status = Status.PENDING
    note: str | None = None
    section: str | None = None
    added_by: Author = "agent"
    started_at: float | None = None
    finished_at: float | None = None

    @property
    def user_note(self) -> str | None:
        return None

    @property
    def agent_note(self) -> str | None:
        return self.note

    @property
    def finished(self) -> bool:
        return self.status in FINISHED

    def with_status(self, status: Status, now: float) -> "Item":
        if status is self.status:
            return self
        started = {Status.IN_PROGRESS: now, Status.PENDING: None}.get(status, self.started_at)
        finished = now if status in FINISHED else None
        return self.model_copy(
            update={"status": status, "started_at": started, "finished_at": finished}
        )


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
    """Surely one of our ids: an object with no text, or a table's "#" column."""
    hint: str | None = None
    """An object's own id beside a text, which the writer may have invented."""
    user_note: str | None = None
    """The person's note, when our own table or Markdown is sent back."""


def current_item(items: Iterable[Item]) -> Item | None:
    """The first item in progress, else the first unfinished one."""
    unfinished = [item for item in items if not item.finished]
    active = (item for item in unfinished if item.status is Status.IN_PROGRESS)
    return next(active, unfinished[0] if unfinished else None)


def first_with(status: Status, rows: Rows) -> Item | None:
    # Runs on each write, so the loop stays inside the interpreter's C code.
    statuses = map(attrgetter("status"), rows.values())
    return next(compress(rows.values(), map(is_, statuses, repeat(status))), None)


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
