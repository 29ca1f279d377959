"""From the arguments of each agent call, as they were sent, to what the list takes."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from ..core.errors import TodoError
from ..core.items import MAX_ITEMS, Line, Status
from ..core.matching import match_key
from ..core.merging import writes
from ..core.merging.draft import Draft, Write
from ..reading import find_plan, read_id, read_note, read_status, read_text, read_todos

MAX_OPTIONS = 20


def update_todo_list(todos: object, title: object = None) -> Write:
    name = optional_text(title, "title")

    def change(draft: Draft, lines: list[Line], is_part: bool) -> None:
        writes.update_list(draft, lines, "part" if is_part else "list", name)

    return _with_lines(todos, "updated the list", change)


def mark_todo(id: object, status: object, note: object) -> Write:
    absent = status is None or status == ""
    return _mark(id, Status.COMPLETED if absent else status, note, advance=True)


def add_todo(text: object, before: object) -> Write:
    # Models put a box in front, as they do in a list.
    boxed = isinstance(text, str) and text.lstrip("-* ").startswith(("[ ]", "[-]", "[x]"))
    lines = read_todos(text).lines if boxed else [Line(read_text(text))]
    anchor = None if before in (None, "", 0) else id_or_text(before)
    return Write(partial(writes.add_items, lines=lines, before=anchor), "added an item")


def task_list_set(tasks: object, title: object) -> Write:
    name = optional_text(title, "title")
    return _with_lines(
        tasks, "started a new list", lambda d, lines, _: writes.update_list(d, lines, "task", name)
    )


def task_list_add(tasks: object, section_title: object) -> Write:
    name = optional_text(section_title, "section title")
    return _with_lines(
        tasks, "added items", lambda d, lines, _: writes.add_follow_ups(d, lines, name)
    )


def task_list_update(id: object, status: object, note: object) -> Write:
    return _mark(id, status, note, advance=False)


def task_list_clear(reason: object) -> Write:
    why = optional_text(reason, "reason")
    return Write(writes.clear, "cleared the list" + (f": {why}" if why else ""))


def adopt(text: object) -> Write:
    lines = find_plan(text) if isinstance(text, str) else []
    if not lines:
        raise TodoError('No plan was found. Write "Plan:" and then its numbered steps, one a line.')
    return Write(partial(writes.adopt, lines=lines), "adopted a plan")


def question(text: object, options: object) -> tuple[str, tuple[str, ...]]:
    if isinstance(options, list | tuple) and all(isinstance(o, str | int | float) for o in options):
        choices = [read_text(option, "option") for option in options[: MAX_OPTIONS + 1]]
    elif isinstance(options, str) and not options.lstrip().startswith("["):
        choices = [read_text(line, "option") for line in options.strip().split("\n", 99) if line]
    else:
        choices = [line.text for line in read_todos(options or []).lines]
    if len(choices) > MAX_OPTIONS:
        raise TodoError(f"A question takes at most {MAX_OPTIONS} options. Offer fewer.")
    return read_note(text) or read_text(text, "question"), tuple(dict.fromkeys(choices))


WRITES: dict[str, Callable[..., Write]] = {
    write.__name__: write
    for write in (
        update_todo_list,
        mark_todo,
        add_todo,
        task_list_set,
        task_list_add,
        task_list_update,
        task_list_clear,
    )
}


def optional_text(value: object, what: str) -> str | None:
    blank = value is None or (isinstance(value, str) and not value.strip())
    return None if blank else read_text(value, what)


def id_or_text(value: object) -> int | str:
    try:
        return read_id(value)
    except TodoError:
        if not isinstance(value, str):
            raise
        return read_text(value, "id")


def _names(value: object) -> list[int | str]:
    if isinstance(value, list | tuple) and 0 < len(value) <= MAX_ITEMS:
        return [id_or_text(one) for one in value]
    if isinstance(value, str):
        with suppress(TodoError):
            return [read_id(part) for part in value.strip("[] ").split(",", MAX_ITEMS)]
    return [id_or_text(value)]


def _mark(id: object, status: object, note: object, *, advance: bool) -> Write:
    names, new, text = _names(id), read_status(status), read_note(note)
    verb = {Status.IN_PROGRESS: "started", Status.PENDING: "reopened"}.get(new, new.value)
    what = f"#{names[0]}" if isinstance(names[0], int) else "an item"
    action = f"{verb} {f'{len(names)} items' if names[1:] else what}"
    return Write(lambda draft: writes.mark(draft, names, new, text, advance=advance), action)


def _with_lines(
    todos: object, action: str, change: Callable[[Draft, list[Line], bool], None]
) -> Write:
    reading = read_todos(todos)

    def change_and_report(draft: Draft) -> None:
        # An item that lost its box reads as prose, and was not left out on purpose.
        prose = set(map(match_key, reading.passed_over))
        unboxed = bool(prose) and any(match_key(i.text) in prose for i in draft.rows.values())
        change(draft, reading.lines, reading.partial or unboxed)
        draft.report.passed_over = reading.passed_over

    return Write(change_and_report, action)
