"""Which item each line of a whole-list write means: by id, by equal text, then by close text."""

from collections.abc import Sequence
from typing import NamedTuple

from ..items import Line
from . import equal, ids
from .keys import match_key, without_status
from .pairing import Candidate, Pairing

__all__ = ["Candidate", "Matches", "match", "match_key"]


class Matches(NamedTuple):
    """Lines go by their index."""

    ids: dict[int, int]
    """The item of each matched line. No item has two."""
    texts: dict[int, str]
    """The new wording, without an id of ours, where a line rewords its item."""
    loose: set[int]
    """The lines that were matched by close text only."""
    repeats: dict[int, int]
    """Further lines for an item that has one."""


def match(lines: Sequence[Line], candidates: Sequence[Candidate]) -> Matches:
    """`candidates` are in list order, with deleted items at their old places."""
    if not candidates or equal.is_resent(lines, candidates):
        return Matches({index: item.id for index, item in enumerate(candidates)}, {}, set(), {})
    pairing = Pairing(lines, candidates)
    for index, line in enumerate(lines):
        if line.id is not None and line.id in pairing.items:
            pairing.pair(index, line.id)
    equal.pair_unchanged(pairing)
    loose = _pair_changed(pairing) if pairing.free_lines else set()
    texts = {
        index: pairing.texts[index]
        for index, id in pairing.ids.items()
        if _rewords(pairing.texts[index], pairing.items[id])
    }
    return Matches(dict(sorted(pairing.ids.items())), texts, loose, pairing.repeats)


def _pair_changed(pairing: Pairing) -> set[int]:
    """Returns the lines that were paired by close text only."""
    tags = ids.take_tags(pairing)
    numbers = ids.read_hints(pairing) | tags
    ids.pair_confirmed(pairing, numbers)
    equal.pair_equal(pairing)
    equal.pair_old_wordings(pairing)
    # "#1 #2 #3" may be the model's own count, so there the words are heard first.
    if not ids.counts_lines(tags):
        ids.pair_tagged(pairing, tags)
    loose: set[int] = set()
    if pairing.free_lines and pairing.free_items:
        from .close import pair_close  # Its imports would slow down the first list.

        loose = {n for n in pair_close(pairing, numbers) if tags.get(n) != pairing.ids[n]}
    if ids.counts_lines(tags):
        ids.pair_tagged(pairing, tags)
    ids.pair_shared_hints(pairing)
    return loose


def _rewords(text: str, item: Candidate) -> bool:
    """A new number is a new wording, since the old one would now mislead. A "(done)" is not."""
    if not text or text in item.wordings:
        return False
    key = without_status(match_key(text))
    return all(key != without_status(match_key(known)) for known in item.wordings)
