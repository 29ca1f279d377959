"""The steps under the last `Plan:` in an assistant's message.

A checklist is all list, but here most of the text is not, so the work is to find where the plan
starts and ends.
"""

import re
import textwrap
from typing import NamedTuple

from ..core.errors import TodoError
from ..core.items import MAX_CALL_BYTES, MAX_TEXT_LENGTH, Line, Status, check_size
from . import markers
from .patterns import pattern
from .values import clean, count_lines, read_note, read_text, shortened

_MENTION = pattern(r"(?<![a-z])plan(?![a-z])", re.IGNORECASE)
_SENTENCE_END = pattern(r"[.!?,;—] ")
_TITLE = pattern(
    r"\W{0,4}(?P<before>(?:[\w'’-]{1,20} ){0,8})plan"
    r"(?: (?:for|to|of|is|will|would|looks|i|we|that|overview|steps|outline|v?\d|[b(–—-])"
    r"(?:(?<=\W)|\b)[^:]{0,200})?"
    r" ?(?:[:：](?P<rest>.*)|[.>]?\W{0,3})",
    re.IGNORECASE,
)
# "Risks of this plan:" and "Why the plan works:" speak about a plan; they do not give one.
_ABOUT = pattern(r"\b(?:of|on|about|for|in|to|from|why|per|your|with(?! an? ))\b", re.I)
_BOLD_TITLE = pattern(r"\*\*([^*]+? [^*]+?)(?::\*\*|\*\*(?::| [–—-] ))(.+)")
_BOLD = pattern(r"(?<![\w*])\*\*([^*]{1,300})\*\*(?![\w*])")
_MAX_INTRODUCTION = 3
_MAX_LINES = 50_000


class _Row(NamedTuple):
    raw: str
    indent: int
    level: int = 0
    """1 to 6 for a heading, 7 for a line in bold."""
    marker: str = ""
    """Either "number" or "bullet" for an entry of a list."""
    number: int = 0
    status: Status | None = None
    text: str = ""

    @property
    def is_aside(self) -> bool:
        return bool(markers.ASIDE.fullmatch(self.text))


def find_plan(message: str) -> list[Line]:
    """The steps of the last plan, or none. Raises if it is past a limit."""
    if len(message) > MAX_CALL_BYTES or count_lines(message) > _MAX_LINES:
        raise TodoError(f"The message is over the limit of 4 MB or {_MAX_LINES:,} lines.")
    if not _MENTION.search(message):
        return []
    lines = textwrap.dedent(clean(message).replace("\t", "    ")).split("\n")
    end = len(lines)
    for at in reversed(range(end)):
        if _MENTION.search(lines[at]) and (title := _title(lines[at])):
            row, rest = title
            body = _inline_steps(rest) + lines[at + 1 : end]
            steps = _Steps(row, is_bare=not rest).read([_row(line) for line in body])
            if steps:
                check_size(len(steps))
                return [_as_line(step) for step in steps]
            end = at
    return []


def _title(line: str) -> tuple[_Row, str] | None:
    """The row and what follows its colon, if the line announces a plan."""
    row = _row(line)
    # A step, or a line indented under one, may mention a plan too.
    if row.marker or row.indent > 1 or len(line) > 5 * MAX_TEXT_LENGTH:
        return None
    text = row.text.replace("*", "").replace("__", "").strip("_")
    mention = _MENTION.search(text)
    if not mention:
        return None
    opening = _SENTENCE_END.split(text[: mention.start()])[-1]
    match = _TITLE.fullmatch(opening + text[mention.start() :])
    if not match or _ABOUT.search(match["before"]):
        return None
    is_announced = row.level or match["before"].lower().startswith("here") or len(text) < 7
    rest = match["rest"]
    return (row, (rest or "").strip()) if is_announced or rest is not None else None


def _inline_steps(rest: str) -> list[str]:
    """The steps of "Plan: 1. Load 2. Fit", one a line."""
    first = re.match(r"(\(?)1([.)]) ", rest)
    steps: list[str] = []
    while first and rest:
        following = f" {first[1]}{len(steps) + 2}{first[2]} "
        step, found, rest = rest.partition(following)
        steps.append(step.rstrip(",;"))
        rest = found.lstrip() + rest
    return steps


