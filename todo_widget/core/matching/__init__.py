"""Which item each line of a whole-list write means: by id, by equal text, then by close text."""

from collections.abc import Sequence
from typing import NamedTuple

from ..items import Line, Status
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


def match(
    lines: Sequence[Line], candidates: Sequence[Candidate], *, has_tags: bool = True
) -> Matches:
    """`candidates` are in list order, with deleted items at their old places.

    Without `has_tags`, the writer has never seen our ids, so a "#3" is just words.
    """
    if not candidates or equal.is_resent(lines, candidates):
        return Matches({index: item.id for index, item in enumerate(candidates)}, {}, set(), {})
    pairing = Pairing(lines, candidates)
    for index, line in enumerate(lines):
        if line.id is not None and line.id in pairing.items:
            pairing.pair(index, line.id)
    equal.pair_unchanged(pairing)
    loose = _pair_changed(pairing, has_tags) if pairing.free_lines else set()
    texts = {
        index: pairing.texts[index]
        for index, id in pairing.ids.items()
        if _rewords(pairing.texts[index], pairing.items[id], index in loose)
    }
    return Matches(dict(sorted(pairing.ids.items())), texts, loose, pairing.repeats)


def _pair_changed(pairing: Pairing, has_tags: bool) -> set[int]:
    """Returns the lines that were paired by close text only."""
    _follow_renamed_sections(pairing)
    tags = ids.take_tags(pairing) if has_tags else {}
    numbers = ids.read_hints(pairing) | tags
    ids.pair_confirmed(pairing, numbers)
    by_text = equal.pair_equal(pairing)
    equal.pair_old_wordings(pairing)
    # "#1 #2 #3" may be the model's own count, so there the words go first.
    if ids.counts_lines(tags):
        close = _pair_close(pairing, numbers, by_text)
        ids.pair_tagged(pairing, tags)
    else:
        ids.pair_tagged(pairing, tags)
        close = _pair_close(pairing, numbers, by_text)
    ids.pair_shared_hints(pairing)
    return {index for index in close if tags.get(index) != pairing.ids[index]}


def _follow_renamed_sections(pairing: Pairing) -> None:
    """Section names are reworded as steps are, and are matched in the same way."""
    written = dict.fromkeys(filter(None, pairing.sections))
    known = dict.fromkeys(item.section for item in pairing.items.values() if item.section)
    new = [name for name in written if name not in known]
    gone = [name for name in known if name not in written]
    candidates = [Candidate(n, (name,), None, Status.PENDING) for n, name in enumerate(gone, 1)]
    found = match([Line(name) for name in new], candidates).ids
    renamed = {new[index]: gone[n - 1] for index, n in found.items()}
    pairing.sections = [name and renamed.get(name, name) for name in pairing.sections]


def _pair_close(pairing: Pairing, numbers: dict[int, int], by_text: set[int]) -> set[int]:
    """A line counts as the text that it rewords, and is then paired as equal texts are."""
    if not pairing.free_lines or not pairing.free_items:
        return set()
    from .close import close_keys  # Its libraries would slow down the first list.

    pairing.close_keys = close_keys(pairing, numbers)
    reworded = set(pairing.close_keys.values())
    for index in by_text:
        if pairing.line_key(index) in reworded:
            pairing.unpair(index)
    return equal.pair_equal(pairing) & pairing.close_keys.keys()


def _rewords(text: str, item: Candidate, is_loose: bool) -> bool:
    """A new "Step 2:" is a new wording, since the old one would now mislead. A "(done)" is not."""
    if not text or text in item.wordings:
        return False
    if is_loose:
        return True
    key = without_status(match_key(text))
    return all(key != without_status(match_key(known)) for known in item.wordings)
