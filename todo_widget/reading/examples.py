"""Fenced examples and comments, which hold no items even where they show boxes."""

from . import markers
from .result import Reading


def without_examples(text: str, reading: Reading) -> str:
    """The text with those lines passed over and left blank. A fence in a note stays."""
    if "```" not in text and "~~~" not in text and "<!--" not in text:
        return text
    raws = text.split("\n")
    lines = [raw.strip() for raw in raws]
    margin = min(len(raw) - len(raw.lstrip()) for raw in raws if raw.strip())
    fences, comments = set[int](), set[int]()
    start, fence, in_comment = 0, "", False
    for number, (raw, line) in enumerate(zip(raws, lines, strict=True)):
        start = start if fence or in_comment else number
        if in_comment or (not fence and line.startswith("<!--")):
            in_comment = "-->" not in line
            if line.endswith("-->"):
                comments.update(range(start, number + 1))
        elif len(raw) - len(raw.lstrip()) <= margin + 1:
            fence = markers.fence_after(line, fence)
            if start < number and not fence:
                fences.update(range(start, number + 1))
    hidden = fences | comments
    boxes = (markers.find_box(line) for number, line in enumerate(lines) if number not in hidden)
    if fences and not any(box and box.status for box in boxes):
        hidden = comments  # The fence is around the list itself.
    for number in sorted(hidden):
        raws[number] = ""
        if lines[number].strip("<!->") and not markers.FENCE.fullmatch(lines[number]):
            reading.pass_over(lines[number])
    return "\n".join(raws)
