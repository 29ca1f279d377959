"""Finds a document's task-list items, and the lines that each of them takes up."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from ..core.errors import TodoError
from ..core.items import MAX_CALL_BYTES, MAX_ITEMS, MAX_TEXT_LENGTH, Line, Status
from ..reading.markers import USER_NOTE, unescape
from ..reading.values import clean, find_status, read_note, read_text, shortened

AGENT_NOTE = "Agent's note: "

_MAX_LINES = 50_000
_MAX_NESTING = 60
_MAX_REREAD_LINES = 200_000
_PARSER = MarkdownIt("commonmark", {"maxNesting": _MAX_NESTING + 2}).disable(
    ["inline", "text_join", "reference"]
)
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_NOTICES = re.compile(r"(?:\r\n?|\n)<!-- todo-widget: [^\r\n]*-->(?![^\r\n])")
_BOX = re.compile(r"(?P<lead>[-*+>.)\d\s]*)\[(?P<mark>[^\[\]\n]{0,11})\][^\S\n]+(?=\S)")
_STATUS_WORDS = {"x", "done", "todo", "doing", "wip", "cancelled", *(s.value for s in Status)}


class Entry(NamedTuple):
    """An item where it stands."""

    line: Line
    start: int
    note_at: int
    """The end of its first paragraph, which holds the notes that we wrote."""
    end: int
    """The end of its own lines, which leave out nested items."""
    outer_end: int
    lead: str
    """The indentation and the bullet."""
    description: str | None
    """What the document itself says under the item."""


@dataclass
class Document:
    lines: list[str]
    """With their line ends, and without the byte order mark and our notices."""
    bom: str = ""
    entries: list[Entry] = field(default_factory=list)
    sections: dict[int, str | None] = field(default_factory=dict)
    """By the line of each heading or rule, the section that it starts."""
    unknown: dict[str, int] = field(default_factory=dict)
    """The line of each text whose box holds no status, such as `[?]`."""
    unshown: dict[tuple[str, str], str] = field(default_factory=dict)
    """The rest of each note that is or was shortened, by its item's text and its shown end."""

    @property
    def is_blank(self) -> bool:
        return all(map(str.isspace, self.lines))

    def shown_note(self, text: str, note: str) -> str | None:
        note = clean(note).strip()
        if len(note) > MAX_TEXT_LENGTH:
            self.unshown[text, shortened(note)[-10:]] = note[MAX_TEXT_LENGTH - 1 :]
        return read_note(shortened(note))

    def whole_note(self, text: str, note: str) -> str:
        rest = self.unshown.get((text, note[-10:]))
        return note[:-1] + rest if rest else note


def parse(data: bytes, earlier: Document | None = None) -> Document:
    text = _decode(data)
    bom = "\ufeff" if text.startswith("\ufeff") else ""
    lines = _LINE.findall(_NOTICES.sub("", text.removeprefix(bom)))
    return parse_lines(lines, replace(earlier or Document([]), bom=bom))


def parse_lines(lines: list[str], earlier: Document) -> Document:
    if entries := _with_new_marks(earlier, lines):
        return replace(earlier, lines=lines, entries=entries)
    _check_limits(lines)
    document = Document(lines, earlier.bom, unshown=earlier.unshown)
    hidden = _front_matter(lines)
    tokens = _PARSER.parse("\n" * hidden + "\n".join(x.rstrip("\r\n") for x in lines[hidden:]))
    _refuse_conflict(lines, tokens)
    found = list(_task_items(tokens, document))
    starts = [_span(words).start for _, words, _ in found] + [len(lines)]
    for (item, words, line), following in zip(found, starts[1:], strict=True):
        try:
            document.entries.append(_entry(document, line, _span(item), _span(words), following))
        except TodoError as error:
            raise TodoError(f"Line {_span(words).start + 1}: {error}") from None
    return document


def split_item(raw: str) -> tuple[str, str, str, str, str]:
    """An item's first line as lead, mark, gap, words, and the comment and line end after them."""
    box = _BOX.match(raw)
    assert box
    words = raw[box.end() :].rstrip()
    if words.endswith("-->") and (comment := words.rfind("<!--")) > 0:
        words = words[:comment].rstrip()
    gap, tail = raw[box.end("mark") + 1 : box.end()], raw[box.end() + len(words) :]
    return box["lead"], box["mark"], gap, words, tail


def comment(notice: str) -> str:
    return "<!-- todo-widget: " + notice.replace(">", "\\u003e") + " -->"


def margin(line: str) -> str:
    """The spaces and quotation marks before a line's own content."""
    return line.removesuffix(line.lstrip(" \t>"))


def is_blank(line: str) -> bool:
    return not line.lstrip(" \t>").strip()


def note_label(line: str) -> str | None:
    """Whose note the line is, if it is one that we write."""
    text = line.lstrip(" \t>")
    return next((label for label in (USER_NOTE, AGENT_NOTE) if text.startswith(label)), None)


def _decode(data: bytes) -> str:
    if len(data) > MAX_CALL_BYTES:
        raise TodoError(f"It is over the limit of {MAX_CALL_BYTES // 2**20} MB.")
    if max(data.count(b"\n"), data.count(b"\r")) > _MAX_LINES:
        raise TodoError(f"It is over the limit of {_MAX_LINES:,} lines.")
    if b"\0" in data:
        raise TodoError("It holds zero bytes, so it is not UTF-8 text. Save it as UTF-8.")
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        number = data.count(b"\n", 0, error.start) + 1
        raise TodoError(f"Line {number} is not UTF-8. Save the file as UTF-8.") from None


