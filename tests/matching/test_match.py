"""Lists are written as "x Load / - Prod>Fit / Plot": a status, a section and a text."""

import subprocess
import sys

import pytest

from todo_widget.core.items import Line, Status
from todo_widget.core.matching import Candidate, close, match

MARKS = {"x ": Status.COMPLETED, "- ": Status.IN_PROGRESS, "s ": Status.SKIPPED}
PLAN = "x Load the data / - Fit a forest / Plot the errors"


def lines(short):
    for part in short.split(" / "):
        section, _, text = part[2 if part[:2] in MARKS else 0 :].rpartition(">")
        yield Line(text, MARKS.get(part[:2], Status.PENDING), section=section or None)


def items(short, deleted=()):
    """Old wordings follow the text, after a bar."""
    return [
        Candidate(id, tuple(line.text.split("|")), line.section, line.status, spare=id in deleted)
        for id, line in enumerate(lines(short), 1)
    ]


def matched(before, after, deleted=()):
    return match(list(lines(after)), items(before, deleted))


def ids(before, after, deleted=()):
    """The item of each line, or 0."""
    found = matched(before, after, deleted).ids
    return [found.get(index, 0) for index in range(after.count(" / ") + 1)]


@pytest.mark.parametrize(
    "text",
    [
        "#2 Try boosting",
        "#2: Try boosting",
        '#2 "Try boosting"',
        "**#2** - Try boosting",
        "Try boosting (#2)",
        "[#2] Try boosting",
        "Try boosting [#2]",
    ],
)
def test_an_id_names_its_item_whatever_the_words(text):
    assert matched(PLAN, f"x Load the data / {text}") == (
        {0: 1, 1: 2},
        {1: "Try boosting"},
        set(),
        {},
    )


def test_an_id_alone_or_beside_its_text_rewords_nothing():
    assert matched(PLAN, "#3 / #2 fit a forest") == ({0: 3, 1: 2}, {}, set(), {})
    found = match([Line(id=3), Line("Try boosting", id=2), Line(id=3), Line(id=9)], items(PLAN))
    assert found == ({0: 3, 1: 2}, {1: "Try boosting"}, set(), {2: 3})


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        (PLAN, "x Load the data / Fix issue #3", [1, 0]),
        (PLAN, "x Load the data / #3rd party audit", [1, 0]),
        (PLAN, "Plot the errors / Fix the crash (#3)", [3, 0]),
        ("Fix the crash (#2) / Release", "x Fixed the crash (#2)", [1]),
        ("#2 Crash on start / #1 Slow search", "#2 Crash on start (done) / #1 Slow search", [1, 2]),
        # A new task, in the model's own numbering.
        ("x Load / x Fit / s Plot", "- #1 Call the bank / #2 Pay / #3 File it", [0, 0, 0]),
        (PLAN, "- #1 Call the bank / #2 Pay / #3 File it", [0, 0, 0]),
        ("Load / Fit", "#1 Call the bank / #2 Pay / #3 File it", [0, 0, 0]),
        ("x Load / x Fit", "Fix the crash (#2)", [0]),
        # The same task, counted again after a step was added.
        (
            PLAN,
            "x #1 Load the data / #2 Clean / #3 Fit a forest / #4 Plot the errors",
            [1, 0, 2, 3],
        ),
        (PLAN, "x #1 Data loaded / #2 Clean / #3 Fit a big forest / #4 Report", [1, 0, 2, 0]),
        # The same task, with our ids.
        (PLAN, "x #1 Read the file / x #2 Try boosting / #3 Make charts", [1, 2, 3]),
        ("x Load / s Fit", "- #2 Try boosting", [2]),
        # A wrong id cannot carry a step that was skipped onto an open one.
        ("s Drop the tables / Plot", "- #2 Drop the tables", [1]),
    ],
)
def test_only_our_own_numbers_are_ids(before, after, expected):
    assert ids(before, after) == expected


def test_an_id_names_the_step_that_the_person_has_just_ticked():
    ticked = Candidate(5, ("Load",), None, Status.COMPLETED, (Status.PENDING,))
    assert match(list(lines("#5 Read the file")), [ticked]).ids == {0: 5}


