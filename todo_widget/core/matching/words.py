"""A text as the words that say which step it is."""

import re
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from Stemmer import Stemmer

from . import vocabulary

# What follows this many words counts as one word, which bounds the cost of a line.
_MOST_WORDS = 40
_MOST_STEMMED = 40
# A list does not say what language it is in, so a word has its stem in each of these.
_LANGUAGES = ("english", "spanish", "french", "german", "portuguese", "italian", "russian")

# Not those of code, as in load(path) and rows[0].
_BRACKETS = re.compile(r"(?:(?<![a-z_])[(\[]|[(\[](?![!-(*-\\^-~]*[)\]]))([^()\[\]]*)[)\]]")
_BREAK = re.compile(r"[:;,] | (?:-{1,2}|->|=>|[+|]) |→|\.\.\.|(?<=[^\x00-\u2fff])[:;,、]")
_UNSPACED = "\u0e00-\u0e7f\u4e00-\u9fff"  # Thai and Han, where a character stands for a word.
_LETTER = r"[^\s!-/:-@\[-^`{-~¡-¿\u2000-\u2bff\u3000-\u30ff\U0001f000-\U0001faff" + _UNSPACED + "]"
_WORD = re.compile(
    rf"[{_UNSPACED}]|[\u30a1-\u30fa\u30fc]+|ない|don't|\d+(?:[.,/]\d+)+"
    rf"|{_LETTER}+(?:\.{_LETTER}+)*(?:\+\+|#|[²³¹\u2070-\u209f]+)?"
)
_CAPITALS = re.compile(r"(?<=[ (])[A-Z]{1,3}\b")
_KOREAN_ENDING = re.compile(r"(?<=..)(?:하기|하고|한다|하다|했음|합니다|에서|으로|[을를의에은는])$")
_GERMAN_PARTICIPLE = re.compile(r"^(|an|auf|aus|ab|ein|hoch|durch)ge(\w{3,}?)(?:e?t|en)$")


class Word(NamedTuple):
    text: str
    stems: tuple[str, ...]
    """Two words are one if they share any. Sorted, so that every run matches alike."""
    verb: str | None
    """The verb that stands for it, if it is a known one."""

    @property
    def is_number(self) -> bool:
        return self.text[0].isdigit()


class Wording(NamedTuple):
    """For "Fit a forest (200 trees): R² 0.9", the three parts are as follows."""

    head: tuple[Word, ...]
    """fit, forest"""
    aside: tuple[Word, ...]
    """200, trees"""
    tail: tuple[Word, ...]
    """r², 0.9"""
    stems: frozenset[str]
    negated: bool
    sources: frozenset[str]
    """The words after "from" and before "to"."""
    targets: frozenset[str]
    """The words after "to"."""

    @property
    def words(self) -> tuple[Word, ...]:
        return self.head + self.tail + self.aside


class WordReader:
    """For one write: a stemmer must not be shared between threads."""

    def __init__(self) -> None:
        self._stemmers = [Stemmer(language, 0) for language in _LANGUAGES]
        self._word = cache(self._read_word)

    def read(self, text: str, key: str) -> Wording:
        """`key` is the text's bare key. The text itself shows that the A of "Plan A" is a name."""
        names = {name.lower() for name in _CAPITALS.findall(text)} if not text.isupper() else set()
        asides = " ".join(_BRACKETS.findall(key))
        head, *tail = _BREAK.split(_BRACKETS.sub(" ", key), maxsplit=1)
        parts = [_WORD.findall(part) for part in (head, asides, "".join(tail))]
        if len(parts[2]) > 1 and parts[2][0][0].isdigit():
            del parts[2][0]  # A count, as in "Load: 40 rows", changes as the work goes on.
        words = [self._meaningful(part, names) for part in parts]
        return Wording(
            words[0],
            words[1],
            words[2],
            frozenset().union(*(word.stems for part in words for word in part)),
            not vocabulary.NEGATIONS.isdisjoint(parts[0]),
            *_direction(parts[0]),
        )

    def _meaningful(self, words: list[str], names: set[str]) -> tuple[Word, ...]:
        counts = not vocabulary.REMAINDERS.isdisjoint(words)
        kept = [
            word
            for word in dict.fromkeys(words)
            if word in names or not (word in _IGNORED or (counts and word.isdigit()))
        ]
        if len(kept) > _MOST_WORDS:
            kept[_MOST_WORDS:] = [" ".join(kept[_MOST_WORDS:])]
        return tuple(map(self._word, kept))

    def _read_word(self, text: str) -> Word:
        plain = _KOREAN_ENDING.sub("", vocabulary.IRREGULAR.get(text, text))
        if not plain.isalpha() or not 2 < len(plain) <= _MOST_STEMMED:
            return Word(text, (_SHORT_FORMS.get(plain, plain),), None)
        forms = {plain, _GERMAN_PARTICIPLE.sub(r"\1\2", plain)}
        stems = {stemmer.stemWord(form) for stemmer in self._stemmers for form in forms}
        english = self._stemmers[0].stemWord(plain)
        stems = {stem for stem in stems if len(stem) > 3} | {_SHORT_FORMS.get(plain, english)}
        plural = plain.endswith("s") and not plain.endswith("ss")
        return Word(text, tuple(sorted(stems)), None if plural else _VERBS.get(english))


def _direction(words: list[str]) -> tuple[frozenset[str], frozenset[str]]:
    pairs = list(pairwise(word for word in words if word not in ("the", "a", "an")))
    sources = {b for a, b in pairs if a == "from"} | {a for a, b in pairs if b in ("to", "into")}
    return frozenset(sources), frozenset(b for a, b in pairs if a in ("to", "into"))


_IGNORED = vocabulary.FILLERS | vocabulary.OUTCOMES | vocabulary.REMAINDERS
_stem = Stemmer("english").stemWord
_VERBS = {_stem(verb): first for verb, first in vocabulary.VERBS.items()}
_SHORT_FORMS = {form: _stem(full) for form, full in vocabulary.SHORT_FORMS.items()}
