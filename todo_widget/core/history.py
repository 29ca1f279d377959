"""Revisions, each of which holds only what changed, and the tasks that are over."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Literal

from .changes import Change, arrange, item_changes, placements, predecessors
from .decisions import Decisions
from .editing import Gone
from .errors import TodoError
from .items import Item, Rows, Status
from .log import WORDS, Act, Log
from .state import State

RevisionAuthor = Literal["agent", "user", "program"]
_MOST_WORDINGS = 10


@dataclass(frozen=True, slots=True)
class Delta:
    """What turns one list into the next."""

    put: tuple[Item, ...] = ()
    remove: tuple[int, ...] = ()
    place: tuple[tuple[int, int | None], ...] = ()

    @classmethod
    def between(cls, old: Rows, new: Rows, moved: Collection[int] = ()) -> "Delta | None":
        if old is new:
            return None
        same_order = list(old) == list(new)
        places = {} if same_order else placements(old, new, moved)
        remove = () if same_order else tuple(id for id in old if id not in new)
        others = [item for id, item in new.items() if old.get(id) is not item or id in places]
        put = tuple(item for item in others if item.id in places or item != old[item.id])
        return cls(put, remove, tuple(places.items())) if put or remove else None

    def apply(self, rows: Rows) -> Rows:
        """May change `rows` in place, so that replaying a revision costs only what it changed."""
        for id in self.remove:
            del rows[id]
        for item in self.put:
            rows[item.id] = item
        return arrange(rows, dict(self.place))


@dataclass(frozen=True, slots=True)
class Entry:
    """A revision as it is stored."""

    author: RevisionAuthor
    action: str
    at: float
    delta: Delta
    title: str | None = None
    new_task: bool = False


@dataclass(frozen=True, slots=True)
class Revision:
    """Who changed what, and when (in seconds since the Unix epoch)."""

    number: int
    author: RevisionAuthor
    action: str
    at: float
    title: str | None
    delta: Delta = field(repr=False)
    replaced: tuple[Item | None, ...] = field(repr=False)
    """What each item of `delta.put` was before."""
    removed: tuple[Gone, ...] = field(repr=False)

    @classmethod
    def of(cls, entry: Entry, number: int, before: Rows) -> "Revision":
        delta = entry.delta
        previous = predecessors(before) if delta.remove else {}
        removed = tuple(Gone(before[id], previous[id]) for id in delta.remove)
        old = tuple(before.get(item.id) for item in delta.put)
        return cls(number, entry.author, entry.action, entry.at, entry.title, delta, old, removed)

    @property
    def changes(self) -> list[Change]:
        return list(self._changes())

    def first_changes(self, most: int) -> tuple[list[Change], int]:
        """Also gives the number of further items that changed."""
        changes = list(islice(self._changes(), most))
        return changes, len(self.replaced) + len(self.removed) - len({c.id for c in changes})

    def _changes(self) -> Iterator[Change]:
        places = dict(self.delta.place)
        for old, new in zip(self.replaced, self.delta.put, strict=True):
            yield from item_changes(old, new, places)
        for item, after in self.removed:
            yield Change(kind="delete", id=item.id, text=item.text, after=after)


@dataclass(frozen=True, slots=True)
class Task:
    """A task as it stood when the next one began."""

    number: int
    title: str | None
    items: tuple[Item, ...]
    acts: tuple[Act, ...] = field(repr=False)
    last_revision: int = field(repr=False)
    decisions: Decisions = field(repr=False)

    @classmethod
    def of(cls, state: State, rows: Rows, last_revision: int) -> "Task":
        items, acts = tuple(rows.values()), tuple(state.log.values())
        return cls(state.task, state.title, items, acts, last_revision, dict(state.decisions))


class History:
    def __init__(self) -> None:
        self.revisions: list[Revision] = []
        self.tasks: list[Task] = []
        self.last_update: list[Revision] = []
        self.words: Log = {}
        """What the person said during earlier tasks, for a reader that is behind."""
        self.wordings: dict[int, tuple[str, ...]] = {}
        """The texts of each item that the agent has replaced, the latest first."""
        self.gone: dict[int, Gone] = {}
        self.dropped: Rows = {}
        """The unfinished items that the agent has dropped since this task began, oldest first."""
        self.seconds: dict[int, float] = defaultdict(float)
        """How long each item has been in progress, up to the last time that it stopped."""

    def index(self, update: list[Revision], new_task: bool) -> None:
        """Takes note of revisions that were appended together."""
        self.last_update = update or self.last_update
        if new_task:
            self.dropped = {}
            self.words.update((a.number, a) for a in self.tasks[-1].acts if a.kind in WORDS)
        for revision in update:
            for gone in revision.removed:
                self.gone[gone.item.id] = gone
                if revision.author == "agent" and not gone.item.finished:
                    self.dropped[gone.item.id] = gone.item
            for old, new in zip(revision.replaced, revision.delta.put, strict=True):
                self.dropped.pop(new.id, None)
                if old and old.text != new.text and revision.author == "agent":
                    earlier = self.wordings.get(new.id, ())
                    self.wordings[new.id] = (old.text, *earlier)[:_MOST_WORDINGS]
                stopped = old and old.status is Status.IN_PROGRESS and new.status is not old.status
                if old and old.started_at and stopped:
                    self.seconds[new.id] += (new.finished_at or revision.at) - old.started_at

    def at(self, number: object) -> tuple[Rows, str | None]:
        """The list and its title as of one revision. Revision 0 is the empty list."""
        if type(number) is not int or not 0 <= number <= len(self.revisions):
            raise TodoError(
                f"There is no revision {number!r}. They run from 0 to {len(self.revisions)}."
            )
        rows: Rows = {}
        for revision in self.revisions[:number]:
            rows = revision.delta.apply(rows)
        return rows, self.revisions[number - 1].title if number else None

    def decisions_at(self, number: int) -> Decisions:
        """Those of the earlier task that a revision belongs to."""
        index = bisect_left(self.tasks, number, key=lambda task: task.last_revision)
        return self.tasks[index].decisions if number and index < len(self.tasks) else {}
