"""Rewrites the lines of the items that changed, and copies every other byte."""

import re
from collections.abc import Collection, Mapping, Sequence

from ..core.errors import TodoError
from ..core.items import Item
from ..reading.markers import BOXES, USER_NOTE, escape
from .parsing import (
    AGENT_NOTE,
    Document,
    Entry,
    comment,
    is_blank,
    margin,
    note_label,
    parse_lines,
    split_item,
)
from .placing import place

_MOST_REPAIRS = 12

Cleared = Collection[tuple[int, str | None]]
"""The id and text of each note that the person removed. No other note is taken out of a file."""


def rewrite(
    document: Document,
    entries: Mapping[int, Entry],
    items: Sequence[Item],
    cleared: Cleared = (),
) -> Document:
    """The document with exactly these items, in order. `entries` says where each id stands now."""
    writer = _Writer(document, cleared, has_sections=any(item.section for item in items))
    for item, (before, lead) in zip(items, place(document, entries, items), strict=True):
        writer.copy_up_to(before)
        writer.item(item, entries.get(item.id), lead)
    lines = writer.finish()
    for _ in range(_MOST_REPAIRS):
        written = parse_lines(lines, document)
        found = [entry.start for entry in written.entries]
        if found == writer.starts:
            sections = [item.section for item in items]
            if any(sections) and sections != [entry.line.section for entry in written.entries]:
                break
            return written
        _repair(lines, writer.starts, set(found))
    raise TodoError(
        "This edit cannot be written without changing how the text around it reads. "
        "Make it in the file."
    )


def encode(document: Document, notices: Sequence[str] = ()) -> bytes:
    """The notices go last, in such a way that taking them out restores every byte."""
    text = "".join(document.lines)
    body = text.rstrip("\r\n")
    added = "".join(_line_end(document) + comment(notice) for notice in notices if body)
    return (document.bom + body + added + text[len(body) :]).encode()


