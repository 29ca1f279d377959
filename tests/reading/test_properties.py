"""The round trip, and a fuzz, on text made of the pieces that the reader treats specially."""

import json
import random
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from todo_widget.core.errors import TodoError
from todo_widget.core.items import Item, Line, Status
from todo_widget.reading import (
    find_plan,
    read_arguments,
    read_note,
    read_text,
    read_todos,
    write_markdown,
)

PIECES = [
    *"[]{}()<>\"'`\\|#*-_&;:,.=!?xn1 \t\r\x00\xa0\u2028\ud800✅［“”é",
    *["\n", "\n", "\n  ", "  ", "[ ] ", "[x]", "[?] ", "[]", "- ", "1. ", "2. ", "## ", "**"],
    *["---", "```", "\\n", "\\r", "<todos>", "</todos>", "<![CDATA[", "]]>", "&#91;", "&#38;"],
    *["Load", "Plan:", "Phase ", "Step 1:", '{"content":', '["', "| Task |", "<plan ", "done"],
    *["...", "rest unchanged", "User's note: ", "<!--", "-->", "#2", "(x) ", "→ ", "⏳", "&#x41;"],
    *[" ← current", " (done)", "**[P]**", "~~~", "| # | Content |\n"],
]
SEEDED = settings(max_examples=300, derandomize=True, deadline=None, database=None)

raw = st.lists(st.sampled_from(PIECES) | st.characters(), min_size=1, max_size=12).map("".join)
texts = raw.filter(read_note).map(read_text)
items = st.builds(
    Item,
    id=st.just(1),
    text=texts,
    status=st.sampled_from(Status),
    user_note=st.none() | raw.map(read_note),
    agent_note=st.none() | raw.map(read_note),
    section=st.none() | st.just("Data") | texts,
)


def as_lines(items):
    """A single note is written with no word of whose it is."""
    return [
        Line(
            i.text,
            i.status,
            i.agent_note or i.user_note,
            i.section,
            user_note=i.agent_note and i.user_note,
        )
        for i in items
    ]


@SEEDED
@given(st.lists(items, max_size=4))
def test_markdown_reads_back(items):
    reading = read_todos(write_markdown(items))
    assert (reading.lines, reading.passed_over) == (as_lines(items), [])


@SEEDED
@given(raw.filter(read_note))
def test_reading_twice_changes_nothing(text):
    assert read_text(read_text(text)) == read_text(text)
    assert read_note(read_note(text)) == read_note(text)


def test_ordinary_text_stays_plain():
    items = [
        Item(id=1, text="Read C:\\new & <b>df[x]</b>", status=Status.COMPLETED, section="Data"),
        Item(id=2, text="Fit", agent_note="Try:\n\n- ridge\n- [docs](a.md)", section="Data"),
        Item(id=3, text="Plot", status=Status.SKIPPED),
    ]
    assert write_markdown(items) == (
        "## Data\n[x] Read C:\\new & <b>df[x]</b>\n"
        "[ ] Fit\n  Try:\n\n  - ridge\n  - [docs](a.md)\n\n---\n[s] Plot"
    )


def test_a_text_near_the_limit_reads_back_though_escapes_lengthen_it():
    items = [Item(1, "df[0] " + "a [x] b " * 249 + "c")]
    assert read_todos(write_markdown(items)).lines == as_lines(items)


def test_noise_gives_clean_lines_or_a_clear_error():
    rng = random.Random(0)
    read = 0
    for _ in range(5000):
        text = "".join(rng.choices(PIECES, k=rng.randint(1, 25)))
        lines = find_plan(f"Plan:\n{text}")
        with suppress(TodoError):
            read_arguments(text)
        for value in (text, f"[ ] a\n{text}", [text], {"title": "a", text[:3]: text}):
            try:
                reading = read_todos(value)
            except TodoError as error:
                str(error).encode()
            else:
                json.dumps(reading.passed_over, ensure_ascii=False).encode()
                lines += reading.lines
        assert all(line.id or line.text == read_text(line.text) for line in lines)
        assert all(line.note == read_note(line.note) for line in lines)
        read += len(lines)
    assert read > 5000