def _with_new_marks(earlier: Document, lines: list[str]) -> list[Entry] | None:
    """The entries, if only marks in boxes differ. Most saves are such, and parsing is slow."""
    if len(lines) != len(earlier.lines):
        return None
    entries = {entry.start: entry for entry in earlier.entries}
    for number, (old, new) in enumerate(zip(earlier.lines, lines, strict=True)):
        if old != new:
            entry, box = entries.get(number), _BOX.match(new)
            status = _status(box["mark"]) if box else None
            if not (entry and status) or _without_mark(old) != _without_mark(new):
                return None
            entries[number] = entry._replace(line=replace(entry.line, status=status))
    return list(entries.values())


def _without_mark(raw: str) -> tuple[str, str]:
    return raw.partition("[")[0], raw.partition("]")[2]


def _check_limits(lines: list[str]) -> None:
    """Before parsing, so that a refusal is quick."""
    boxes = depth = ended = reread = 0
    for number, line in enumerate(lines, 1):
        boxes += bool((box := _BOX.match(line)) and _status(box["mark"]))
        if boxes > MAX_ITEMS:
            raise TodoError(f"It is over the limit of {MAX_ITEMS:,} items.")
        # Each quotation that ends with no blank line makes the parser read on to the next one.
        previous, depth = depth, margin(line).count(">")
        ended = 0 if line.isspace() else ended + (depth < previous)
        reread += ended
        if reread > _MAX_REREAD_LINES:
            raise TodoError(f"Too many quotations run together by line {number}. Add blank lines.")


def _front_matter(lines: list[str]) -> int:
    """How many lines of YAML open the document."""
    if len(lines) > 2 and lines[0].rstrip() == "---" and re.match(r"[\w-]+:", lines[1]):
        return next((n for n, line in enumerate(lines[1:], 2) if line.rstrip() == "---"), 0)
    return 0


def _refuse_conflict(lines: list[str], tokens: list[Token]) -> None:
    examples = {n for token in tokens if token.type == "fence" for n in _span(token)}
    for number, line in enumerate(lines):
        if line.startswith("<<<<<<< ") and number not in examples:
            raise TodoError(f"Line {number + 1} starts a merge conflict. Resolve it and save.")


def _task_items(tokens: list[Token], document: Document) -> Iterator[tuple[Token, Token, Line]]:
    """Each item and its opening words. Sections and unknown marks go into the document."""
    section = None
    for at, token in enumerate(tokens):
        if token.level > _MAX_NESTING:
            raise TodoError(f"Line {_span(token).start + 1} is nested too deep.")
        if token.level == 0 and token.type in ("heading_open", "hr"):
            title = "" if token.type == "hr" else clean(unescape(tokens[at + 1].content)).strip()
            section = read_text(shortened(title)) if title else None
            document.sections[_span(token).start] = section
        elif token.type == "list_item_open" and _is_text(tokens[at + 1]):
            words = tokens[at + 2]
            box = _BOX.match(words.content)
            if not box or box["lead"]:
                continue
            if status := _status(box["mark"]):
                yield token, words, Line(status=status, section=section)
            elif len(box["mark"]) == 1:
                text = words.content[box.end() :].partition("\n")[0].strip()
                document.unknown[text] = _span(words).start


def _is_text(token: Token) -> bool:
    # A line of dashes under an item's first line makes that line a heading.
    return token.type == "paragraph_open" or (token.type == "heading_open" and token.markup in "-=")


def _status(mark: str) -> Status | None:
    if not mark.strip():
        return Status.PENDING
    # "[S]" is a size, and "[New]" a label.
    is_symbol = len(mark.rstrip("\ufe0f")) == 1 and mark != "S"
    is_status = is_symbol or re.sub("[ -]", "_", mark.strip().lower()) in _STATUS_WORDS
    return find_status(mark) if is_status else None


def _entry(document: Document, line: Line, item: range, paragraph: range, following: int) -> Entry:
    lines, start = document.lines, paragraph.start
    lead, _, _, words, _ = split_item(lines[start])
    line.text = read_text(unescape(words))

    # Text that follows the list with no blank line joins the item in name only.
    depth = len(margin(lines[item.start]).expandtabs(4))
    end = start + 1
    for number in range(end, min(item.stop, following)):
        if not is_blank(lines[number]):
            if len(margin(lines[number]).expandtabs(4)) <= depth:
                break
            end = number + 1
    note_at, outer_end = min(paragraph.stop, end), item.stop
    while outer_end > end and is_blank(lines[outer_end - 1]):
        outer_end -= 1
    if end == start + 1:
        return Entry(line, start, note_at, end, outer_end, lead, None)

    notes = {USER_NOTE: "", AGENT_NOTE: ""}
    own = []
    for number, raw in enumerate(lines[start + 1 : end], start + 1):
        if number < note_at and (label := note_label(raw)):
            notes[label] += unescape(raw.partition(label)[2].replace("<br>", "\n"))
        else:
            own.append(raw.split(">", lead.count(">"))[-1])
    description = document.shown_note(line.text, textwrap.dedent(clean("".join(own))))
    line.user_note = document.shown_note(line.text, notes[USER_NOTE])
    line.note = document.shown_note(line.text, notes[AGENT_NOTE]) or description
    return Entry(line, start, note_at, end, outer_end, lead, description)


def _span(token: Token) -> range:
    return range(*token.map or [0])
