"""The list as a checklist that reads back unchanged."""

from collections.abc import Iterable

from ..core.items import Item
from . import phrases
from .markers import BOXES, USER_NOTE, as_literal, escape, escape_box


def write_markdown(items: Iterable[Item]) -> str:
    lines: list[str] = []
    section = None
    for item in items:
        if item.section != section:
            section = item.section
            if lines:
                lines.append("")
            lines.append(_heading(section) if section else "---")
        lines.append(BOXES[item.status] + _text(item.text))
        if item.user_note and item.agent_note:
            first, *further = _note(item.user_note)
            lines += [*_note(item.agent_note), f"  {USER_NOTE}{first.lstrip()}", *further]
        elif item.note:
            lines += _note(item.note)
    return "\n".join(lines)


def _text(text: str) -> str:
    text = escape(text)
    is_step = phrases.before_the_rest(phrases.without_pointer(text)) == text
    return text if is_step and not phrases.id_alone(text) else as_literal(text)


def _heading(section: str) -> str:
    title = escape(section)
    return escape_box(f"## {as_literal(title) if phrases.means_the_rest('## ' + title) else title}")


def _note(note: str) -> list[str]:
    lines = []
    for line in escape(note).split("\n"):
        text = line.lstrip()
        if text and (text.startswith(USER_NOTE) or (" " in text and phrases.means_the_rest(text))):
            line = line.removesuffix(text) + as_literal(text)
        lines.append(line and "  " + escape_box(line))
    return lines