class _Writer:
    def __init__(self, document: Document, cleared: Cleared, *, has_sections: bool) -> None:
        self._cleared = cleared
        self.starts: list[int] = []
        self._document, self._has_sections = document, has_sections
        self._end = _line_end(document)
        self._taken = {n for entry in document.entries for n in range(entry.start, entry.end)}
        self._lines: list[str] = []
        self._copied = 0
        self._section: str | None = None
        self._needs_gap = False
        self._after_item = False

    def copy_up_to(self, end: int) -> None:
        for number in range(self._copied, end):
            if number not in self._taken:
                line = self._document.lines[number]
                if self._needs_gap and not is_blank(line):
                    self._gap()
                self._section = self._document.sections.get(number, self._section)
                self._add(line)
                self._needs_gap = self._after_item = False
            else:
                self._after_item = True
        self._copied = max(self._copied, end)

    def item(self, item: Item, entry: Entry | None, lead: str | None) -> None:
        """Writes the item where the copying has got to. With no `lead`, it stood there."""
        if self._has_sections and item.section != self._section:
            self._heading(item.section)
        elif lead is not None and not self._after_item and self._copied not in self._taken:
            self._gap()
        self.starts.append(len(self._lines))
        if entry:
            lines = _with_lead(self._existing(item, entry), entry.lead, lead or entry.lead)
        else:
            lines = [f"{lead}{BOXES[item.status]}{escape(item.text)}{self._end}"]
            lines += self._note(lead or "", item.text, AGENT_NOTE, item.agent_note)
            lines += self._note(lead or "", item.text, USER_NOTE, item.user_note)
        for line in lines:
            self._add(line)
        self._needs_gap, self._after_item = lead is not None, True

    def finish(self) -> list[str]:
        old = self._document.lines
        self.copy_up_to(len(old))
        if old and self._lines and not old[-1].endswith(("\r", "\n")):
            self._lines[-1] = self._lines[-1].rstrip("\r\n") or self._lines[-1]
        return self._lines

    def _existing(self, item: Item, entry: Entry) -> list[str]:
        line, old = entry.line, self._document.lines
        first = old[entry.start]
        if item.status is not line.status or item.text != line.text:
            lead, mark, gap, words, tail = split_item(first)
            mark = mark if item.status is line.status else BOXES[item.status][1]
            words = words if item.text == line.text else escape(item.text)
            first = f"{lead}[{mark}]{gap}{words}{tail}"
        paragraph, further = old[entry.start + 1 : entry.note_at], old[entry.note_at : entry.end]
        if (item.id, entry.description) in self._cleared and not item.agent_note:
            paragraph, further = [raw for raw in paragraph if note_label(raw)], []
        # The document's own words stay. A note that differs from them is written beside them.
        agent_note = None if item.agent_note == entry.description else item.agent_note
        is_typed_in = not item.user_note and (item.id, line.user_note) not in self._cleared
        for label, note, is_same in (
            (AGENT_NOTE, agent_note, item.agent_note == line.note),
            (USER_NOTE, item.user_note, item.user_note == line.user_note or is_typed_in),
        ):
            if not is_same:
                paragraph = [raw for raw in paragraph if note_label(raw) != label]
                paragraph += self._note(entry.lead, line.text, label, note)
        return [first, *paragraph, *further]

    def _note(self, lead: str, text: str, label: str, note: str | None) -> list[str]:
        """On one line, so that nothing in it can become a list, a fence or a heading."""
        if not note:
            return []
        note = escape(self._document.whole_note(text, note))
        note = note.replace("<br>", "&#60;br>").replace("\n", "<br>")
        return [f"{_under(lead)}{label}{note}{self._end}"]

    def _heading(self, section: str | None) -> None:
        self._gap()
        title = section and re.sub(r"(?<!\S)#(?=#*$)", "&#x23;", escape(section))
        self._add(f"## {title}{self._end}" if title else f"---{self._end}")
        self._gap()
        self._section = section

    def _gap(self) -> None:
        if self._lines and self._lines[-1].strip():
            self._add(self._end)

    def _add(self, line: str) -> None:
        if self._lines and not self._lines[-1].endswith(("\r", "\n")):
            self._lines[-1] += self._end
        if self._lines and line == "\n" and self._lines[-1].endswith("\r"):
            self._lines[-1] += "\n"  # Or the two would read as one line end.
        self._lines.append(line)


def _repair(lines: list[str], starts: list[int], found: set[int]) -> None:
    """Mends items that are no longer read as such, now that their neighbours have changed."""
    for previous, start in zip([None, *starts], starts, strict=False):
        if start in found or (previous is not None and previous not in found):
            continue  # Mending the first of several often mends the rest.
        line = lines[start]
        # Only a list that starts at 1 can follow a line of text.
        lines[start] = re.sub(r"^([ \t>]*)\d+", r"\g<1>1", line)
        if lines[start] == line:
            _outdent(lines, start)


def _outdent(lines: list[str], start: int) -> None:
    """Items that have lost their parent can be so far in that they read as code."""
    indent = margin(lines[start])
    less = re.sub(r"(?:\t|  ?)$", "", indent)
    for number in range(start, len(lines)):
        if lines[number].startswith(indent):
            lines[number] = less + lines[number].removeprefix(indent)
        elif not is_blank(lines[number]):
            break


def _with_lead(lines: list[str], old: str, new: str) -> list[str]:
    if old == new:
        return lines
    first, *further = lines
    before, after = _under(old), _under(new)
    moved = [new + first[len(old) :]]
    for line in further:
        rest = line[min(len(before), len(margin(line))) :]
        moved.append((after if rest.strip() else after.rstrip()) + rest)
    return moved


def _under(lead: str) -> str:
    """The margin of the lines that continue an item."""
    return re.sub(r"[^>\t]", " ", lead)


def _line_end(document: Document) -> str:
    first = document.lines[0] if document.lines else ""
    return first[len(first.rstrip("\r\n")) :] or "\n"
