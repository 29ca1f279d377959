"""Finds a document's task-list items, and the lines that each of them takes up."""

import re
import textwrap
from dataclasses import dataclass, field
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from ..core.errors import TodoError
from ..core.items import MAX_CALL_BYTES, MAX_ITEMS, MAX_TEXT_LENGTH, Line, Status
from ..reading.markers import USER_NOTE, unescape
from ..reading.values import clean, find_status, read_note, read_text

MAX_LINES = 50_000
AGENT_NOTE = "Agent's note: "
NOTICE = "<!-- todo-widget: "
"""Starts each of our own lines, which are no part of the document."""

_MAX_NESTING = 60
_MAX_REREAD_LINES = 200_000
_PARSER = MarkdownIt("commonmark", {"maxNesting": _MAX_NESTING + 2}).disable(
    ["inline", "text_join", "reference"]
)
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_NOTICES = re.compile(rf"(?:\r\n?|\n){NOTICE}[^\r\n]*-->(?![^\r\n])")
_BOX = re.compile(r"\[([^\[\]]{0,11})\][^\S\n]+(?=\S)")
_MARGIN = re.compile(r"[ \t]*(?:>[ \t]*)*")
_STATUS_WORDS = {"done", "todo", "doing", "wip", "cancelled", *(status.value for status in Status)}


class Entry(NamedTuple):
    """An item where it stands. Its first line is `lead + [mark] + gap + words + tail`."""

    line: Line
    start: int
    note_at: int
    """The end of its first paragraph, which holds the notes that we wrote."""
    end: int
    """The end of its own lines, which leave out nested items."""
    outer_end: int
    lead: str
    mark: str
    gap: str
    words: str
    tail: str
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

    @property
    def is_blank(self) -> bool:
        return all(map(str.isspace, self.lines))


def parse(data: bytes) -> Document:
    text = _decode(data)
    bom = "\ufeff" if text.startswith("\ufeff") else ""
    return parse_lines(split_lines(_NOTICES.sub("", text.removeprefix(bom))), bom)


def split_lines(text: str) -> list[str]:
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise TodoError(f"It is over the limit of {MAX_LINES:,} lines.")
    return _LINE.findall(text)


def parse_lines(lines: list[str], bom: str) -> Document:
    document = Document(lines, bom)
    _refuse_tangled_quotes(lines)
    hidden = _front_matter(lines)
    bare = (line.rstrip("\r\n") for line in lines[hidden:])
    tokens = _PARSER.parse("\n" * hidden + "\n".join(bare))
    found: list[tuple[Token, Token, Status, str | None]] = []
    section = None
    for at, token in enumerate(tokens):
        if token.level > _MAX_NESTING:
            raise TodoError(f"Line {_span(token)[0] + 1} is nested too deep.")
        if token.level == 0 and token.type in ("heading_open", "hr"):
            title = tokens[at + 1].content if token.type == "heading_open" else ""
            section = _section(title)
            document.sections[_span(token)[0]] = section
        elif token.type == "list_item_open" and (words := _opening_words(tokens, at)):
            box = _BOX.match(words.content)
            if box and (status := _status(box[1])):
                found.append((token, words, status, section))
            elif box and len(box[1]) == 1:
                text = words.content[box.end() :].partition("\n")[0].strip()
                document.unknown[text] = _span(words)[0]
    if len(found) > MAX_ITEMS:
        raise TodoError(f"It is over the limit of {MAX_ITEMS:,} items.")
    _refuse_conflict(lines, tokens)
    starts = [_span(words)[0] for _, words, _, _ in found] + [len(lines)]
    for (item, words, status, section), following in zip(found, starts[1:], strict=True):
        try:
            document.entries.append(
                _entry(lines, item, words, following, Line("", status, None, section))
            )
        except TodoError as error:
            raise TodoError(f"Line {_span(words)[0] + 1}: {error}") from None
    return document


def comment(notice: str) -> str:
    return NOTICE + notice.replace(">", "\\u003e") + " -->"


def margin(line: str) -> str:
    """The spaces and quotation marks before a line's own content."""
    match = _MARGIN.match(line)
    return match[0] if match else ""


def is_blank(line: str) -> bool:
    return not line[len(margin(line)) :].strip()


def note_label(line: str) -> str | None:
    """Whose note the line is, if it is one that we write."""
    text = line[len(margin(line)) :]
    return next((label for label in (USER_NOTE, AGENT_NOTE) if text.startswith(label)), None)


def _decode(data: bytes) -> str:
    if len(data) > MAX_CALL_BYTES:
        raise TodoError(f"It is over the limit of {MAX_CALL_BYTES // 2**20} MB.")
    try:
        text = data.decode()
    except UnicodeDecodeError as error:
        number = data.count(b"\n", 0, error.start) + 1
        raise TodoError(f"Line {number} is not UTF-8. Save the file as UTF-8.") from None
    if "\0" in text:
        raise TodoError("It holds zero bytes, so it is not UTF-8 text. Save it as UTF-8.")
    return text


