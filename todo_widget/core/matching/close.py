"""Finds, for each line that is left, the item's text that it rewords."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import chain, pairwise

from ..errors import TodoError
from ..items import FINISHED, Line
from .likeness import likeness
from .pairing import Candidate, Pairing
from .words import Word, Wording, WordReader

# How alike two texts must be. Standing in the item's place, or giving its id, is evidence too.
_ENOUGH = 0.6
_ENOUGH_IN_PLACE = 0.25
# A line is compared with a bounded number of items, which keeps a long list linear: for each of
# its rarest terms, the nearest items on either side that have the term.
_RAREST = 3
_NEAREST = 2
_MOST_CHARACTERS = 1_000_000

_Index = dict[str, list[int]]
"""The places in the list at which each term occurs."""


def close_keys(pairing: Pairing, numbers: dict[int, int]) -> dict[int, str]:
    """By line, the key of the text that it rewords. `numbers` are the ids that lines hint at."""
    if sum(len(pairing.texts[index]) for index in pairing.free_lines) > _MOST_CHARACTERS:
        raise TodoError(
            f"The new or reworded lines are over the limit of {_MOST_CHARACTERS:,} characters. "
            "Shorten them, or change fewer at once."
        )
    reader = WordReader()
    read = cache(lambda text: reader.read(text, pairing.key(text)))
    items = list(pairing.items.values())
    place_of = {item.id: place for place, item in enumerate(items)}
    everywhere: _Index = defaultdict(list)
    by_section: dict[str, _Index] = defaultdict(lambda: defaultdict(list))
    seen = {id for id, item in pairing.free_items.items() if not item.unseen}
    for place, item in enumerate(items):
        if item.id in seen:
            terms = (terms for text in item.wordings for terms in _terms(read(text).words))
            for term in set(chain.from_iterable(terms)):
                everywhere[term].append(place)
                if item.section:
                    by_section[item.section][term].append(place)

    ranked, is_excerpt = [], 2 * len(pairing.lines) <= sum(not item.spare for item in items)
    for index, expected, gap in _places(pairing, place_of):
        wording = read(pairing.texts[index])
        places = set(_shortlist(wording, expected, everywhere))
        if section := pairing.sections[index]:
            places.update(_shortlist(wording, expected, by_section[section]))
        if (hinted := numbers.get(index, 0)) in seen:
            places.add(place_of[hinted])
        for place in places:
            item = items[place]
            score, text = max((likeness(read(text), wording), text) for text in item.wordings)
            at_home = pairing.same_section(index, item)
            in_place = item.id == hinted or (at_home and place in gap)
            enough = _ENOUGH_IN_PLACE if in_place else _ENOUGH
            if score >= enough and not (is_excerpt and _reopens(pairing.lines[index], item)):
                rank = (not at_home, -score, item.id != hinted, not in_place, abs(place - expected))
                ranked.append((rank, index, pairing.key(text)))

    left = Counter(pairing.key(t) for item in pairing.free_items.values() for t in item.wordings)
    keys: dict[int, str] = {}
    for _, index, key in sorted(ranked):
        if index not in keys and left[key] > 0:
            keys[index] = key
            left[key] -= 1
    return keys


def _places(pairing: Pairing, place_of: dict[int, int]) -> Iterator[tuple[int, int, range]]:
    """Each free line, where its item would stand, and the places between its paired neighbours."""
    anchors = [(index, place_of[id]) for index, id in sorted(pairing.ids.items())]
    anchors = [(-1, -1), *anchors, (len(pairing.lines), len(place_of))]
    for index in pairing.free_lines:
        after = bisect(anchors, (index,))
        (line_before, place_before), (_, place_after) = anchors[after - 1 : after + 1]
        yield index, place_before + index - line_before, range(place_before + 1, place_after)


def _terms(words: tuple[Word, ...]) -> list[tuple[str, ...]]:
    """Each word's stems, and each two words in a row, which are rare where no word is."""
    stems = [word.stems for word in words]
    return stems + [(f"{one[0]} {other[0]}",) for one, other in pairwise(stems)]


def _shortlist(wording: Wording, expected: int, index: _Index) -> Iterator[int]:
    # Apart, or the rare words of a remark would crowd out those of the step.
    for words in (wording.head, wording.tail + wording.aside):
        found = (max([index.get(term, []) for term in terms], key=len) for terms in _terms(words))
        for places in sorted(filter(None, found), key=len)[:_RAREST]:
            middle = bisect(places, expected)
            yield from places[max(0, middle - _NEAREST) : middle + _NEAREST]


def _reopens(line: Line, item: Candidate) -> bool:
    """Among a few lines, an open one that resembles what the agent completed is further work."""
    is_open = line.status is not None and line.status not in FINISHED
    return is_open and item.completed_by_agent and len(item.wordings) == 1
