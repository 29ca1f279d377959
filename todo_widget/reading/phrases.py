"""Words that stand in a list without being a step: "rest unchanged", placeholders, our replies."""

import re

from .patterns import pattern


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_REST = _set(
    "rest remaining remainder other others else existing previous earlier following more "
    "etc reste autres resto demás übrigen übrige остальное остальные"
)
_SAME = _set(
    "unchanged same before omitted unmodified untouched truncated changes change "
    "inchangé inchangés inchangées cambios igual inalterado invariato unverändert изменений"
)
_BETWEEN = _set(
    "the a all of to and as is are no so on for my in list plan item items task tasks step steps "
    "todo todos everything remain remains stay stays keep kept left leave above below here "
    "pending completed still brevity le les el sin der die bleibt без"
)
_VOCABULARY = _REST | _SAME | _BETWEEN
_AROUND = "()[]<>*_/#-–—.…,;:!+ "
_CJK_REST = pattern(
    r"(?:其余|其他|其它|剩余|残り|以下|他|나머지).{0,8}"
    r"(?:不变|省略|変更なし|同じ|そのまま|동일|변경 없음)"
)
_TRAILING_REST = pattern(r"(?:\.\.\.|…|\((?=(?:the )?rest\b)).{5,60}$", re.IGNORECASE)

_PLACEHOLDER = pattern(
    "|ignored?|unchanged|same|same as before|no change|as before|placeholder|n/a|none|null"
    "|unused|existing|keep|dummy|string"
)
_ID_ALONE = pattern(r"#(\d{1,15})\b(.{0,20})")
_POINTER = pattern(
    r" (?:(?:←|⬅\ufe0f?|👈|<-{1,2}) ?\(?(?:current|in progress|now|next|here)\)?|<!--.*-->)$",
    re.IGNORECASE,
)

ECHO_HEADING = pattern(r"^The user made these edits|(?:Staged by the user|The list is):$")
"""Our replies put the user's edits, or the items, on the lines below this."""
EDIT = pattern(
    r'- (?:(?:Added|Deleted|Reworded|Set|Put|Moved|Released|Removed)[a-z ]{1,20}#\d+ (?:from )?"'
    r'|The user .{0,80}: ")'
)
LISTED_ITEM = pattern(r'#(\d{1,15}) ("(?:[^"\\]|\\.)*") \(([a-z_]{4,11})\)[.,]?')
REPLY = pattern(r'(?:Started|Next:|In progress:) #\d+ "|Error: |Blocked or held, |The user ')


def means_the_rest(text: str) -> bool:
    """Whether the text only says that items were left out, as "... (rest unchanged)" does."""
    first = text.partition(" ")[0].strip(_AROUND).lower()
    if not text.isascii() and _CJK_REST.fullmatch(text.strip(_AROUND + "（）。")):
        return True
    if first and first not in _VOCABULARY and not first[0].isdigit():
        return False
    words = {word for word in _words(text) if not word.replace("-", "").isdigit()}
    if not words <= _VOCABULARY:
        return False
    if "..." in text or "…" in text or (words and text[0] + text[-1] in ("()", "[]")):
        return bool(words & (_REST | _SAME)) or not text.strip("()[]*_/#.… ")
    return "unchanged" in words or words == {"etc"} or bool(words & _REST and words & _SAME)


def mentions_the_rest(prose: str) -> bool:
    """Prose is no item either way, so here a looser test can only keep items."""
    words = _words(prose[:300])
    is_elided = "..." in prose or "…" in prose or bool(words & _SAME)
    return "unchanged" in words or (is_elided and bool(words & _REST)) or means_the_rest(prose)


def before_the_rest(text: str) -> str:
    """The "Load" of "Load ... (rest unchanged)", or else the whole text."""
    if means_the_rest(text):
        return ""
    if "..." in text or "…" in text or "rest " in text:
        tail = _TRAILING_REST.search(text)
        if tail and _words(tail[0]) & _SAME and means_the_rest(tail[0]):
            return text[: tail.start()].rstrip()
    return text


def is_placeholder(text: str) -> bool:
    """Whether a text beside an id is there only because the tool's schema asks for one."""
    return bool(_PLACEHOLDER.fullmatch(text.strip(_AROUND).lower()))


def id_alone(text: str) -> int | None:
    """The 2 of "#2" or "#2 (unchanged)"."""
    match = text.startswith("#") and _ID_ALONE.fullmatch(text)
    return int(match[1]) if match and is_placeholder(match[2]) else None


def without_pointer(text: str) -> str:
    """The "Load" of "Load ← current" or "Load <!-- later -->"."""
    return _POINTER.sub("", text) if "<" in text or not text.isascii() else text


def _words(text: str) -> set[str]:
    return {word.strip(_AROUND) for word in text.lower().replace("...", " ").split()} - {""}
