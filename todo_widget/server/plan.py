"""Which entries of an agent's plan belong to the task at hand.

Some agents replace their plan for each task. Others, such as Claude, add to the old one.
"""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple


class Entry(NamedTuple):
    text: str
    status: str


@dataclass
class Plan:
    last: list[Entry] = field(default_factory=list)
    """The plan as last reported."""
    earlier: list[Entry] = field(default_factory=list)
    """Those of its entries that belong to earlier tasks."""

    def take(self, entries: list[Entry], between_tasks: bool) -> tuple[list[Entry], bool]:
        """The entries to write, if any, and whether they begin a new task."""
        last, self.last = self.last, entries
        if between_tasks:
            kept, rest = _split(entries, last, _texts(entries))
            adds_to_plan = len(kept) == len(last) or any(e.status == "completed" for e in kept)
            if not rest:
                return [], False
            if not adds_to_plan:
                self.earlier = []
                return entries, True
            if _texts(entries) - _texts(last):
                self.earlier = kept
                return rest, True
        # Where a text is in both tasks and one of the two has gone, it was the old one.
        spare = _texts(entries) - (_texts(last) - _texts(self.earlier))
        self.earlier, rest = _split(entries, self.earlier, spare)
        return rest, False


def _texts(entries: list[Entry]) -> Counter[str]:
    return Counter(entry.text for entry in entries)


def _split(
    entries: list[Entry], old: list[Entry], most: Counter[str]
) -> tuple[list[Entry], list[Entry]]:
    """The entries that are in `old`, as they were or completed since, and the others."""
    left, kept, rest = Counter(old), [], []
    for entry in entries:
        before = ("in_progress", "pending") if entry.status == "completed" else ()
        forms = [entry, *(Entry(entry.text, status) for status in before)]
        if most[entry.text] and (form := next(filter(left.get, forms), None)):
            left[form] -= 1
            most[entry.text] -= 1
            kept.append(entry)
        else:
            rest.append(entry)
    return kept, rest
