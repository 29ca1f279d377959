"""A list as plain HTML and text, for its saved copy. The caller holds the list's lock."""

from collections.abc import Iterator
from html import escape

from ..core.items import Item, Status, current_item
from ..overview import Overview
from ..report import describe_activity, interventions
from ..todo_list import TodoList
from ..wire.snapshots import with_subtasks

Bundle = dict[str, str]
"""By MIME type."""

_SIGNS = {
    Status.PENDING: "○",
    Status.IN_PROGRESS: "◐",
    Status.COMPLETED: "✓",
    Status.BLOCKED: "!",
    Status.SKIPPED: "–",
}
_INTERVENTIONS_SHOWN = 100
_TASKS_SHOWN = 20


def whole(todo: TodoList) -> Bundle:
    if not todo.settings.show_widget:
        return {}
    lists = list(with_subtasks(todo))
    return {
        "text/html": _earlier_tasks(todo) + "".join(map(_list, lists)),
        "text/plain": "\n\n".join(map(TodoList.__repr__, lists)),
    }


def line(todo: TodoList) -> Bundle:
    """What `summary()` shows."""
    if not todo.settings.show_widget:
        return {}
    now = todo.overview()
    step = current_item(now.items)
    state = _state(now) or (step.text if step else "All done" if now.items else "")
    return {
        "text/html": f"<p>{_heading(now)} {escape(state)}</p>",
        "text/plain": f"{now.title or 'Todo list'} {_count(now.items)} {state}",
    }


def _count(items: tuple[Item, ...]) -> str:
    return f"{sum(item.finished for item in items)}/{len(items)}"


def _heading(now: Overview) -> str:
    return f"<b>{escape(now.title or 'Todo list')}</b> {_count(now.items)}"


def _state(now: Overview) -> str:
    if now.proposal:
        return "Waiting for approval"
    if now.question:
        return f"The agent asks: {now.question.text}"
    return "Waiting at a held step" if now.waiting_on else "Paused" if now.paused else ""


def _list(todo: TodoList) -> str:
    now = todo.overview()
    state = _state(now)
    heading = _heading(now) + (f" <i>{escape(state)}</i>" if state else "")
    html = f"<p>{'<br>'.join([heading, *_rows(todo, now)])}</p>"
    if did := interventions(now.acts):
        latest = "<br>".join(map(escape, did[-_INTERVENTIONS_SHOWN:]))
        cut = f" (the latest {_INTERVENTIONS_SHOWN})" * (len(did) > _INTERVENTIONS_SHOWN)
        html += f"<p><b>What the user did</b>{cut}<br>{latest}</p>"
    return html


def _rows(todo: TodoList, now: Overview) -> Iterator[str]:
    staged, held = {change.id for change in now.staged}, set(now.holds)
    recorded, section = set(now.with_activity), None
    for item in now.items:
        if item.section and item.section != section:
            yield f"<b>{escape(item.section)}</b>"
        section = item.section
        marks = " <i>(held)</i>" * (item.id in held) + " <i>(staged)</i>" * (item.id in staged)
        yield _row(item) + marks
        # The time of a running step would change the copy at every save.
        timed = item.id in recorded and item.status is not Status.IN_PROGRESS
        for lead, detail in (
            ("Agent: ", item.agent_note),
            ("User: ", item.user_note),
            ("", describe_activity(todo.activity(item.id)) if timed else None),
        ):
            if detail:
                yield f"&emsp;&ensp;<small>{lead}{escape(detail)}</small>"


def _row(item: Item) -> str:
    plain = item.status in (Status.PENDING, Status.COMPLETED)
    status = "" if plain else f" <i>({item.status.value.replace('_', ' ')})</i>"
    return f"{_SIGNS[item.status]} {escape(item.text)}{status}"


def _earlier_tasks(todo: TodoList) -> str:
    """A line each, as in the view."""
    lines = [
        f"Earlier: {escape(task.title or task.items[0].text)} {_count(task.items)}"
        for task in todo.tasks[-_TASKS_SHOWN:]
        if task.items
    ]
    return f"<p><small>{'<br>'.join(lines)}</small></p>" if lines else ""
