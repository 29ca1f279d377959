"""A text as the words that say which step it is."""

import re
from typing import NamedTuple

_BRACKETS = re.compile(r"[(\[][^()\[\]]*[)\]]")
_WORD = re.compile(r"[\u4e00-\u9fff]|[^\W\u4e00-\u9fff]+(?:\.\w+)*")
_FILLERS = frozenset(["a", "an", "the", "all", "of", "for", "and", "to", "in", "on", "by"])


class Wording(NamedTuple):
    words: tuple[str, ...]
    index_words: tuple[str, ...]


def read_wording(key: str) -> Wording:
    found = _WORD.findall(_BRACKETS.sub(" ", key))
    words = tuple(dict.fromkeys(word for word in found if word not in _FILLERS))[:40]
    return Wording(words, tuple(word[:4] if word.isalpha() else word for word in words))
