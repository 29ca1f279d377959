"""Pairs lines with the items whose text they repeat."""

from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ..items import FINISHED, Line, Status
from .pairing import Candidate, Pairing

# Which of an entry's two neighbours must agree: both, the one before, the one after, neither.
_NEIGHBOURS = (slice(0, 2), slice(0, 1), slice(1, 2), slice(0))
_PROGRESS = {
    Status.PENDING: 0,
    Status.IN_PROGRESS: 1,
    Status.BLOCKED: 1,
    Status.COMPLETED: 2,
    Status.SKIPPED: 2,
}


class _Entry(NamedTuple):
    """A line or an item."""

    name: int
    key: Hashable
    status: Status | None
    old_statuses: tuple[Status, ...] = ()


def is_resent(lines: Sequence[Line], items: Sequence[Candidate]) -> bool:
    """Whether the lines are just the items, to the letter and in order, as most writes are."""
    return len(lines) == len(items) and all(
        line.text in item.wordings
        and line.id is None
        and (line.section is None or line.section == item.section)
        and (line.status is item.status or _is_no_step_back(line.status, item))
        for line, item in zip(lines, items, strict=True)
    )


def pair_unchanged(pairing: Pairing) -> None:
    """Texts that occur once on each side, to the letter. This spares working out their keys."""
    written = Counter(line.text for line in pairing.lines)
    known = Counter(text for item in pairing.items.values() for text in item.wordings)
    index_of = {line.text: index for index, line in pairing.free_lines.items()}
    for item in list(pairing.free_items.values()):
        for text in item.wordings:
            if text in index_of:
                index = index_of[text]
                if written[text] == known[text] == 1 and pairing.same_section(index, item):
                    pairing.pair(index, item.id)
                break


def pair_equal(pairing: Pairing) -> set[int]:
    """Within each section first, then across them. Returns the lines that it paired."""
    free = set(pairing.free_lines)
    if any(pairing.sections):
        _pair_by_key(pairing, by_section=True)
    _pair_by_key(pairing, by_section=False)
    return free - pairing.free_lines.keys()


def pair_old_wordings(pairing: Pairing) -> None:
    """A model that has read a rewording may send the old line beside the new one."""
    unused = {
        key: id
        for index, id in pairing.ids.items()
        if len(pairing.items[id].wordings) > 1
        for key in map(pairing.key, pairing.items[id].wordings)
        if key != pairing.key(pairing.texts[index])
    }
    for index in list(pairing.free_lines):
        if id := unused.pop(pairing.key(pairing.texts[index]), None):
            pairing.pair(index, id)


def _pair_by_key(pairing: Pairing, by_section: bool) -> None:
    if not pairing.free_lines or not pairing.free_items:
        return

    def scoped(key: str, section: str | None) -> Hashable:
        return (key, section) if by_section else key

    line_keys = {n: scoped(pairing.line_key(n), pairing.sections[n]) for n in pairing.free_lines}
    wordings = {
        id: [scoped(pairing.key(text), item.section) for text in item.wordings]
        for id, item in pairing.items.items()
        if id in pairing.free_items
    }
    item_keys = _choose_wordings(Counter(line_keys.values()), wordings, pairing.items)
    id_of = {key: id for id, key in item_keys.items()}
    pairs = {index: id_of[key] for index, key in line_keys.items() if key in id_of}
    if len(id_of) < len(item_keys) or len(set(pairs.values())) < len(pairs):
        # What is paired already takes part as a neighbour, with its item's id for a key.
        lines = [
            _Entry(index, line_keys.get(index, pairing.ids.get(index)), line.status)
            for index, line in enumerate(pairing.lines)
        ]
        items = [
            _Entry(id, item_keys.get(id, id), item.status, item.old_statuses)
            for id, item in pairing.items.items()
            if id in item_keys or id not in pairing.free_items or not item.spare
        ]
        pairs = {n: id for n, id in _align(lines, items) if n in line_keys and id in item_keys}
    copies = _other_sections_copies(pairing, pairs)
    for index, id in pairs.items():
        if index not in copies:
            pairing.pair(index, id)


