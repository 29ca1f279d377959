"""What a write was read as."""

from dataclasses import dataclass, field

from ..core.errors import TodoError
from ..core.items import MAX_ITEMS, Line
from .phrases import mentions_the_rest


@dataclass
class Reading:
    lines: list[Line] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)
    """Prose that was not read as an item, for the reply to mention."""
    partial: bool = False
    """Whether the write said that the rest of the list is unchanged."""

    def add(self, line: Line) -> None:
        if len(self.lines) == MAX_ITEMS:
            raise TodoError(f"The list is over the limit of {MAX_ITEMS:,} items. Send fewer.")
        self.lines.append(line)

    def pass_over(self, prose: str) -> None:
        if len(self.passed_over) == MAX_ITEMS:
            raise TodoError(
                f"The call is over the limit of {MAX_ITEMS:,} lines that are not items. "
                'Send only the list, one "[ ] text" a line.'
            )
        self.passed_over.append(prose)
        self.partial = self.partial or mentions_the_rest(prose)
