"""What marks a line of a checklist, and how text that only looks like a marker is escaped.

Plain words are ruled out before a pattern is tried, so that a first list compiles none.
"""

import re
from typing import NamedTuple

from ..core.errors import TodoError
from ..core.items import Status
from .patterns import pattern
from .values import clean, find_status, read_text, shown

BOXES = {
    Status.PENDING: "[ ] ",
    Status.IN_PROGRESS: "[-] ",
    Status.COMPLETED: "[x] ",
    Status.BLOCKED: "[!] ",
    Status.SKIPPED: "[s] ",
}
_STATUS_OF_BOX = {lead + box: status for status, box in BOXES.items() for lead in ("", "- ")}
PLAIN_BOXES = tuple(_STATUS_OF_BOX)
"""Lines that start with one of these are read with no regular expression."""
HOW = "Start the item with [ ] pending, [-] in progress, [x] completed, [!] blocked or [s] skipped."
USER_NOTE = "User's note: "
_GLYPHS = "☐□◻⬜🔲○◯⚪⏳⌛🔄🚧◐▶✓✔✅☑☒⛔⏸⏭"
_SYMBOL = r"[\u2190-\u2bff\U0001f000-\U0001faff]\ufe0f?"
_STATUS_WORD = "done|completed|pending|in[ _-]progress|doing|blocked|skipped|todo|wip"

# Every repeat in these patterns is bounded or cannot be retried, so none is quadratic.
_NUMBER = r"(?:\(?\d{1,5}[.)]|\#\d{1,5}[.:]?|(?i:step|task)[ ]\d{1,5}(?:[.:)]|[ ][-–—]))"
_BULLET = pattern(
    r"(?:>[ ]?)?"
    rf"(?:(?:[-*+–—]|{_NUMBER})(?:\s|$)|[•◦▪‣●·]|\d{{1,5}}[.)、](?=[^\W\d]{{2}})(?![a-z]))"
)
_BEFORE_BOX = (
    rf"(?:[-*+–—•◦▪‣●·>`»]|=>|{_NUMBER}|\d[\d.]{{0,8}}|[a-zA-Z]{{1,4}}[.)]|\#{{1,6}}|{_SYMBOL})"
)
_BOX = pattern(
    rf"(?P<lead>(?:{_BEFORE_BOX}[ \t\xa0]{{0,8}}){{0,4}}?)"
    rf"(?P<box>\\?[\[［【](?P<mark>[^\[\]］】]{{0,24}}?)\\?[\]］】]"
    rf"|\([ xX-]\)(?=[ ])|[{_GLYPHS}](?!\ufe0f?[ ]\[[ xX-]\])\ufe0f?)"
)
HEADING = pattern(r"\#{1,6}\s(.+)|\*\*([^*]+)\*\*:?")
RULE = pattern(r"[-*_=][-*_= ]{2,}")
FENCE = pattern(r"(?:`{3,9}|~{3,9})[ ]?[\w-]{0,20}|\"\"\"|'''")
LINK = pattern(r"\[[^\]]{1,200}\]\([^\s)]{1,500}\)")
BOLD_LABEL = pattern(r"(?:\*\*|__)\[\w[^\]]{0,40}\]")
# A heading whose bullets are remarks, not steps.
ASIDE = pattern(
    r"\W{0,4}(?:\w{1,12} )?(?:risks?|notes?|questions?|assumptions?|caveats?|goals?|context"
    r"|considerations?|alternatives?|outcomes?|deliverables?|summary|overview|files)\W{0,3}",
    re.IGNORECASE,
)
_TRAILING_STATUS = pattern(
    rf" (?:[-–—] )?([{_GLYPHS}]\ufe0f?|\[[ xX-]\]|[(\[](?:{_STATUS_WORD})[)\]]"
    rf"|(?<=[-–—:] )(?:{_STATUS_WORD}))$",
    re.IGNORECASE,
)
_LIKE_AN_ITEM = pattern(
    rf"(?:{_SYMBOL}|[-=]>)[ ]?[^\s─━═]|\[[ xX-][ ]\w|[xX]?\][ ]\w|(?i:{_STATUS_WORD}):[ ]\S"
)
_TITLE = pattern(r"\b(?:to-?dos?|tasks?|plan|list|progress|status)\b", re.IGNORECASE)

