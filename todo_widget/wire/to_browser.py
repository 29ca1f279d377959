"""The state that Python sends. The TypeScript types are generated from these.

A field that holds its default is left out. The classes do without `repr` and `eq`, which would
slow the first list down.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from ..core.activity import Progress
from ..core.changes import Change
from ..core.items import Item
from ..core.log import Act
from ..core.proposals import Proposal
from ..core.state import Question


@dataclass(kw_only=True, repr=False, eq=False)
class RevisionSummary:
    number: int
    author: Literal["agent", "user", "program"]
    action: str
    """A few words, such as "completed #2" or "restored revision 3"."""
    at: float
    changes: Sequence[Change]
    more: int = 0
    """How many further changes were left out."""


@dataclass(kw_only=True, repr=False, eq=False)
class TaskSummary:
    number: int
    title: str | None = None
    first_step: str | None = None
    """Names a task that has no title."""
    finished: int
    total: int


@dataclass(kw_only=True, repr=False, eq=False)
class ListSnapshot:
    key: int
    """0 for the main list. Subtasks count from 1."""
    title: str | None = None
    task: int
    """The number of the current task."""
    parent_list: int | None = None
    parent_item: int | None = None
    """The item that a subtask shows under."""
    revision: int
    items: Sequence[Item]
    """With the staged edits laid over them. A proposal's items are in `proposal`."""
    staged: Sequence[Change]
    holds: Sequence[int]
    waiting_on: Sequence[int]
    """The held items at which a call is waiting now."""
    proposal: Proposal | None = None
    question: Question | None = None
    """It can be answered even when no call waits for it any more."""
    offer: Sequence[str] | None = None
    """The steps of a plan to adopt or dismiss."""
    acts: Sequence[Act]
    """The latest 30 of this task, and up to 30 earlier messages and answers, oldest first."""
    applied: int
    """An edit whose number is higher is staged."""
    read: int
    """The agent has read the acts up to this number."""
    unread: Sequence[int]
    """The items with an act that the agent has not read, in `acts` or not."""
    paused: bool = False
    """While no call is waiting yet, this is "Pausing"."""
    waiting: Literal["pause", "hold", "approval", "question"] | None = None
    """What a call waits for now."""
    stop: Literal["stopping", "stopped"] | None = None
    guarded: bool = False
    """Whether Pause, Stop and holds also keep the agent's own tools from starting."""
    gave_up: str | None = None
    """Why the last wait ended with no answer."""
    problem: str | None = None
    """An error to show, such as a synced file that cannot be read."""
    ended: str | None = None
    """Why this list takes no more edits, such as a subtask whose agent has finished."""
    last_update: Sequence[RevisionSummary]
    """The newest revisions that were made together: applied edits, and the agent's change."""
    dropped: Sequence[Item]
    """The latest 50 unfinished items that the agent dropped, which can be brought back."""
    dropped_count: int = 0
    just_dropped: int = 0
    """How many of `dropped_count` went in `last_update`."""
    with_activity: Sequence[int]
    """The items for which an `ActivityQuery` has something to show."""
    progress: Mapping[int, Progress]
    """By item."""
    earlier: Sequence[TaskSummary]
    """The latest 20 earlier tasks, oldest first."""
    earlier_count: int = 0


@dataclass(kw_only=True, repr=False, eq=False)
class Refusal:
    client: str
    seq: int
    message: str
    edits: Sequence[int] = ()
    """The places in the batch of the edits that were refused. The others were staged."""
    said: bool = False
    """The action's words were sent as a message. If not, the view must hand them back."""


@dataclass(kw_only=True, repr=False, eq=False)
class Snapshot:
    """The whole state. It travels as JSON text."""

    wire: Literal[2]
    """The format. JupyterLab and a kernel may run different releases."""
    widget: str
    """Names this opening of the list: in a notebook, the widget's model id."""
    file: str | None = None
    """The same for all openings of one `path`."""
    version: int
    """Never falls. A repeat of an unchanged snapshot has the same version."""
    now: float
    busy_until: float | None = None
    """When the agent stops counting as at work. Absent while its cell or turn is running."""
    window: int
    show: bool
    """When false, the view shows only what waits for the person."""
    enabled: bool
    """When false, the list is switched off and no edit reaches the agent."""
    ended: str | None = None
    """Why the list takes no more edits."""
    ping: int
    """The browser answers each new value with a `Hello`."""
    lists: Sequence[ListSnapshot]
    received: Mapping[str, int]
    """The last `Batch.seq` that was carried out or refused, for the clients heard from last."""
    refusals: Sequence[Refusal]


@dataclass(kw_only=True, repr=False, eq=False)
class Unchanged:
    """A slice of the items that a list had before."""

    start: int
    end: int


@dataclass(kw_only=True, repr=False, eq=False)
class Patch:
    """Spares a long list's unchanged items. A whole snapshot follows, for those who missed one."""

    type: Literal["patch"]
    base: int
    """The version that it changes."""
    snapshot: Snapshot
    """Its lists have no items."""
    items: Mapping[int, Sequence[Item | Unchanged]]
    """By the list's key."""
