"""An agent that edits the file gets no replies. What we tell it, and what it has surely seen."""

from collections.abc import Iterable

from ..core.items import OPEN, Item, Line, Status, quote
from ..overview import Overview
from .parsing import comment

_MOST_MESSAGES = 20


class OutsideAgent:
    """Tells an old copy of the file from a save that has seen the person reopen or start a step.

    Both can hold the same `[x]`. Without a sign that its writer saw the step open, the person wins.
    """

    def __init__(self) -> None:
        self._doubted: set[int] = set()
        """The steps whose tick we took back. A notice says why, and a save that has it is news."""
        self._versions: dict[int, int] = {}
        """By a hash of each version of the file, the person's last act at that time."""
        self._seen_open: dict[int, int] = {}
        """By step, the act that opened it, once a save has left it open."""

    def notices(self, overview: Overview) -> list[str]:
        items, acts = overview.items, overview.acts
        lines = [_held(item) for item in items if item.id in overview.holds]
        lines += [_reopened(i) for i in items if i.id in self._doubted and i.status in OPEN]
        unread = [act.text for act in acts if act.kind == "message" and act.number > overview.read]
        lines += [f"Message from the user: {quote(text)}" for text in unread[-_MOST_MESSAGES:]]
        if overview.stop:
            lines.append(
                "The user pressed Stop. If this line was not here when you began, end now."
            )
        elif overview.paused:
            lines.append("The user paused the work. Do nothing more until this line is gone.")
        return lines

    def remember(self, data: bytes, overview: Overview) -> None:
        self._versions.setdefault(hash(data), overview.applied)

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
                line.id in self._doubted and comment(_reopened(items[line.id])).encode() in data
            )
            if (line.id, line.status.value) not in replaced or (
                line.status is not Status.PENDING and (has_seen or has_notice)
            ):
                news.add(line.id)
                self._doubted.discard(line.id)
            else:
                if line.status not in OPEN:
                    self._doubted.add(line.id)
                line.status = None
        return news


def _held(item: Item) -> str:
    return f"The user holds {quote(item.text)}. Do not start or tick it until this line is gone."


def _reopened(item: Item) -> str:
    return f"The user reopened {quote(item.text)}. Do it again, then tick it and keep this line."
