"""The text after an item's marker, which may say more than the step's words."""

import re

from ..core.errors import TodoError
from ..core.items import Line, Status
from . import markers, phrases
from .patterns import pattern
from .result import Reading
from .values import read_text, shown

_ID_ALONE = pattern(r"#(\d{1,15})\b(.{0,20})")
_POINTER = pattern(
    r" (?:(?:←|⬅\ufe0f?|👈|<-{1,2}) ?\(?(?:current|in progress|now|next|here)\)?|<!--.*-->)$",
    re.IGNORECASE,
)
# In "Explain the [x] marker" the box is a word of the sentence.
_BOX_AS_WORD = pattern(r"\b(?:the|an?|with|as|to|of|for|and|or|by|from|use) $", re.IGNORECASE)


def read_item(reading: Reading, text: str, status: Status | None) -> Line | None:
    """The line, or `None` if the text stands for the items that were left out."""
    if not markers.is_literal(text := text.strip()):
        if _runs_on(text):
            raise TodoError(
                f"{shown(text)} has several boxes on one line. Put each item on its own line, "
                'or, if this is one item, send it as {"content": "..."}.'
            )
        if text.startswith("#") and (id := _id_alone(text)):
            return Line(status=status, id=id)
        if text and (step := _step(text)) != text:
            reading.partial |= step != _without_pointer(text)
            if not (text := step):
                return None
        if status is None:
            text, status = markers.split_trailing_status(text)
    return Line(read_text(markers.unescape(text)), status)


def write_item(text: str) -> str:
    """The text as it must stand after a box, to read back as itself."""
    text = markers.escape(text)
    is_plain = _step(text) == text and not _runs_on(text) and not _id_alone(text)
    return text if is_plain else markers.as_literal(text)


def _step(text: str) -> str:
    text = _without_pointer(text)
    return "" if phrases.means_the_rest(text) else phrases.before_the_rest(text)


def _without_pointer(text: str) -> str:
    return _POINTER.sub("", text) if "<" in text or not text.isascii() else text


def _id_alone(text: str) -> int | None:
    match = _ID_ALONE.fullmatch(text)
    return int(match[1]) if match and phrases.is_placeholder(match[2]) else None


def _runs_on(text: str) -> bool:
    if "[" not in text:
        return False
    read_text(text)  # Refuses a text past the limit before it is searched.
    return any(
        text.count("`", 0, box.start()) % 2 == 0
        and not _BOX_AS_WORD.search(text, max(box.start() - 6, 0), box.start())
        for box in markers.INNER_BOX.finditer(text)
    )