def _front_matter(lines: list[str]) -> int:
    """How many lines of YAML open the document."""
    if len(lines) > 2 and lines[0].rstrip() == "---" and re.match(r"[\w-]+:", lines[1]):
        return next((n for n, line in enumerate(lines[1:], 2) if line.rstrip() == "---"), 0)
    return 0


def _refuse_tangled_quotes(lines: list[str]) -> None:
    """Each quotation that ends with no blank line makes the parser read on to the next one."""
    depth = ended = reread = 0
    for number, line in enumerate(lines, 1):
        previous, depth = depth, margin(line).count(">") if ">" in line else 0
        ended = 0 if line.isspace() else ended + (depth < previous)
        reread += ended
        if reread > _MAX_REREAD_LINES:
            raise TodoError(f"Too many quotations run together by line {number}. Add blank lines.")


def _refuse_conflict(lines: list[str], tokens: list[Token]) -> None:
    examples = {n for token in tokens if token.type == "fence" for n in range(*_span(token))}
    for number, line in enumerate(lines):
        if line.startswith("<<<<<<< ") and number not in examples:
            raise TodoError(f"Line {number + 1} starts a merge conflict. Resolve it and save.")


def _opening_words(tokens: list[Token], at: int) -> Token | None:
    # A line of dashes under an item's first line makes that line a heading.
    first = tokens[at + 1]
    is_text = first.type == "paragraph_open" or (
        first.type == "heading_open" and first.markup in "-="
    )
    return tokens[at + 2] if is_text else None


def _status(mark: str) -> Status | None:
    if not mark.strip():
        return Status.PENDING
    # "[S]" is a size, and "[New]" a label.
    is_symbol = len(mark.rstrip("\ufe0f")) == 1 and mark != "S"
    is_word = re.sub("[ -]", "_", mark.strip().lower()) in {*_STATUS_WORDS, "x"}
    return find_status(mark) if is_symbol or is_word else None


def _entry(lines: list[str], item: Token, first: Token, following: int, line: Line) -> Entry:
    start, paragraph_end = _span(first)
    raw = lines[start]
    lead = raw[: raw.index("[")]
    box = _BOX.match(raw, len(lead))
    assert box
    words = raw[box.end() :].rstrip()
    if words.endswith("-->") and (comment := words.rfind("<!--")) > 0:
        words = words[:comment].rstrip()
    line.text = read_text(unescape(words))

    # Text that follows the list with no blank line joins the item in name only.
    depth = len(margin(lines[_span(item)[0]]).expandtabs(4))
    end = start + 1
    for number in range(end, min(_span(item)[1], following)):
        if not is_blank(lines[number]):
            if len(margin(lines[number]).expandtabs(4)) <= depth:
                break
            end = number + 1
    note_at = min(paragraph_end, end)
    description = _read_notes(line, lines[start + 1 : note_at], lines[note_at:end], lead.count(">"))
    outer_end = _span(item)[1]
    while outer_end > end and is_blank(lines[outer_end - 1]):
        outer_end -= 1
    gap, tail = raw[box.end(1) + 1 : box.end()], raw[box.end() + len(words) :]
    return Entry(line, start, note_at, end, outer_end, lead, box[1], gap, words, tail, description)


def _read_notes(line: Line, paragraph: list[str], further: list[str], quotes: int) -> str | None:
    """Sets the line's notes, and returns the part that is the document's own."""
    if not paragraph and not further:
        return None
    labelled: dict[str, list[str]] = {USER_NOTE: [], AGENT_NOTE: []}
    own = []
    for raw in paragraph:
        if label := note_label(raw):
            labelled[label].append(unescape(raw.partition(label)[2].replace("<br>", "\n")))
        else:
            own.append(raw)
    text = "".join(raw.split(">", quotes)[-1] for raw in own + further)
    description = _note(textwrap.dedent(clean(text[: 10 * MAX_TEXT_LENGTH])))
    line.user_note = _note("".join(labelled[USER_NOTE]))
    line.note = _note("".join(labelled[AGENT_NOTE])) or description
    return description


def _note(text: str) -> str | None:
    return read_note(_shortened(text))


def _section(title: str) -> str | None:
    title = clean(unescape(title))
    return read_text(_shortened(title)) if title.strip() else None


def _shortened(text: str) -> str:
    """The whole of it stays in the file."""
    text = text.strip()
    return text if len(text) <= MAX_TEXT_LENGTH else text[: MAX_TEXT_LENGTH - 1] + "…"


def _span(token: Token) -> tuple[int, int]:
    start, end = token.map or (0, 0)
    return start, end
