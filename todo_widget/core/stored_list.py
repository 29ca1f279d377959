"""One list's state and history, and the one way to change them."""

import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from .activity import Activity
from .history import Delta, Entry, History, Revision, RevisionAuthor, Task
from .items import Status
from .records import Origin, Record, record_between, with_tables
from .state import State


class Version(NamedTuple):
    """The list at one point of a change, which becomes a revision if it differs from the last."""

    author: RevisionAuthor
    action: str
    state: State
    always: bool = False


class StoredList:
    def __init__(self, key: int, origin: Origin | None) -> None:
        self.key, self.origin = key, origin
        self.state = State.blank()
        self.history = History()
        self.activities: dict[int, Activity] = defaultdict(Activity)
        self.unsaved: set[int] = set()
        """The items whose activity goes to the file with the next change."""
        self.subtasks: dict[int, list[int]] = defaultdict(list)
        """Their keys, by parent item, or by the task's negated number where they have none."""

    def commit(
        self, state: State, versions: Sequence[Version], save: Callable[[Record], None] | None
    ) -> None:
        """Takes effect whole or not at all."""
        old, history = self.state, self.history
        entries: list[Entry] = []
        revisions: list[Revision] = []
        tasks: list[Task] = []
        last = old
        for author, action, version, always in versions:
            delta = Delta.between(last.rows, version.rows, old.moved)
            number = len(history.revisions) + len(entries)
            if new_task := version.task != last.task:
                tasks.append(Task.of(old, last.rows, number))
            if delta or always or new_task or version.title != last.title:
                entry = Entry(
                    author, action, time.time(), delta or Delta(), version.title, new_task
                )
                entries.append(entry)
                revisions.append(Revision.of(entry, number + 1, last.rows))
            last = version
        if save:
            record = record_between(old, state, self.key, tuple(entries))
            record.activity = {id: self.activities[id] for id in self.unsaved} or None
            if record != Record(list=self.key):
                save(record)
        # No call comes between these steps, so an interrupt cannot part them.
        self.state, self.unsaved = state, set()
        history.revisions += revisions
        history.tasks += tasks
        history.index(revisions, bool(tasks))

    def replay(self, record: Record) -> None:
        state, history = self.state, self.history
        rows, shown, title = state.rows, state.shown, state.title
        made: list[Revision] = []
        for entry in record.revisions:
            if entry.new_task:
                history.tasks.append(Task.of(state, rows, len(history.revisions)))
            made.append(Revision.of(entry, len(history.revisions) + 1, rows))
            history.revisions.append(made[-1])
            shown = rows = entry.delta.apply(rows)
            title = entry.title
        if record.staged:
            shown = record.staged.apply(dict(shown) if shown is rows else shown)
        history.index(made, any(entry.new_task for entry in record.revisions))
        self.activities.update(record.activity or {})
        self.state = with_tables(state, record)._replace(rows=rows, shown=shown, title=title)

    def activity(self, id: int) -> Activity:
        """A copy, with its time worked up to now."""
        seconds, item = self.history.seconds.get(id, 0), self.state.rows.get(id)
        if item and item.started_at and item.status is Status.IN_PROGRESS:
            seconds += time.time() - item.started_at
        return (self.activities.get(id) or Activity()).copy(seconds)

    def activity_to_change(self, id: int) -> Activity:
        self.unsaved.add(id)
        return self.activities[id]

    def has_parent_of(self, origin: Origin) -> bool:
        id = origin.parent_item
        return id in self.state.shown if id else origin.task == self.state.task

    def current_subtasks(self) -> list[int]:
        if not self.subtasks:
            return []
        parents = [-self.state.task, *self.state.shown]
        return sorted(key for parent in parents for key in self.subtasks.get(parent, ()))
