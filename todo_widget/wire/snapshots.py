"""A list as the browser is shown it. No part grows with the number of tasks."""

from collections.abc import Iterator, Sequence

from ..core.errors import TodoError
from ..core.history import Revision, Task
from ..core.log import Act
from ..todo_list import TodoList
from .to_browser import ListSnapshot, RevisionSummary, TaskSummary

_CHANGES_SHOWN = 50
_DROPPED_SHOWN = 50
_ACTS_SHOWN = 30
_TASKS_SHOWN = 20


def with_subtasks(todo: TodoList) -> Iterator[TodoList]:
    yield todo
    for subtask in todo.subtasks:
        yield from with_subtasks(subtask)


def find_list(todo: TodoList, key: int) -> TodoList:
    for each in with_subtasks(todo):
        if each.key == key:
            return each
    raise TodoError("That subtask is no longer on the list.")


def list_snapshot(todo: TodoList) -> ListSnapshot:
    """The caller holds the list's lock."""
    now, tasks = todo.overview(), todo.tasks
    just_removed = {gone.item.id for revision in now.last_update for gone in revision.removed}
    return ListSnapshot(
        key=now.key,
        title=now.title,
        task=now.task,
        parent_list=now.parent_list,
        parent_item=now.parent_item,
        revision=now.revision,
        items=now.items,
        staged=now.staged,
        holds=now.holds,
        waiting_on=now.waiting_on,
        proposal=now.proposal,
        question=now.question,
        offer=now.offer,
        acts=_latest_acts(now.acts),
        applied=now.applied,
        read=now.read,
        unread=list({act.id: 0 for act in now.acts if act.id and act.number > now.read}),
        paused=now.paused,
        waiting=now.waiting,
        stop=now.stop,
        guarded=now.guarded,
        gave_up=now.gave_up,
        problem=now.problem,
        ended=todo.ended,
        last_update=[revision_summary(revision) for revision in now.last_update],
        dropped=now.dropped[-_DROPPED_SHOWN:],
        dropped_count=len(now.dropped),
        just_dropped=sum(item.id in just_removed for item in now.dropped),
        with_activity=now.with_activity,
        progress=now.progress,
        earlier=[task_summary(task) for task in tasks[-_TASKS_SHOWN:]],
        earlier_count=len(tasks),
    )


def _latest_acts(acts: Sequence[Act]) -> list[Act]:
    """A long run of edits must not push the person's messages out of sight."""
    said = [act for act in acts[:-_ACTS_SHOWN] if act.kind in ("message", "answer")]
    return [*said[-_ACTS_SHOWN:], *acts[-_ACTS_SHOWN:]]


def revision_summary(revision: Revision) -> RevisionSummary:
    changes, more = revision.first_changes(_CHANGES_SHOWN)
    return RevisionSummary(
        number=revision.number,
        author=revision.author,
        action=revision.action,
        at=revision.at,
        changes=changes,
        more=more,
    )


def task_summary(task: Task) -> TaskSummary:
    return TaskSummary(
        number=task.number,
        title=task.title,
        first_step=task.items[0].text if task.items else None,
        finished=sum(item.finished for item in task.items),
        total=len(task.items),
    )
