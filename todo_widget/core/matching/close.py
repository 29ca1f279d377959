"""Pairs the lines that are left with items whose text is close."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from ..items import FINISHED, Line, Status
from .likeness import likeness
from .pairing import Candidate, Pairing
from .words import Wording, read_wording

# How alike two texts must be. Standing in the item's place, or giving its id, is evidence too.
_ENOUGH = 0.6
_ENOUGH_IN_PLACE = 0.4
# A line is compared with a bounded number of items, which keeps a long list linear: for each of
# its rarest words, the nearest items that have the word.
_RAREST = 3
_NEAREST = 3


def pair_close(pairing: Pairing, hints: dict[int, int]) -> set[int]:
    """Returns the lines that it paired."""
    read = cache(lambda text: read_wording(pairing.key(text)))
    items = list(pairing.items.values())
    place_of = {item.id: place for place, item in enumerate(items)}
    places_by_word: dict[str, list[int]] = defaultdict(list)
    for item in pairing.free_items.values():
        for word in {word for text in item.wordings for word in read(text).index_words}:
            places_by_word[word].append(place_of[item.id])

    scored = []
    for index, expected, gap in _places(pairing, place_of):
        wording = read(pairing.texts[index])
        hinted = place_of.get(hints.get(index, 0))
        for place in {*_shortlist(wording, expected, places_by_word), hinted}:
            if place is None or (item := items[place]).id not in pairing.free_items:
                continue
            if _reopens(pairing.lines[index], item):
                continue
            score = max(likeness(read(text), wording) for text in item.wordings)
            at_home = pairing.same_section(index, item)
            in_place = place == hinted or (at_home and place in gap)
            if score >= (_ENOUGH_IN_PLACE if in_place else _ENOUGH):
                rank = (not at_home, -score, not in_place, abs(place - expected))
                scored.append((rank, index, item.id))

    paired = set()
    for _, index, id in sorted(scored):
        if index in pairing.free_lines and id in pairing.free_items:
            pairing.pair(index, id)
            paired.add(index)
    return paired


def _places(pairing: Pairing, place_of: dict[int, int]) -> Iterator[tuple[int, int, range]]:
    """Each free line, where its item would stand, and the places between its paired neighbours."""
    anchors = [(index, place_of[id]) for index, id in sorted(pairing.ids.items())]
    anchors = [(-1, -1), *anchors, (len(pairing.lines), len(place_of))]
    for index in pairing.free_lines:
        after = bisect(anchors, (index,))
        (line_before, place_before), (_, place_after) = anchors[after - 1 : after + 1]
        yield index, place_before + index - line_before, range(place_before + 1, place_after)


def _shortlist(wording: Wording, expected: int, by_word: dict[str, list[int]]) -> Iterator[int]:
    shared = sorted((by_word[word] for word in wording.index_words if word in by_word), key=len)
    for places in shared[:_RAREST]:
        middle = bisect(places, expected)
        yield from places[max(0, middle - _NEAREST) : middle + _NEAREST]


def _reopens(line: Line, item: Candidate) -> bool:
    """An open line that only resembles what the agent has completed is further work."""
    done_by_agent = item.status is Status.COMPLETED and not item.old_statuses and not item.spare
    return done_by_agent and line.status is not None and line.status not in FINISHED
