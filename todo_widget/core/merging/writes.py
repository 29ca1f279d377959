"""The agent's writes. Each one works on a draft, and may be run again on a fresh one."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile

from ..changes import arrange, predecessors
from ..decisions import Decision
from ..errors import TodoError
from ..items import MAX_ITEMS, Line, Status, quote
from ..matching import match, match_key
from .draft import Draft, Merged
from .tasks import begin_task
from .whole_list import Scope, candidates, merge_list, pending_ahead, report_dropped

ADDED_AGAIN = "Added again after the user deleted it."
_cached_key = lru_cache(MAX_ITEMS)(match_key)  # Each `step("text")` looks at every item.


def update_list(
    draft: Draft, lines: Sequence[Line], scope: Scope = "list", title: str | None = None
) -> None:
    if scope == "task":
        need_texts(lines)
    with_text = [line for line in lines if line.text]
    if len(with_text) < len(lines):
        scope = "part"
    if with_text:
        merge_list(draft, with_text, scope)
    elif scope != "part":
        if not draft.finished:
            raise draft.error(
                "An empty list would drop unfinished items. Send the whole list, and mark what "
                "is no longer needed as skipped."
            )
        clear(draft)
    for line in lines if scope == "part" else ():
        if not line.text and line.id is not None and draft.find(line.id):
            draft.update(line.id, line, by_id=True)
    draft.title = title or draft.title


def adopt(draft: Draft, lines: Sequence[Line]) -> None:
    """A plan in prose was not written to the rules for labels, and cannot be sent again."""
    draft.rules = draft.rules._replace(label_words=None)
    merge_list(draft, lines, "task")


def seed(draft: Draft, lines: Sequence[Line]) -> None:
    for index, line in enumerate(lines):
        item = draft.rows[draft.add(index, line.text, line.section)]
        if line.status or line.note or line.user_note:
            item = replace(item, agent_note=line.note, user_note=line.user_note)
            draft.rows[item.id] = item.with_status(line.status or item.status, draft.now)


def add_follow_ups(draft: Draft, lines: Sequence[Line], section: str | None) -> None:
    if not lines:
        raise TodoError("There are no tasks to add. Send at least one.")
    need_texts(lines)
    lines = [replace(line, section=line.section or section) for line in lines]
    limit = draft.rules.max_follow_ups
    if draft.rows and limit is not None and draft.follow_ups >= limit:
        if not draft.finished:
            raise draft.error(
                f"This list has had its {limit} follow-ups. Finish it first, or replace it "
                "with task_list_set."
            )
        draft.report.remark("follow_ups")
        merge_list(draft, lines, "task")
    else:
        draft.follow_ups += bool(draft.rows)
        add_items(draft, lines, None)


def add_items(draft: Draft, lines: Sequence[Line], before: int | str | None) -> None:
    """Even a line that repeats an item is added, unless it crosses a veto that is still unread."""
    anchor = None if before is None else draft.find(resolve(draft, before))
    neighbour = anchor or next(reversed(draft.rows.values()), None)
    section = neighbour.section if neighbour else None
    after = predecessors(draft.rows)[anchor.id] if anchor else None
    stopped = {id for id in draft.decisions if draft.deleted(id) or draft.is_vetoed(id)}
    stopped |= draft.holds.keys()
    known = [old for old in candidates(draft) if old.id in stopped] if stopped else []
    matches = match(lines, known)
    places = {}
    for index, line in enumerate(lines):
        old, id = matches.ids.get(index, 0), draft.reserved.get(index, 0)
        decision, deleted = draft.decisions.get(old, Decision()), draft.deleted(old)
        if draft.deleted(id):  # The person deleted this line from the proposal.
            continue
        if (deleted or decision.is_veto) and decision.act > draft.read and id not in draft.rows:
            draft.report.remark("deleted" if deleted else "vetoed", deleted or draft.rows[old])
            continue
        if id not in draft.rows:
            id = draft.add(index, line.text, line.section or section)
        if draft.is_held(old) and old != id:
            draft.hold_too(id)
        if deleted and index not in matches.loose:
            line = replace(line, note=line.note or ADDED_AGAIN)
            del draft.decisions[old]  # Or the deleted item would compete for the new one's lines.
        draft.update(id, line, by_id=False)
        if anchor:
            places[id], after = after, id
    draft.rows = arrange(draft.rows, places)


def mark(
    draft: Draft, names: Sequence[int | str], status: Status, note: str | None, *, advance: bool
) -> None:
    if not draft.rules.execute:
        raise TodoError(
            "Changing statuses is switched off for now (the execute setting). "
            "Keep to planning, and leave the statuses as they are."
        )
    draft.report.advances = advance
    ids = [resolve(draft, name) for name in names]
    for id in ids:
        if draft.find(id):
            draft.update(id, Line(status=status, note=note), by_id=True)
            if draft.rows[id].status is status is Status.IN_PROGRESS:
                draft.report.started = id
        elif status is Status.IN_PROGRESS:
            draft.report.wanted.add(id)
    if advance and all(id not in draft.rows or draft.rows[id].finished for id in ids):
        draft.start_next()


def resolve(draft: Draft, name: int | str) -> int:
    """The id, or that of the one item with this text. An unfinished one comes first."""
    if isinstance(name, int):
        return name
    ids = with_text(draft, name)
    unfinished = [id for id in ids if id in draft.rows and not draft.rows[id].finished]
    if len(ids := unfinished or ids) != 1:
        problem = "is the text of several items" if ids else "is not an id or an item's text"
        raise draft.error(f"{quote(name[:80])} {problem}. Give one item's number, such as 2.")
    return ids[0]


def with_text(draft: Draft, text: str) -> list[int]:
    """The items, deleted ones too, that have this wording or had it before the person's."""
    key = _cached_key(text)
    ids = [id for id, item in draft.rows.items() if _cached_key(item.text) == key]
    for id, decision in draft.decisions.items():
        item = draft.deleted(id)
        texts = [*decision.wordings, item.text] if item else decision.wordings
        if (item or id in draft.rows) and id not in ids and key in map(_cached_key, texts):
            ids.append(id)
    return ids


