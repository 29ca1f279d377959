import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from todo_widget.core.items import MAX_TEXT_LENGTH, Line, Status
from todo_widget.core.matching import Candidate, match

PIECES = [
    *"()[]#*_~\"'.:,-→✅ 数据の1²\ud800",
    " - ",
    ": ",
    "#1 ",
    "#2",
    "(#3)",
    "Step 2: ",
    "(done)",
]
PIECES += ["the ", "not ", " to ", "Test ", "tests ", "load ", "loaded ", "data ", "3 ", "left "]
TEXTS = st.lists(st.sampled_from(PIECES), min_size=1, max_size=5).map("".join) | st.text(min_size=1)
STATUSES = st.sampled_from(Status)
SECTIONS = st.sampled_from([None, None, "Data", "The data", "Model"])


@st.composite
def writes(draw):
    """Lines and items that draw on the same few texts."""
    known = st.sampled_from(draw(st.lists(TEXTS, min_size=1, max_size=5)))
    texts = known | st.tuples(known, TEXTS).map(" ".join)
    line = st.builds(
        Line,
        text=texts,
        status=st.none() | STATUSES,
        section=SECTIONS,
        id=st.sampled_from([None] * 6 + [1, 2, 99]),
        hint=st.sampled_from([None, None, "1", "2", "a", "²", "9" * 5000]),
    )
    wordings = st.lists(texts, min_size=1, max_size=3).map(tuple)
    item = st.tuples(wordings, SECTIONS, STATUSES, st.lists(STATUSES).map(tuple), st.booleans())
    items = [Candidate(id, *rest) for id, rest in enumerate(draw(st.lists(item, max_size=7)), 1)]
    return draw(st.lists(line, max_size=7)), items


@settings(max_examples=150, deadline=None, derandomize=True)
@given(writes())
def test_any_write_gives_each_item_at_most_one_line(write):
    lines, items = write
    found = match(lines, items)
    assert len(set(found.ids.values())) == len(found.ids)
    assert set(found.repeats.values()) <= set(found.ids.values()) <= {item.id for item in items}
    assert not found.ids.keys() & found.repeats.keys()
    assert found.texts.keys() | found.loose <= found.ids.keys() <= set(range(len(lines)))
    assert all(text.strip() for text in found.texts.values())
    named = {n: line.id for n, line in enumerate(lines) if line.id and line.id <= len(items)}
    assert named.items() <= (found.ids | found.repeats).items()
    resent = [Line(item.wordings[0], item.status, section=item.section) for item in items]
    extended = match([*resent, Line("Zzzz")], items).ids
    assert extended == {index: item.id for index, item in enumerate(items)}


@pytest.mark.parametrize("piece", [*PIECES, "a", "1.", "a.", "**a ", "(a", "✅ done "], ids=ascii)
def test_no_text_makes_a_pattern_run_away(piece):
    text = (piece * MAX_TEXT_LENGTH)[: MAX_TEXT_LENGTH - 2]
    began = time.process_time()
    match([Line(f"{text} a")], [Candidate(1, (f"{text} b",), None, Status.PENDING)])
    assert time.process_time() - began < 1
