"""Where in a document each item of the list goes."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..core.items import Item
from .parsing import Document, Entry, is_blank, margin


class Place(NamedTuple):
    before: int
    """The line of the document that the item goes in front of."""
    lead: str | None
    """Its indentation and bullet, or `None` if it stays where it is."""


def place(document: Document, entries: Mapping[int, Entry], items: Sequence[Item]) -> list[Place]:
    """One place for each item, in the order of the document. As few as possible move."""
    placer = _Placer(document, entries, has_sections=any(item.section for item in items))
    staying = placer.staying(items)
    places: list[Place] = []
    waiting: list[Item] = []
    above = None
    for item in items:
        if item.id in staying:
            below = entries[item.id]
            places += placer.between(above, waiting, below)
            places.append(Place(below.start, None))
            above, waiting = below, []
        else:
            waiting.append(item)
    return places + placer.between(above, waiting, None)


class _Placer:
    def __init__(
        self, document: Document, entries: Mapping[int, Entry], *, has_sections: bool
    ) -> None:
        self._document, self._entries, self._has_sections = document, entries, has_sections
        self._headings = list(document.sections)
        self._starts = [entry.start for entry in document.entries]

    def staying(self, items: Sequence[Item]) -> set[int]:
        """The longest run of items that the document already has in order, in their sections."""
        ends: list[int] = []
        earlier: dict[int, int | None] = {}
        ids = {}
        for item in items:
            entry = self._entries.get(item.id)
            if entry and self._fits(item, entry.line.section):
                length = bisect_left(ends, entry.start)
                earlier[entry.start] = ends[length - 1] if length else None
                ends[length : length + 1] = [entry.start]
                ids[entry.start] = item.id
        staying, start = set(), ends[-1] if ends else None
        while start is not None:
            staying.add(ids[start])
            start = earlier[start]
        return staying

    def between(self, above: Entry | None, items: list[Item], below: Entry | None) -> list[Place]:
        """Places for the items that go between two that stay."""
        places: list[Place] = []
        at = above.end if above else 0
        limit = below.start if below else len(self._document.lines)
        section, lead = None, None
        for item in items:
            own = self._entries.get(item.id)
            if lead is not None and self._fits(item, section):
                lead = _next_number(lead)
            else:
                at, lead = self._find(item, None if places else above, below, at, limit)
            if own and margin(own.lead) == margin(lead) and _kind(own.lead) == _kind(lead):
                lead = own.lead
            section = item.section
            places.append(Place(at, lead))
        return places

    def _find(
        self, item: Item, above: Entry | None, below: Entry | None, at: int, limit: int
    ) -> tuple[int, str]:
        own = self._entries.get(item.id)
        joins_below = below is not None and self._fits(item, below.line.section)
        if above and self._fits(item, above.line.section):
            # Placed after an item's own lines, it would take that item's children.
            has_children = above.outer_end > limit
            outer = self._outermost(above, limit)
            is_sibling = outer is above or (own and margin(own.lead) == margin(above.lead))
            if not has_children and (is_sibling or not joins_below):
                neighbour = above if is_sibling else outer
                return max(neighbour.outer_end, at), _next_number(_lead(neighbour))
            if not has_children and below and len(margin(below.lead)) < len(margin(above.lead)):
                return max(outer.outer_end, at), _next_number(_lead(outer))
        if below and joins_below:
            return limit, _lead(below)
        gone = self._document.entries[
            bisect_left(self._starts, at) : bisect_left(self._starts, limit)
        ]
        for entry in gone:
            if self._fits(item, entry.line.section):
                return entry.start, _lead(entry)
        return self._section_end(item, at, limit), "- "

    def _section_end(self, item: Item, at: int, limit: int) -> int:
        """The end of the item's section if that lies ahead, or else a place to start it."""
        ahead = self._headings[bisect_left(self._headings, at) : bisect_left(self._headings, limit)]
        ends = [*ahead, limit]
        named = (
            n for n, line in enumerate(ahead, 1) if self._document.sections[line] == item.section
        )
        # With no item above it, a new section goes as late as it can: after the introduction.
        otherwise = 0 if at else -2 if ahead and limit < len(self._document.lines) else -1
        end = ends[next(named, otherwise) if item.section else otherwise]
        while end > at and is_blank(self._document.lines[end - 1]):
            end -= 1
        return end

    def _outermost(self, entry: Entry, limit: int) -> Entry:
        """The widest item around this one that ends before the limit."""
        outer = entry
        for index in reversed(range(bisect_right(self._starts, entry.start))):
            other = self._document.entries[index]
            if entry.start < other.outer_end <= limit:
                outer = other
            if not margin(other.lead).strip(">") or other.outer_end > limit:
                break
        return outer

    def _fits(self, item: Item, section: str | None) -> bool:
        return item.section == section or not self._has_sections


def _lead(entry: Entry) -> str:
    """A lead that puts a new item beside this one."""
    bullet = re.search(r"(?:[-*+]|\d+[.)])[ \t]+$", entry.lead)
    return margin(entry.lead) + (bullet[0] if bullet else "- ")


def _kind(lead: str) -> str:
    return lead.rstrip()[-1:]


def _next_number(lead: str) -> str:
    return re.sub(r"\d+", lambda number: str(min(int(number[0]) + 1, 999_999_999)), lead)
