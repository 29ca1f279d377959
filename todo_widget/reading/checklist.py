"""The lines of a checklist: items, their notes, headings, tables and prose."""

import json

from ..core.errors import TodoError
from ..core.items import MAX_TEXT_LENGTH, Line
from . import markers, phrases
from .patterns import pattern
from .result import Reading
from .tables import DIVIDER, columns_of, read_row
from .values import find_status, read_note, read_text, shown

_YAML_KEY = pattern(r"(?:id|content|text|title|task|step|status): ")
_BREAK_BEFORE_NOTE = pattern(r"(?:\\r)?\\n(?=  |$)")


class _OpenItem:
    """An item that deeper lines can still add a note to."""

    def __init__(self, line: Line, indent: int, number: int | None) -> None:
        self.line, self.indent, self.number = line, indent, number
        self.note = self.note_margin = self.fence = ""
        self.note_field = "note"

    def add_to_note(self, margin: str, text: str, blanks: int) -> None:
        if self.line.status is None and _YAML_KEY.match(self.line.text) and _YAML_KEY.match(text):
            raise TodoError('YAML is not read. Send JSON, or one "[ ] text" a line.')
        if text.startswith(markers.USER_NOTE) and self.note_field == "note":
            self.end_note()
            self.note_field, text = "user_note", text.removeprefix(markers.USER_NOTE)
        self.fence = markers.fence_after(text, self.fence)
        if self.note:
            self.note += "\n" * (blanks + 1) + margin[len(self.note_margin) :]
        else:
            self.note_margin = margin
        self.note += markers.unescape(text)
        if len(self.note) > MAX_TEXT_LENGTH:
            read_note(self.note)  # Refuses it now, not a million lines later.

    def end_note(self) -> None:
        if self.note:
            setattr(self.line, self.note_field, read_note(self.note))
            self.note = self.fence = ""


