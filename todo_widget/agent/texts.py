"""What the model reads about the list. Items' text is always quoted or escaped."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import accumulate, groupby

from ..core.changes import FIELDS, Change, Places, predecessors
from ..core.items import FINISHED, OPEN, Item, Status, first_with, label, labels, quote
from ..core.log import Act
from ..core.merging.report import Remark, Report
from ..core.state import State
from .result import Result

END_TURN = "Do no more work, and end your turn now."
ASK = "Stop and ask the user how to go on, in your final answer."
OLD_STOP = (
    "This call was not made: the user pressed Stop after your last call to the todo list. "
    "If they have sent you a new prompt since that call, make this one again and go on. "
    f"If they have not: {END_TURN}"
)

_MOST_EDIT_CHARACTERS = 8_000
_NEEDS_ESCAPE = re.compile(r"[\\|]|<(?=[A-Za-z/!?])")
_COLUMNS = {"agent_note": "Note", "user_note": "User's note", "section": "Section"}
_EDITS = {
    "add": "Added {item} {place}",
    "delete": "Deleted {item}",
    "rename": "Reworded #{id} from {old} to {new}",
    "status": "Set {item} to {status}",
    "note": "Set the note on {item} to {new}",
    "section": "Put {item} in section {new}",
    "move": "Moved {item} {place}",
    "hold": "Put a hold on {item}, so starting or completing it waits for them",
    "release": "Released the hold on {item}",
}
_REMARKS: dict[Remark, str] = {
    "approved": "The user approved this update.",
    "dropped": "Dropped unfinished: {items}.",
    "deleted": "Left out {items}: the user deleted {it}.",
    "wording": "Kept the user's wording: {items}.",
    "repeated": "Left out a second line for {items}.",
    "order": "The user's order stands.",
    "cleared": "Cleared the list.",
    "kept": "Still on your list, since the user added or changed {it}: {items}.",
    "omitted": "Still open, since leaving a step out does not finish it: {items}.",
    "held_too": "Held too, in the place of a step that the user holds: {items}.",
    "released": "The hold on {items} is over.",
    "not_executing": "Statuses stay as they were: changing them is switched off for now.",
    "follow_ups": "The finished list had had all its follow-ups, so this is a new list.",
}


def reply(report: Report, state: State, tools: Collection[str]) -> str:
    """What became of a write, without the person's acts."""
    lines = []
    if added := [id for id in report.added if id in state.shown]:
        lines.append(f"Added {_ranges(added)}.")
    for kind, found in report.remarks.items():
        items = [item for id, item in found.items() if kind != "dropped" or id not in state.shown]
        if items or not found:
            lines.append(_unsure(state, items) if kind == "unsure" else _remark(kind, items, tools))
    if prose := report.passed_over:
        shown = ", ".join(quote(line[:80]) for line in prose[:5])
        more = f" and {len(prose) - 5} more lines" if len(prose) > 5 else ""
        lines.append(f"Passed over prose that is not an item: {shown}{more}.")
    return "\n".join(filter(None, lines))


def next_step(state: State, started: int | None) -> str:
    item = state.shown.get(started or 0)
    if item and item.status is Status.IN_PROGRESS:
        return f"Started {label(item)}.{_their_note(item)}"
    if item := first_with(Status.IN_PROGRESS, state.shown):
        return f"In progress: {label(item)}.{_their_note(item)}"
    if item := first_with(Status.PENDING, state.shown):
        return "" if item.id in state.unsure else f"Next: {label(item)}.{_their_note(item)}"
    if item := first_with(Status.BLOCKED, state.shown):
        return f"Nothing is left to start. Ask the user about {label(item)}."
    return "All items are finished." if state.shown else ""


def still_held(items: Sequence[Item], reason: str) -> str:
    return (
        f"The user has put {labels(items)} on hold. It comes next, so this call waited for them "
        f"to let you go on. {reason} Do not work on it or skip it. {ASK}"
    )


def news(state: State, acts: Sequence[Act]) -> str:
    told = _acts(state, acts)
    return f"{told}\n{table(state)}" if any(act.kind == "list" for act in acts) else told


def reminders(state: State, acts: Sequence[Act], title: str | None) -> str:
    """The acts come first, since some hosts cut a long text short."""
    heading = f"REMINDERS: your todo list{f' {quote(title)}' if title else ''}"
    return "\n\n".join(filter(None, [_acts(state, acts), heading, table(state)]))


