"""Merges a whole list from the agent with what the person did to it."""

import zlib
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Literal

from ..changes import arrange, places_among
from ..decisions import Decision
from ..items import FINISHED, OPEN, Line, Status
from ..log import since
from ..matching import Candidate, Matches, match
from .doubts import Doubts, find_doubts
from .draft import Draft
from .tasks import begin_task, begins_task, is_other_job

Scope = Literal["list", "part", "task", "exact"]
"""A model's list, some of its lines, a new task, or a list whose omissions are meant."""


def candidates(draft: Draft) -> list[Candidate]:
    """The items that a line may mean: those on the list, and the deleted ones where they were."""
    deleted = {id: item for id in draft.decisions if (item := draft.deleted(id))}
    rows = arrange(draft.rows | deleted, {id: draft.decisions[id].after for id in deleted})
    unread = {act.id for act in since(draft.log, draft.read) if act.kind == "add"}
    found = []
    for id, item in rows.items():
        if decision := draft.decisions.get(id, Decision() if id in draft.holds else None):
            unseen = item.added_by == "user" and id in unread
            # A stale list may have any earlier text, and must not get past the person with it.
            wordings = tuple(
                dict.fromkeys([item.text, *decision.wordings, *draft.wordings.get(id, ())])
            )
            old, spare = decision.old_statuses, id in deleted or unseen
            found.append(Candidate(id, wordings, item.section, item.status, old, spare, unseen))
        else:
            found.append(Candidate(id, (item.text,), item.section, item.status))
    return found


def merge_list(draft: Draft, lines: Sequence[Line], scope: Scope) -> None:
    before, known = draft.state.rows, candidates(draft)
    matches = _match(draft, lines, known)
    is_whole = scope in ("list", "exact")
    new_task = scope == "task" or (is_whole and begins_task(draft, lines, matches.ids))
    doubts = find_doubts(draft, [old.id for old in known], len(lines), matches, new_task=new_task)
    if new_task or (is_whole and is_other_job(draft, lines, matches.ids)):
        scope = "task"
        begin_task(draft, set(matches.ids.values()), is_guess=not new_task)
    written = _write_lines(draft, lines, matches, doubts)
    draft.report.written = {index: id for id, index in written.items()}
    omitted = [id for id in draft.rows if id not in written]
    has_open_line = any(line.status in (None, *OPEN) for line in lines)
    leaves_work = has_open_line and any(draft.rows[id].status in OPEN for id in written)
    if scope == "list" and not leaves_work:  # Leaving the rest out must not finish the list.
        scope = "part"
        if left := [draft.rows[id] for id in omitted if not draft.rows[id].finished]:
            draft.report.remark("omitted", *left)
    if scope == "part":
        new = {id for id in written if id not in before}
        places = places_among(written, new, before)
        draft.rows = arrange(draft.rows, {id: after for id, after in places.items() if after})
        return
    kept = [id for id in omitted if scope == "task" or _is_theirs(draft, id)]
    if unfinished := [draft.rows[id] for id in kept if not draft.rows[id].finished]:
        draft.report.remark("kept", *unfinished)
    rows = {id: draft.rows[id] for id in [*written, *kept]}
    draft.rows = rows if scope == "task" else arrange(rows, places_among(before, {*kept}, written))
    if draft.decisions:
        _keep_their_order(draft, {id: matches.ids.get(n, id) for id, n in written.items()}, scope)
        _start_their_next_step(draft, lines, written)
    report_dropped(draft, matches.ids.values())


def report_dropped(draft: Draft, named: Iterable[int] = ()) -> None:
    gone = sorted(draft.state.rows.keys() - draft.rows.keys() - {*named})
    if dropped := [item for id in gone if not (item := draft.state.rows[id]).finished]:
        draft.report.remark("dropped", *dropped)


def _is_theirs(draft: Draft, id: int) -> bool:
    return id in draft.decisions or id in draft.holds or draft.rows[id].added_by == "user"


def _match(draft: Draft, lines: Sequence[Line], known: list[Candidate]) -> Matches:
    """When a proposal is merged again, its new lines keep the ids that they were given."""
    matches = match(lines, known, has_tags=not draft.verbatim)
    if not draft.reserved:
        return matches
    edited = {n: id for n, id in draft.reserved.items() if id in draft.rows or draft.deleted(id)}
    new = set(draft.reserved.values())
    ids = {n: id for n, id in matches.ids.items() if n not in draft.reserved and id not in new}
    repeats = {n: id for n, id in matches.repeats.items() if n not in draft.reserved}
    return matches._replace(ids=ids | edited, repeats=repeats)