def test_a_hint_tells_twins_apart_and_names_nothing_by_itself():
    written = [Line("Test", hint="2"), Line("Call the bank", hint="3")]
    assert match(written, items("Test / Test / Plot")).ids == {0: 2}


def test_a_hint_lets_a_text_be_less_close():
    plan = items("Plot / Load / Fit")
    written = [Line("Load"), Line("Fit"), Line("Plot the errors")]
    assert 2 not in match(written, plan).ids
    written[2].hint = "1"
    assert match(written, plan).ids[2] == 1


def test_two_objects_with_one_id_are_one_item_unless_that_id_is_on_several():
    written = [Line("Load", hint="a"), Line("Read the file", hint="a")]
    assert match(written, items("Load / Fit")).repeats == {1: 1}
    assert match([*written, Line("Fit", hint="a")], items("Load / Fit")).repeats == {}


@pytest.mark.parametrize(
    "text",
    [
        "✅ Fit a forest",
        "Fit a forest (done)",
        "DONE: Fit a forest",
        "Fit a forest - in progress",
        "**Fit a forest** ⏳",
        "[WIP] fit a forest.",
        "Fit a forest（已完成）",
    ],
)
def test_a_status_around_a_text_is_no_rewording(text):
    assert matched(PLAN, text) == ({0: 2}, {}, set(), {})


def test_a_new_number_is_taken_but_is_no_loose_match():
    assert matched("Step 1: Fit", "Step 2: Fit") == ({0: 1}, {0: "Step 2: Fit"}, set(), {})


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ("x T / x F / T", "x F / T", [2, 3]),
        ("T / A / T / B", "T / B", [3, 4]),
        ("T / T / T / T", "x T / - T / T / T", [1, 2, 3, 4]),
        ("x T / T", "T", [2]),
        ("T / T", "- T / T / T", [1, 2, 0]),
        ("x T / x F", "x T / x F / T / F", [1, 2, 0, 0]),
        ("x T / F", "T / A / x T / F", [0, 0, 1, 2]),
        ("A / T / B / T", "B / T / A / T", [3, 4, 1, 2]),
        ("Step 1: T / Step 2: T", "Step 2: T", [2]),
        ("T / F / s T", "x T (done) / F / T", [1, 2, 3]),
        ("Test / Fix / s Test", "Test (12 failures) / Fix (3 bugs) / Test", [1, 2, 3]),
        ("Test / Fix / s Test", "A / B / Test (12 ran) / Fix it now / Test (all)", [0, 0, 1, 2, 3]),
    ],
)
def test_twins_go_by_neighbours_then_status(before, after, expected):
    assert ids(before, after) == expected


def test_a_deleted_twin_gets_only_a_line_that_is_left_over():
    assert ids("T / F / T", "F / T", deleted=[1]) == [2, 3]
    assert ids("T / F / T", "T / F", deleted=[1]) == [3, 2]
    assert ids("T / F / T", "T / F / T / T", deleted=[1]) == [1, 2, 3, 0]
    assert ids("T / F / T", "x T (done) / F / T", deleted=[3]) == [1, 2, 3]


def test_old_wordings_mean_their_item():
    assert matched("Tune|Fit a tree|Fit", "Fit") == ({0: 1}, {}, set(), {})
    assert matched("Tune|Fit", "Fit / Tune") == ({1: 1}, {}, set(), {0: 1})
    assert ids("Tune|Fit a tree", "Fit a small tree") == [1]
    assert ids("Fit|Load / Tune|Fit", "x Load / Fit") == [1, 2]
    assert ids("Load 2024|Load / Load", "x Load", deleted=[2]) == [1]


STAGES = "Staging>Migrate / Staging>Smoke test / s Prod>Migrate / Prod>Smoke test"


