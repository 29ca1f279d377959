"""What an agent that only reads the file could not otherwise know."""

from collections.abc import Collection

from ..core.items import OPEN, Item, quote
from ..overview import Overview

_MOST_MESSAGES = 20


def notices(overview: Overview, doubted: Collection[int]) -> list[str]:
    lines = [held(item) for item in overview.items if item.id in overview.holds]
    lines += [reopened(i) for i in overview.items if i.id in doubted and i.status in OPEN]
    unread = [
        act.text for act in overview.acts if act.kind == "message" and act.number > overview.read
    ]
    lines += [f"Message from the user: {quote(text)}" for text in unread[-_MOST_MESSAGES:]]
    if overview.stop:
        lines.append("The user pressed Stop. If this line was not here when you began, end now.")
    elif overview.paused:
        lines.append("The user paused the work. Do nothing more until this line is gone.")
    return lines


def held(item: Item) -> str:
    return f"The user holds {quote(item.text)}. Do not start or tick it until this line is gone."


def reopened(item: Item) -> str:
    return f"The user reopened {quote(item.text)}. Do it again, then tick it and keep this line."
