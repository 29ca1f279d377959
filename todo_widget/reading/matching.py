"""When two texts mean the same item."""

import unicodedata

from .patterns import pattern

# A mark is emphasis only as one of a pair around words, so a*b, x_1 and *.csv keep theirs.
_EMPHASIS = pattern(r"(?<![\w*~])(\*{1,3}|_|~~)(?=[^\s*_~])([^*~]{1,300}?)(?<=\S)\1(?![\w*~])")
_BOLD = pattern(r"(?<![\w*])(\*\*|__(?=\S{1,80} )|~~)(?=\S)(.{1,300}?)(?<=\S)\1(?![\w*])")
_SCRIPTS = pattern(r"([²³¹\u2070-\u209f]+)")
_PLAIN = str.maketrans("‘’“”‐‑–—", "''\"\"----", "\ufe0e\ufe0f\u00ad\u200e\u200f")
# Chinese and Japanese put no space between words, so one beside them means nothing.
_SPACE_BY_CJK = pattern(r"(?<=[\u3000-\u9fff]) | (?=[\u3000-\u9fff])")
_CLOSING = " .,;:!?。、؟،؛।"


def match_key(text: str) -> str:
    """Ignores case, spacing, Unicode form, emphasis marks and closing punctuation."""
    key = text.lower() if text.isascii() else _fold(text)
    if "`" in key:
        key = key.replace("`", "")
    key = " ".join(key.split())
    if "*" in key or "_" in key or "~" in key:
        key = _EMPHASIS.sub(r"\2", _BOLD.sub(r"\2", key))
    return key.rstrip(_CLOSING) or key or text


def _fold(text: str) -> str:
    # NFKC would turn x² into x2, so superscripts and subscripts (the odd parts) go around it.
    parts = _SCRIPTS.split(text)
    parts[::2] = (_caseless(part) for part in parts[::2])
    return _SPACE_BY_CJK.sub("", " ".join("".join(parts).translate(_PLAIN).split()))


def _caseless(text: str) -> str:
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())
