"""The difference between two snapshots."""

from dataclasses import replace

from .to_browser import Patch, Snapshot


def patch_between(old: Snapshot, new: Snapshot) -> Patch | None:
    """None if a list or an item has come, gone or moved."""
    if _outline(old) != _outline(new):
        return None
    lists = [
        replace(now, items=[b for a, b in zip(was.items, now.items, strict=True) if a is not b])
        for was, now in zip(old.lists, new.lists, strict=True)
    ]
    return Patch(type="patch", base=old.version, snapshot=replace(new, lists=lists))


def _outline(snapshot: Snapshot) -> list[tuple[int, list[int]]]:
    return [(each.key, [item.id for item in each.items]) for each in snapshot.lists]
