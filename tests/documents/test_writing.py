"""The writer alone, with no thread and no file."""

import random
import re
from dataclasses import replace

import pytest

from tests.documents.generated import Author
from todo_widget import Item, Status, TodoError
from todo_widget.documents.parsing import parse
from todo_widget.documents.writing import encode, rewrite
from todo_widget.reading import read_note, read_text

PIECES = [
    *"[]<>#*-`\\|&;x \té",
    *[
        "\n",
        "\n",
        "\r\n",
        "\r",
        "\n\n",
        "\n  ",
        "\n    ",
        "\n> ",
        "- [ ] ",
        "\n- [x] a",
        "\n2. [ ] b",
    ],
    *[
        "```",
        "<!--",
        "-->",
        "---",
        "## ",
        "<br>",
        "&#91;",
        "User's note: ",
        "\u2028",
        "\x0c",
        "\xa0",
    ],
    "<!-- todo-widget: a -->",
]


def items_of(document):
    return [
        Item(id, line.text, line.status, line.user_note, line.note, line.section)
        for id, (line, *_) in enumerate(document.entries, 1)
    ]


def written(text, edit):
    document = parse(text.encode())
    items = edit(items_of(document))
    return encode(rewrite(document, dict(enumerate(document.entries, 1)), items)).decode()


def new(section=None):
    return Item(99, "New", section=section)


CASES = {
    "add after a parent's children": (
        "* [ ] a\n    * [ ] b\n\nEnd",
        lambda items: [*items, new()],
        "* [ ] a\n    * [ ] b\n* [ ] New\n\nEnd",
    ),
    "add between a parent and its child": (
        "- [ ] a\n  - [ ] b\n",
        lambda items: [items[0], new(), items[1]],
        "- [ ] a\n  - [ ] New\n  - [ ] b\n",
    ),
    "add to a numbered list with no last line end": (
        "1. [ ] a\r\n2. [ ] b",
        lambda items: [*items, new()],
        "1. [ ] a\r\n2. [ ] b\r\n3. [ ] New",
    ),
    "add after a lone CR": ("a\nb\r", lambda _: [new()], "a\nb\r\n\n- [ ] New\n"),
    "add to prose": ("# Plan\nText\n", lambda _: [new()], "# Plan\nText\n\n- [ ] New\n"),
    "add to an empty section": (
        "# A\n- [ ] a\n# B\nText\n# C\n",
        lambda items: [*items, new("B")],
        "# A\n- [ ] a\n# B\nText\n\n- [ ] New\n\n# C\n",
    ),
    "add a section": (
        "## A\n\n- [ ] a\n\nText\n\n## Notes\n",
        lambda items: [*items, new("B")],
        "## A\n\n- [ ] a\n\nText\n\n## B\n\n- [ ] New\n\n## Notes\n",
    ),
    "replace every item": (
        "# Plan\n\n* [x] a\n\n## Notes\n",
        lambda _: [new()],
        "# Plan\n\n* [ ] New\n\n## Notes\n",
    ),
    "move with its note": (
        "- [X]  a  \n  why\n- [ ] b\n- [ ] c\n",
        lambda items: [*items[1:], items[0]],
        "- [ ] b\n- [ ] c\n- [X]  a  \n  why\n",
    ),
    "reword": (
        "-   [X] a <!-- 1 -->\n",
        lambda items: [replace(items[0], text="b")],
        "-   [X] b <!-- 1 -->\n",
    ),
    "notes go beside the document's words": (
        "- [ ] a\n  why\n  - [ ] b\n",
        lambda items: [replace(items[0], agent_note="Done", user_note="One\nTwo"), items[1]],
        "- [ ] a\n  why\n  Agent's note: Done\n  User's note: One<br>Two\n  - [ ] b\n",
    ),
    "a note that is gone takes no words with it": (
        "- [ ] a\n  why\n  Agent's note: Failed\n",
        lambda items: [replace(items[0], agent_note=None)],
        "- [ ] a\n  why\n",
    ),
    "delete, with prose straight after": (
        "- [ ] a\n- [ ] b\n  why\nCheckpoint\n",
        lambda items: items[:1],
        "- [ ] a\nCheckpoint\n",
    ),
    "delete the first of a nested numbered list": (
        "- [ ] a\n  1. [ ] b\n  2. [ ] c\n  3. [ ] d\n",
        lambda items: [items[0], *items[2:]],
        "- [ ] a\n  1. [ ] c\n  3. [ ] d\n",
    ),
    "delete a parent whose children would be code": (
        "- [ ] a\n    - [ ] b\n      why\n",
        lambda items: items[1:],
        "  - [ ] b\n    why\n",
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_only_the_changed_lines_are_rewritten(case):
    before, edit, after = CASES[case]
    assert written(before, edit) == after


def test_an_edit_that_has_no_safe_place_is_refused():
    with pytest.raises(TodoError, match="Make it in the file"):
        written("```\nA fence that is never closed\n", lambda _: [new()])


def edit_at_random(rng, items, text):
    for number in range(rng.randint(1, 4)):
        item = items.pop(rng.randrange(len(items))) if items and rng.random() < 0.8 else None
        if item and rng.random() < 0.3:
            continue
        item = item or Item(1000 + number, text())
        field, value = rng.choice(
            [("text", text()), ("user_note", text()), ("agent_note", text()), ("section", text())]
            + [("status", rng.choice(list(Status)))] * 2
        )
        items.insert(rng.randint(0, len(items)), replace(item, **{field: value}))
    return items


def other_lines(document):
    taken = {n for entry in document.entries for n in range(entry.start, entry.end)}
    return [line.strip() for n, line in enumerate(document.lines) if n not in taken]


def check(document, items):
    data = encode(rewrite(document, dict(enumerate(document.entries, 1)), items), ["A --> notice"])
    result = parse(data)
    assert [(i.text, i.status, i.user_note) for i in items_of(result)] == [
        (i.text, i.status, i.user_note) for i in items
    ]
    if any(item.section for item in items):
        assert [i.section for i in items_of(result)] == [i.section for i in items]
    return result


def test_any_words_in_any_place_read_back(count=200):
    for seed in range(count):
        rng = random.Random(seed)
        document = parse(Author(rng).document().encode())

        def text(rng=rng):
            return read_text(read_note("".join(rng.choices(PIECES, k=4))) or "a")

        result = check(document, edit_at_random(rng, items_of(document), text))
        remaining = iter(other_lines(result))
        assert all(line in remaining for line in other_lines(document) if line), seed


def test_a_change_of_marks_alone_reads_as_it_does_afresh(count=200):
    for seed in range(count):
        rng = random.Random(seed)
        text = Author(rng).document()
        box = rng.choice(list(re.finditer(r"\[.\]", text)))
        mark = rng.choice(["[x]", "[]", "[done]", "[?]", "[S]", "  [x]", "[x]]"])
        data = (text[: box.start()] + mark + text[box.end() :]).encode()
        assert parse(data, parse(text.encode())) == parse(data), seed


def test_noise_is_kept_or_refused_clearly(count=1000):
    done = 0
    for seed in range(count):
        rng = random.Random(seed)
        text = "".join(rng.choices(PIECES[:-1], k=rng.randint(0, 30)))
        try:
            assert written(text, lambda items: items) == text
            document = parse(text.encode())
            check(document, edit_at_random(rng, items_of(document), Author(rng).text))
            done += 1
        except TodoError as error:
            assert "Make it in the file" in str(error)
    assert done > 0.8 * count