# The tags of a tool call, which models leak into its arguments.
_TAG_NAME = (
    r"(?:\w{1,12}:)?(?:update_todo_list|todo_?list|todos|tasks|plan|parameters?|invoke"
    r"|function(?:_calls?)?|tool_(?:call|use)|arg_value|arguments|reminders)"
)
_TAG = rf"</?{_TAG_NAME}(?:[ =][^<>]{{0,80}})?>|<!\[CDATA\["
TAGS = rf"(?:(?:{_TAG})[ ]{{0,8}}){{1,8}}"
_LEADING_TAGS = pattern(TAGS, re.IGNORECASE)
_TRAILING_TAGS = pattern(rf"(?:\]\]>)?(?:</{_TAG_NAME}>[ ]{{0,8}}){{1,8}}$", re.IGNORECASE)
ONLY_TAGS = pattern(r"(?:</?[\w:-]{1,40}/?>[ ]{0,8}){1,8}|\]\]>")

# A backslash and an "n", where a marker follows. In "C:\new" none does.
LITERAL_BREAK = pattern(
    r"(?:(?:\\\\?r)?\\\\?n){1,3}"
    rf"(?=(?:[ ]|\\t){{0,12}}(?:\[[^\]]{{0,12}}\]|[{_GLYPHS}]|(?:[-*+•]|\d{{1,5}}[.)]|\#{{1,6}})[ ]"
    r"|```|</))"
)
_INNER_BOX = pattern(r"(?<=[ ,;|])\[(?=[ xX~!-]\] )|(?<=\w)\[(?= \] )")
# In "Explain the [x] marker" the box is a word of the sentence.
_BOX_AS_WORD = pattern(r"\b(?:the|an?|with|as|to|of|for|and|or|by|from|use) $", re.IGNORECASE)
_INNER_GLYPH = pattern(rf"[ ,;][{_GLYPHS}]\ufe0f? ?\w")

_ESCAPED = "|".join(str(ord(character)) for character in "&\\<[［【(" + _GLYPHS)
_ENTITY = pattern(rf"&#({_ESCAPED}|x[0-9a-f]{{2,5}});")
_TAG_START = pattern(rf"<(?=/?{_TAG_NAME}[ =>]|!\[CDATA|!--)", re.IGNORECASE)


class Box(NamedTuple):
    status: Status | None
    """`None` if what stands in the brackets is not a status."""
    mark: str
    text: str

    @property
    def is_label(self) -> bool:
        """Whether the brackets hold a word, as in "[backend] Fix", and not a mistyped marker."""
        return self.status is None and sum(map(str.isalnum, self.mark)) > 1

    def known(self) -> Status:
        if self.status is None and self.mark[0] in _GLYPHS:
            raise TodoError("It has several boxes on one line. Put each item on its own line.")
        if self.status is None:
            raise TodoError(f"Unknown marker {shown(self.mark)}. {HOW}")
        return self.status


def find_box(line: str) -> Box | None:
    """The box that starts a trimmed line, after any bullets and numbers."""
    if plain := _STATUS_OF_BOX.get(lead := line[: line.find("] ") + 2]):
        return Box(plain, lead, line[len(lead) :].strip())
    match = ("[" in line or "(" in line or not line.isascii()) and _BOX.match(line)
    if not match:
        return None
    mark, text = match["mark"], line[match.end() :]
    if mark and text.startswith("(") and (len(mark) > 1 or _is_link(line, match.start("box"))):
        return None
    if match["box"].startswith("("):
        mark = match["box"][1]
    status = find_status(match["box"] if mark is None else mark)
    if mark is not None and not mark.strip(" _\t\xa0\u3000"):
        status = Status.PENDING
    for emphasis in ("**", "`"):
        if match["lead"].endswith(emphasis):
            text = text.replace(emphasis, "", 1)
    if mark is None and _INNER_GLYPH.search(text):
        status = None
    return Box(status, match["box"], text.removeprefix(":").strip())


