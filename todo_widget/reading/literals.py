"""JSON and Python literals inside text, and a tool call's arguments."""

import json
import re
from collections.abc import Mapping

from ..core.errors import TodoError
from ..core.items import MAX_CALL_BYTES, MAX_ITEMS
from .patterns import pattern
from .values import TOO_LARGE, byte_size, shown

MAX_DEPTH = 20
MAX_VALUES = 20 * MAX_ITEMS
"""Room for a full list of objects with many fields. More is refused before it is built."""
TOO_MANY_VALUES = (
    f"The call is over the limit of {MAX_ITEMS:,} items, or {MAX_VALUES:,} lines or values. "
    "Send a shorter list."
)
TOO_DEEP = f"The list is nested more than {MAX_DEPTH} deep. Send a flat list of items."

START = pattern(
    r"""(?!\(["'][^"'\n]{0,2000}["'][ ]\w)  # Not an aside: ("b" is optional)
    (?:[\[(](?:\s|\\n){0,80}){1,3}["'{] | \{(?:\s|\\n){0,80}(?:["'}]|\w{1,40}:) | \[{4}
    | \[[ ]{0,9}\n""",
    re.VERBOSE,
)
_TOKEN = pattern(
    r"""\s*(?:\\[nrt]\s*){0,40}(?:
      (?P<string> "[^"\\]*(?:\\.[^"\\]*){0,99999}" | '[^'\\]*(?:\\.[^'\\]*){0,99999}' )
    | (?P<open> [\[({] ) | (?P<close> [\])}] ) | (?P<comma> , )
    | (?P<key> \w{1,40}(?=[ ]?:) ) | (?P<word> [\w.+-]+ )
    )?[ ]*:?""",
    re.VERBOSE | re.DOTALL,
)
_QUOTED = pattern(r"""'[^']*'|"[^"]*\"""")
_PYTHON_ESCAPE = pattern(r'\\(?:x[0-9a-f]{2}|U000[0-9a-f]{5}|.)|"', re.DOTALL)
_AS_JSON = {"None": "null", "True": "true", "False": "false", "(": "[", ")": "]"}


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        for key, value in pairs:
            if fields[key] != value:
                raise TodoError(
                    f"An object has the key {shown(key)} twice. Give each item its own object."
                )
    return fields


_DECODER = json.JSONDecoder(strict=False, object_pairs_hook=_without_repeats)


def whole_json(text: str) -> object:
    """The value if the text is clean JSON of a modest size, else `None`. The fast path."""
    if _has_many_separators(text):
        return None
    try:
        return _DECODER.decode(text)
    except (ValueError, RecursionError):
        return None


def check_values(text: str) -> None:
    """Counts the values of literals far sooner than `read_literal` would."""
    if _has_many_separators(text):
        unescaped = text.replace("\\\\", "").replace('\\"', "")
        if _has_many_separators(_QUOTED.sub("", unescaped, MAX_VALUES)):
            raise TodoError(TOO_MANY_VALUES)


def _has_many_separators(text: str) -> bool:
    return len(text) > MAX_VALUES and sum(map(text.count, ",[{")) > MAX_VALUES


def read_literal(text: str, start: int) -> tuple[object, int]:
    """The array or object at `start`, and where it ends.

    Python's quotes and constants, bare keys and trailing commas are rewritten as JSON.
    `ast.literal_eval` would take seconds and gigabytes on input near the size limit.
    """
    parts: list[str] = []
    depth, position = 0, start
    while depth or not parts:
        token = _TOKEN.match(text, position)
        assert token  # Every part of the pattern is optional.
        kind = token.lastgroup
        if kind is None:
            raise _stopped_at(text, token.end())
        part, position = token[kind], token.end()
        if kind == "string":
            part = f'"{_PYTHON_ESCAPE.sub(_json_escape, part[1:-1])}"'
        elif kind == "key":
            part = f'"{part}"'
        elif kind == "open":
            depth += 1
        elif kind == "close":
            depth -= 1
            if parts[-1] == ",":
                parts.pop()
        parts.append(_AS_JSON.get(part, part) + ":" * token[0].endswith(":"))
        if depth > MAX_DEPTH:
            raise TodoError(TOO_DEEP)
        if len(parts) > MAX_VALUES * 1.5:  # Commas and keys are parts too.
            raise TodoError(TOO_MANY_VALUES)
    rewritten = " ".join(parts)
    try:
        return _DECODER.raw_decode(rewritten)[0], position
    except json.JSONDecodeError as error:
        raise _invalid(rewritten[max(error.pos - 20, 0) :], error.msg) from None
    except TodoError:
        raise
    except ValueError:
        raise _invalid(rewritten, "a number is too long") from None


def _json_escape(match: re.Match[str]) -> str:
    escape = match[0]
    if len(escape) > 2:
        return json.dumps(chr(int(escape[2:], 16)))[1:-1]
    return {'"': '\\"', "\\'": "'"}.get(escape, escape)


def _stopped_at(text: str, position: int) -> TodoError:
    if text[position : position + 1] in ("", '"', "'"):
        return TodoError(
            f"The JSON is cut off, or a quote or bracket is not closed: it ends with "
            f"{shown(text[-40:])}. Send all of it again."
        )
    return _invalid(text[max(position - 20, 0) :], f"unexpected {shown(text[position])}")


def _invalid(near: str, cause: str) -> TodoError:
    return TodoError(f"The JSON is not valid near {shown(near)} ({cause}). Mend it and send again.")


def read_arguments(value: object) -> dict[str, object]:
    """A tool call's arguments, from a mapping or its JSON text."""
    if isinstance(value, str):
        value = _decode_arguments(value)
    elif isinstance(value, Mapping):
        _check_size(value)
    if value is None:
        return {}
    if not isinstance(value, Mapping) or not all(isinstance(name, str) for name in value):
        raise TodoError(f"The arguments must be a JSON object of names and values: {shown(value)}.")
    return dict(value)


def _decode_arguments(text: str) -> object:
    if byte_size(text) > MAX_CALL_BYTES:
        raise TodoError(TOO_LARGE)
    text = text.strip()
    if text in ("", "null"):
        return None
    value = whole_json(text)
    if isinstance(value, str):  # Encoded twice.
        return _decode_arguments(value)
    if value is not None:
        return value
    bare = text.removeprefix("```json").strip("`").strip()
    if not bare.startswith("{"):
        return text
    check_values(bare)
    value, end = read_literal(bare, 0)
    if (rest := bare[end:].lstrip()) and not rest.startswith("</"):
        raise _invalid(rest, "more follows the object")
    return value


def _check_size(arguments: Mapping[object, object]) -> None:
    size = count = 0
    waiting = list(arguments.values())
    while waiting:
        value = waiting.pop()
        if isinstance(value, str):
            size += byte_size(value)
            if size > MAX_CALL_BYTES:
                raise TodoError(TOO_LARGE)
        elif isinstance(value, dict | list | tuple):
            count += len(value)
            if count > MAX_VALUES:
                raise TodoError(TOO_MANY_VALUES)
            waiting.extend(value.values() if isinstance(value, dict) else value)