def plain(state: State, title: str | None) -> str:
    """The list for a cell's text output, which a notebook agent may read."""
    finished = sum(item.finished for item in state.shown.values())
    heading = f"{quote(title) if title else 'Todo list'}: {finished}/{len(state.shown)} finished"
    places = predecessors(state.shown)
    staged = [f"- {describe(change, places)}." for change in state.staged]
    return "\n".join([heading, table(state), *(["Staged by the user:", *staged] if staged else [])])


def table(state: State) -> str:
    items, held = state.shown.values(), set(state.held)
    if not items:
        return "The list is empty."
    extras = [name for name in _COLUMNS if any(getattr(item, name) for item in items)]
    rows = [["#", "Content", "Status", *(_COLUMNS[x] for x in extras)], ["---"] * (3 + len(extras))]
    for item in items:
        status = item.status.value.replace("_", " ").title() + " (held)" * (item.id in held)
        rows.append(
            [str(item.id), _cell(item.text), status, *(_cell(getattr(item, x)) for x in extras)]
        )
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def gate(state: State) -> Result:
    held = set(state.held)
    unfinished = [item for item in state.shown.values() if not item.finished]
    still_open = [item for item in unfinished if item.status in OPEN and item.id not in held]
    waiting = [item for item in unfinished if item.status not in OPEN or item.id in held]
    lines = [f"Blocked or held, and waiting for a person: {labels(waiting)}."] if waiting else []
    if still_open:
        refusal = (
            f"You cannot finish while these items are open: {labels(still_open)}. "
            "Complete each one, or mark it skipped or blocked with the reason."
        )
        return Result("\n".join([refusal, *lines]), accepted=False)
    return Result("\n".join(["No item is open.", *lines]))


def describe(edit: Act | Change, places: Places) -> str:
    removed = edit.kind in ("note", "agent_note") and not edit.new
    after = places.get(edit.id)
    return (
        "Removed the note on {item}" if removed else _EDITS.get(edit.kind, _EDITS["note"])
    ).format(
        id=edit.id,
        item=f"#{edit.id} {quote(edit.text)}",
        old=quote(edit.old),
        new=quote(edit.new),
        status=edit.new,
        place="to the top" if after is None else f"after #{after}",
    )


def _acts(state: State, acts: Sequence[Act]) -> str:
    lines = []
    for act in acts:
        if act.kind == "message":
            about = f" about {act.old}" if act.old else ""
            lines.append(f"The user sent you a message{about}: {quote(act.text)}")
        elif act.kind == "answer":
            lines.append(f"The user answered {quote(act.old)}: {quote(act.text)}")
        elif not act.id:
            lines.append(act.text)
    if edits := _worth_telling(state, acts):
        lines += ["The user made these edits on purpose. Follow them:", *_edit_lines(state, edits)]
    if later := _finished_after({act.id for act in edits if _reopens(act)}, state):
        lines.append(
            f"Afterwards, redo any of these later steps that is then out of date: {labels(later)}."
        )
    doubted = [state.shown[a.id] for a in acts if a.kind == "notice" and a.id in state.shown]
    return "\n".join(filter(None, [*lines, _unsure(state, doubted)]))


def _worth_telling(state: State, acts: Sequence[Act]) -> list[Act]:
    added = {act.id for act in acts if act.kind == "add"}
    # A step may leave with its task before the model has read what the person made of it.
    left = {act.id for act in acts if act.id and act.id not in state.shown}
    left -= {act.id for act in state.log.values() if act.kind == "delete"} if left else set()
    return [
        act
        for act in acts
        if act.kind != "notice" and not (act.kind == "move" and act.id in added)
        if act.id in state.shown or act.kind == "delete" or (act.id in left and act.kind in FIELDS)
    ]


def left_for_later(state: State, acts: Sequence[Act]) -> list[Act]:
    """The edits with the person's own words that a text about these acts has no room for."""
    _, rest = _most_urgent(state, _worth_telling(state, acts))
    return [act for act in rest if act.kind in ("add", "rename", "note")]


def _edit_lines(state: State, edits: Sequence[Act]) -> list[str]:
    lines, rest = _most_urgent(state, edits)
    if not rest:
        return lines
    kinds = ", ".join(f"{kind}: {n:,}" for kind, n in Counter(act.kind for act in rest).items())
    ahead = [item for item in state.shown.values() if item.status in OPEN]
    return [
        *lines,
        f"- {len(rest):,} more ({kinds}). They are all on the list, so your copy of it is out of "
        "date: do the step that each reply names. New texts and notes come in later replies.",
        *([f"The open steps are now, in order: {labels(ahead)}."] if ahead else []),
    ]


