"""One change to a list, in the form that its file stores."""

from dataclasses import dataclass
from typing import Any

from .activity import Activity
from .decisions import Decision
from .history import Delta, Entry
from .log import Act
from .state import Question, State

COUNTERS = ("task", "next_id", "follow_ups", "last_act", "applied", "sent", "read", "returned")
TABLES = ("log", "decisions", "holds", "unsure", "questions")


@dataclass(frozen=True)
class Origin:
    """What a subtask is called, and what it belongs to."""

    title: str
    parent_list: int
    parent_item: int | None = None
    task: int = 1


@dataclass
class Record:
    """Each table holds only the keys that changed, with `None` for one that was removed."""

    list: int = 0
    subtask: Origin | None = None
    revisions: tuple[Entry, ...] = ()
    staged: Delta | None = None
    paused: bool | None = None
    counters: dict[str, int] | None = None
    log: dict[int, Act | None] | None = None
    decisions: dict[int, Decision | None] | None = None
    holds: dict[int, bool | None] | None = None
    unsure: dict[int, int | None] | None = None
    questions: dict[int, Question | None] | None = None
    activity: dict[int, Activity] | None = None


def record_between(old: State, new: State, key: int, entries: tuple[Entry, ...]) -> Record:
    counters = {n: getattr(new, n) for n in COUNTERS if getattr(new, n) != getattr(old, n)}
    record = Record(
        list=key,
        revisions=entries,
        staged=Delta.between(new.rows if entries else old.shown, new.shown),
        paused=None if new.paused == old.paused else new.paused,
        counters=counters or None,
    )
    for name in TABLES:
        was, now = getattr(old, name), getattr(new, name)
        if was is not now:
            changed = {k: v for k, v in now.items() if was.get(k) is not v and was.get(k) != v}
            setattr(record, name, dict.fromkeys(k for k in was if k not in now) | changed or None)
    return record


def with_tables(state: State, record: Record) -> State:
    """Changes the tables in place, so that replaying a record costs only what it changed."""
    for name in TABLES:
        for key, value in (getattr(record, name) or {}).items():
            if value is None:
                del getattr(state, name)[key]
            else:
                getattr(state, name)[key] = value
    values: dict[str, Any] = record.counters or {}
    paused = state.paused if record.paused is None else record.paused
    return state._replace(paused=paused, **values)
