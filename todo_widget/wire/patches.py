"""The difference between two snapshots."""

from collections.abc import Sequence
from dataclasses import replace

from ..core.items import Item
from .to_browser import Patch, Snapshot, Unchanged


def patch_between(old: Snapshot, new: Snapshot) -> Patch:
    had = {each.key: each.items for each in old.lists}
    return Patch(
        type="patch",
        base=old.version,
        snapshot=replace(new, lists=[replace(each, items=()) for each in new.lists]),
        items={each.key: _pieces(had.get(each.key, ()), each.items) for each in new.lists},
    )


def _pieces(old: Sequence[Item], new: Sequence[Item]) -> list[Item | Unchanged]:
    places = {item.id: place for place, item in enumerate(old)}
    pieces: list[Item | Unchanged] = []
    at = 0
    while at < len(new):
        start = end = places.get(new[at].id, len(old))
        # An item is frozen, so one that has not changed is the same object.
        while end < len(old) and at < len(new) and new[at] is old[end]:
            at, end = at + 1, end + 1
        if end > start:
            pieces.append(Unchanged(start=start, end=end))
        else:
            pieces.append(new[at])
            at += 1
    return pieces
