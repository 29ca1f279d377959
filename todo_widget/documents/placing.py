"""Where in a document each item of the list goes."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from ..core.items import Item
from .parsing import Document, Entry, is_blank, margin


class Place(NamedTuple):
    before: int
    """The line of the document that the item goes in front of."""
    lead: str | None
    """Its indentation and bullet, or `None` if it stays where it is."""


def place(document: Document, entries: Mapping[int, Entry], items: Sequence[Item]) -> list[Place]:
    """One place for each item, in the order of the document. As few as possible move."""
    placer = _Placer(document, entries, items)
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
    def __init__(self, document: Document, entries: Mapping[int, Entry], items: Sequence[Item]):
        self._document, self._entries = document, entries
        self._has_sections = any(item.section for item in items)
        self._headings = list(document.sections)
        self._starts = [entry.start for entry in document.entries]

    def staying(self, items: Sequence[Item]) -> set[int]:
        """The longest run of items that the document already has in order, in their sections."""
        entries = self._entries
        ids = [i.id for i in items if i.id in entries and self._fits(i, entries[i.id].line.section)]
        in_document = sorted(ids, key=lambda id: entries[id].start)
        edits = LCSseq.editops(in_document, ids)
        return set(ids) - {ids[edit.dest_pos] for edit in edits if edit.tag == "insert"}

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
            if own and _style(own.lead) == _style(lead):
                lead = own.lead
            section = item.section
            places.append(Place(at, lead))
        return places

    def _find(
        self, item: Item, above: Entry | None, below: Entry | None, at: int, limit: int
    ) -> tuple[int, str]:
        own = self._entries.get(item.id)
        joins_below = below is not None and self._fits(item, below.line.section)
        # Placed after an item's own lines, it would take that item's children.
        if above and self._fits(item, above.line.section) and above.outer_end <= limit:
            is_sibling = own and margin(own.lead) == margin(above.lead)
            neighbour = above if is_sibling else self._outermost(above, limit)
            is_deeper_below = below and len(margin(below.lead)) >= len(margin(above.lead))
            if neighbour is above or not (joins_below and is_deeper_below):
                return max(neighbour.outer_end, at), _next_number(_lead(neighbour))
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
        titles, ends = [self._document.sections[line] for line in ahead], [*ahead, limit]
        if item.section and item.section in titles:
            end = ends[titles.index(item.section) + 1]
        elif at:
            end = ends[0]
        else:  # With no item above it, as late as it can: after the introduction.
            end = ahead[-1] if ahead and limit < len(self._document.lines) else limit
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


def _style(lead: str) -> tuple[str, str]:
    """Items of one list share their margin, and their bullet or the sign after their number."""
    return margin(lead), lead.rstrip()[-1:]


def _next_number(lead: str) -> str:
    return re.sub(r"\d+", lambda number: str(min(int(number[0]) + 1, 999_999_999)), lead)
