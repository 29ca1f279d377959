"""`todo.user`: what a person can do. The browser's messages end up here too."""

from collections.abc import Sequence
from dataclasses import replace

from .agent.plans import Plans
from .core import editing
from .core.errors import TodoError
from .core.items import Item, Status, first_with, label
from .core.live_list import LiveList
from .core.merging import writes
from .core.merging.draft import Write
from .core.requests import Add, BringBack, Delete, EditRequest, Move, Rename, SetNote, SetStatus
from .core.restoring import restored_by_user
from .core.state import without
from .core.store import atomic
from .core.stored_list import Version
from .reading import read_id, read_note, read_status, read_text, read_todos

Id = int | str


class User:
    """Edits are staged until the agent's next write. Everything else acts at once."""

    def __init__(self, live: LiveList, plans: Plans) -> None:
        self._live, self._store, self._plans = live, live.store, plans

    # Edits

    def add(self, text: str, before: Id | None = None) -> int:
        """Returns the new item's id."""
        return self.edit([Add("add", text, before=_optional_id(before))])[0]

    def paste(self, text: str, before: Id | None = None) -> list[int]:
        """Adds the items of a checklist, and returns their ids."""
        lines, anchor = read_todos(text).lines, _optional_id(before)
        writes.need_texts(lines)
        return self.edit(
            [
                Add(
                    "add",
                    line.text,
                    line.status or Status.PENDING,
                    line.user_note or line.note,
                    anchor,
                    line.section,
                )
                for line in lines
            ]
        )

    def rename(self, id: Id, text: str) -> None:
        self.edit([Rename("rename", read_id(id), text)])

    def set_status(self, id: Id, status: Status | str) -> None:
        self.edit([SetStatus("set_status", read_id(id), read_status(status))])

    def set_note(self, id: Id, note: str | None) -> None:
        self.edit([SetNote("set_note", read_id(id), note)])

    def move(self, id: Id, before: Id | None = None) -> None:
        """In front of `before`, or to the end."""
        self.edit([Move("move", read_id(id), _optional_id(before))])

    def delete(self, id: Id) -> None:
        self.edit([Delete("delete", read_id(id))])

    def bring_back(self, id: Id) -> None:
        """Returns an item that was dropped."""
        self.edit([BringBack("bring_back", read_id(id))])

    @atomic
    def redo(self, id: Id, comment: str | None = None) -> None:
        """Reopens a finished step as the next one, with the comment as the person's note."""
        item, rows = self._find(read_id(id)), self._live.state.shown
        edits: list[EditRequest] = [SetStatus("set_status", item.id, Status.PENDING)]
        if note := read_note(comment):
            edits.append(SetNote("set_note", item.id, note))
        first = first_with(Status.PENDING, rows)
        if first and item.id in rows and list(rows).index(first.id) < list(rows).index(item.id):
            edits.append(Move("move", item.id, first.id))
        self.edit(edits)

    @atomic
    def edit(self, requests: Sequence[EditRequest]) -> list[int]:
        """Stages several edits, all or none, and returns their items' ids."""
        return self._live.edit(list(map(_cleaned, requests)))

    @atomic
    def take_back(self, id: Id | None = None, last: bool = False) -> None:
        """Discards the staged edits of one item, or of all. With `last`, only the latest."""
        self._live.take_back(_optional_id(id), last)

    @atomic
    def apply(self) -> None:
        state = self._live.state.with_edits_applied()
        self._live.change(state, [Version("user", "edited the list", state)])

    # Steering

    @atomic
    def pause(self) -> None:
        """The agent waits before its next model call or tool call."""
        self._set_paused(True)

    @atomic
    def resume(self) -> None:
        """Ends a pause, and takes back a Stop that has reached no agent yet."""
        self._store.stops.withdraw()
        self._set_paused(False)

    @atomic
    def stop(self) -> None:
        """Ends the runs under way before their next model call or tool call."""
        self._store.stops.press(any(host.runs_code() for host in self._store.hosts))
        self._live.new_run = True
        self._set_paused(False)
        for stored in self._store.lists.values():
            if stored.state.questions:
                self._store.commit(stored, stored.state._replace(questions={}))
        self._live.changed()

    @atomic
    def say(self, text: str) -> None:
        """The agent is told before its next model call, or in its next reply."""
        self._live.change(self._live.state.with_act("message", _words(text, "message")))

    @atomic
    def answer(self, text: str, question: int | None = None) -> None:
        """With `question`, only if that one is still open."""
        state = self._live.state
        others = dict(state.questions)
        if not (asked := others.pop(question or next(iter(others), 0), None)):
            raise TodoError("No such question is open. Send the agent a message instead.")
        state = state.with_act("answer", _words(text, "answer"), old=asked.text)
        self._live.change(state._replace(questions=others))

    @atomic
    def reply(self, id: Id, text: str) -> None:
        """Sends a message about a blocked step, and reopens it."""
        item = self._find(read_id(id))
        words = _words(text, "reply")
        if item.status is Status.BLOCKED:
            self.set_status(item.id, Status.PENDING)
        self._live.change(self._live.state.with_act("message", words, old=label(item)))

    @atomic
    def hold(self, id: Id) -> None:
        item = self._find(read_id(id))
        if item.id not in self._live.state.shown:
            # An edit puts a proposed item on the list, so that the hold outlasts the proposal.
            self.rename(item.id, item.text)
        state = self._live.state
        if item.id not in state.holds:
            state = state.with_act("hold", item.text, id=item.id)
            self._live.change(state._replace(holds=state.holds | {item.id: True}))

    @atomic
    def release(self, id: Id) -> None:
        """Lifts a hold, so that a call which waits at it continues."""
        item_id, state = read_id(id), self._live.state
        editing.check_id(item_id, state.next_id)
        if item_id in state.holds:
            item = state.shown.get(item_id) or state.rows.get(item_id)
            state = state.with_act("release", item.text if item else "", id=item_id)
            self._live.change(state._replace(holds=without(state.holds, {item_id})))

    @atomic
    def approve(self, feedback: str | None = None, *, proposal: int | None = None) -> None:
        """With `proposal`, only if that one is still the open one."""
        self._live.approve(proposal, read_note(feedback))

    @atomic
    def reject(self, feedback: str | None = None, *, proposal: int | None = None) -> None:
        self._live.reject(proposal, read_note(feedback))

    # The whole list

    @atomic
    def adopt(self) -> None:
        """Makes the assistant's latest `Plan:` the list."""
        self._plans.adopt()

    @atomic
    def dismiss(self) -> None:
        """Declines the plan on offer."""
        self._plans.dismiss()

    @atomic
    def restore(self, revision: int) -> None:
        live = self._live
        old, state = live.state, restored_by_user(live.state, live.stored.history, revision)
        changed = {id for id in old.shown if old.shown[id] != state.shown.get(id)}
        version = Version("user", f"restored revision {revision}", state, always=True)
        live.change(state, [version], live.proposal_edits(but_for=changed))

    @atomic
    def clear(self) -> None:
        """Clears their own items too. History keeps them."""
        write = Write(writes.clear_for_user, "cleared the list", self._live.state.known)
        self._live.write_now(write, "user", "The user cleared the list.")

    def _set_paused(self, paused: bool) -> None:
        main = self._store.lists[0]
        self._store.commit(main, main.state._replace(paused=paused))
        self._live.changed()

    def _find(self, id: int) -> Item:
        """An item of the list or of the proposal. A dropped one is brought back."""
        if item := self._live.state.shown.get(id) or self._live.proposed_rows().get(id):
            return item
        self.bring_back(id)
        return self._live.state.shown[id]


def _optional_id(id: Id | None) -> int | None:
    return None if id is None else read_id(id)


def _words(text: str, what: str) -> str:
    return read_note(text) or read_text(text, what)


def _cleaned(request: EditRequest) -> EditRequest:
    """Text is checked here and not on the wire, so that its author is told what is wrong."""
    if isinstance(request, Add | Rename):
        request = replace(request, text=read_text(request.text))
    if isinstance(request, Add | SetNote):
        request = replace(request, note=read_note(request.note))
    if isinstance(request, Add | Move) and request.section:
        request = replace(request, section=read_text(request.section, "section"))
    return request
