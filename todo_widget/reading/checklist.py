"""`read_todos`: sorts out what kind of value a write sent, and unwraps it down to items."""

import dataclasses
from collections.abc import Iterable, Iterator, Mapping, Sequence, ValuesView

from ..core.errors import TodoError
from ..core.items import MAX_CALL_BYTES, Item, Line, Status
from . import markers
from .examples import without_examples
from .literals import (
    LITERAL_START,
    MAX_DEPTH,
    MAX_VALUES,
    TOO_DEEP,
    TOO_MANY_VALUES,
    read_literal,
    whole_json,
)
from .objects import read_object
from .outline import Outline
from .patterns import pattern
from .phrases import means_the_rest
from .result import Reading
from .texts import read_item
from .values import (
    TOO_LARGE,
    byte_size,
    clean,
    count_lines,
    find_status,
    read_note,
    read_status,
    read_text,
    shown,
)

_HOW = 'Send one "[ ] text" a line, or an array of {"content": "...", "status": "pending"}.'
_QUOTES = [(quote, quote) for quote in ('"""', "'''", '"', "'", "```", "`")] + [("“", "”")]
_FENCE_LINE = pattern(r"`{3,9}[ ]?[\w-]{0,20}[ ]?(?:\n|\\n)")
_EMPTY = pattern(r"(?:```\w{0,9}\s{0,9})?(?:\[(?:\n\s{0,80})?\])?(?:\s{0,9}```)?")
_BREAK_BEFORE_NOTE = pattern(r"(?:\\r)?\\n(?=  |$)")
_BEFORE_LITERAL = pattern(rf"\s*(?:{markers.TAGS})?(?:\w{{1,20}} ?= ?)?")


class _Located(TodoError):
    """An error that already says where it is."""


def read_todos(value: object) -> Reading:
    """The items in a checklist, a table, a list or an object, or the JSON text of one."""
    reader = _Reader()
    try:
        reader.read(value, None, 0)
    except _Located as error:
        raise TodoError(str(error)) from None
    reading = reader.reading
    reading.join_equal_hints()
    if reading.passed_over and not reading.lines:
        raise TodoError(f"No item found in {shown(reading.passed_over[0])}. {_HOW}")
    if reading.partial and not reading.lines:
        raise TodoError(f"No item found beside the words about the rest of the list. {_HOW}")
    if not isinstance(value, str):
        size = sum(byte_size(line.text) + byte_size(line.note or "") for line in reading.lines)
        if size > MAX_CALL_BYTES:
            raise TodoError(TOO_LARGE)
    return reading


