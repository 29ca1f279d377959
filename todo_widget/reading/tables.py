"""Markdown tables, such as the REMINDERS table sent back."""

from ..core.errors import TodoError
from ..core.items import Line
from .objects import names_text, read_object
from .patterns import pattern

_MAX_COLUMNS = 40
_DIVIDER = pattern(r"[|:\- ]+")
_ESCAPE = pattern(r"\\([\\|<])|<br ?/?>")
# Neither can be in cleaned text, so they can stand in for escapes while the row is split.
_BACKSLASH, _PIPE = "\x00", "\x01"


class Table:
    """The rows of one table, fed in order."""

    def __init__(self) -> None:
        self.columns: list[str] = []
        self._rows = 0

    def is_frame(self, row: str) -> bool:
        """Whether the row is the divider, or the header, whose columns are then remembered."""
        if _DIVIDER.fullmatch(row):
            return True
        if not self.columns and names_text(cells := _cells(row)):
            self.columns, self._rows = cells, 0
            return True
        return False

    def read(self, row: str) -> Line:
        cells = _cells(row)
        if any(cells[len(self.columns) :]):
            raise TodoError(r"The row has more cells than the header. Write | in a text as \|.")
        fields: dict[object, object] = dict(zip(self.columns, cells, strict=False))
        line = read_object(fields).line
        if line is None:
            raise TodoError("The row has no text. Use the columns | # | Content | Status |.")
        self._rows += 1
        if "#" in fields and line.hint:
            number = line.hint.strip("#*. ")
            is_number = number.isdecimal() and len(number) < 16
            # In a table that is not ours, 1, 2, 3 may only count the rows.
            if is_number and ("Content" in fields or int(number) != self._rows):
                line.id = int(number)
            line.hint = number if is_number and line.id is None else None
        return line


def _cells(row: str) -> list[str]:
    row = row.replace("\\\\", _BACKSLASH).replace("\\|", _PIPE)
    cells = row.removeprefix("|").removesuffix("|").split("|", _MAX_COLUMNS)
    return [
        _ESCAPE.sub(lambda match: match[1] or "\n", cell.strip())
        .replace(_BACKSLASH, "\\")
        .replace(_PIPE, "|")
        for cell in cells
    ]
