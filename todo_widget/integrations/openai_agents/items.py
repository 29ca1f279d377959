"""Where the list's texts go among the SDK's input items."""

from typing import Any

from ..notes import note, paragraphs


def with_note(items: list[Any], text: str, index: int = -1) -> list[Any]:
    """`text` goes into that item if it is a tool result, before it if a prompt, else after it."""
    index %= len(items) or 1
    item = items[index] if items else {}
    message = {"role": "user", "content": note(text)}
    if item.get("type") == "function_call_output":
        old, part = item["output"], {"type": "input_text", "text": note(text)}
        output = paragraphs(old, note(text)) if isinstance(old, str) else [*old, part]
        new = [item | {"output": output}]
    else:
        new = [message, item] if item.get("role") == "user" else [*items[index:][:1], message]
    return [*items[:index], *new, *items[index + 1 :]]


class LateNotes:
    """Texts that fall due just before a request, when the SDK's history is already written.

    A filter changes only one request, so each is put back in its place in every later one.
    """

    def __init__(self) -> None:
        self._notes: list[tuple[Any, str]] = []

    def add(self, items: list[Any], text: str) -> None:
        self._notes.append((items[-1], text))

    def applied(self, items: list[Any]) -> list[Any]:
        places = [(items.index(item), text) for item, text in self._notes if item in items]
        # From the end, so that no insertion moves a place that is still to come.
        for index in sorted({index for index, _ in places}, reverse=True):
            items = with_note(items, paragraphs(*(t for i, t in places if i == index)), index)
        return items


def texts(items: list[Any]) -> list[str]:
    """What the model can still read: the server drops all before a compaction item."""
    found: list[str] = []
    for item in items:
        content = item.get("content") or item.get("output") or []
        if item.get("type") == "compaction":
            found.clear()
        elif isinstance(content, str):
            found.append(content)
        elif isinstance(content, list):
            found += [part["text"] for part in content if isinstance(part, dict) and "text" in part]
    return found
