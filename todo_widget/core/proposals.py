"""A write that waits for approval, with the edits that the person makes to it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from .changes import Change, predecessors
from .editing import Editor, Gone
from .errors import TodoError
from .items import Item, Rows, Status
from .merging.draft import Merged
from .requests import Add, BringBack, EditRequest, ItemEdit, Move, SetNote
from .state import State


@dataclass(frozen=True)
class Proposal:
    id: int
    items: tuple[Item, ...]
    """The list that approving would give."""
    changes: tuple[Change, ...]
    """How that differs from the list with its staged edits."""
    edits: tuple[Change, ...] = ()
    """What the person has changed in it, beyond their staged edits."""


class ProposalEdit(NamedTuple):
    """An edit, in a form that can be made again each time that the proposal is worked out."""

    request: ItemEdit
    after_act: int
    """The last act before it. An edit that changes only the proposal logs none of its own."""


def needs_approval(approval: str, merged: Merged) -> bool:
    old, new = merged.before, merged.state
    if approval == "never":
        return False
    if [(i.id, i.text) for i in old.rows.values()] != [(i.id, i.text) for i in new.rows.values()]:
        return True
    return approval == "always" and (old.rows != new.rows or old.title != new.title)


def stage(
    state: State, requests: Sequence[EditRequest], gone: Mapping[int, Gone], proposed: Rows
) -> tuple[State, list[ProposalEdit]]:
    """Stages edits, and gives them in a form that can be repeated on the `proposed` list.

    A new item of the proposal joins the list when it is edited, so the edit outlasts the wait.
    """
    new = {
        id: Gone(proposed[id].with_status(Status.PENDING, 0), after)
        for id, after in predecessors(proposed).items()
        if id not in state.shown and id not in state.rows and id not in gone
    }
    editor = Editor(state, {**gone, **new} if new else gone, new)
    edits = []
    for request in requests:
        logged = len(editor.acts)
        if isinstance(request, Add):
            id = editor.edit(request)
            request = Move("move", id, request.before, request.section)
        elif not (isinstance(request, Move | BringBack) and request.id in new):
            editor.edit(request)
        # No write changes the person's own note, so only removing the agent's is repeated.
        if isinstance(request, SetNote) and (
            request.note or any(act.kind == "note" for act in editor.acts[logged:])
        ):
            request = BringBack("bring_back", request.id)
        edits.append(ProposalEdit(request, state.last_act + logged))
    return editor.result(), edits


def edited(merged: Merged, edits: Sequence[ProposalEdit]) -> State:
    """The state after the write, with the person's edits to it staged."""
    before = merged.before.rows
    dropped = {id: Gone(before[id], after) for id, after in predecessors(before).items()}
    editor = Editor(merged.state, dropped)
    for request, _ in edits:
        # The item is missing only if the person has deleted it since.
        if request.id in before or request.id in merged.state.rows:
            with suppress(TodoError):
                if isinstance(request, SetNote):
                    editor.edit(BringBack("bring_back", request.id))
                    editor.set(request.id, "agent_note", None)
                else:
                    editor.edit(request)
    return editor.result()
