"""An agent's write while it is being worked out. Here the person's word on each field is final."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ..changes import places_among
from ..decisions import Decision, Decisions
from ..errors import TodoError
from ..items import FINISHED, OPEN, Item, Line, Status, check_size, label, quote, under_way
from ..state import State
from .report import Report

_LISTED_IN_ERRORS = 50
Wordings = Mapping[int, tuple[str, ...]]


class Rules(NamedTuple):
    """The settings that bind a model's writes. By default, nothing does."""

    create: bool = True
    execute: bool = True
    label_words: tuple[int, int] | None = None
    max_follow_ups: int | None = None


@dataclass(eq=False)
class Write:
    """It may be merged again, as the person edits its proposal."""

    change: Callable[["Draft"], None]
    action: str
    read: int = 0
    """How far its writer has read the log."""
    reserved: dict[int, int] = field(default_factory=dict)
    """The id of each new line, which stays the same from one merge to the next."""
    opens_run: bool = False
    """It is a run's first write."""


class Merged(NamedTuple):
    state: State
    report: Report
    before: State
    """With the staged edits applied, and nothing of the write."""


class Draft:
    def __init__(
        self, state: State, write: Write, rules: Rules, run_began: int, wordings: Wordings
    ) -> None:
        """`run_began` is the last act before this run. `wordings` are the agent's old texts."""
        self.state = state = state.with_edits_applied()
        self.rules, self.run_began, self.wordings = rules, run_began, wordings
        self.read, self.reserved, self.opens_run = write.read, write.reserved, write.opens_run
        self.now, self._change = time.time(), write.change
        self.rows = dict(state.rows)
        self.decisions = {
            id: decision
            for id, decision in state.decisions.items()
            if not (decision.until_read and decision.act <= write.read)
        }
        self.log, self.holds, self.unsure = state.log, state.holds, state.unsure
        self.title, self.task, self.follow_ups = state.title, state.task, state.follow_ups
        self.next_id, self.last_act = state.next_id, state.last_act
        self.verbatim = False
        """The lines come from a file, where every character of a text is meant."""
        self.checksum = 0
        """Of a whole list's statuses, to know the same list when it comes again."""
        self.finishes: set[int] = set()
        """The items in progress that a whole list has as finished."""
        self.report = Report()

    def merge(self) -> Merged:
        self._change(self)
        rows = self.rows
        check_size(len(rows))
        state = self.state._replace(
            rows=rows,
            shown=rows,
            log=self.log,
            decisions=self._decisions_with_places(),
            holds={id: True for id in self.holds if id in rows},
            unsure={id: act for id, act in self.unsure.items() if id in rows},
            title=self.title,
            task=self.task,
            next_id=self.next_id,
            last_act=self.last_act,
            follow_ups=self.follow_ups,
        )
        return Merged(state, self.report, self.state)

    def _decisions_with_places(self) -> Decisions:
        """A deleted item keeps its place when the item that it followed is dropped."""
        lost = {d.after for d in self.decisions.values() if d.after and d.after not in self.rows}
        if not (lost := lost & self.state.rows.keys()):
            return self.decisions
        places = places_among(self.state.rows, lost, self.rows)
        return {
            id: replace(decision, after=places[decision.after])
            if decision.after in places
            else decision
            for id, decision in self.decisions.items()
        }

    @property
    def finished(self) -> bool:
        return all(item.finished for item in self.rows.values())

    def is_vetoed(self, id: int) -> bool:
        return id in self.decisions and self.decisions[id].is_veto

    def is_held(self, id: int) -> bool:
        """Also if the agent has skipped it, which is no way round the hold."""
        item = self.rows.get(id)
        return id in self.holds and item is not None and item.status is not Status.COMPLETED

    def hold_too(self, id: int) -> None:
        self.holds = self.holds | {id: True}
        self.report.remark("held_too", self.rows[id])

    def doubt(self, id: int, veto: int) -> None:
        """Keeps an item from starting until the writer has read that it may cross that act."""
        # A file's writer is sent nothing, and only has to have seen the act itself.
        if not self.verbatim:
            # The doubt takes the next act's number, so that cursors show who has read of it.
            self.last_act = veto = self.state.last_act + 1
        self.unsure = self.unsure | {id: veto}
        self.report.remark("unsure", self.rows[id])

    def deleted(self, id: int) -> Item | None:
        decision = self.decisions.get(id)
        return decision.deleted if decision and id not in self.rows else None

    def error(self, problem: str) -> TodoError:
        """An error that shows the list, so that the model can mend its call without a read."""
        items = list(self.rows.values())
        if len(items) > _LISTED_IN_ERRORS:
            items = [item for item in items if not item.finished][:_LISTED_IN_ERRORS]
        lines = [f"{label(item)} ({item.status})" for item in items]
        if hidden := len(self.rows) - len(items):
            lines.append(f"and {hidden} more")
        listing = "\n".join(["The list is:", *lines]) if lines else "The list is empty."
        return TodoError(f"{problem} {listing}")

    def find(self, id: int) -> Item | None:
        """The item, or `None` with a remark if the person deleted it."""
        if id in self.rows:
            return self.rows[id]
        if not (item := self.deleted(id)):
            raise self.error(f"There is no item #{id}. Use an id from the list.")
        self.report.remark("deleted", item)
        return None

    def add(self, index: int, text: str, section: str | None) -> int:
        if not self.rules.create:
            raise TodoError(
                f"Adding items is switched off (the create setting), and {quote(text)} "
                "is new. Work with the items that the list has."
            )
        if (words := self.rules.label_words) and not words[0] <= len(text.split()) <= words[1]:
            raise TodoError(
                f"An item needs {words[0]} to {words[1]} words, and {quote(text)} has "
                f"{len(text.split())}. Reword it, and put any detail in a note."
            )
        id = self.reserved.setdefault(index, self.next_id)
        self.next_id = max(self.next_id, id + 1)
        self.rows[id] = Item(id, text, section=section)
        self.report.added.append(id)
        return id

    def update(self, id: int, line: Line, *, by_id: bool) -> None:
        """Takes a line's status and note."""
        if line.status:
            self.set_status(id, line.status, by_id=by_id)
        item, decision = self.rows[id], self.decisions.get(id)
        # Models send back the person's notes, and those that the person removed.
        known = (item.agent_note, item.user_note, *(decision.notes if decision else ()))
        if line.note and line.note not in known:
            self.rows[id] = replace(item, agent_note=line.note)

    def set_status(self, id: int, status: Status, *, by_id: bool) -> None:
        item, decision = self.rows[id], self.decisions.get(id)
        if status is Status.IN_PROGRESS:
            self.report.wanted.add(id)
        if decision and decision.status:
            if decision.is_veto:
                if status is not item.status:
                    self.report.remark("vetoed", item)
                return
            if not self._may_follow(item, decision, status, by_id):
                self.report.remark("vetoed" if status in OPEN else "reopened", item)
                return
        if status is item.status:
            return
        if not self.rules.execute:
            self.report.remark("not_executing")
        elif id in self.unsure and self._is_skipped(id) and status in OPEN:
            # The agent had found it to be the ruled-out step, so this may be its old list again.
            self.rows[id] = item.with_status(Status.PENDING, self.now)
            self.doubt(id, self.unsure[id])
        elif status is Status.IN_PROGRESS and self.unsure.get(id, 0) > self.read:
            self.report.remark("unsure", item)
        elif id in self.holds and status in (Status.IN_PROGRESS, Status.COMPLETED):
            self.report.deferred[id] = status
        else:
            self.rows[id] = item.with_status(status, self.now)
            if 0 < self.unsure.get(id, 0) <= self.read:  # The model has checked them.
                self.unsure = {
                    other: act
                    for other, act in self.unsure.items()
                    if act > self.read or self._is_skipped(other)
                }
            if decision and status not in OPEN:
                self.decisions[id] = decision.without_status()

    def _is_skipped(self, id: int) -> bool:
        return id in self.rows and self.rows[id].status is Status.SKIPPED

    def _may_follow(self, item: Item, decision: Decision, status: Status, by_id: bool) -> bool:
        """Whether to take a status for an item that the person set to pending or in progress.

        Not if it may only be left over from the agent's old copy of the list.
        """
        unread, old = decision.status_act > self.read, decision.old_statuses
        if status is item.status:
            stale = False
        elif unread:
            stale = status in old or status not in OPEN
        elif status in FINISHED and item.status is Status.IN_PROGRESS:
            stale = not by_id and decision.stale_list == self.checksum
        elif status is Status.IN_PROGRESS and self.finishes - {item.id}:
            stale = False  # The agent has finished another step, and come to this one.
        else:
            stale = not by_id and status in old
        if stale and status not in OPEN:
            old = tuple(sorted({*old, status}))
            self.decisions[item.id] = replace(decision, old_statuses=old, stale_list=self.checksum)
        elif not stale:
            # The model has caught up. It must still start a reopened step before a list ends it.
            old = tuple(other for other in old if other not in OPEN)
            self.decisions[item.id] = replace(
                decision, old_statuses=old, stale_list=decision.stale_list if unread else 0
            )
        return not stale

    def start(self, id: int) -> None:
        """For a step that we choose, and the reply names."""
        if id in self.holds:
            self.report.deferred[id] = None
        elif id in self.unsure:
            self.report.remark("unsure", self.rows[id])
        elif self.rules.execute:
            self.rows[id] = self.rows[id].with_status(Status.IN_PROGRESS, self.now)
            self.report.started = id

    def start_next(self) -> None:
        """Starts the first pending item, unless one is in progress."""
        steps = under_way(self.rows)
        if steps and steps[0].status is Status.PENDING:
            self.start(steps[0].id)
