"""A task as GitHub-flavoured Markdown, to send to a colleague."""

import re
import time
from collections.abc import Callable, Sequence

from .core.activity import Activity
from .core.items import Item, Status
from .core.log import Act, net

_MARKUP = re.compile(r"[\\`*_\[\]<>|~&$@]|^[-+#=]|(?<=^\d)\.|(?<=^\d\d)\.")
_INTERVENTIONS = {
    "add": "Added {item}",
    "delete": "Deleted {item}",
    "rename": "Reworded “{old}” as {item}",
    "status": "Set {item} to {new}",
    "note": "Changed their note on {item}",
    "agent_note": "Removed the agent's note on {item}",
    "move": "Moved {item}",
    "hold": "Held {item}",
    "release": "Released {item}",
    "message": "Said: {text}",
    "answer": "Was asked “{old}”, and answered: {text}",
}


def write_report(
    title: str | None,
    items: Sequence[Item],
    acts: Sequence[Act],
    activity: Callable[[int], Activity],
) -> str:
    finished = sum(item.finished for item in items)
    lines = [f"# {_text(title or 'Todo list')}", "", f"{finished} of {len(items)} steps finished."]
    section: str | None = ""
    for item in items:
        if item.section != section:
            heading = [f"## {_text(item.section)}", ""] if item.section else []
            lines += ["", *(heading or (["---", ""] if section else []))]
            section = item.section
        plain = item.status in (Status.PENDING, Status.COMPLETED)
        status = "" if plain else f" ({item.status.value.replace('_', ' ')})"
        box = "x" if item.status is Status.COMPLETED else " "
        lines.append(f"- [{box}] {_text(item.text)}{status}")
        for lead, note in (("Agent", item.agent_note), ("User", item.user_note)):
            if note:
                lines.append(f"  - {lead}: {_text(note)}")
        if done := describe_activity(activity(item.id)):
            lines.append(f"  - {_text(done)}")
    if told := interventions(acts):
        lines += ["", "## What the user did", "", *(f"- {_text(line)}" for line in told)]
    return "\n".join(lines) + "\n"


def interventions(acts: Sequence[Act]) -> list[str]:
    """Plain text, a line for each."""
    return [
        time.strftime("%H:%M ", time.localtime(act.at))
        + _INTERVENTIONS.get(act.kind, "{text}").format(
            item=f"“{act.text}”", text=act.text, old=act.old, new=(act.new or "").replace("_", " ")
        )
        for act in net(acts, acts[-1].number if acts else 0)
    ]


def describe_activity(activity: Activity) -> str:
    """Plain text, on one line."""
    tools = [
        f"{name} ×{use.calls}" + (f" ({use.failed} failed)" if use.failed else "")
        for name, use in activity.tools.items()
    ]
    cells = [f"[{cell.count}]" for cell in activity.cells if cell.count]
    tokens = activity.input_tokens + activity.output_tokens
    parts = [
        activity.worked and f"worked {_duration(activity.worked)}",
        activity.waited >= 1 and f"waited {_duration(activity.waited)}",
        tools and f"tools: {', '.join(tools)}",
        cells and f"cells: {', '.join(cells)}",
        tokens and f"{tokens:,} tokens",
    ]
    text = "; ".join(str(part) for part in parts if part)
    return text[:1].upper() + text[1:]


def _duration(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    if minutes >= 60:
        return f"{minutes // 60} h {minutes % 60} min"
    return f"{minutes} min {rest} s" if minutes else f"{seconds:.1f} s"


def _text(text: str) -> str:
    return "<br>".join(_MARKUP.sub(r"\\\g<0>", line.strip()) for line in text.splitlines())
