"""Markdown tables, such as the REMINDERS table sent back."""

from ..core.errors import TodoError
from ..core.items import Line
from .objects import names_text, read_object
from .patterns import pattern

DIVIDER = pattern(r"[|:\- ]+")
_MAX_COLUMNS = 40
_BORDER = "\0"  # Never in cleaned text, so it can stand for each `|` until escapes are read.
_ESCAPE = pattern(r"\\([\\\0<])|<br ?/?>")


def columns_of(row: str) -> list[str]:
    """The row's cells if it is the header of a table of items, or else none."""
    cells = _cells(row)
    return cells if names_text(cells) else []


def read_row(row: str, columns: list[str], position: int) -> Line:
    cells = _cells(row)
    if any(cells[len(columns) :]):
        raise TodoError(r"The row has more cells than the header. Write | in a text as \|.")
    fields: dict[object, object] = dict(zip(columns, cells, strict=False))
    line = read_object(fields).line
    if line is None:
        raise TodoError("The row has no text. Use the columns | # | Content | Status |.")
    if "#" in fields and line.hint:
        number, line.hint = line.hint.strip("#*. "), None
        if number.isdecimal() and len(number) < 16:
            if "Content" in fields or int(number) != position:
                line.id = int(number)
            else:  # In a table that is not ours, 1, 2, 3 may only count the rows.
                line.hint = number
    return line


def _cells(row: str) -> list[str]:
    row = row.replace("|", _BORDER)
    row = _ESCAPE.sub(lambda match: (match[1] or "\n").replace(_BORDER, "|"), row)
    cells = row.removeprefix(_BORDER).removesuffix(_BORDER).split(_BORDER, _MAX_COLUMNS)
    return [cell.strip() for cell in cells]
