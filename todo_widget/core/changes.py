"""The difference between two lists."""

from bisect import bisect_left
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import Literal, TypeVar

from .items import Item, Rows

T = TypeVar("T")
ChangeKind = Literal["add", "delete", "rename", "status", "note", "agent_note", "section", "move"]
FIELDS: dict[ChangeKind, str] = {
    "rename": "text",
    "status": "status",
    "note": "user_note",
    "agent_note": "agent_note",
    "section": "section",
}

Places = dict[int, int | None]
"""For some items, the item that each one follows, or `None` at the top."""


@dataclass(frozen=True, slots=True)
class Change:
    """One difference in one item."""

    kind: ChangeKind
    id: int
    text: str
    """The item's text after the change."""
    old: str | None = None
    new: str | None = None
    after: int | None = None
    """The item that this one follows (add, move) or followed (delete). Absent at the top."""


def compare(old: Rows, new: Rows, moved: Collection[int] = ()) -> list[Change]:
    """What turns `old` into `new`. `moved` says which item of a swapped pair was picked up."""
    if old is new:
        return []
    places = placements(old, new, moved)
    changes = [
        change
        for id, item in new.items()
        if id in places or old[id] is not item
        for change in item_changes(old.get(id), item, places)
    ]
    removed = ((id, after) for id, after in predecessors(old).items() if id not in new)
    return changes + [Change("delete", id, old[id].text, after=after) for id, after in removed]


def item_changes(old: Item | None, new: Item, places: Places) -> Iterator[Change]:
    id, text = new.id, new.text
    if old is None:
        yield Change(kind="add", id=id, text=text, after=places.get(id))
        old = Item(id=id, text=text, section=new.section)
    elif id in places:
        yield Change(kind="move", id=id, text=text, after=places[id])
    for kind, field in FIELDS.items():
        was, now = getattr(old, field), getattr(new, field)
        if was != now:
            yield Change(kind=kind, id=id, text=text, old=was and str(was), new=now and str(now))


def placements(old: Rows, new: Rows, moved: Collection[int] = ()) -> Places:
    """Each added or moved item of `new`, with the item that it follows."""
    before = [id for id in old if id in new]
    after = [id for id in new if id in old]
    still = set(after) if before == after else _unmoved(before, after, moved)
    return {id: previous for id, previous in predecessors(new).items() if id not in still}


def predecessors(ids: Collection[int]) -> Places:
    return dict(zip(ids, [None, *ids], strict=False))


def arrange(rows: dict[int, T], places: Places) -> dict[int, T]:
    """`rows`, with each item of `places` put after the item that it follows, or else last."""
    # Most changes add nothing or only append, and then cost no walk over the list.
    tail = [*islice(reversed(rows), len(places) + 1), None]
    if places == dict(islice(pairwise(tail), len(places))):
        return rows
    followers: dict[int | None, list[int]] = {}
    for id, previous in places.items():
        followers.setdefault(previous, []).append(id)
    to_place = [*followers.get(None, ()), *(id for id in rows if id not in places), *places][::-1]
    arranged: dict[int, T] = {}
    while to_place:
        id = to_place.pop()
        arranged.setdefault(id, rows[id])
        to_place += reversed(followers.pop(id, ()))
    return arranged


def places_among(order: Collection[int], ids: Collection[int], fixed: Collection[int]) -> Places:
    """For each of `ids`, the nearest of `fixed` that comes before it in `order`."""
    places: Places = {}
    previous = None
    for id in order:
        if id in ids:
            places[id] = previous
        elif id in fixed:
            previous = id
    return places


def _unmoved(before: list[int], after: list[int], moved: Collection[int]) -> set[int]:
    """The largest set of items that kept their order: a longest increasing subsequence."""
    position = {id: index for index, id in enumerate(before)}
    gap_before, gap_after = _gaps(before, moved), _gaps(after, moved)
    tails: list[int] = []
    previous: dict[int, int | None] = {}
    for id in after:
        # An item that was picked up, and has passed others, cannot be one of them.
        if gap_before.get(id) == gap_after.get(id):
            length = bisect_left(tails, position[id])
            previous[position[id]] = tails[length - 1] if length else None
            tails[length : length + 1] = [position[id]]
    still = set()
    index = tails[-1] if tails else None
    while index is not None:
        still.add(before[index])
        index = previous[index]
    return still


def _gaps(order: list[int], moved: Collection[int]) -> dict[int, int]:
    """For each moved item, how many unmoved ones come before it."""
    indexes = [index for index, id in enumerate(order) if id in moved]
    return {order[index]: index - count for count, index in enumerate(indexes)}
