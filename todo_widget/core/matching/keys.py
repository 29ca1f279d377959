"""When two texts are equal."""

import re
import unicodedata

# Patterns are compiled on first use, since a new list needs none of them.

# A mark is emphasis only as one of a pair around words, so a*b, x_1 and *.csv keep theirs.
_EMPHASIS = r"(?<![\w*~])(\*{1,3}|_|~~)(?=[^\s*_~])([^*~]{1,300}?)(?<=\S)\1(?![\w*~])"
_BOLD = r"(?<![\w*])(\*\*|__(?=\S{1,80} )|~~)(?=\S)(.{1,300}?)(?<=\S)\1(?![\w*])"
_SCRIPTS = r"([²³¹\u2070-\u209f]+)"
_PLAIN = str.maketrans("‘’“”‐‑–—", "''\"\"----", "\ufe0e\ufe0f\u00ad\u200e\u200f")
# Chinese and Japanese put no space between words, so one beside them means nothing.
_SPACE_BY_CJK = r"(?<=[\u3000-\u9fff]) | (?=[\u3000-\u9fff])"
_CLOSING = " .,;:!?。、؟،؛।"

_NUMBERING = (
    r"(?:#\d{1,9}[.:)]? |\(?\d{1,4}(?:\.\d{1,3})*[a-z]?(?:[.):] |、)|\d{1,2}(?:\.\d{1,2}){2,3} "
    r"|(?:step|task|phase|stage|paso|fase|étape|etapa|passo|schritt|шаг|этап|步骤|ステップ)"
    r" ?#?\d{1,4}(?:\.\d{1,3})*[a-z]? ?[-.:)]|第[\d一二三四五六七八九十]{1,4}步[:,、]?"
    r"|\d{1,3}단계[.:]) ?(?:- )?"
)
_STATUS = (
    "(?:done|completed?|finished|in[ _-]progress|ongoing|started|wip|pending|todo|to do|next"
    "|current|blocked|skipped|cancell?ed|on hold|hecho|completad[oa]|en curso|pendiente|terminée?"
    "|fait|en cours|erledigt|fertig|läuft|conclu[ií]d[oa]|feito|em andamento|fatto|completato"
    "|in corso|готово|выполнено|в процессе|已?完成|进行中|已跳过|完了|進行中|완료|진행 ?중)"
)
_MARKS = "[\u2190-\u21ff\u231a-\u23ff\u25a0-\u27bf\u2b00-\u2bff\U0001f300-\U0001faff]"
_BEFORE = rf"(?:{_MARKS} ?|[(\[]{_STATUS}[)\]]:? ?|{_STATUS}(?:: ?| - )){{1,4}}"
_AFTER = rf"(?: ?{_MARKS}| ?[(\[]{_STATUS}[)\]]|(?: -{{1,2}} |: ?){_STATUS}){{1,4}}$"
_LONGEST_STATUS = 40


def match_key(text: str) -> str:
    """Ignores case, spacing, Unicode form, emphasis marks and closing punctuation."""
    key = text.lower() if text.isascii() else _fold(text)
    if "`" in key:
        key = key.replace("`", "")
    key = " ".join(key.split())
    if "*" in key or "_" in key or "~" in key:
        key = re.sub(_EMPHASIS, r"\2", re.sub(_BOLD, r"\2", key))
    return key.rstrip(_CLOSING) or key or text


def without_status(key: str) -> str:
    """A match key without the "✅" or "(done)" around it."""
    start = found.end() if (found := re.match(_BEFORE, key)) else 0
    after = re.compile(_AFTER).search(key, max(start, len(key) - _LONGEST_STATUS))
    return key[start : after.start() if after else None].rstrip(_CLOSING) or key


def bare_key(text: str) -> str:
    """Also ignores numbering, status words and marks around the text."""
    key = without_status(match_key(text))
    if numbering := re.match(_NUMBERING, key):
        key = without_status(key[numbering.end() :]) or key
    return key[1:-1] if len(key) > 2 and key[0] == key[-1] == '"' else key


def _fold(text: str) -> str:
    # NFKC would turn x² into x2, so superscripts and subscripts (the odd parts) go around it.
    parts = re.split(_SCRIPTS, text)
    parts[::2] = (_caseless(part) for part in parts[::2])
    return re.sub(_SPACE_BY_CJK, "", " ".join("".join(parts).translate(_PLAIN).split()))


def _caseless(text: str) -> str:
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())
