"""The edits that a person asks for, from the browser or through `todo.user`.

They do without `repr` and `eq`, which would slow the first list down.
"""

from dataclasses import dataclass
from typing import Literal

from .items import Status


@dataclass(repr=False, eq=False)
class Add:
    op: Literal["add"]
    text: str
    status: Status = Status.PENDING
    note: str | None = None
    before: int | None = None
    """The item to go in front of. Absent for the end."""
    section: str | None = None
    """Absent for a neighbour's, and empty for none."""


@dataclass(repr=False, eq=False)
class Rename:
    op: Literal["rename"]
    id: int
    text: str


@dataclass(repr=False, eq=False)
class SetStatus:
    op: Literal["set_status"]
    id: int
    status: Status


@dataclass(repr=False, eq=False)
class SetNote:
    """Sets the person's note. With none to remove, `None` removes the agent's."""

    op: Literal["set_note"]
    id: int
    note: str | None


@dataclass(repr=False, eq=False)
class Move:
    op: Literal["move"]
    id: int
    before: int | None = None
    """The item to go in front of. Absent for the end."""
    section: str | None = None
    """Absent for a neighbour's, and empty for none."""


@dataclass(repr=False, eq=False)
class Delete:
    op: Literal["delete"]
    id: int


@dataclass(repr=False, eq=False)
class BringBack:
    """Return an item that was dropped. Any other edit to such an item returns it too."""

    op: Literal["bring_back"]
    id: int


ItemEdit = Rename | SetStatus | SetNote | Move | Delete | BringBack
EditRequest = Add | ItemEdit
