"""The lines of a checklist: items, their notes, headings and prose."""

import json
from dataclasses import dataclass, field

from ..core.errors import TodoError
from ..core.items import MAX_TEXT_LENGTH, Line, Status
from . import markers, phrases
from .patterns import pattern
from .result import Reading
from .tables import Table
from .texts import read_item
from .values import find_status, read_note, read_text, shown

_YAML_KEY = pattern(r"(?:id|content|text|title|task|step|status): ")
_NUMBER = pattern(r"\d+")


@dataclass(slots=True)
class _Open:
    """An item that deeper lines can still add a note to."""

    line: Line
    indent: int
    number: int | None = None
    margin: str = ""
    note_length: int = 0
    note: list[str] = field(default_factory=list)
    in_user_note: bool = False

    def end_note(self) -> None:
        if self.note:
            note = read_note("\n".join(self.note))
            setattr(self.line, "user_note" if self.in_user_note else "note", note)
            self.note, self.note_length = [], 0


class Outline:
    """Fed one line at a time, it adds what it finds to a reading."""

    def __init__(self, reading: Reading, section: str | None) -> None:
        self.section = section
        self._reading = reading
        self._first = len(reading.lines)
        self._open: list[_Open] = []
        self._heading: tuple[str, int] | None = None
        self._table = Table()
        self._rows: list[Line] = []
        self._in_echo = False
        """Whether the lines above were one of our replies, sent back."""
        self._fence = ""
        """What opened the fence in the note under way."""
        self._doubtful: dict[int, str] = {}
        """By index, the bullets that are items only in a list with no boxes."""
        self._blanks = 0

    def feed(self, raw: str) -> None:
        text = raw.strip()
        if not text:
            self._blanks += 1
            return
        margin = raw[: raw.index(text[0])]
        indent = _width(margin)
        if "<" in text and not (text := markers.without_tags(text)):
            return
        if self._fence and indent > self._open[-1].indent:
            self._note(margin, text)
        elif status := markers.STATUS_OF_BOX.get(lead := text[: text.find("] ") + 2]):
            self._in_echo = False
            self._item(text[len(lead) :], status, indent)
        else:
            self._fence = ""
            self._sort(text, margin, is_nested=self.is_note(raw))
        self._blanks = 0

    def is_note(self, raw: str) -> bool:
        """Whether the line is indented under an item."""
        margin = raw[: len(raw) - len(raw.lstrip())]
        return bool(self._open) and _width(margin) > self._open[0].indent

    def finish(self) -> None:
        self._end_section()
        lines = self._reading.lines
        if self._doubtful and any(line.status for line in lines[self._first :]):
            lines[:] = [line for at, line in enumerate(lines) if at not in self._doubtful]
            for text in self._doubtful.values():
                self._reading.pass_over(text)
        if self._rows:
            rows, texts = set(map(id, self._rows)), {row.text for row in self._rows}
            for line in lines[self._first :]:
                if line.text in texts and id(line) not in rows:
                    raise TodoError(
                        f"{shown(line.text)} is both in a table and in a checklist. "
                        "Send the list once."
                    )

    def _sort(self, text: str, margin: str, *, is_nested: bool) -> None:
        indent = _width(margin)
        box, bullet = markers.find_box(text), markers.BULLET.match(text)
        rest = text[bullet.end() :].strip() if bullet else text
        if box and not box.status and _is_only_a_label(box, text, rest, is_nested=is_nested):
            box = None
        if box:
            self._in_echo = False
            self._item(box.text, box.known_status(), indent)
        elif phrases.means_the_rest(text) and (" " in text or not is_nested):
            self._reading.partial = True
        elif markers.RULE.fullmatch(text) and not is_nested:
            self._end_section()
            self.section = None
        elif bullet and not self._is_detail(bullet[0], indent):
            self._bullet(text, bullet[0], indent)
        elif is_nested:
            self._note(margin, text)
        else:
            self._other(text)

    def _bullet(self, text: str, bullet: str, indent: int) -> None:
        rest = text[len(bullet) :].strip()
        listed = phrases.LISTED_ITEM.match(text)
        is_reported = self._in_echo and (listed or text.endswith((".", '"')))
        if is_reported or phrases.EDIT.match(text) or (self._rows and not bullet[0].isdigit()):
            self._close_from(0)
            self._reading.pass_over(text)
        elif listed:
            if listed.end() < len(text) or not (status := find_status(listed[3])):
                raise TodoError('Put each item on its own line, as "[ ] text".')
            self._add(Line(_unquoted(listed[2]), status, id=int(listed[1])), indent)
        elif rest:
            index = len(self._reading.lines)
            line = self._item(rest, None, indent, _number(bullet))
            is_aside = self.section and markers.ASIDE.fullmatch(self.section)
            is_doubtful = is_aside or markers.LINK.fullmatch(rest) or markers.BOLD_LABEL.match(rest)
            if line and not line.status and is_doubtful:
                self._doubtful[index] = text

    def _end_section(self) -> None:
        """A heading with no item under it was only prose."""
        self._close_from(0)
        self._table.columns = []
        if self._heading and self._heading[1] == len(self._reading.lines):
            self._reading.pass_over(self._heading[0])
        self._heading = None

    def _is_detail(self, bullet: str, indent: int) -> bool:
        if not self._open or indent < self._open[0].indent + 2:
            return False
        last = self._open[-1]
        # "2." after "1." is the next item, however it is indented, unless it continues a note.
        is_next = last.number is not None and _number(bullet) == last.number + 1 and not last.note
        return indent >= last.indent + 2 and not is_next

    def _item(
        self, text: str, status: Status | None, indent: int, number: int | None = None
    ) -> Line | None:
        if line := read_item(self._reading, text, status):
            self._add(line, indent, number)
        return line

    def _add(self, line: Line, indent: int, number: int | None = None) -> None:
        line.section = self.section
        self._reading.add(line)
        self._close_from(indent)
        self._open.append(_Open(line, indent, number))

    def _note(self, margin: str, text: str) -> None:
        fence = self._fence
        self._close_from(_width(margin))
        item = self._open[-1]
        if item.line.status is None and _YAML_KEY.match(item.line.text) and _YAML_KEY.match(text):
            raise TodoError('YAML is not read. Send JSON, or one "[ ] text" a line.')
        if text.startswith(markers.USER_NOTE) and not item.in_user_note:
            item.end_note()
            item.in_user_note, text, fence = True, text.removeprefix(markers.USER_NOTE), ""
        if not fence:
            self._fence = markers.opening_fence(text)
        else:
            self._fence = "" if markers.closes_fence(text, fence) else fence
        if item.note:
            item.note += [""] * min(self._blanks, MAX_TEXT_LENGTH)
        else:
            item.margin = margin
        text = margin[len(item.margin) :] + markers.unescape(text)
        item.note.append(text)
        item.note_length += len(text)
        if item.note_length + len(item.note) - 1 > MAX_TEXT_LENGTH:
            read_note("\n".join(item.note))  # Refuses it now, not a million lines later.

    def _close_from(self, indent: int) -> None:
        self._fence = ""
        while self._open and self._open[-1].indent >= indent:
            self._open.pop().end_note()

    def _other(self, text: str) -> None:
        self._close_from(0)
        if text.startswith("|"):
            self._row(text)
        elif heading := markers.HEADING.fullmatch(text):
            self._end_section()
            title = heading[1] or heading[2].removesuffix(":")
            self.section = read_text(markers.unescape(title), "heading")
            self._heading = (text, len(self._reading.lines))
        elif not (markers.FENCE.fullmatch(text) or markers.ONLY_TAGS.fullmatch(text)):
            self._prose(text)

    def _prose(self, text: str) -> None:
        is_first = len(self._reading.lines) == self._first
        if markers.looks_like_an_item(text, is_first=is_first) and not phrases.REPLY.match(text):
            raise TodoError(f"It looks like an item, but its marker is unknown. {markers.HOW}")
        self._in_echo = bool(phrases.ECHO_HEADING.search(text))
        self._table.columns = []
        self._reading.pass_over(text)

    def _row(self, row: str) -> None:
        if self._table.is_frame(row):
            return
        if not self._table.columns:
            self._reading.pass_over(row)
        elif phrases.means_the_rest(row.replace("|", " ").strip() or row):
            self._reading.partial = True
        else:
            line = self._table.read(row)
            line.section = line.section or self.section
            self._rows.append(line)
            self._reading.add(line)


def _is_only_a_label(box: markers.Box, text: str, rest: str, *, is_nested: bool) -> bool:
    """Whether brackets that hold no status belong to a note, a heading or a bold label."""
    is_words = box.is_label and (is_nested or text.startswith("#") or phrases.means_the_rest(rest))
    return is_words or bool(markers.BOLD_LABEL.match(rest)) or box.mark in ("[...]", "[…]")


def _unquoted(quoted: str) -> str:
    try:
        return read_text(json.loads(quoted, strict=False))
    except json.JSONDecodeError:
        return read_text(quoted[1:-1])


def _width(margin: str) -> int:
    return len(margin) + 3 * margin.count("\t")


def _number(bullet: str) -> int | None:
    digits = _NUMBER.search(bullet)
    return int(digits[0]) if digits else None
