"""All that a view shows of one list, read at one moment."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from .core.activity import Progress
from .core.changes import Change
from .core.history import Revision
from .core.items import Item
from .core.live_list import LiveList, WaitKind
from .core.log import Act
from .core.matching import match_key
from .core.proposals import Proposal
from .core.state import Question


class Overview(NamedTuple):
    key: int
    """0 for the main list. Subtasks count from 1."""
    title: str | None
    task: int
    parent_list: int | None
    parent_item: int | None
    revision: int
    items: tuple[Item, ...]
    """With the staged edits, and nothing of a proposal."""
    staged: tuple[Change, ...]
    holds: tuple[int, ...]
    waiting_on: tuple[int, ...]
    """The held items at which a call is waiting."""
    proposal: Proposal | None
    question: Question | None
    """It can still be answered after its wait has ended."""
    offer: list[str] | None
    acts: tuple[Act, ...]
    applied: int
    read: int
    paused: bool
    waiting: WaitKind | None
    stop: Literal["stopping", "stopped"] | None
    guarded: bool
    """Whether the agent's own tools are checked before they start."""
    gave_up: str | None
    problem: str | None
    last_update: tuple[Revision, ...]
    dropped: tuple[Item, ...]
    with_activity: tuple[int, ...]
    """The items during which something was recorded."""
    progress: Mapping[int, Progress]


def overview_of(
    live: LiveList, title: str | None, offer: list[str] | None, problem: str | None
) -> Overview:
    state, stored, store = live.state, live.stored, live.store
    origin, history, held = stored.origin, stored.history, state.held
    waited_at = [id for wait in live.waits if wait.kind == "hold" for id in wait.ids if id in held]
    listed = {match_key(item.text) for item in state.shown.values()} if history.dropped else ()
    return Overview(
        key=stored.key,
        title=title,
        task=state.task,
        parent_list=origin.parent_list if origin else None,
        parent_item=origin.parent_item if origin else None,
        revision=len(history.revisions),
        items=tuple(state.shown.values()),
        staged=tuple(state.staged),
        holds=tuple(held),
        waiting_on=tuple(dict.fromkeys(waited_at)),
        proposal=live.proposal,
        question=next(iter(state.questions.values()), None),
        offer=offer,
        acts=tuple(state.log.values()),
        applied=state.applied,
        read=state.known,
        paused=store.paused,
        waiting=live.waits[-1].kind if live.waits else None,
        stop=store.stops.status,
        guarded=live.guarded,
        gave_up=live.gave_up,
        problem=problem,
        last_update=tuple(history.last_update),
        dropped=tuple(
            item
            for id, item in history.dropped.items()
            if id not in state.shown and match_key(item.text) not in listed
        ),
        with_activity=tuple(stored.activities.keys() & state.shown.keys()),
        progress=dict(live.progress),
    )