def _most_urgent(state: State, edits: Sequence[Act]) -> tuple[list[str], list[Act]]:
    """A line for each edit that fits in one text, and the other edits."""
    places = predecessors(state.shown) if edits else {}
    lines = [f"- {describe(act, places)}.{_meaning(act)}" for act in edits]
    if sum(map(len, lines)) <= _MOST_EDIT_CHARACTERS:
        return lines, []
    turn = {item.id: n for n, item in enumerate(state.shown.values()) if not item.finished}

    def urgency(index: int) -> tuple[bool, int]:
        return edits[index].kind == "move", turn.get(edits[index].id, len(state.shown))

    ranked = sorted(range(len(edits)), key=urgency)
    fit = bisect(list(accumulate(len(lines[n]) for n in ranked)), _MOST_EDIT_CHARACTERS) or 1
    return [lines[n] for n in sorted(ranked[:fit])], [edits[n] for n in sorted(ranked[fit:])]


def _unsure(state: State, items: Sequence[Item]) -> str:
    if not (waiting := [item for item in items if not state.shown.get(item.id, item).finished]):
        return ""
    decided = sorted(state.decisions.items(), key=lambda pair: -pair[1].act)
    old = [d.deleted or state.shown.get(id) for id, d in decided if d.rules_out]
    such_as = labels(filter(None, old), most=10)
    return (
        f"Not started: {labels(waiting)}. First skip any that is the same work as a step that the "
        f"user ruled out or reworded{such_as and f' ({such_as})'}. "
        "Otherwise set it in progress when its turn comes, and go on."
    )


def _meaning(act: Act) -> str:
    if _reopens(act):
        return " Do it again." if act.old == Status.COMPLETED else " Do it after all."
    if act.kind == "delete" and act.old == Status.COMPLETED:
        return " This does not ask you to undo it."
    return ""


def _reopens(act: Act) -> bool:
    return act.kind == "status" and act.old in FINISHED and act.new in OPEN


def _finished_after(ids: Collection[int], state: State) -> list[Item]:
    items = list(state.shown.values()) if ids else []
    first = next((index for index, item in enumerate(items) if item.id in ids), len(items))
    return [item for item in items[first:] if item.status is Status.COMPLETED]


def _remark(kind: Remark, items: list[Item], tools: Collection[str]) -> str:
    if kind == "guessed":
        add = next((tool for tool in ("add_todo", "task_list_add") if tool in tools), None)
        how = f"add it with {add}" if add else "ask the user"
        return f"Your list seemed to reword {labels(items)}. If you meant other work, {how}."
    if kind == "reopened":
        mark = next((tool for tool in ("mark_todo", "task_list_update") if tool in tools), None)
        how = (
            f"Once you have done it, call {mark}."
            if mark
            else "Your list had it as finished, so first send the list again with it in progress. "
            "Then do the work, and only then send it as completed."
        )
        return (
            f"Not finished: {labels(items)}. The user wants it done now, even if you have done "
            f"it before. {how}"
        )
    if kind == "deleted" and not all(item.status in (*OPEN, Status.COMPLETED) for item in items):
        # A skipped or blocked step stays out of a new task in the way that a deleted one does.
        return f"Left out {labels(items)}, which the user has ruled out."
    if kind != "vetoed":
        return _REMARKS[kind].format(items=labels(items), it="them" if items[1:] else "it")
    lines = []
    for status in dict.fromkeys(item.status for item in items):
        same = [item for item in items if item.status is status]
        verb = "stay" if same[1:] else "stays"
        lines.append(f"{labels(same)} {verb} {status}, as the user set it.")
    return " ".join(lines)


def _their_note(item: Item) -> str:
    return f" The user's note on it: {quote(item.user_note)}" if item.user_note else ""


def _ranges(ids: list[int]) -> str:
    runs = [[id for _, id in run] for _, run in groupby(enumerate(ids), lambda x: x[1] - x[0])]
    return ", ".join(f"#{run[0]}" + f"-#{run[-1]}" * (len(run) > 1) for run in runs)


def _cell(text: str | None) -> str:
    return "<br>".join(_NEEDS_ESCAPE.sub(r"\\\g<0>", text or "").splitlines())
