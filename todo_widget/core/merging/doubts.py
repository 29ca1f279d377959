"""New lines that may be a held or ruled-out step, in words that the matcher did not recognise."""

from collections.abc import Collection
from math import inf

from ..changes import places_among
from ..matching import Matches
from .draft import Draft

Doubts = dict[int, int]
"""For some lines, by index, the old item that each may stand for."""


def find_doubts(
    draft: Draft, order: list[int], count: int, matches: Matches, *, new_task: bool
) -> Doubts:
    """`order` has the deleted items where they were, and `count` is the number of lines."""
    # A veto that was read ends with its task, and a file's writer could not be told of a doubt.
    lasts = not (new_task or draft.verbatim)
    at_risk = {id for id, act in _ruled_out(draft).items() if lasts or act > draft.read}
    newer = min((draft.decisions[id].next_id or inf for id in at_risk), default=inf)
    doubts = _in_place_of(at_risk, order, count, matches, newer)
    if matches.ids or not new_task:
        held = {id for id in draft.holds if draft.is_held(id)}
        doubts |= _in_place_of(held, order, count, matches)
    return doubts


def _ruled_out(draft: Draft) -> dict[int, int]:
    """The steps that the person does not want done as the agent wrote them, each with that act."""
    acts = {}
    for id, decision in draft.decisions.items():
        item = draft.rows.get(id)
        if item and decision.is_veto:
            acts[id] = decision.act if decision.wordings else decision.status_act
        elif decision.rules_out and (not item.finished if item else decision.deleted):
            acts[id] = decision.act
    return acts


def _in_place_of(
    at_risk: Collection[int], order: list[int], count: int, matches: Matches, newer: float = inf
) -> Doubts:
    """Of `count` lines, the new ones that have a neighbour in common with an item left out.

    The items from the id `newer` on do not count as neighbours, so they widen such a place.
    """
    if not at_risk:
        return {}
    # A step that is only close to a line may have been split, and have more lines beside it.
    ids = {n: id for n, id in matches.ids.items() if not (n in matches.loose and id in at_risk)}
    left_out = set(at_risk) - set(ids.values())
    neighbours = {id for id in ids.values() if id < newer}
    # A new line goes by -1 - its index here, to tell it from an id.
    written = [ids.get(index, -1 - index) for index in range(count)]
    new = {line for line in written if line < 0}
    doubts: Doubts = {}
    for direction in (1, -1):
        places = places_among(order[::direction], left_out, neighbours)
        beside = {neighbour: id for id, neighbour in places.items()}
        for line, neighbour in places_among(written[::direction], new, neighbours).items():
            if neighbour in beside:
                doubts[-1 - line] = beside[neighbour]
    return doubts
