"""The lines and items of one write, and which of them are paired so far."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from ..items import Line, Status
from .keys import bare_key


class Candidate(NamedTuple):
    """An item that a line may mean."""

    id: int
    wordings: tuple[str, ...]
    """The current text first, then earlier ones."""
    section: str | None
    status: Status
    old_statuses: tuple[Status, ...] = ()
    """Those that the person replaced, which a stale line may still carry."""
    spare: bool = False
    """Deleted, or an addition that the writer has not read. Among equal texts it gets only a line
    that the others leave over."""
    unseen: bool = False
    """The writer has never read it, so no line can be a rewording of it."""

    @property
    def completed_by_agent(self) -> bool:
        """Then not even a stale list would have it as open."""
        return self.status is Status.COMPLETED and not self.old_statuses and not self.spare


class Pairing:
    """Lines go by their index, and items by their id."""

    def __init__(self, lines: Sequence[Line], candidates: Sequence[Candidate]) -> None:
        self.lines = lines
        self.items = {item.id: item for item in candidates}
        self.free_lines = dict(enumerate(lines))
        self.free_items = self.items.copy()
        self.ids: dict[int, int] = {}
        self.repeats: dict[int, int] = {}
        self.texts = [line.text for line in lines]
        """Each line's text, without the id in it."""
        self.sections = [line.section for line in lines]
        """Each line's section, under the name that the items have for it."""
        self.close_keys: dict[int, str] = {}
        """For a line that rewords a text, the key of that text."""
        self.key = cache(bare_key)

    def pair(self, index: int, id: int) -> None:
        """A second line for one item is a repeat."""
        del self.free_lines[index]
        if self.free_items.pop(id, None):
            self.ids[index] = id
        else:
            self.repeats[index] = id

    def unpair(self, index: int) -> None:
        id = self.ids.pop(index)
        self.free_lines[index], self.free_items[id] = self.lines[index], self.items[id]

    def line_key(self, index: int) -> str:
        return self.close_keys.get(index) or self.key(self.texts[index])

    def same_section(self, index: int, item: Candidate) -> bool:
        return self.sections[index] in (None, item.section)

    def same_text(self, index: int, item: Candidate) -> bool:
        return self.key(self.texts[index]) in map(self.key, item.wordings)