def _is_link(line: str, at: int) -> bool:
    link = LINK.match(line, at)
    return link is not None and any(sign in link[0] for sign in "/.#")


def has_inner_box(text: str) -> bool:
    """Whether an item's text runs on into another item."""
    if "[" not in text:
        return False
    read_text(unescape(text))  # Refuses a text past the limit before it is searched.
    return any(
        text.count("`", 0, box.start()) % 2 == 0
        and not _BOX_AS_WORD.search(text, max(box.start() - 6, 0), box.start())
        for box in _INNER_BOX.finditer(text)
    )


def find_bullet(line: str) -> str:
    """The bullet or number that starts a trimmed line, or ""."""
    is_word = line[:1].isalpha() and line[:4].lower() not in ("step", "task")
    return match[0] if not is_word and (match := _BULLET.match(line)) else ""


def number(bullet: str) -> int | None:
    digits = "".join(filter(str.isdecimal, bullet))
    return int(digits) if digits else None


def split_trailing_status(text: str) -> tuple[str, Status | None]:
    """The parts of "Load (done)" or "Load ✅", on a line that has no box."""
    is_plain = text.isascii() and set(text[-20:]).isdisjoint("-:])")
    match = not is_plain and _TRAILING_STATUS.search(text, max(len(text) - 20, 0))
    if not match:
        return text, None
    return text[: match.start()].rstrip(" :"), find_status(match[1].strip("()")) or Status.PENDING


def looks_like_an_item(prose: str, is_first: bool) -> bool:
    """Whether passing the line over would drop a step that the writer meant to keep."""
    if prose.endswith((":", "!")) or (is_first and _TITLE.search(prose)):
        return False
    return bool(_LIKE_AN_ITEM.match(prose) or split_trailing_status(prose)[1])


def fence_after(line: str, fence: str) -> str:
    """The backticks or tildes of the fence that is open after a trimmed line, or ""."""
    if fence:
        return "" if line.startswith(fence) and not line.strip(fence[0]) else fence
    rest = line.lstrip(line[:1])
    return line.removesuffix(rest) if line.startswith(("```", "~~~")) and "`" not in rest else ""


def without_tags(line: str) -> str:
    """A trimmed line without the tags of a tool call that leaked in around it."""
    if "<" not in line:
        return line
    if leading := _LEADING_TAGS.match(line):
        line = line[leading.end() :]
    if trailing := _TRAILING_TAGS.search(line, max(len(line) - 300, 0)):
        line = line[: trailing.start()]
    return line.strip()


def escape(text: str) -> str:
    """Hide what would read as a line break, a tag or a box, in Markdown's own `&#91;` form."""
    if "&" in text:
        text = _ENTITY.sub(r"&#38;#\1;", text)
    if "\\" in text:
        text = LITERAL_BREAK.sub(lambda match: match[0].replace("\\", "&#92;"), text)
    if "<" in text:
        text = _TAG_START.sub("&#60;", text)
    return _INNER_BOX.sub("&#91;", text) if "[" in text else text


def escape_box(line: str) -> str:
    """Keep an escaped note or heading from reading as an item."""
    box = find_box(line.lstrip())
    if not box or box.is_label or not (match := _BOX.match(line, len(line) - len(line.lstrip()))):
        return line
    at = match.start("box")
    return f"{line[:at]}&#{ord(line[at])};{line[at + 1 :]}"


def as_literal(text: str) -> str:
    """An escaped text whose words will not be read as anything but themselves."""
    first = _ENTITY.match(text)
    start = first[0] if first else text[0]
    return f"&#x{ord(unescape(start)):02x};{text[len(start) :]}"


def is_literal(text: str) -> bool:
    return text.startswith("&#x")


def unescape(text: str) -> str:
    return _ENTITY.sub(_character, text) if "&#" in text else text


def _character(entity: re.Match[str]) -> str:
    code = entity[1]
    return clean(chr(int(code[1:], 16) if code[0] == "x" else int(code)))