def _row(raw: str) -> _Row:
    text = raw.strip()
    indent, level = len(raw) - len(raw.lstrip()), 0
    if not text or markers.RULE.fullmatch(text) or markers.FENCE.fullmatch(text):
        return _Row(raw, indent)
    if heading := markers.HEADING.fullmatch(text):
        level = len(text) - len(text.lstrip("#")) or 7
        text = (heading[1] or heading[2]).strip("*: ")
    # In "**Step 1:** Load" and "**1. Load**: the CSV" the bold takes in the number.
    bold = "**" if text.startswith("**") else ""
    plain = text[len(bold) :]
    inside, _, after = plain.partition("**")
    if bold and inside and markers.find_bullet(inside) == inside:
        bold, plain = "", inside + after
    bullet, box = markers.find_bullet(plain), markers.find_box(text)
    number = markers.number(bullet)
    marker, number = ("bullet", 0) if number is None else ("number", number)
    if box and box.status:
        return _Row(raw, indent, level, marker, number, box.status, box.text)
    if bullet:
        return _Row(raw, indent, level, marker, number, None, bold + plain[len(bullet) :].strip())
    return _Row(raw, indent, level, text=text)


class _Step(NamedTuple):
    row: _Row
    section: str | None
    details: list[str]


class _Steps:
    """Follows the rows under a plan's title until the plan ends."""

    def __init__(self, title: _Row, *, is_bare: bool) -> None:
        self._title = title
        self._introduction = _MAX_INTRODUCTION if is_bare or title.level else 0
        self._steps: list[_Step] = []
        self._section: _Row | None = None
        self._in_aside = False
        self._may_restart = False
        self._after_gap = False
        self._undecided: list[str] = []
        """Lines that are details of the last step if the numbering goes on after them."""

    def read(self, rows: list[_Row]) -> list[_Step]:
        for row in rows:
            if row.text and not (self._go_on(row) if self._steps else self._begin(row)):
                break
            self._after_gap = not row.text
        return self._steps

    def _begin(self, row: _Row) -> bool:
        if row.marker:
            if not self._in_aside:
                self._add(row)
        elif row.level or row.is_aside or row.text.lower().startswith("phase "):
            if row.level and row.level <= self._title.level < 7:
                return False
            self._in_aside = row.is_aside
            is_name = not self._in_aside and not row.text.lower().endswith(("steps", "tasks"))
            self._section = row if is_name else None
        else:
            self._introduction -= 1
            self._in_aside = False
        return self._introduction >= 0

    def _go_on(self, row: _Row) -> bool:
        first, last = self._steps[0].row, self._steps[-1]
        is_nested = row.indent >= first.indent + 2
        is_like_first = row.marker == first.marker and bool(row.level) == bool(first.level)
        if is_nested and not self._undecided:
            if row.status and first.status:
                self._add(row)
            else:
                last.details.append(row.raw)
        elif is_like_first and not is_nested:
            goes_on = row.number == last.row.number + 1
            restarts = row.number < last.row.number and not self._may_restart
            if restarts or (self._undecided and not goes_on):
                return False
            last.details.extend(self._undecided)
            self._add(row)
        elif self._is_next_section(row):
            self._section, self._may_restart, self._undecided = row, True, []
        elif row.level and (first.level or self._section or row.level < 7):
            return False
        elif not self._undecided and not self._after_gap and (row.marker or first.level):
            last.details.append(row.raw)
        else:
            self._undecided.append(row.raw)
        return True

    def _is_next_section(self, row: _Row) -> bool:
        section = self._section
        if not section or row.marker or row.level != section.level or row.is_aside:
            return False
        is_subheading = 0 < self._title.level < row.level
        return is_subheading or row.text.split()[0] == section.text.split()[0]

    def _add(self, row: _Row) -> None:
        self._steps.append(_Step(row, self._section and self._section.text.rstrip(":"), []))
        self._may_restart, self._undecided = False, []


def _as_line(step: _Step) -> Line:
    text, note = read_text(step.row.text), textwrap.dedent("\n".join(step.details))
    if "**" in text and (titled := _BOLD_TITLE.fullmatch(text[:200])):
        text, note = titled[1], f"{text[titled.start(2) :].strip()}\n{note}"
    text = read_text(_BOLD.sub(r"\1", text).removesuffix(":"))
    section = read_text(step.section, "heading") if step.section else None
    # The whole of a long note is still in the message.
    return Line(text, step.row.status, read_note(shortened(note)), section)
