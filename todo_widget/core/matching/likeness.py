"""How likely two texts are to be one step."""

from rapidfuzz.distance import Prefix

from .words import Wording


def likeness(old: Wording, new: Wording) -> float:
    """From 0 to 1. Words may be added or left out, but one in place of another is other work."""
    shorter, longer = sorted((old.words, new.words), key=len)
    if not shorter or not all(any(_alike(a, b) for b in longer) for a in shorter):
        return 0
    return 0 if ("without" in shorter) != ("without" in longer) else len(shorter) / len(longer)


def _alike(one: str, other: str) -> bool:
    shared = Prefix.similarity(one, other)
    return one == other or (one.isalpha() and shared >= max(4, min(len(one), len(other)) - 1))