def _write_lines(
    draft: Draft, lines: Sequence[Line], matches: Matches, doubts: Doubts
) -> dict[int, int]:
    """Returns the ids in the order written, each with the index of its line."""
    if draft.decisions:
        draft.checksum = zlib.crc32(" ".join(line.status or "" for line in lines).encode())
        active = {id for id, item in draft.rows.items() if item.status is Status.IN_PROGRESS}
        active -= {id for id, old in draft.decisions.items() if old.stale_list == draft.checksum}
        ended = {id for index, id in matches.ids.items() if lines[index].status in FINISHED}
        draft.finishes = active & ended
    written: dict[int, int] = {}
    has_sections = any(line.section for line in lines)
    section = None
    for index, line in enumerate(lines):
        id = matches.ids.get(index, 0)
        if item := draft.rows.get(id):
            text = (
                line.text if draft.verbatim and line.text != item.text else matches.texts.get(index)
            )
            if text or id in draft.decisions or line.section != item.section:
                _reword(draft, id, line, text)
        elif item := draft.deleted(id):
            draft.report.remark("deleted", item)
            if line.status is Status.IN_PROGRESS:
                draft.report.wanted.add(id)
        elif item := draft.rows.get(matches.repeats.get(index, 0)):
            draft.report.remark("repeated", item)
            continue
        else:
            text = matches.texts.get(index, line.text)
            replaced, id = id, draft.add(index, text, line.section if has_sections else section)
            old = replaced if replaced in draft.holds else doubts.get(index)
            if old in draft.holds:
                draft.hold_too(id)
            elif old:
                draft.doubt(id, draft.state.decisions[old].act)
        if id in draft.rows:
            if line.note or id in draft.decisions or line.status is not draft.rows[id].status:
                draft.update(id, line, by_id=False)
            written[id], section = index, draft.rows[id].section
        if item and index in matches.loose:
            lost = (draft.report.remarks.get(kind, ()) for kind in ("deleted", "vetoed"))
            if any(id in items for items in lost):
                draft.report.remark("guessed", item)
    return written


def _reword(draft: Draft, id: int, line: Line, text: str | None) -> None:
    item, decision = draft.rows[id], draft.decisions.get(id)
    if item.added_by == "user" or (decision and (decision.wordings or decision.is_veto)):
        if decision and decision.wordings and line.text != item.text:
            draft.report.remark("wording", item)
    elif text:
        item = replace(item, text=text)
    has_section = line.section or draft.verbatim
    if has_section and line.section != item.section and not (decision and decision.placed):
        item = replace(item, section=line.section)
    draft.rows[id] = item


def _keep_their_order(draft: Draft, old_ids: dict[int, int], scope: Scope) -> None:
    """Items that the person placed divide the list. The agent can reorder only between them."""
    placed = {id for id, decision in draft.decisions.items() if decision.placed}
    if scope == "task":
        placed &= old_ids.keys()
    if not placed:
        return
    # A placed item is a part of its own, with an odd number. Those between share an even one.
    part, parts = 0, {}
    for id in draft.state.rows:
        parts[id] = part + (id in placed)
        part += 2 * (id in placed)
    ranks = {id: parts[old] for id in draft.rows if (old := old_ids.get(id, id)) in parts}
    if list(ranks.values()) == sorted(ranks.values()):
        return
    part = 0
    for id in draft.rows:
        if id not in placed:
            part = ranks.setdefault(id, part)
    order = sorted(draft.rows, key=ranks.__getitem__)
    if [id for id in order if id in old_ids] != list(old_ids):
        draft.report.remark("order")
    draft.rows = {id: draft.rows[id] for id in order}


def _start_their_next_step(draft: Draft, lines: Sequence[Line], written: dict[int, int]) -> None:
    """A list that starts a step does not know of one that the person has since put ahead of it."""
    before = draft.state.rows
    started = [
        id
        for id in written
        if id in draft.report.wanted
        and (id not in before or before[id].status is Status.PENDING)
        and (draft.rows[id].status is Status.IN_PROGRESS or id in draft.report.deferred)
    ]
    if len(started) != 1:
        return
    id = started[0]
    seen_first = {
        other
        for other in takewhile(id.__ne__, written)
        if (lines[written[other]].status or Status.PENDING) in OPEN
    }
    chosen = {other for other, d in draft.decisions.items() if d.placed or d.status}
    moved = id in draft.decisions and draft.decisions[id].placed
    ahead = [other for other in pending_ahead(draft, id, seen_first) if moved or other in chosen]
    redoing = any(item.started_at for item in draft.report.remarks.get("reopened", {}).values())
    if ahead or redoing:
        draft.rows[id] = draft.rows[id].with_status(Status.PENDING, draft.now)
        draft.report.deferred.pop(id, None)
        if not redoing:
            draft.start(ahead[0])


def pending_ahead(draft: Draft, id: int, known: Collection[int]) -> list[int]:
    """The pending items in front of one, but for those `known` to be there."""
    ahead = (other for other in takewhile(id.__ne__, draft.rows) if other not in known)
    return [other for other in ahead if draft.rows[other].status is Status.PENDING]
