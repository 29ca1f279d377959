"""What the browser sends. The TypeScript types are generated from these."""

from dataclasses import dataclass, field
from typing import Literal

from ..core.requests import EditRequest


@dataclass
class PlainAction:
    op: Literal["apply", "adopt", "dismiss", "pause", "resume", "stop"]


@dataclass
class HoldAction:
    """`release` is also the Continue button."""

    op: Literal["hold", "release"]
    id: int


@dataclass
class Verdict:
    """Feedback on a proposal that is no longer open is sent as a message."""

    op: Literal["approve", "reject"]
    proposal: int
    feedback: str | None = None


@dataclass
class Say:
    op: Literal["say"]
    text: str


@dataclass
class Answer:
    """An answer to a question that is no longer open is sent as a message."""

    op: Literal["answer"]
    question: int
    text: str


@dataclass
class ReplyToStep:
    """Sends a message and reopens a blocked step. If the step has gone, only the message."""

    op: Literal["reply"]
    id: int
    text: str


@dataclass
class Redo:
    """If the step cannot be redone, the comment is sent as a message."""

    op: Literal["redo"]
    id: int
    comment: str | None = None


@dataclass
class TakeBack:
    op: Literal["take_back"]
    id: int | None = None
    """The item whose staged edits go. Absent for all."""
    last: bool = False
    """Only that item's latest edit."""


@dataclass
class Restore:
    op: Literal["restore"]
    revision: int


Action = PlainAction | HoldAction | Verdict | Say | Answer | ReplyToStep | Redo | TakeBack | Restore


@dataclass
class Batch:
    """Edits, and then at most one action, which is left out if an edit is refused.

    Each client numbers its batches from 1. Python takes only the next number, so the browser
    resends all that is not yet in `Snapshot.received`, in order, and nothing is applied twice.
    """

    type: Literal["batch"]
    client: str
    seq: int
    key: int
    edits: list[EditRequest] = field(default_factory=list)
    action: Action | None = None


@dataclass
class Hello:
    """A browser is listening. Python answers with the snapshot."""

    type: Literal["hello"]


@dataclass
class PageQuery:
    """Twenty revisions, or twenty earlier tasks, newest first."""

    what: Literal["history", "tasks"]
    before: int | None = None
    """Only those below this number. Absent for the newest."""


@dataclass
class TaskQuery:
    what: Literal["task"]
    number: int


@dataclass
class ActivityQuery:
    what: Literal["activity"]
    id: int


@dataclass
class ReportQuery:
    what: Literal["report"]
    task: int | None = None
    """Absent for the current task."""


@dataclass
class ReadQuery:
    """The items in a pasted text, for edit mode. It changes nothing."""

    what: Literal["read"]
    text: str


Query = PageQuery | TaskQuery | ActivityQuery | ReportQuery | ReadQuery


@dataclass
class Request:
    """Python sends a `Reply` with the same id. A request only reads, so it may be sent again."""

    type: Literal["request"]
    id: str
    """Replies reach every tab, so this must be unique among them."""
    key: int
    query: Query


@dataclass
class CopiesRequest:
    """For a notebook that is about to be saved. The `Reply` has `copies`."""

    type: Literal["copies"]
    id: str


BrowserMessage = Batch | Hello | Request | CopiesRequest
