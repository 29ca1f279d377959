"""Tells an old copy of the file from a save that has seen the person reopen or start a step.

Both can hold the same `[x]`. Without a sign that its writer saw the step open, the person wins.
"""

from collections import OrderedDict
from collections.abc import Iterable

from ..core.items import OPEN, Line, Status
from ..overview import Overview
from .notices import reopened
from .parsing import comment

_MOST_VERSIONS = 1_000


class Staleness:
    def __init__(self) -> None:
        self.doubted: set[int] = set()
        """The steps whose tick we took back. A notice says why, and a save that has it is news."""
        self._versions: OrderedDict[int, int] = OrderedDict()
        """By a hash of each version of the file, the person's last act at that time."""
        self._seen_open: dict[int, int] = {}

    def remember(self, data: bytes, overview: Overview) -> None:
        self._versions.setdefault(hash(data), overview.applied)
        if len(self._versions) > _MOST_VERSIONS:
            self._versions.popitem(last=False)

    def is_old_copy(self, data: bytes) -> bool:
        return hash(data) in self._versions

    def screen(self, lines: Iterable[Line], data: bytes, overview: Overview) -> set[int]:
        """Takes the stale statuses out of the lines, and returns the ids whose status is news."""
        items = {item.id: item for item in overview.items if item.status in OPEN}
        latest: dict[int, int] = {}
        replaced: set[tuple[int, str | None]] = set()
        for act in overview.acts:
            if act.kind == "status" and act.id in items:
                latest[act.id] = act.number
                replaced.add((act.id, act.old))
        news = set()
        for line in lines:
            if line.id is None or (act_number := latest.get(line.id)) is None:
                continue
            if line.status is None:
                if act_number <= overview.applied:
                    self._seen_open[line.id] = act_number
                continue
            is_older = self._versions.get(hash(data), act_number) < act_number
            has_seen = self._seen_open.get(line.id) == act_number and not is_older
            has_notice = (
                line.id in self.doubted and comment(reopened(items[line.id])).encode() in data
            )
            if (line.id, line.status.value) not in replaced or (
                line.status is not Status.PENDING and (has_seen or has_notice)
            ):
                news.add(line.id)
                self.doubted.discard(line.id)
            else:
                if line.status not in OPEN:
                    self.doubted.add(line.id)
                line.status = None
        return news
