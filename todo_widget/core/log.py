"""The numbered log of what the person did."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Literal, get_args

from .changes import FIELDS, Change, ChangeKind
from .items import Rows

ActKind = Literal[ChangeKind, "hold", "release", "message", "answer", "notice", "list"]
"""A notice is a sentence for the model. After one of the kind "list" it needs the whole list."""

EDITS = frozenset(get_args(ChangeKind))
WORDS = ("message", "answer")
_PAIRED: dict[ActKind, ActKind] = {"delete": "add", "release": "hold"}


@dataclass(frozen=True, slots=True)
class Act:
    number: int
    kind: ActKind
    at: float
    id: int = 0
    text: str = ""
    """The item's text after the act, or what was said."""
    old: str | None = None
    """The value that was replaced, a deleted item's status, or the question that was answered."""
    new: str | None = None
    after: int | None = None
    """The item that a moved or deleted one followed."""
    section: str | None = None
    """The section that a moved or deleted item was in."""
    placed: bool = False
    """The person chose where this addition goes."""

    @classmethod
    def of(cls, change: Change, before: Rows, at: float, placed: bool = False) -> "Act":
        act = cls(0, change.kind, at, change.id, change.text, change.old, change.new, placed=placed)
        if change.kind != "delete":
            return act
        item = before[change.id]
        return replace(act, old=item.status.value, after=change.after, section=item.section)


Log = dict[int, Act]


def since(log: Log, number: int) -> list[Act]:
    return list(takewhile(lambda act: act.number > number, reversed(log.values())))[::-1]


def net(acts: Iterable[Act], sent: int) -> list[Act]:
    """One act for each item and field. What was undone before any model was `sent` it is gone."""
    merged: dict[object, Act] = {}
    for act in acts:
        key = (_PAIRED.get(act.kind, act.kind), act.id) if act.id else act.number
        earlier = merged.pop(key, None)
        if earlier and earlier.number > sent:
            # An addition that was deleted, a hold that was released, or a value that was put back.
            if act.kind != earlier.kind or (act.kind in FIELDS and act.new == earlier.old):
                continue
            act = replace(act, old=earlier.old)
        merged[key] = act
    return list(merged.values())
