"""Fenced examples and comments, which hold no items even where they show boxes."""

from collections.abc import Iterator

from . import markers


def without_examples(text: str) -> tuple[str, list[str]]:
    """The text with those lines left blank, and what they held.

    Models also put a fence around the list itself, so a fence is an example only if there are
    boxes outside it.
    """
    if "```" not in text and "~~~" not in text and "<!--" not in text:
        return text, []
    lines = text.split("\n")
    margin = min(len(line) - len(line.lstrip()) for line in lines if line.strip())
    fences, comments = set[int](), set[int]()
    for is_fence, block in _blocks(lines, margin):
        (fences if is_fence else comments).update(block)
    hidden = fences | comments
    outside = (line for number, line in enumerate(lines) if number not in hidden)
    if not fences or not any((box := markers.find_box(x.strip())) and box.status for x in outside):
        hidden = comments
    held = (lines[number].strip() for number in sorted(hidden))
    return (
        "\n".join("" if number in hidden else line for number, line in enumerate(lines)),
        [line for line in held if line.strip("<!->") and not markers.FENCE.fullmatch(line)],
    )


def _blocks(lines: list[str], margin: int) -> Iterator[tuple[bool, range]]:
    """Each closed comment, and each closed fence that is not in a note, with whether it is one."""
    start, closing = 0, ""
    for number, line in enumerate(lines):
        text = line.strip()
        is_outer = len(line) - len(line.lstrip()) <= margin + 1
        if not closing and text.startswith("<!--"):
            start, closing = number, "-->"
        if closing == "-->":
            if "-->" in text:
                closing = ""
                if text.endswith("-->"):
                    yield False, range(start, number + 1)
        elif closing:
            if is_outer and markers.closes_fence(text, closing):
                closing = ""
                yield True, range(start, number + 1)
        elif is_outer:
            start, closing = number, markers.opening_fence(text)
