"""When a write begins a new task, and what crosses into it."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from ..decisions import Decision, Decisions, decide
from ..items import FINISHED, Item, Line, Status
from ..log import EDITS, net, since
from .draft import Draft


def begins_task(draft: Draft, lines: Sequence[Line], ids: dict[int, int]) -> bool:
    """Whether a whole list is written over a finished one, and neither repeats nor continues it."""
    for item in draft.rows.values():
        if not (item.finished or (item.added_by == "user" and item.status is Status.PENDING)):
            return False
    finished = {id for id, item in draft.rows.items() if item.finished}
    if draft.rows and not finished:
        return False
    named = [(lines[n], draft.deleted(id) or draft.rows[id]) for n, id in ids.items()]
    if any(item.finished and line.status in FINISHED for line, item in named):
        return False
    mostly_old = 2 * len(named) > len(lines)
    if not draft.rows:  # The person cleared it.
        # A later run that knows this, and claims no progress, is starting the job again.
        cleared = max((draft.decisions[item.id].act for _, item in named), default=0)
        if cleared <= min(draft.read, draft.run_began) and not any(
            line.status in FINISHED for line in lines
        ):
            return True
        return not (mostly_old and any(item.status is not Status.COMPLETED for _, item in named))
    # A list with no statuses that names all the finished items leaves them finished.
    if finished <= {item.id for line, item in named if line.status is None}:
        return False
    # Where it was the person who finished the list, the agent's old copy looks like a new task.
    by_agent = {id for id in finished if not draft.is_vetoed(id)}
    if by_agent & set(ids.values()):
        return True
    return not (len(named) == len(lines) or (mostly_old and not by_agent))


def is_other_job(draft: Draft, lines: Sequence[Line], ids: dict[int, int]) -> bool:
    """Whether a run's first write has little to do with the unfinished list that it replaces.

    Later in a run, the same write is more likely the old plan in other words.
    """
    if not draft.opens_run or any(line.status in FINISHED for line in lines):
        return False
    theirs = {id for id, item in draft.rows.items() if item.added_by == "user"}
    shared = set(ids.values()) - theirs
    if any(draft.rows[id].status is Status.IN_PROGRESS for id in shared & draft.rows.keys()):
        return False
    # Two jobs may well share a step such as "Run the tests".
    old, new = len(draft.rows) - len(theirs), len(lines) - len(theirs & set(ids.values()))
    return 2 * len(shared) < new and 2 * len(shared & draft.rows.keys()) < old


def begin_task(draft: Draft, named: Collection[int] | None, *, is_guess: bool = False) -> None:
    """Keeps the person's unfinished additions, and the acts that the model has not read.

    `named` are the old items that the new list has a line for, if there is one yet.
    If it `is_guess` that the job is another, what they decided stays even if it was read.
    """
    unread = net(since(draft.log, draft.read), draft.state.sent)
    edited = decide({}, [act for act in unread if act.kind in EDITS or act.kind == "hold"])
    noted = {act.id for act in unread if act.kind == "note"}
    standing = _standing(draft, named or ()) if is_guess else {}
    edited, noted = edited | standing, noted | standing.keys()
    rows, decisions = {}, {}
    for id, item in draft.rows.items():
        is_named = id in (named or ())
        if item.added_by == "user" and (id in edited or not item.finished):
            rows[id] = item
            if id in draft.decisions:
                decisions[id] = draft.decisions[id]
        elif id in edited and (is_named or not item.finished):
            note = item.user_note if id in noted else None
            status = item.status if edited[id].status else Status.PENDING
            rows[id] = Item(id, item.text, section=item.section, user_note=note)
            rows[id] = rows[id].with_status(status, draft.now)
            # It keeps its text, so the agent's lines for it must keep their meaning.
            wordings = draft.decisions.get(id, edited[id]).wordings
            decisions[id] = replace(edited[id], wordings=wordings)
        elif id in draft.holds and named is None and not item.finished:
            rows[id] = Item(id, item.text, section=item.section)  # No way round a hold.
        elif id in edited and edited[id].is_veto:
            lasts = named is None or id in standing
            decisions[id] = replace(edited[id], deleted=item, until_read=not lasts)
    # With only the person's items left, the next list may well be the old one.
    only_theirs = bool(rows) and rows == draft.rows
    for id, decision in draft.decisions.items():
        gone = draft.deleted(id)
        if gone and id in standing:
            decisions[id] = standing[id]
        elif gone and gone.status is not Status.COMPLETED and decision.act > draft.read:
            lasts = named is None or id in named or only_theirs
            decisions[id] = replace(decision, until_read=not lasts)
    if rows != draft.rows:
        draft.task += 1
        draft.log = {act.number: act for act in since(draft.log, draft.read)}
    draft.rows, draft.decisions, draft.title, draft.follow_ups = rows, decisions, None, 0


def _standing(draft: Draft, named: Collection[int]) -> Decisions:
    """The holds and decisions, but for those on completed steps that the new list leaves behind."""
    return {
        # Every line of the new list is newer than the act, and would widen the step's place.
        id: replace(decision, next_id=0)
        for id, decision in (dict.fromkeys(draft.holds, Decision()) | draft.decisions).items()
        if (item := draft.rows.get(id) or decision.deleted)
        if id in named or item.status is not Status.COMPLETED
    }