def carry_on(draft: Draft, earlier: Merged) -> None:
    """Does what holds put off, as the list stands after the wait."""
    rows, deferred = earlier.state.rows, earlier.report.deferred
    draft.report.advances = advances = earlier.report.advances
    for id, status in deferred.items():
        item = draft.rows.get(id)
        if not (status and item and item.status is rows[id].status):
            advances |= status is not Status.COMPLETED and not earlier.report.fixed
        elif status is Status.COMPLETED or earlier.report.fixed:
            draft.set_status(id, status, by_id=True)
        elif ahead := pending_ahead(draft, id, {*takewhile(id.__ne__, rows)}):
            draft.start(ahead[0])
        else:
            draft.start(id)
    if advances and not draft.report.deferred:
        draft.start_next()


def clear(draft: Draft) -> None:
    begin_task(draft, None)
    draft.report.remark("cleared")
    if draft.rows:
        draft.report.remark("kept", *draft.rows.values())
    report_dropped(draft)


def clear_for_user(draft: Draft) -> None:
    """Every item counts as deleted, so that a stale copy cannot refill the list."""
    act = draft.state.last_act + 1
    deleted = {id: replace(d, act=act) for id, d in draft.decisions.items() if draft.deleted(id)}
    for id, after in predecessors(draft.rows).items():
        wordings = draft.decisions.get(id, Decision()).wordings
        deleted[id] = Decision(act, wordings, deleted=draft.rows[id], after=after)
    draft.task += bool(draft.rows)
    draft.log = {n: act for n, act in draft.log.items() if n > draft.read and not act.id}
    draft.rows, draft.decisions, draft.title, draft.follow_ups = {}, deleted, None, 0


def need_texts(lines: Sequence[Line]) -> None:
    for line in lines:
        if not line.text:
            raise TodoError(f"The task with id {line.id} has no text. Give each new task its text.")
