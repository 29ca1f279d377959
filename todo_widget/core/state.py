"""All that a list knows at one moment. A change makes a new state."""

import time
from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeVar

from .changes import Change, compare
from .decisions import Decisions, decide
from .items import Rows
from .log import EDITS, Act, ActKind, Log, net, since

T = TypeVar("T")


def without(table: dict[int, T], keys: Container[int]) -> dict[int, T]:
    return {key: value for key, value in table.items() if key not in keys}


@dataclass(frozen=True)
class Question:
    id: int
    text: str
    options: tuple[str, ...] = ()


class State(NamedTuple):
    rows: Rows
    """The list as last updated."""
    shown: Rows
    """`rows`, with the staged edits."""
    log: Log
    """This task's acts, after those of earlier tasks that no model had read."""
    decisions: Decisions
    holds: dict[int, bool]
    """A set of ids, kept as a table so that the file stores it as it does the others."""
    unsure: dict[int, int]
    """New items that may be a vetoed step in other words, and what must be read to start them."""
    questions: dict[int, Question]
    title: str | None = None
    task: int = 1
    next_id: int = 1
    follow_ups: int = 0
    paused: bool = False
    last_act: int = 0
    applied: int = 0
    """The edits up to this act are in `rows`. Later ones are staged."""
    sent: int = 0
    """Some text has named the acts up to this one."""
    read: int = 0
    """A model has read the acts up to this one."""
    returned: int = 0
    """A method's result, which may have been thrown away, has named the acts up to this one."""

    @classmethod
    def blank(cls) -> "State":
        rows: Rows = {}
        return cls(rows, rows, {}, {}, {}, {}, {})

    @property
    def known(self) -> int:
        """How far the agent has read, be it a model or a program."""
        return max(self.read, self.returned)

    @property
    def staged_acts(self) -> list[Act]:
        return [act for act in since(self.log, self.applied) if act.kind in EDITS]

    @property
    def moved(self) -> set[int]:
        return {act.id for act in self.staged_acts if act.kind == "move"}

    @property
    def staged(self) -> list[Change]:
        return compare(self.rows, self.shown, self.moved)

    @property
    def held(self) -> list[int]:
        """Finishing or deleting an item lifts its hold, unless that edit is taken back."""
        return [id for id in self.holds if not self._is_settled(id)]

    def _is_settled(self, id: int) -> bool:
        was, now = self.rows.get(id), self.shown.get(id)
        if now is None:
            return was is not None
        return now.finished and (was is None or was.status is not now.status)

    def with_edits_applied(self) -> "State":
        if self.applied == self.last_act and self.rows is self.shown:
            return self
        acts = self.staged_acts
        # A model may repeat any value that it was sent, but none that came and went unsent.
        unsent = net([act for act in acts if act.number > self.sent], self.sent)
        sent = [act for act in acts if act.number <= self.sent]
        return self._replace(
            rows=self.shown,
            decisions=decide(self.decisions, sent + unsent, self.next_id),
            holds=dict.fromkeys(self.held, True),
            applied=self.last_act,
        )

    def with_acts(self, acts: Iterable[Act]) -> "State":
        """Numbers the acts, and logs them."""
        new = {n: replace(act, number=n) for n, act in enumerate(acts, self.last_act + 1)}
        return self._replace(log=self.log | new, last_act=self.last_act + len(new))

    def with_act(self, kind: ActKind, text: str, **fields: Any) -> "State":
        return self.with_acts([Act(0, kind, time.time(), text=text, **fields)])
