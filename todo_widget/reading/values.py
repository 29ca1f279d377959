"""Single values: a text, a note, a status, an id."""

import json
import re
import reprlib
from enum import Enum
from numbers import Integral, Real

from ..core.errors import TodoError
from ..core.items import MAX_CALL_BYTES, MAX_TEXT_LENGTH, Status
from .patterns import pattern

TOO_LARGE = f"The call is over the limit of {MAX_CALL_BYTES // 2**20} MB. Send a shorter list."

_SPELLINGS = {
    Status.PENDING: "pending, todo, open, not started, unstarted, not done, incomplete, new, "
    "queued, planned, upcoming, unchecked, ready, backlog, ☐, □, ◻, ⬜, 🔲, ○, ◯, ⚪, ⏳, ⌛",
    Status.IN_PROGRESS: "in progress, progress, active, doing, started, running, working, "
    "ongoing, underway, current, wip, -, ~, /, >, →, 🔄, ▶, 🚧, ◐",
    Status.COMPLETED: "completed, complete, done, finished, checked, resolved, closed, success, "
    "succeeded, x, ✓, ✔, √, ✅, ☑, ☒",
    Status.BLOCKED: "blocked, failed, failure, error, stuck, waiting, on hold, paused, !, ⛔, ⏸",
    Status.SKIPPED: "skipped, skip, cancelled, canceled, abandoned, dropped, obsolete, "
    "not needed, won't do, won't fix, n/a, s, ⏭",
}
_NOT_SPELLING = pattern(r"\(held\)|[\s_*`'’\"\[\].\ufe0f]|(?<=\w)-(?=\w)")
_STATUSES = {
    spelling.replace(" ", "").replace("'", ""): status
    for status, spellings in _SPELLINGS.items()
    for spelling in spellings.split(", ")
}
_USUAL = {status.value: status for status in Status}

_LINE_BREAK = pattern(r"\r\n?|[\v\f\x85\u2028\u2029]")
# Terminal colours come with pasted tracebacks; the rest cannot be seen.
_INVISIBLE = pattern(r"\x1b\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\ufeff]")
_ID = pattern(r"(?:(?:id|item|step|task|todo)[ :_-]{0,2})?#? ?([0-9]{1,15})(?:\.0?)?", re.I)


def clean(text: str) -> str:
    """The text with `\\n` for every line break, and nothing that UTF-8 or a terminal chokes on."""
    if text.replace("\n", "").isprintable():
        return text
    text = _INVISIBLE.sub("", _LINE_BREAK.sub("\n", text))
    # Joins the halves of a surrogate pair, and replaces a lone one.
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def shown(value: object) -> str:
    """A value as a message names it: short, and on one line."""
    if isinstance(value, str):
        return json.dumps(clean(value[:80]) + "…" * (len(value) > 80), ensure_ascii=False)
    try:
        return " ".join(clean(reprlib.repr(value))[:80].split())
    except ValueError:  # Python refuses to print a huge int.
        return "a huge number"


def shortened(text: str) -> str:
    return text if len(text) <= MAX_TEXT_LENGTH else text[: MAX_TEXT_LENGTH - 1] + "…"


def byte_size(text: str) -> int:
    if text.isascii() or len(text) > MAX_CALL_BYTES:
        return len(text)
    return len(text.encode(errors="replace"))


def count_lines(text: str) -> int:
    """Near enough for a limit, and before the cost of cleaning."""
    return max(map(text.count, "\n\r\v\f\x85\u2028\u2029"))


def read_text(value: object, what: str = "text") -> str:
    """One trimmed line, not empty. `what` names the value in an error."""
    text = _string(value, what).strip()
    if not text.isprintable():
        parts = clean(text).replace("\t", " ").split("\n")
        text = " ".join(filter(None, map(str.strip, parts)))
    if not text:
        raise TodoError(f"The {what} is empty. Give it a few words.")
    return _within_limit(text, what)


def read_note(value: object) -> str | None:
    """Trimmed text of any number of lines, or `None` if there is none."""
    if value is None:
        return None
    note = _string(value, "note").strip()
    if not note.isprintable():
        note = "\n".join(map(str.rstrip, clean(note).split("\n"))).strip()
    return _within_limit(note, "note") or None


def find_status(spelling: str) -> Status | None:
    if len(spelling) > 40:
        return None
    return _USUAL.get(spelling) or _STATUSES.get(_NOT_SPELLING.sub("", spelling.lower()))


def read_status(value: object) -> Status:
    if isinstance(value, Enum):
        value = value.value
    if isinstance(value, bool):
        return Status.COMPLETED if value else Status.PENDING
    if isinstance(value, str):
        spelling = value.strip()
        if spelling in ("[ ]", "[]"):
            return Status.PENDING
        # The second try is for a symbol beside the word, as in "✅ Done".
        words = spelling[:41].split(maxsplit=1)
        status = find_status(spelling)
        if not status and len(words) == 2 and not words[0].isascii() and not words[0].isalpha():
            status = find_status(words[1])
        if status:
            return status
    raise TodoError(f"Unknown status {shown(value)}. Use one of: {', '.join(_USUAL)}.")


def read_id(value: object) -> int:
    if type(value) is int and 0 <= value < 10**15:
        return value
    is_short = isinstance(value, str | Real) and not _is_huge(value)
    if is_short and (match := _ID.fullmatch(str(value).strip())):
        return int(match[1])
    raise TodoError(f"{shown(value)} is not an id. Give one item's number, such as 2.")


def _is_huge(value: object) -> bool:
    return isinstance(value, Integral) and int(value).bit_length() > 4 * MAX_TEXT_LENGTH


def _string(value: object, what: str) -> str:
    if isinstance(value, str):
        if len(value) > 20 * MAX_TEXT_LENGTH:  # Not worth cleaning first.
            _within_limit(value.strip(), what)
        return value
    # NaN is how a table says that a cell is empty.
    is_number = isinstance(value, Real) and not isinstance(value, bool) and value == value
    if is_number and not _is_huge(value):
        return str(value)
    raise TodoError(f"The {what} must be a string, not {shown(value)}.")


def _within_limit(text: str, what: str) -> str:
    if len(text) > MAX_TEXT_LENGTH:
        raise TodoError(
            f"The {what} {shown(text)} is over the limit of {MAX_TEXT_LENGTH:,} characters. "
            "Shorten it."
        )
    return text