@pytest.mark.parametrize("prod", ["Prod", "Production", "3. Prod ✅"])
@pytest.mark.parametrize("migrate", ["Migrate", "Migrate (12 tables)"])
def test_a_step_stays_in_its_section(prod, migrate):
    after = " / ".join(f"{at}>{migrate} / {at}>Smoke test" for at in ("Dev", "Staging", prod))
    assert ids(STAGES, after) == [0, 0, 1, 2, 3, 4]


def test_a_skip_that_is_left_out_does_not_move_to_a_new_section():
    after = "Dev>Migrate / Staging>Migrate / Staging>Smoke test / Prod>Smoke test"
    assert ids(STAGES, after) == [0, 1, 2, 4]


def test_a_step_is_followed_into_another_section():
    assert ids("A>Load / s A>Drop / B>Fit", "A>Load / B>Fit / C>Drop") == [1, 3, 2]
    assert ids("Load / Fit", "Data>Load / Model>Fit") == [1, 2]


def test_a_close_line_gives_the_new_wording_and_is_loose():
    text = "Fit a random forest"
    assert matched(PLAN, f"x Load the data / {text}") == ({0: 1, 1: 2}, {1: text}, {1}, {})


def test_a_remark_that_another_step_has_does_not_hide_the_step():
    before = "Load users: 5 rows so far / Check orders / Load the orders table / Load orders again"
    assert ids(before, "Load orders table: 8 rows so far") == [3]


def test_long_texts_that_differ_only_at_the_end_are_different_steps():
    start = " ".join(f"w{n}" for n in range(100))
    assert ids(f"{start} users", f"{start} orders") == [0]
    assert ids(f"{start} users", f"{start} users (12 rows)") == [1]


def test_a_count_in_brackets_may_change_and_a_label_may_not():
    assert ids("Label (3/10) / Load (12 rows)", "Label (7/10) / Load (40 rows)") == [1, 2]
    assert ids("Load: 12 rows so far", "Load: 40 rows so far") == [1]
    assert ids("Train (seed 1) / Load (2023)", "Train (seed 2) / Load (2024)") == [0, 0]


def test_the_closest_line_gets_the_item_and_the_closest_item_the_line():
    assert ids("Plot errors", "Plot errors by store and month / Plot the errors (3)") == [0, 1]
    twins = "Train (ridge, 5 folds) / Train (lasso, 5 folds)"
    assert ids(twins, "Train (lasso, best of 5 folds: 0.8)") == [2]


def test_an_open_line_that_resembles_completed_work_is_new_unless_the_list_is_a_copy():
    assert ids("x Run the tests / Ship", "Run the slow tests") == [0]
    assert ids("x Run the tests / Ship", "x Ran the slow tests") == [1]
    assert ids("x Run the tests / Ship", "Run the slow tests / Ship") == [1, 2]
    ticked, ship = items("x Run the tests / Ship")
    ticked = ticked._replace(old_statuses=(Status.PENDING,))
    assert match(list(lines("- Run the slow tests")), [ticked, ship]).ids == {0: 1}


@pytest.mark.parametrize("step", ["Check shard {}", "Check the shard", "{0}>Check the shard"])
def test_a_line_is_compared_with_a_few_items_however_many_look_alike(step, monkeypatch):
    compared = []
    likeness = close.likeness
    monkeypatch.setattr(close, "likeness", lambda *two: compared.append(two) or likeness(*two))
    before = [step.format(n) for n in range(1000)]
    after = ["New"] * 20 + [f"{text} again (try {n})" for n, text in enumerate(before)]
    assert ids(" / ".join(before), " / ".join(after)) == [0] * 20 + list(range(1, 1001))
    assert len(compared) <= 25 * len(before)


def test_the_libraries_for_close_text_load_only_when_a_line_needs_them():
    code = """
import sys, todo_widget
todo = todo_widget.TodoList("[ ] Load the data\\n[ ] Fit")
todo.update_todo_list("[x] Load the data (done)\\n[ ] Fit\\n[ ] Plot")
assert not {"rapidfuzz", "Stemmer"} & set(sys.modules)
todo.update_todo_list("[x] Load the data\\n[ ] Fit a forest\\n[ ] Plot")
assert {"rapidfuzz", "Stemmer"} <= set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], check=True, timeout=60)
