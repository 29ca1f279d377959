"""`read_todos`: sorts out what kind of value a write sent, and unwraps it down to items."""

import dataclasses
from collections.abc import Iterable, Iterator, Mapping, Sequence, ValuesView

from ..core.errors import TodoError
from ..core.items import MAX_CALL_BYTES, MAX_ITEMS, Item
from . import literals, markers
from .checklist import Checklist
from .examples import without_examples
from .objects import read_object
from .patterns import pattern
from .phrases import means_the_rest
from .result import TOO_MANY_ITEMS, Reading
from .values import TOO_LARGE, byte_size, clean, count_lines, find_status, read_text, shown

_HOW = 'Send one "[ ] text" a line, or an array of {"content": "...", "status": "pending"}.'
_QUOTES = [(quote, quote) for quote in ('"""', "'''", '"', "'", "```", "`")] + [("“", "”")]
_FENCE_LINE = pattern(r"`{3,9}[ ]?[\w-]{0,20}[ ]?(?:\n|\\n)")
_EMPTY = pattern(r"(?:```\w{0,9}\s{0,9})?(?:\[(?:\n\s{0,80})?\])?(?:\s{0,9}```)?")
_BEFORE_LITERAL = pattern(rf"\s*(?:{markers.TAGS})?(?:\w{{1,20}} ?= ?)?")


def read_todos(value: object) -> Reading:
    """The items in a checklist, a table, a list or an object, or the JSON text of one."""
    reader = _Reader()
    try:
        reader.read(value, None, 0)
    except TodoError as error:
        raise TodoError(f"Item {reader.item}: {error}" if reader.item else str(error)) from None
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
        self.item = 0
        """The place in its list of the entry being read, for an error to name."""
        self._values = self._text_bytes = 0

    def read(self, value: object, section: str | None, depth: int) -> None:
        if depth > literals.MAX_DEPTH:
            raise TodoError(literals.TOO_DEEP)
        if isinstance(value, str):
            self._text(value, section, depth)
        elif isinstance(value, Mapping):
            self._object(value, section, depth)
        elif isinstance(value, Item):
            self.reading.add_copy(value, section)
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
        if self._values > literals.MAX_VALUES:
            raise TodoError(literals.TOO_MANY_VALUES)

    def _list(self, values: Iterable[object], section: str | None, depth: int) -> None:
        if isinstance(values, list) and list(map(type, values)).count(dict) > MAX_ITEMS:
            raise TodoError(TOO_MANY_ITEMS)  # Before the time goes into reading them.
        outer = self.item
        for self.item, value in enumerate(values, 1):
            self._count()
            if isinstance(value, str) and value.startswith("## ") and "\n" not in value:
                section = read_text(value[3:], "heading")
            elif isinstance(value, str | int | float):
                text = value.strip() if isinstance(value, str) else read_text(value)
                self._entry(text, section, depth + 1)
            else:
                self.read(_as_pair(value) or value, section, depth + 1)
        self.item = outer

    def _entry(self, text: str, section: str | None, depth: int) -> None:
        """A string in a list is an item even with no marker."""
        if not text:
            return
        first = text.partition("\n")[0]
        box = markers.find_box(first)
        is_marked = (box and not box.is_label) or markers.find_bullet(first)
        if box and box.status and box.text and text.isprintable() and "\\n" not in text:
            self.reading.add_text(box.text, box.status, section)
        elif is_marked or (text.startswith("{") and literals.whole_json(text)):
            self._text(text, section, depth)
        elif "\n" in text:
            self._text("- " + text.replace("\n", "\n  "), section, depth)
        else:
            self.reading.add_text(text, None, section)

    def _object(self, fields: Mapping[object, object], section: str | None, depth: int) -> None:
        self._count()
        line, heading, nested, unread = read_object(fields)
        if line and line.text and means_the_rest(line.text):
            self.reading.partial = True
        elif line:
            section = line.section = line.section or section
            self.reading.add(line)
        for prose in unread:
            self.reading.pass_over(prose)
        before = len(self.reading.lines)
        for value in nested:
            self.read(value, heading or section, depth + 1)
        if line:
            for child in self.reading.lines[before:]:
                child.hint = None  # Children are often numbered anew under each parent.
        if heading and len(self.reading.lines) == before:
            self.reading.pass_over(heading)

    def _text(self, text: str, section: str | None, depth: int) -> None:
        size = byte_size(text)
        # Text inside JSON text is seen twice, so only each piece is held to the limit itself.
        self._text_bytes += size
        if size > MAX_CALL_BYTES or self._text_bytes > 2 * MAX_CALL_BYTES:
            raise TodoError(TOO_LARGE)
        self._count(count_lines(text))
        text = clean(text)
        bare = text.strip()
        if bare.startswith(markers.PLAIN_BOXES):
            self._lines(text, section, depth)
        elif _EMPTY.fullmatch(markers.without_tags(bare)):
            pass
        elif (value := _unwrapped(bare)) is not None:
            self.read(value, section, depth + 1)
        elif "\n" not in bare and bare.startswith("|"):
            self._lines(bare.replace("|\\n", "|\n"), section, depth)
        else:
            self._lines(text, section, depth)

    def _lines(self, whole: str, section: str | None, depth: int) -> None:
        reading, checklist = self.reading, Checklist(self.reading, section)
        text = without_examples(whole, reading)
        start, has_literal = 0, False
        while start < len(text):
            end = text.find("\n", start)
            end = len(text) if end < 0 else end
            raw = text[start:end]
            is_plain = raw.lstrip().startswith(markers.PLAIN_BOXES) or checklist.is_note(raw)
            if raw and not is_plain and (at := _literal_in(text, start, end)) is not None:
                if not has_literal:
                    literals.check_values(text[at:])
                value, start = literals.read_literal(text, at)
                self.read(value, checklist.section, depth + 1)
                start, has_literal = start + text.startswith(",", start), True
                continue
            try:
                checklist.feed(raw)
            except TodoError as error:
                number = text.count("\n", 0, start) + 1
                raise TodoError(f"Line {number}, {shown(raw.strip())}: {error}") from None
            start = end + 1
        checklist.finish()
        if not (has_literal or reading.lines or reading.passed_over or reading.partial):
            reading.pass_over(whole.strip())  # Or a lone "---" would empty the list.


def _unwrapped(text: str) -> object:
    """What the text holds, if all of it is JSON or in quotes."""
    if text[0] in '[{"' and (value := literals.whole_json(text)) is not None:
        return value
    if text[0] == '"' and (value := literals.whole_json(f"[{text.rstrip(',')}]")):
        return value
    for opening, closing in _QUOTES:
        is_wrapped = text.startswith(opening) and text[len(opening) :].endswith(closing)
        if is_wrapped and not _FENCE_LINE.match(text):
            return text[len(opening) : -len(closing)]
    return None


def _literal_in(text: str, start: int, end: int) -> int | None:
    """Where JSON begins on this line, if the line starts with some."""
    before = _BEFORE_LITERAL.match(text, start, end)
    return before.end() if before and literals.START.match(text, before.end()) else None


def _as_pair(value: object) -> dict[str, object] | None:
    """The fields of a (text, status) pair."""
    if isinstance(value, list | tuple) and len(value) == 2:
        text, status = value
        if isinstance(status, bool) or (isinstance(status, str) and find_status(status)):
            return {"text": text, "status": status}
    return None