def _other_sections_copies(pairing: Pairing, pairs: dict[int, int]) -> set[int]:
    """Lines of a new section that only share their text with a step that ended in another."""
    items = pairing.items
    moved = [n for n, id in pairs.items() if not pairing.same_section(n, items[id])]
    if not moved:
        return set()
    known, written = {item.section for item in items.values()}, set(pairing.sections)
    count = Counter(pairing.key(item.wordings[0]) for item in items.values())
    return {
        index
        for index in moved
        if ((item := items[pairs[index]]).spare or item.status in FINISHED)
        and pairing.sections[index] not in known
        and item.section in written
        and count[pairing.key(item.wordings[0])] > 1
    }


def _choose_wordings(
    supply: Counter[Hashable], wordings: dict[int, list[Hashable]], items: dict[int, Candidate]
) -> dict[int, Hashable]:
    """Which of its wordings the write uses for each item. `supply` counts the lines of each key."""
    left = supply.copy()
    wanted = Counter(key for keys in wordings.values() for key in keys)
    chosen = {}
    for id in sorted(wordings, key=lambda id: items[id].spare):
        available = left if items[id].spare else supply
        if keys := [key for key in wordings[id] if available[key] > 0]:
            chosen[id] = max(keys, key=lambda key: supply[key] - wanted[key])
            left[chosen[id]] -= 1
    return chosen


def _align(lines: list[_Entry], items: list[_Entry]) -> Iterator[tuple[int, int]]:
    """Equal texts pair up by both neighbours, then by either, then as they come."""
    if _follows_on(lines, items):
        yield from _in_order(lines, items)
        return
    sides = [_with_neighbours(lines), _with_neighbours(items)]
    for compared in _NEIGHBOURS:
        groups: dict[object, tuple[list[_Entry], list[_Entry]]] = defaultdict(lambda: ([], []))
        for side, entries in enumerate(sides):
            for entry, neighbours in entries.values():
                # Being first or last is too little to go on by itself.
                if (context := neighbours[compared]) != (None,):
                    groups[entry.key, context][side].append(entry)
        for group_lines, group_items in groups.values():
            if group_lines and group_items:
                for index, id in _by_status(group_lines, group_items):
                    del sides[0][index], sides[1][id]
                    yield index, id


def _with_neighbours(entries: list[_Entry]) -> dict[int, tuple[_Entry, tuple[Hashable, ...]]]:
    """Each entry by name, with the nearest other text on either side."""
    runs = [list(run) for _, run in groupby(entries, lambda entry: entry.key)]
    keys = [None, *(run[0].key for run in runs), None]
    return {e.name: (e, (keys[n], keys[n + 2])) for n, run in enumerate(runs) for e in run}


def _by_status(lines: list[_Entry], items: list[_Entry]) -> list[tuple[int, int]]:
    """Among entries that only their status tells apart."""
    if _follows_on(lines, items) or (
        len(lines) == len(items)
        and Counter(line.status for line in lines) != Counter(item.status for item in items)
    ):
        return _in_order(lines, items)
    by_status: dict[Status | None, deque[int]] = defaultdict(deque)
    for item in items:
        by_status[item.status].append(item.name)
    pairs = {
        line.name: by_status[line.status].popleft() for line in lines if by_status[line.status]
    }
    taken = set(pairs.values())
    rest = [line for line in lines if line.name not in pairs]
    return [*pairs.items(), *_in_order(rest, [item for item in items if item.name not in taken])]


def _follows_on(lines: list[_Entry], items: list[_Entry]) -> bool:
    """Whether the lines start with all the items, in order, and take none of them backwards."""
    return len(lines) >= len(items) and all(
        line.key == item.key and _is_no_step_back(line.status, item)
        for line, item in zip(lines, items, strict=False)
    )


def _is_no_step_back(status: Status | None, item: _Entry | Candidate) -> bool:
    return (
        status is None
        or item.status is None
        or status in item.old_statuses
        or _PROGRESS[status] >= _PROGRESS[item.status]
    )


def _in_order(lines: list[_Entry], items: list[_Entry]) -> list[tuple[int, int]]:
    return [(line.name, item.name) for line, item in zip(lines, items, strict=False)]
