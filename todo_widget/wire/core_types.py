"""The core's types as they travel, until the core provides them as dataclasses."""

from dataclasses import dataclass, field
from typing import Literal

from ..core.items import Status

ChangeKind = Literal["add", "delete", "rename", "status", "note", "agent_note", "section", "move"]


@dataclass
class Item:
    id: int
    text: str
    status: Status = Status.PENDING
    user_note: str | None = None
    agent_note: str | None = None
    section: str | None = None
    added_by: Literal["agent", "user"] = "agent"
    started_at: float | None = None
    finished_at: float | None = None


@dataclass
class Change:
    kind: ChangeKind
    id: int
    text: str
    old: str | None = None
    new: str | None = None
    after: int | None = None


@dataclass
class Act:
    number: int
    kind: ChangeKind | Literal["hold", "release", "message", "answer", "notice", "list"]
    at: float
    id: int = 0
    text: str = ""
    old: str | None = None
    new: str | None = None
    after: int | None = None
    section: str | None = None


@dataclass
class Question:
    id: int
    text: str
    options: tuple[str, ...] = ()


@dataclass
class Proposal:
    id: int
    items: tuple[Item, ...]
    changes: tuple[Change, ...]
    edits: tuple[Change, ...] = ()


@dataclass
class Cell:
    id: str | None = None
    count: int | None = None


@dataclass
class ToolUse:
    calls: int = 0
    failed: int = 0


@dataclass
class Activity:
    cells: tuple[Cell, ...] = ()
    tools: dict[str, ToolUse] = field(default_factory=dict)
    input_tokens: int = 0
    output_tokens: int = 0
    worked: float = 0
    waited: float = 0


@dataclass
class Progress:
    done: int
    total: int | None = None
    seconds_left: float | None = None


@dataclass
class Add:
    op: Literal["add"]
    text: str
    status: Status = Status.PENDING
    note: str | None = None
    before: int | None = None
    section: str | None = None


@dataclass
class Rename:
    op: Literal["rename"]
    id: int
    text: str


@dataclass
class SetStatus:
    op: Literal["set_status"]
    id: int
    status: Status


@dataclass
class SetNote:
    op: Literal["set_note"]
    id: int
    note: str | None


@dataclass
class Move:
    op: Literal["move"]
    id: int
    before: int | None = None
    section: str | None = None


@dataclass
class Delete:
    op: Literal["delete"]
    id: int


@dataclass
class BringBack:
    op: Literal["bring_back"]
    id: int


EditRequest = Add | Rename | SetStatus | SetNote | Move | Delete | BringBack
