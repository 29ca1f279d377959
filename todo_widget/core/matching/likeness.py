"""How likely two texts are to be one step.

A reworded step gains words, loses words or inflects them. One word in place of another makes it
other work, however much else is the same: "Migrate the users table", "Migrate the orders table".
"""

from collections.abc import Sequence

from rapidfuzz.distance import OSA, Prefix

from .vocabulary import LIGHT_VERBS
from .words import Word, Wording

# What a word that only one text has counts against them, beside 1 for each that they share.
_EXTRA_WORD = 0.4
_TIE_BREAK = 0.01
# One word in common is never enough by itself.
_ONE_WORD = 0.5
_LONGEST_LABEL = 2


def likeness(old: Wording, new: Wording) -> float:
    """From 0, for different steps, to 1."""
    old_words, new_words = _compared(old, new), _compared(new, old)
    lost, gained = _missing(old_words, new), _missing(new_words, old)
    if lost and gained:
        lost, gained = _without_variants(lost, gained, old_words[0], new_words[0])
    shared = min(len(old_words) - len(lost), len(new_words) - len(gained))
    if not shared or _are_swapped(lost, gained):
        return 0
    if _acts_on(old_words, lost, new_words) or _acts_on(new_words, gained, old_words):
        return 0
    if old.negated != new.negated or _are_reversed(old, new) or _labels_differ(old, new):
        return 0
    extra = len(lost) + len(gained)
    # Remarks and synonyms count a little, so that the closer of two texts wins.
    unlike = len(_missing(old.words, new)) + len(_missing(new.words, old))
    score = shared / (shared + _EXTRA_WORD * extra + _TIE_BREAK * unlike)
    return score * _ONE_WORD if shared == 1 and extra else score


def _compared(one: Wording, other: Wording) -> tuple[Word, ...]:
    """What follows a colon or a dash is a remark, unless both have one or it is the step itself."""
    if len(_missing(one.head, other)) == len(one.head):
        return one.tail if one.tail and not other.tail else one.head + one.tail
    return one.head + one.tail if other.tail else one.head


def _missing(words: Sequence[Word], other: Wording) -> list[Word]:
    return [word for word in words if other.stems.isdisjoint(word.stems)]


def _without_variants(
    lost: list[Word], gained: list[Word], old_first: Word, new_first: Word
) -> tuple[list[Word], list[Word]]:
    """Sets aside an opening verb for its synonym, and a word for its other spelling."""
    if old_first.verb and old_first.verb == new_first.verb:
        lost = [word for word in lost if word != old_first]
        gained = [word for word in gained if word != new_first]
    if 0 < len(lost) <= 2:
        for word in gained:
            if twin := next((old for old in lost if _is_respelt(old.text, word.text)), None):
                return [w for w in lost if w != twin], [w for w in gained if w != word]
    return lost, gained


def _is_respelt(one: str, other: str) -> bool:
    """Opposites differ at the start, and names in a digit, so neither passes for a slip."""
    start, longest = Prefix.similarity(one, other), max(len(one), len(other))
    if longest < 6 or not (one + other).isalpha():
        return False
    slip = start >= (3 if len(one) == len(other) else 5) and OSA.distance(one, other) == 1
    return slip or start >= max(6, longest - 3)  # An ending that no stemmer knows.


def _are_swapped(lost: list[Word], gained: list[Word]) -> bool:
    """A number takes the place of a number only. Beside words, it is a count that was added."""
    return not {word.is_number for word in lost}.isdisjoint(word.is_number for word in gained)


def _acts_on(words: Sequence[Word], extra: list[Word], other: Sequence[Word]) -> bool:
    """Whether a verb of its own makes a step about the other: "Test the deployed service"."""
    verb = words[0].verb
    return bool(verb) and words[0] in extra and (verb not in LIGHT_VERBS or bool(other[0].verb))


def _are_reversed(old: Wording, new: Wording) -> bool:
    return bool(old.sources & new.targets - old.targets or new.sources & old.targets - new.targets)


def _labels_differ(old: Wording, new: Wording) -> bool:
    """Short brackets of one shape tell like steps apart: "(seed 1)" and "(seed 2)"."""
    return (
        0 < len(old.aside) == len(new.aside) <= _LONGEST_LABEL
        and all(a.is_number == b.is_number for a, b in zip(old.aside, new.aside, strict=True))
        and len(_missing(old.aside, new)) == len(_missing(new.aside, old)) == 1
        # These are counts, which change as the work goes on: "(3/10)" and "(12 rows)".
        and not (old.aside[0].is_number and (len(old.aside) > 1 or "/" in old.aside[0].text))
    )