class Checklist:
    """Fed one line at a time, it adds what it finds to a reading."""

    def __init__(self, reading: Reading, section: str | None) -> None:
        self.section = section
        self._reading, self._first = reading, len(reading.lines)
        self._open: list[_OpenItem] = []
        self._heading: tuple[str, int] | None = None
        """The last heading, and the number of items above it."""
        self._columns: list[str] = []
        self._rows: list[Line] = []
        self._row_number = self._blanks = 0
        self._in_echo = False
        """Whether the lines above were one of our replies, sent back."""
        self._doubtful: dict[int, str] = {}
        """By index, the bullets that are items only in a list with no boxes."""

    def feed(self, whole: str) -> None:
        for raw in _split_at_literal_breaks(whole) if "\\" in whole else [whole]:
            if not (text := raw.strip()):
                self._blanks += 1
            elif text := markers.without_tags(text):
                self._sort(text, _margin(raw))
                self._blanks = 0

    def is_note(self, raw: str) -> bool:
        """Whether the line is indented under an item."""
        return bool(self._open) and _width(_margin(raw)) > self._open[0].indent

    def finish(self) -> None:
        self._end_section()
        lines = self._reading.lines
        if self._doubtful and any(line.status for line in lines[self._first :]):
            lines[:] = [line for at, line in enumerate(lines) if at not in self._doubtful]
            for text in self._doubtful.values():
                self._reading.pass_over(text)
        rows, texts = set(map(id, self._rows)), {row.text for row in self._rows}
        for line in lines[self._first :] if rows else ():
            if line.text in texts and id(line) not in rows:
                raise TodoError(
                    f"{shown(line.text)} is both in a table and in a checklist. Send the list once."
                )

    def _sort(self, text: str, margin: str) -> None:
        indent = _width(margin)
        if self._open and (last := self._open[-1]).fence:
            if indent > last.indent:
                return last.add_to_note(margin, text, self._blanks)
            last.fence = ""
        is_nested = bool(self._open) and indent > self._open[0].indent
        box = markers.find_box(text)
        if box and (box.status or not _is_only_a_label(box, text, is_nested=is_nested)):
            self._in_echo = False
            self._open_item(self._reading.add_text(box.text, box.known(), self.section), indent)
        elif phrases.means_the_rest(text) and (" " in text or not is_nested):
            self._reading.partial = True
        elif markers.RULE.fullmatch(text) and not is_nested:
            self._end_section()
            self.section = None
        elif (bullet := markers.find_bullet(text)) and not self._is_detail(bullet, indent):
            self._bullet(text, bullet, indent)
        elif is_nested:
            self._close_from(indent)
            self._open[-1].add_to_note(margin, text, self._blanks)
        else:
            self._close_from(0)
            self._outside_items(text)

    def _is_detail(self, bullet: str, indent: int) -> bool:
        if not self._open or indent < self._open[-1].indent + 2:
            return False
        # "2." after "1." is the next item, however it is indented, unless it continues a note.
        last = self._open[-1]
        return last.number is None or markers.number(bullet) != last.number + 1 or bool(last.note)

    def _bullet(self, text: str, bullet: str, indent: int) -> None:
        listed = phrases.LISTED_ITEM.match(text)
        is_reported = self._in_echo and (listed or text.endswith((".", '"')))
        if is_reported or phrases.EDIT.match(text) or (self._rows and not bullet[0].isdigit()):
            self._close_from(0)
            self._reading.pass_over(text)
        elif listed:
            if listed.end() < len(text) or not (status := find_status(listed[3])):
                raise TodoError('Put each item on its own line, as "[ ] text".')
            named = Line(_unquoted(listed[2]), status, None, self.section, int(listed[1]))
            self._open_item(self._reading.add(named), indent)
        elif rest := text[len(bullet) :].strip():
            line = self._reading.add_text(rest, None, self.section)
            self._open_item(line, indent, markers.number(bullet))
            is_aside = self.section and markers.ASIDE.fullmatch(self.section)
            is_doubtful = is_aside or markers.LINK.fullmatch(rest) or markers.BOLD_LABEL.match(rest)
            if line and not line.status and is_doubtful:
                self._doubtful[len(self._reading.lines) - 1] = text

    def _outside_items(self, text: str) -> None:
        if text.startswith("|"):
            self._row(text)
        elif heading := markers.HEADING.fullmatch(text):
            self._end_section()
            title = heading[1] or heading[2].removesuffix(":")
            self.section = read_text(markers.unescape(title), "heading")
            self._heading = (text, len(self._reading.lines))
        elif not (markers.FENCE.fullmatch(text) or markers.ONLY_TAGS.fullmatch(text)):
            is_first = len(self._reading.lines) == self._first
            if markers.looks_like_an_item(text, is_first) and not phrases.REPLY.match(text):
                raise TodoError(f"It looks like an item, but its marker is unknown. {markers.HOW}")
            self._in_echo, self._columns = bool(phrases.ECHO_HEADING.search(text)), []
            self._reading.pass_over(text)

    def _row(self, row: str) -> None:
        if DIVIDER.fullmatch(row):
            return
        if not self._columns:
            self._columns, self._row_number = columns_of(row), 0
            if not self._columns:
                self._reading.pass_over(row)
        elif phrases.means_the_rest(row.replace("|", " ").strip() or row):
            self._reading.partial = True
        else:
            self._row_number += 1
            line = read_row(row, self._columns, self._row_number)
            line.section = line.section or self.section
            self._rows.append(self._reading.add(line))

    def _open_item(self, line: Line | None, indent: int, number: int | None = None) -> None:
        if line:
            self._close_from(indent)
            self._open.append(_OpenItem(line, indent, number))

    def _close_from(self, indent: int) -> None:
        while self._open and self._open[-1].indent >= indent:
            self._open.pop().end_note()

    def _end_section(self) -> None:
        """A heading with no item under it was only prose."""
        self._close_from(0)
        if self._heading and self._heading[1] == len(self._reading.lines):
            self._reading.pass_over(self._heading[0])
        self._heading, self._columns = None, []


def _split_at_literal_breaks(raw: str) -> list[str]:
    if raw.lstrip().startswith("|") or not markers.LITERAL_BREAK.search(raw):
        return [raw]
    # Now that `\n` is known to be a line break here, it also starts notes and ends the text.
    lines = markers.LITERAL_BREAK.split(raw)
    return [part for line in lines for part in _BREAK_BEFORE_NOTE.split(line)]


def _is_only_a_label(box: markers.Box, text: str, *, is_nested: bool) -> bool:
    """Whether brackets that hold no status belong to a note, a heading or a bold label."""
    rest = text.removeprefix(markers.find_bullet(text)).strip()
    is_words = box.is_label and (is_nested or text.startswith("#") or phrases.means_the_rest(rest))
    return is_words or bool(markers.BOLD_LABEL.match(rest)) or box.mark in ("[...]", "[…]")


def _unquoted(quoted: str) -> str:
    try:
        return read_text(json.loads(quoted, strict=False))
    except json.JSONDecodeError:
        return read_text(quoted[1:-1])


def _margin(raw: str) -> str:
    return raw.removesuffix(raw.lstrip())


def _width(margin: str) -> int:
    return len(margin) + 3 * margin.count("\t")
