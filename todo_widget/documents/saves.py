"""What a save from outside means, given the version of the file that we last agreed with."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..core.errors import TodoError
from ..core.items import Item, Line, quote
from .parsing import Document, Entry

_BOX = re.compile(r"\[.(?:\]|$)")


class Version(NamedTuple):
    """The file's contents at some time, and the item that each entry stands for."""

    data: bytes | None
    document: Document
    entries: Mapping[int, Entry]


def check_whole(old: Document, new: Document) -> None:
    """Refuses a save that would drop items only because it is incomplete or mistyped."""
    if not old.entries:
        return
    if new.is_blank:
        raise TodoError("It is empty.")
    texts = {entry.line.text for entry in old.entries} - {entry.line.text for entry in new.entries}
    for text, number in new.unknown.items():
        if text in texts:
            raise TodoError(
                f"Line {number + 1} has an unknown mark before {quote(text)}. "
                "Use [ ], [-], [x], [!] or [s]."
            )
    if not new.entries:
        raise TodoError("It has no task-list items.")
    if _ends_within_a_line(old, new):
        raise TodoError("It ends in the middle of a line. If it is whole, add a line break.")


def may_be_unfinished(base: Version, new: Document, items: Sequence[Item]) -> bool:
    """Whether the end is missing, by more than one item. A slow writer looks like this."""
    old, last = base.document, new.entries[-1] if new.entries else None
    texts = [entry.line.text for entry in old.entries]
    if last is None or last.line.text not in texts:
        return False
    # An old copy lacks the person's additions, which stay in any case.
    safe = {entry.line.text for entry in new.entries}
    safe.update(item.text for item in items if item.added_by == "user")
    lost = [text for text in texts[texts.index(last.line.text) :] if text not in safe]
    closing = next((x.strip() for x in old.lines[old.entries[-1].end :] if x.strip()), None)
    if lost and closing:
        return closing not in map(str.strip, new.lines[last.end :])
    return len(lost) > 1


def as_lines(
    base: Version, new: Document, items: Sequence[Item]
) -> list[tuple[Line, Entry | None]]:
    """The save as a whole-list write, with each line's entry.

    The list may have moved on since `base`. What the save left alone stays as the list has it.
    """
    now = {item.id: item for item in items}
    # A file that was there before the list is no change to it, but the newer of the two.
    unwritten = {} if base.data is None else _unwritten(base, new, items)
    lines = unwritten.pop(0, [])
    for entry, id in zip(new.entries, _same_ids(base, new), strict=True):
        line = replace(entry.line, note=entry.line.note or "")
        if id is None:
            lines.append((line, entry))
        elif id in now:
            old = base.entries[id].line
            line.id, line.text = id, now[id].text
            if line.status is old.status:
                line.status = None
            if entry.line.note == old.note:
                line.note = None
            lines += [(line, entry), *unwritten.pop(id, [])]
    return lines + [line for rest in unwritten.values() for line in rest]


def fill_in(lines: Sequence[Line], items: Sequence[Item]) -> None:
    """Spells out what the lines leave as it is, since a new task would not inherit it."""
    now = {item.id: item for item in items}
    for line in lines:
        if item := now.get(line.id or 0):
            line.status = line.status or item.status
            line.note = item.agent_note if line.note is None else line.note


def _unwritten(
    base: Version, new: Document, items: Sequence[Item]
) -> dict[int, list[tuple[Line, Entry | None]]]:
    """The items that have not reached the file yet, by the id that they follow there, or 0."""
    texts = {entry.line.text for entry in new.entries}
    runs: dict[int, list[tuple[Line, Entry | None]]] = defaultdict(list)
    after = 0
    for item in items:
        if item.id in base.entries:
            after = item.id
        elif item.text not in texts:
            runs[after].append((Line(item.text, section=item.section, id=item.id), None))
    return runs


def _same_ids(base: Version, new: Document) -> list[int | None]:
    """For each entry, the id of the one that it surely was. The list matches the others."""
    ids = defaultdict(list)
    for id, entry in base.entries.items():
        ids[entry.line.section, entry.line.text].append(id)
    keys = [(entry.line.section, entry.line.text) for entry in new.entries]
    sure = {key: iter(ids[key]) for key, count in Counter(keys).items() if count == len(ids[key])}
    return [next(sure[key]) if key in sure else None for key in keys]


def _ends_within_a_line(old: Document, new: Document) -> bool:
    last = _BOX.sub("[", new.lines[-1])
    if last.endswith(("\r", "\n")) or not last.strip():
        return False
    was_ended = old.lines[-1].endswith(("\r", "\n"))
    lines = [_BOX.sub("[", line).rstrip("\r\n") for line in old.lines[: None if was_ended else -1]]
    return last not in lines and any(line.startswith(last) for line in lines)
