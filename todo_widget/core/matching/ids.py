"""Pairs lines with the items whose id they give."""

import re

from ..items import FINISHED
from .pairing import Pairing

# Only at an end of the text: the number in "Fix issue #3" is not ours.
_LEADING = re.compile(r"(?:\*\*)?[(\[]?#(\d{1,9})[)\]]?(?:\*\*)?(?:[.:)]? +(?:[-–—] +)?|[:：]|$)")
_TRAILING = re.compile(r"[(\[（]#(\d{1,9})[)\]）]\.?$")
_HINT = re.compile(r"#?([0-9]{1,9})")


def take_tags(pairing: Pairing) -> dict[int, int]:
    """Takes each "#3" out of the texts, and returns the numbers by line."""
    tagged = {n: tag for n, line in pairing.free_lines.items() if (tag := _split(line.text))}
    if not tagged:
        return {}
    # An item that was written as "Fix the crash (#3)" shows that this number means something else.
    foreign = {
        tag[0]
        for item in pairing.items.values()
        for text in item.wordings
        if (tag := _split(text)) and tag[0] != item.id
    }
    tags = {}
    for index, (number, rest) in tagged.items():
        item = pairing.items.get(number)
        if number not in foreign or (item and pairing.key(rest) in map(pairing.key, item.wordings)):
            tags[index], pairing.texts[index] = number, rest
    return tags


def read_hints(pairing: Pairing) -> dict[int, int]:
    """Objects' own ids, by line, where they look like ours."""
    hints = ((index, line.hint) for index, line in pairing.free_lines.items() if line.hint)
    return {index: int(found[1]) for index, hint in hints if (found := _HINT.fullmatch(hint))}


def pair_confirmed(pairing: Pairing, numbers: dict[int, int]) -> None:
    """Where the text agrees with the number, which then tells equal texts apart."""
    for index, id in numbers.items():
        item = pairing.free_items.get(id)
        # A model that has dropped one of two equal steps gives its number to the next line.
        if not item or (item.spare and pairing.lines[index].hint):
            continue
        if pairing.same_section(index, item) and pairing.same_text(index, item):
            pairing.pair(index, id)


def counts_lines(tags: dict[int, int]) -> bool:
    """Whether the numbers run 1, 2, 3, as a model's own numbering does."""
    return len(tags) > 1 and list(tags.values()) == list(range(1, len(tags) + 1))


def pair_tagged(pairing: Pairing, tags: dict[int, int]) -> None:
    """Whatever the words, unless the rest of the write shows that the numbers are not ours."""
    if _are_renumbered(pairing, tags) or _start_a_task(pairing, tags):
        return
    by_tag = {id for index, id in pairing.ids.items() if tags.get(index) == id}
    for index, id in tags.items():
        if index in pairing.free_lines and (id in pairing.free_items or id in by_tag):
            pairing.pair(index, id)
            by_tag.add(id)


def pair_shared_hints(pairing: Pairing) -> None:
    """Two objects with one id are one item, unless that id is given to several of the items."""
    meant: dict[str, set[int]] = {}
    for index, id in pairing.ids.items():
        if hint := pairing.lines[index].hint:
            meant.setdefault(hint, set()).add(id)
    for index, line in list(pairing.free_lines.items()):
        if line.hint and len(ids := meant.get(line.hint, ())) == 1:
            pairing.pair(index, *ids)


def _split(text: str) -> tuple[int, str] | None:
    if "#" not in text:
        return None
    if found := _LEADING.match(text):
        rest = text[found.end() :]
    elif found := _TRAILING.search(text):
        rest = text[: found.start()].rstrip()
    else:
        return None
    quoted = rest.count('"') == 2 and rest[0] == rest[-1] == '"'
    return int(found[1]), rest[1:-1] if quoted else rest


def _are_renumbered(pairing: Pairing, tags: dict[int, int]) -> bool:
    return counts_lines(tags) and any(pairing.ids.get(n, id) != id for n, id in tags.items())


def _start_a_task(pairing: Pairing, tags: dict[int, int]) -> bool:
    """Whether the write is all new work, which shares only its numbers with the items."""
    if pairing.ids or any(line.status in FINISHED for line in pairing.lines):
        return False
    named = [pairing.items.get(id) for id in tags.values()]
    misfit = any(not item or item.completed_by_agent for item in named)
    if all(item.spare or item.status in FINISHED for item in pairing.items.values()):
        return misfit or counts_lines(tags)
    return misfit and counts_lines(tags)
