"""What became of a write. The texts for the model are made from this."""

from dataclasses import dataclass, field
from typing import Literal

from ..items import Item, Status

Remark = Literal[
    "approved",
    "dropped",
    "deleted",  # A line was left out, or an id named, that the person deleted.
    "vetoed",  # The status that the person set stands.
    "guessed",  # One of those two, where the texts were only close.
    "reopened",  # The same, against a write that would have ended the step.
    "wording",
    "repeated",
    "order",
    "kept",
    "omitted",  # A write that cannot finish the list left these out.
    "unsure",  # New items that may be a ruled-out step in other words.
    "held_too",
    "released",
    "not_executing",
    "cleared",
    "follow_ups",
]


@dataclass
class Report:
    added: list[int] = field(default_factory=list)
    written: dict[int, int] = field(default_factory=dict)
    """The item of each line of a whole list, by the line's index."""
    started: int | None = None
    wanted: set[int] = field(default_factory=set)
    """The items that the write meant to be in progress, whether or not they are."""
    deferred: dict[int, Status | None] = field(default_factory=dict)
    """What each hold put off: a status, or `None` for starting whichever item is next."""
    advances: bool = False
    fixed: bool = False
    """The writer can do only the step that it named, wherever that is moved during a wait."""
    passed_over: list[str] = field(default_factory=list)
    remarks: dict[Remark, dict[int, Item]] = field(default_factory=dict)

    def remark(self, kind: Remark, *items: Item) -> None:
        self.remarks.setdefault(kind, {}).update({item.id: item for item in items})

    def then(self, later: "Report") -> None:
        """Adds the next part of a write that waits."""
        self.added += later.added
        self.passed_over += later.passed_over
        self.started, self.deferred = later.started, later.deferred
        for kind, items in later.remarks.items():
            self.remark(kind, *items.values())
