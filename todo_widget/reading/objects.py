"""Items given as objects, in the shapes that other todo tools use."""

from collections.abc import Iterable, Mapping, Sized
from functools import lru_cache
from itertools import chain, islice
from operator import itemgetter
from typing import NamedTuple

from ..core.errors import TodoError
from ..core.items import MAX_TEXT_LENGTH, Line, Status
from .phrases import is_placeholder
from .values import read_id, read_note, read_status, read_text, shown

# Within a role, earlier names win.
_NAMES = {
    "text": "title subject label content text task todo item step name summary description action",
    "status": "status state done completed complete checked finished isdone iscompleted",
    "note": "agentnote note notes details detail comment reason",
    "user_note": "usernote usersnote",
    "section": "section sectiontitle phase group",
    "id": "id taskid todoid itemid #",
    "list": "todos todolist tasks tasklist plan steps items list checklist arguments",
    "children": "subtasks substeps subitems children",
}
_ROLES = {
    name: (role, rank) for role, names in _NAMES.items() for rank, name in enumerate(names.split())
}


@lru_cache(maxsize=256)
def _role(name: str) -> tuple[str, int]:
    return _ROLES.get("".join(c for c in name.lower() if c not in "_- *'’"), ("", 0))


def names_text(names: Iterable[str]) -> bool:
    return any(_role(name[:40])[0] == "text" for name in names)


class Parts(NamedTuple):
    """What one object holds. It has a line, nested items, or both."""

    line: Line | None
    heading: str | None
    """The name of the group that the nested items form."""
    nested: list[object]
    unread: list[str]


def read_object(fields: Mapping[object, object]) -> Parts:
    values = _by_role(fields)
    texts, groups, ids = values.get("text", []), values.get("list", []), values.get("id", [])
    status = read_status(values["status"][0]) if "status" in values else None
    section = read_text(values["section"][0], "section") if "section" in values else None
    is_group = not status and bool(groups) and (not texts or any(map(_has_entries, groups)))
    nested, line, heading = groups + values.get("children", []), None, None
    if is_group:
        # In a whole tool call, "name" is the tool's.
        is_titled = texts and "arguments" not in fields
        heading = section or (read_text(texts[0], "title") if is_titled else None)
    elif texts and not (ids and isinstance(texts[0], str) and is_placeholder(texts[0])):
        line = _line_with_text(values, status, section)
    elif texts or status or not nested:
        # With a text that came out blank, the id may be one that the model invented.
        is_blank = names_text(str(name) for name, value in fields.items() if isinstance(value, str))
        if not texts and (is_blank or not ids or not (status or "note" in values)):
            raise TodoError(
                f'{shown(fields)} has no text. Write {{"content": "...", "status": "pending"}}, '
                'or {"id": 2, "status": "completed"} to change an item.'
            )
        line = Line("", status, _note(values.get("note", [])), id=read_id(ids[0]))
    unread = [shown(value) for value in values.get("", ()) if _may_hold_tasks(value, is_group)]
    return Parts(line, heading, nested, unread)


def _by_role(fields: Mapping[object, object]) -> dict[str, list[object]]:
    """The values that are not blank, the best first. Unknown collections are under ""."""
    found: list[tuple[bool, int, str, object]] = []
    for name, value in fields.items():
        role, rank = _role(name[:40]) if isinstance(name, str) else ("", 0)
        is_collection = isinstance(value, list | tuple | dict)
        if is_collection and role == "text":
            role = "list"
        if (role or is_collection) and not _is_blank(value, role):
            # In {"step": 1, "description": "Load"} the number is not the text.
            found.append((not _is_words(value), rank, role, value))
    values: dict[str, list[object]] = {}
    for _, _, role, value in sorted(found, key=itemgetter(0, 1)):
        values.setdefault(role, []).append(value)
    return values


def _line_with_text(
    values: dict[str, list[object]], status: Status | None, section: str | None
) -> Line:
    text, *further = values["text"]
    line = Line(read_text(text), status, None, section)
    if "id" in values and isinstance(id := values["id"][0], str | int):
        line.hint = id.strip()[:80] if isinstance(id, str) else str(id % 10**15)
    if further or "note" in values or "user_note" in values:
        theirs = values.get("user_note", [])
        # A title's description, like any further text, is kept in the note.
        notes = [other for other in further if _is_words(other) and other != text]
        for note in values.get("note", []):
            if note not in notes + theirs:
                notes.append(note)
        line.note, line.user_note = _note(notes), _note(theirs)
    return line


def _note(values: list[object]) -> str | None:
    lines = chain.from_iterable(value if isinstance(value, list) else [value] for value in values)
    # More lines than this are over the limit, whatever they hold.
    return read_note("\n".join(filter(None, map(read_note, islice(lines, MAX_TEXT_LENGTH)))))


def _is_words(value: object) -> bool:
    return isinstance(value, str) and not value.isdigit()


def _is_blank(value: object, role: str) -> bool:
    if isinstance(value, str):
        return role != "list" and (not value or value.isspace())
    return value is None or (isinstance(value, float) and value != value)


def _has_entries(value: object) -> bool:
    return not isinstance(value, Sized) or len(value) > 0


def _may_hold_tasks(value: object, is_beside_a_list: bool) -> bool:
    """Tags and dependencies are not worth a mention, but anything that could be a task is."""
    if isinstance(value, list | tuple):
        return any(
            isinstance(entry, dict) or (_is_words(entry) and (is_beside_a_list or " " in entry))
            for entry in value
        )
    return isinstance(value, dict) and names_text(str(name) for name in value)