class _Reader:
    def __init__(self) -> None:
        self.reading = Reading()
        self._values = 0
        self._text_bytes = 0

    def read(self, value: object, section: str | None, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise _Located(TOO_DEEP)
        if isinstance(value, str):
            self._text(value, section, depth)
        elif isinstance(value, Mapping):
            self._object(value, section, depth)
        elif isinstance(value, Item):
            self._item(value, section)
        elif hasattr(type(value), "model_fields") and isinstance(value, Iterable):  # pydantic's.
            self._object(dict(value), section, depth)
        elif isinstance(value, Sequence | Iterator | ValuesView) and not isinstance(value, bytes):
            self._list(value, section, depth)
        elif dataclasses.is_dataclass(value):
            names = [field.name for field in dataclasses.fields(value)]
            self._object({name: getattr(value, name, None) for name in names}, section, depth)
        else:
            raise TodoError(f"{shown(value)} is not an item or a list of items. {_HOW}")

    def _count(self, values: int = 1) -> None:
        self._values += values
        if self._values > MAX_VALUES:
            raise _Located(TOO_MANY_VALUES)

    def _item(self, item: Item, section: str | None) -> None:
        """Its words are taken as they are. Its id may be from another list."""
        note, user_note = read_note(item.agent_note), read_note(item.user_note)
        section = read_text(item.section, "section") if item.section else section
        line = Line(read_text(item.text), read_status(item.status), note, section)
        line.hint, line.user_note = str(item.id), user_note
        self.reading.add(line)

    def _list(self, values: Iterable[object], section: str | None, depth: int) -> None:
        for number, value in enumerate(values, 1):
            self._count()
            try:
                if isinstance(value, str) and value.startswith("## ") and "\n" not in value:
                    section = read_text(value[3:], "heading")
                elif isinstance(value, str | int | float):
                    self._entry(value, section, depth)
                elif pair := _as_pair(value):
                    self._object(pair, section, depth + 1)
                else:
                    self.read(value, section, depth + 1)
            except _Located:
                raise
            except TodoError as error:
                raise _Located(f"Item {number}: {error}") from None

    def _entry(self, value: str | float, section: str | None, depth: int) -> None:
        """A string in a list is an item even with no marker."""
        text = value.strip() if isinstance(value, str) else read_text(value)
        if not text:
            return
        first = text.partition("\n")[0]
        box = markers.find_box(first)
        is_marked = (box and not box.is_label) or markers.BULLET.match(first)
        if box and box.status and box.text and text.isprintable() and "\\n" not in text:
            self._add(box.text, box.status, section)
        elif is_marked or (text.startswith("{") and whole_json(text)):
            self._text(text, section, depth + 1)
        elif "\n" in text:
            self._text("- " + text.replace("\n", "\n  "), section, depth + 1)
        else:
            self._add(text, None, section)

    def _add(self, text: str, status: Status | None, section: str | None) -> None:
        if line := read_item(self.reading, text, status):
            line.section = section
            self.reading.add(line)

    def _object(self, fields: Mapping[object, object], section: str | None, depth: int) -> None:
        self._count()
        parts = read_object(fields)
        if parts.line and parts.line.text and means_the_rest(parts.line.text):
            self.reading.partial = True
        elif parts.line:
            section = parts.line.section = parts.line.section or section
            self.reading.add(parts.line)
        for unread in parts.unread:
            self.reading.pass_over(unread)
        before = len(self.reading.lines)
        for nested in parts.nested:
            self.read(nested, parts.heading or section, depth + 1)
        if parts.line and parts.nested:  # These are often numbered anew under each parent.
            for line in self.reading.lines[before:]:
                line.hint = None
        if parts.heading and len(self.reading.lines) == before:
            self.reading.pass_over(parts.heading)

    def _text(self, text: str, section: str | None, depth: int) -> None:
        size = byte_size(text)
        # Text inside JSON text is seen twice, so only each piece is held to the limit itself.
        self._text_bytes += size
        if size > MAX_CALL_BYTES or self._text_bytes > 2 * MAX_CALL_BYTES:
            raise _Located(TOO_LARGE)
        self._count(count_lines(text))
        text = clean(text)
        bare = text.strip()
        if bare.startswith(markers.PLAIN_BOXES):
            return self._lines(text, section, depth)
        if _EMPTY.fullmatch(markers.without_tags(bare)):
            return
        if bare[0] in '[{"' and (value := whole_json(bare)) is not None:
            return self.read(value, section, depth + 1)
        if bare[0] == '"' and (value := whole_json(f"[{bare.rstrip(',')}]")):  # No brackets.
            return self.read(value, section, depth + 1)
        for opening, closing in _QUOTES:
            is_wrapped = bare.startswith(opening) and bare[len(opening) :].endswith(closing)
            if is_wrapped and not _FENCE_LINE.match(bare):
                return self.read(bare[len(opening) : -len(closing)], section, depth + 1)
        if "\n" not in bare and bare.startswith("|"):
            text = bare.replace("|\\n", "|\n")
        found = len(self.reading.lines), len(self.reading.passed_over), self._values
        self._lines(text, section, depth)
        is_unchanged = found == (
            len(self.reading.lines),
            len(self.reading.passed_over),
            self._values,
        )
        if is_unchanged and not self.reading.partial:
            raise TodoError(f"No item found in {shown(bare)}. {_HOW}")

    def _lines(self, text: str, section: str | None, depth: int) -> None:
        outline = Outline(self.reading, section)
        text, examples = without_examples(text)
        for example in examples:
            self.reading.pass_over(example)
        start = 0
        while start < len(text):
            end = text.find("\n", start)
            end = len(text) if end < 0 else end
            raw = text[start:end]
            is_plain = raw.lstrip().startswith(markers.PLAIN_BOXES) or outline.is_note(raw)
            if raw and not is_plain and (at := _literal_in(text, start, end)) is not None:
                value, start = read_literal(text, at)
                self.read(value, outline.section, depth + 1)
                start += text.startswith(",", start)
                continue
            try:
                is_whole = "\\" not in raw or raw.lstrip().startswith("|")
                for line in (raw,) if is_whole else _split_at_literal_breaks(raw):
                    outline.feed(line)
            except TodoError as error:
                number = text.count("\n", 0, start) + 1
                raise TodoError(f"Line {number}, {shown(raw.strip())}: {error}") from None
            start = end + 1
        outline.finish()


def _literal_in(text: str, start: int, end: int) -> int | None:
    """Where JSON begins on this line, if the line starts with some."""
    before = _BEFORE_LITERAL.match(text, start, end)
    return before.end() if before and LITERAL_START.match(text, before.end()) else None


def _as_pair(value: object) -> dict[object, object] | None:
    """The fields of a (text, status) pair."""
    if isinstance(value, list | tuple) and len(value) == 2:
        text, status = value
        if isinstance(status, bool) or (isinstance(status, str) and find_status(status)):
            return {"text": text, "status": status}
    return None


def _split_at_literal_breaks(raw: str) -> list[str]:
    lines = markers.LITERAL_BREAK.split(raw)
    if len(lines) == 1:
        return lines
    # Now that `\n` is known to be a line break here, it also starts notes and ends the text.
    return [part for line in lines for part in _BREAK_BEFORE_NOTE.split(line)]
