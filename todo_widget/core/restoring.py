"""Going back to an earlier revision, with the staged edits kept."""

import time
from dataclasses import replace

from .changes import FIELDS, Change, arrange, compare, places_among
from .decisions import decide
from .history import History
from .items import quote
from .log import EDITS, Act
from .state import State


def restored(state: State, history: History, number: int) -> tuple[State, str]:
    """For a program that rewinds its conversation. Also gives what the model will be told."""
    result, orphaned = _restaged(state, history, number)
    notice = f"The list was restored to revision {number}."
    for change in orphaned:
        notice += (
            f"\nThe user's staged edit to #{change.id} {quote(change.text)} ({change.kind}"
            f"{f' {quote(change.new)}' if change.new else ''}) was dropped: that revision "
            "lacks the item."
        )
    # The person's edits to an item, and the status that they chose, go with the version replaced.
    undone = _undone(state, result)
    lost = {change.id for change in orphaned}
    log = {
        n: act
        for n, act in state.log.items()
        if act.kind not in EDITS or act.id not in (undone if n <= state.applied else lost)
    }
    decisions = {
        id: d.without_status() if id in result.rows and d.status != result.rows[id].status else d
        for id, d in result.decisions.items()
    }
    return result._replace(log=log, decisions=decisions).with_act("list", notice), notice


def restored_by_user(state: State, history: History, number: int) -> State:
    """Each difference counts as the person's edit, so that a stale write cannot undo it."""
    result, orphaned = _restaged(state, history, number)
    # A staged edit whose item the revision lacks keeps that item, so that it is not lost.
    shown = result.shown | {change.id: state.shown[change.id] for change in orphaned}
    # An edit that the restore undoes is no news, unless a model was sent it.
    undone, unsent = _undone(state, result), range(state.sent + 1, state.applied + 1)
    log = {
        n: act
        for n, act in state.log.items()
        if not (n in unsent and act.kind in EDITS and act.id in undone)
    }
    result = result._replace(log=log)
    result = result.with_act("list", f"The user restored the list to revision {number}.")
    acts = [
        replace(Act.of(change, state.shown, time.time()), number=result.last_act)
        for change in compare(state.shown, shown)
    ]
    return result._replace(shown=shown, decisions=decide(result.decisions, acts))


def _undone(old: State, new: State) -> set[int]:
    return {id for id in {*old.rows, *new.rows} if old.rows.get(id) != new.rows.get(id)}


def _restaged(state: State, history: History, number: int) -> tuple[State, list[Change]]:
    """`state` on the revision's items, and those of its staged edits whose item is gone."""
    rows, title = history.at(number)
    shown, orphaned, placed = dict(rows), [], set()
    for change in state.staged:
        id = change.id
        if change.kind == "add":
            shown[id] = state.shown[id]
        elif change.kind == "delete":
            shown.pop(id, None)
        elif id not in shown:
            orphaned.append(change)
        elif change.kind == "status":
            shown[id] = shown[id].with_status(state.shown[id].status, time.time())
        elif change.kind != "move":
            shown[id] = replace(shown[id], **{FIELDS[change.kind]: change.new})  # type: ignore[arg-type]
        if change.kind in ("add", "move") and id in shown:
            placed.add(id)
    shown = arrange(shown, places_among(state.shown, placed, shown))
    decisions = history.decisions_at(number) | state.decisions
    return state._replace(rows=rows, shown=shown, title=title, decisions=decisions), orphaned
