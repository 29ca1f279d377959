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

    def join_equal_hints(self) -> None:
        """Two objects with one id are one item, as the later one has it."""
        hints = [line.hint for line in self.lines if line.hint]
        if len(set(hints)) == len(hints):
            return
        groups: dict[tuple[str | None, str], list[Line]] = {}
        for line in self.lines:
            if line.hint:
                groups.setdefault((line.section, line.hint), []).append(line)
        joined = set()
        for first, *later in groups.values():
            if len({line.text for line in (first, *later)}) > 2:  # The id tells nothing apart.
                for line in (first, *later):
                    line.hint = None
                continue
            for line in later:
                if line.text != first.text:
                    self.pass_over(first.text)
                first.text, first.status = line.text, line.status or first.status
                first.note = line.note or first.note
                joined.add(id(line))
        if joined:
            self.lines = [line for line in self.lines if id(line) not in joined]

    def pass_over(self, prose: str) -> None:
        if len(self.passed_over) == MAX_ITEMS:
            raise TodoError(
                f"The call is over the limit of {MAX_ITEMS:,} lines that are not items. "
                'Send only the list, one "[ ] text" a line.'
            )
        self.passed_over.append(prose)
        self.partial = self.partial or mentions_the_rest(prose)
