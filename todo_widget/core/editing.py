"""A person's edits, laid over the list until the next write applies them."""

import time
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from .changes import FIELDS, ChangeKind, predecessors
from .errors import TodoError
from .items import Item, Status, check_size
from .log import Act
from .requests import Add, Delete, EditRequest, Move, Rename, SetNote, SetStatus
from .state import State, without


class Gone(NamedTuple):
    """An item that is not on the list, and the item that it would follow."""

    item: Item
    after: int | None


class _Order:
    """A linked list of ids, so that many moves cost no more each than one. `None` is both ends."""

    def __init__(self, ids: Collection[int]) -> None:
        self.next: dict[int | None, int | None] = dict(zip([None, *ids], [*ids, None], strict=True))
        self.previous = {after: id for id, after in self.next.items()}

    def __iter__(self) -> Iterator[int]:
        id = None
        while (id := self.next[id]) is not None:
            yield id

    def remove(self, id: int) -> int | None:
        after, before = self.previous.pop(id), self.next.pop(id)
        self.next[after], self.previous[before] = before, after
        return after

    def insert(self, id: int, after: int | None) -> None:
        before = self.next[after]
        self.next[after] = self.previous[before] = id
        self.next[id], self.previous[id] = before, after


class Editor:
    """Carries out edits on a copy, so that a refused one leaves the state as it was."""

    def __init__(
        self, state: State, gone: Mapping[int, Gone], proposed: Collection[int] = ()
    ) -> None:
        """`proposed` are the items of `gone` that have not been on the list yet."""
        self.acts: list[Act] = []
        self._state, self._gone, self._proposed = state, gone, proposed
        self._rows = dict(state.shown)
        self._next_id = state.next_id
        self._now = time.time()

    @cached_property
    def _order(self) -> _Order:
        return _Order(self._rows)

    @cached_property
    def _applied_places(self) -> dict[int, int | None]:
        return predecessors(self._state.rows)

    def result(self) -> State:
        check_size(len(self._rows))
        # Only an edit that changes the order builds `_order`, which costs a walk over the list.
        rows = {id: self._rows[id] for id in self._order} if "_order" in vars(self) else self._rows
        return self._state.with_acts(self.acts)._replace(shown=rows, next_id=self._next_id)

    def edit(self, request: EditRequest) -> int:
        """Returns the id of the edited item."""
        if isinstance(request, Add):
            return self._add(request)
        id = request.id
        if isinstance(request, Delete):
            self._delete(id)
            return id
        item = self._bring_back(id)
        if isinstance(request, Rename):
            self.set(id, "rename", request.text)
        elif isinstance(request, SetNote):
            self.set(id, "note" if request.note or item.user_note else "agent_note", request.note)
        elif isinstance(request, SetStatus):
            self.set(id, "status", request.status)
        elif isinstance(request, Move):
            after = self._ahead_of(request.before)
            self._move(id, self._order.previous[id] if after == id else after, request.section)
        return id

    def undo(self, act: Act) -> None:
        if act.kind == "add":
            self._delete(act.id)
        elif act.kind == "delete":
            if self._find_gone(act.id):
                self._bring_back(act.id)
        elif act.id in self._rows and act.kind == "move":
            self._move(act.id, self._nearest(act.after, act.id), act.section or "")
        elif act.id in self._rows and act.kind in FIELDS:
            self.set(act.id, act.kind, act.old)

    def set(self, id: int, kind: ChangeKind, value: Any) -> None:
        item, applied = self._rows[id], self._state.rows.get(id)
        old = getattr(item, FIELDS[kind])
        if value == old:
            return
        if kind != "status":
            item = replace(item, **{FIELDS[kind]: value})
        elif applied and applied.status == value:
            # Clicking round to the same status must not restart the item's clock.
            times = {"started_at": applied.started_at, "finished_at": applied.finished_at}
            item = replace(item, status=applied.status, **times)  # type: ignore[arg-type]
        else:
            item = item.with_status(Status(value), self._now)
        self._rows[id] = item
        self._log(kind, item, old=old and str(old), new=value and str(value))

    def _add(self, request: Add) -> int:
        after = self._ahead_of(request.before)
        item = Item(self._next_id, request.text, added_by="user")
        self._next_id += 1
        self._insert(item, after, request.section)
        self._log("add", item, placed=request.before is not None)
        self.set(item.id, "status", request.status)
        self.set(item.id, "note", request.note)
        return item.id

    def _delete(self, id: int) -> None:
        if id in self._rows:
            after = self._order.remove(id)
            item = self._rows.pop(id)
        elif (gone := self._find_gone(id)) and id not in self._state.rows:
            # The agent dropped it too, but only the person's deletion keeps it from coming back.
            item, after = gone
        else:
            return
        self._log("delete", item, old=item.status.value, after=after, section=item.section)

    def _move(self, id: int, after: int | None, section: str | None) -> None:
        item, was_after = self._rows[id], self._order.remove(id)
        self._insert(item, after, section)
        if after != was_after or self._rows[id].section != item.section:
            self._log("move", item, after=was_after, section=item.section)

    def _insert(self, item: Item, after: int | None, section: str | None) -> None:
        if section is None:
            ids = (after, self._order.next[after])
            near = [self._rows[id].section for id in ids if id is not None] or [item.section]
            section = item.section if item.section and item.section in near else near[0]
        self._order.insert(item.id, after)
        self._rows[item.id] = replace(item, section=section or None)

    def _bring_back(self, id: int) -> Item:
        """The agent may drop an item while the person is typing into it."""
        if id not in self._rows:
            if not (gone := self._find_gone(id)):
                raise TodoError(f"Item #{id} is no longer on the list. Add it again.")
            self._insert(gone.item, self._nearest(gone.after, id), gone.item.section or "")
            if id not in self._proposed:
                self._log("add", gone.item)
        return self._rows[id]

    def _find_gone(self, id: int) -> Gone | None:
        check_id(id, self._next_id)
        if id in self._state.rows:
            return Gone(self._state.rows[id], self._applied_places[id])
        return self._gone.get(id)

    def _ahead_of(self, before: int | None) -> int | None:
        """What an item must follow, to be in front of `before` or where that was."""
        if before is None or before in self._rows:
            return self._order.previous[before]
        gone = self._find_gone(before)
        return self._nearest(gone.after, before) if gone else self._order.previous[None]

    def _nearest(self, id: int | None, skip: int) -> int | None:
        """`id`, or if that has left the list too, the item that it followed."""
        tried = set()
        while id is not None and (id == skip or id not in self._rows):
            gone = None if id in tried else self._find_gone(id)
            tried.add(id)
            id = gone.after if gone else None
        return id

    def _log(self, kind: ChangeKind, item: Item, **fields: Any) -> None:
        self.acts.append(Act(0, kind, self._now, item.id, item.text, **fields))


def check_id(id: int, next_id: int) -> None:
    if not 0 < id < next_id:
        raise TodoError(f"There is no item #{id}.")


def take_back(state: State, id: int | None, last: bool) -> State:
    """Without the staged edits of one item, or of all. Those never sent leave no trace."""
    acts = [act for act in state.staged_acts if id in (None, act.id)][-1 if last else 0 :]
    unsent = {act.number for act in acts if act.number > state.sent}
    editor = Editor(state._replace(log=without(state.log, unsent)), {})
    for act in reversed(acts):
        logged = len(editor.acts)
        editor.undo(act)
        if act.number in unsent:
            del editor.acts[logged:]
    state = editor.result()
    if id is None and not last:
        return state._replace(shown=state.rows)
    id = acts[0].id if acts else id
    # A proposal's item joined the list only to carry those edits.
    if id and id not in state.rows and not any(act.id == id for act in state.staged_acts):
        return state._replace(shown=without(state.shown, {id}))
    return state
