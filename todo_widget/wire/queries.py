"""Answers the browser's requests for what a snapshot leaves out."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import partial
from operator import attrgetter
from typing import Any, TypeVar

from ..core.errors import TodoError
from ..core.history import Revision, Task
from ..core.items import Item, Status
from ..reading import read_todos
from ..todo_list import TodoList
from .parsing import parse_request
from .replies import PastedItem, Reply
from .snapshots import find_list, revision_summary, task_summary
from .to_python import ActivityQuery, PageQuery, ReadQuery, ReportQuery, TaskQuery

Numbered = TypeVar("Numbered", Revision, Task)
_PAGE = 20


def answer(main: TodoList, message: dict[str, Any]) -> Reply:
    request = parse_request(message)
    todo = find_list(main, request.key)
    reply = partial(Reply, type="reply", id=request.id)
    match request.query:
        case PageQuery("history", before):
            return reply(history=[revision_summary(each) for each in _page(todo.history, before)])
        case PageQuery(_, before):
            return reply(tasks=[task_summary(each) for each in _page(todo.tasks, before)])
        case TaskQuery(_, number):
            return reply(task=_earlier_task(todo, number))
        case ActivityQuery(_, id):
            return reply(activity=todo.activity(id))
        case ReportQuery(_, task):
            return reply(report=todo.report(task))
        case ReadQuery(_, text):
            return reply(read=_pasted_items(text))


def _page(entries: Sequence[Numbered], before: int | None) -> list[Numbered]:
    end = len(entries) if before is None else bisect_left(entries, before, key=attrgetter("number"))
    return list(entries[max(0, end - _PAGE) : end])[::-1]


def _earlier_task(todo: TodoList, number: int) -> Sequence[Item]:
    for task in todo.tasks:
        if task.number == number:
            return task.items
    raise TodoError(f"There is no earlier task {number}.")


def _pasted_items(text: str) -> list[PastedItem]:
    try:
        lines = read_todos(text).lines
    except TodoError:
        # Unlike a model, a person may paste bare lines and mean one step with each.
        lines = read_todos(re.sub(r"(?m)^[ \t]*(?=\w)", "- ", text)).lines
    return [
        PastedItem(
            text=line.text,
            status=line.status or Status.PENDING,
            note=line.user_note or line.note,
            section=line.section,
        )
        for line in lines
    ]
