"""Going back to an earlier revision, with the staged edits kept."""

import time
from dataclasses import replace

from .changes import FIELDS, arrange, compare, places_among
from .decisions import decide
from .history import History
from .log import EDITS, Act
from .state import State, without


def restored(state: State, history: History, number: int) -> State:
    """For a program that rewinds its conversation."""
    result = _restaged(state, history, number, first_forgotten=1)
    # A status that the person chose goes with the version of the item that is replaced.
    decisions = {
        id: d.without_status() if id in result.rows and d.status != result.rows[id].status else d
        for id, d in result.decisions.items()
    }
    return result._replace(decisions=decisions)


def restored_by_user(state: State, history: History, number: int) -> State:
    """Each difference counts as the person's edit, so that a stale write cannot undo it."""
    result = _restaged(state, history, number, first_forgotten=state.sent + 1)
    result = result.with_act("list", f"The user restored the list to revision {number}.")
    acts = [
        replace(Act.of(change, state.shown, time.time()), number=result.last_act)
        for change in compare(state.shown, result.shown)
    ]
    return result._replace(decisions=decide(result.decisions, acts))


def _restaged(state: State, history: History, number: int, first_forgotten: int) -> State:
    """The revision's items with the staged edits. An edit keeps an item that the revision lacks.

    From the act `first_forgotten` on, an edit that this undoes is taken out of the log.
    """
    rows, title = history.at(number)
    shown, placed = dict(rows), set()
    for change in state.staged:
        id = change.id
        if change.kind == "delete":
            shown.pop(id, None)
        elif change.kind == "add" or id not in shown:
            shown[id] = state.shown[id]
            placed.add(id)
        elif change.kind == "move":
            placed.add(id)
        elif change.kind == "status":
            shown[id] = shown[id].with_status(state.shown[id].status, time.time())
        else:
            shown[id] = replace(shown[id], **{FIELDS[change.kind]: change.new})  # type: ignore[arg-type]
    shown = arrange(shown, places_among(state.shown, placed, shown))
    undone = {
        n
        for n, act in state.log.items()
        if first_forgotten <= n <= state.applied and act.kind in EDITS
        if state.rows.get(act.id) != rows.get(act.id)
    }
    log, decisions = without(state.log, undone), history.decisions_at(number) | state.decisions
    return state._replace(rows=rows, shown=shown, title=title, log=log, decisions=decisions)
