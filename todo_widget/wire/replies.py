"""Python's answers to the browser's requests. The TypeScript types are generated from these."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from ..core.activity import Activity
from ..core.items import Item, Status
from .to_browser import RevisionSummary, TaskSummary


@dataclass(kw_only=True)
class PastedItem:
    text: str
    status: Status = Status.PENDING
    note: str | None = None
    section: str | None = None


@dataclass(kw_only=True)
class Reply:
    """It has `error`, or else the field that the query's `what` names."""

    type: Literal["reply"]
    id: str
    error: str | None = None
    history: Sequence[RevisionSummary] | None = None
    tasks: Sequence[TaskSummary] | None = None
    task: Sequence[Item] | None = None
    """The items of an earlier task."""
    activity: Activity | None = None
    report: str | None = None
    read: Sequence[PastedItem] | None = None
    copies: Mapping[str, Mapping[str, str]] | None = None
    """The MIME bundle of each saved copy, by its id."""
