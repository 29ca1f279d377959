"""The agent's writes, with no person editing."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.unit.helpers import ids, lines, texts
from todo_widget import Status, TodoError, TodoList

CASES = json.loads(next(Path("tests").rglob("checklists.json")).read_text("utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_checklists_as_models_send_them(case):
    todo = TodoList("[ ] Earlier")
    if case["expect"] == "error":
        todo.user.rename(1, "Mine")
        todo.user.set_status(1, "skipped")
        with pytest.raises(TodoError):
            todo.update_todo_list(case["todos"])
        assert todo.call("update_todo_list", {"todos": case["todos"]}).startswith("Error:")
        assert (texts(todo), len(todo.staged)) == (["Earlier"], 2)
    else:
        todo.mark_todo(1)
        assert not todo.call("update_todo_list", {"todos": case["todos"]}).startswith("Error:")
        assert [[item.text, item.status] for item in todo.items] == case["expect"]


def test_the_list_needs_no_jupyter_or_framework():
    code = "import sys, todo_widget; todo_widget.TodoList('[ ] A'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"IPython", "ipywidgets", "anywidget", "mcp", "pydantic_ai"} & set(loaded)


def test_a_result_is_its_text():
    result = TodoList().update_todo_list("[ ] A\n[ ] B")
    assert result and result.accepted
    assert str(result) == repr(result) == 'Added #1-#2.\nNext: #1 "A".'


def test_marking_starts_the_next_item(todo):
    assert todo.mark_todo("#1", note="3 rows") == 'Started #2 "Fit".'
    assert lines(todo) == ["[x] Load", "  3 rows", "[-] Fit", "[ ] Plot"]
    assert todo.items[0].started_at <= todo.items[0].finished_at
    todo.mark_todo(2, "cancelled")
    assert todo.mark_todo(3) == "All items are finished."
    assert todo.current is None


def test_marking_starts_nothing_while_another_item_is_in_progress_or_it_is_blocked(todo):
    todo.mark_todo(2)
    assert lines(todo) == ["[-] Load", "[x] Fit", "[ ] Plot"]
    assert todo.mark_todo(1, "failed") == 'Next: #3 "Plot".'
    assert todo.current.id == 1


def test_task_list_update_changes_only_its_item(todo):
    todo.task_list_update(1, "done")
    assert lines(todo) == ["[x] Load", "[ ] Fit", "[ ] Plot"]


def test_an_unknown_id_shows_the_list(todo):
    with pytest.raises(TodoError, match=r'(?s)no item #9.*#2 "Fit"'):
        todo.mark_todo(9)


def test_dropped_items_are_named_once(todo):
    assert 'Dropped unfinished: #2 "Fit".' in todo.update_todo_list("[-] Load\n[ ] Plot")
    assert "Fit" not in todo.update_todo_list("[x] Load\n[ ] Plot")


def test_what_a_write_leaves_out_is_kept():
    todo = TodoList("## Data\n[x] Load\n  3 rows\n## Model\n[-] Fit")
    todo.update_todo_list("1. Load\n2. Clean\n3. Fit")
    assert [(item.status, item.note, item.section) for item in todo.items] == [
        (Status.COMPLETED, "3 rows", "Data"),
        (Status.PENDING, None, "Data"),
        (Status.IN_PROGRESS, None, "Model"),
    ]


@pytest.mark.parametrize(
    "text", ["load  THE café.", "**Load** the cafe\u0301", '#1 "Load the café"']
)
def test_lines_match_however_they_are_spelt(text):
    todo = TodoList("[ ] Load the café\n[ ] Other")
    todo.update_todo_list(f"[x] {text}\n[ ] Other")
    assert (ids(todo), lines(todo)[0]) == ([1, 2], "[x] Load the café")


def test_similar_lines_do_not_match():
    todo = TodoList("[ ] Train on 2023")
    todo.update_todo_list("[ ] Train on 2024")
    assert ids(todo) == [2]


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ("xT xF _T", "xF _T", [2, 3]),
        ("_T _A _T _B", "_T _B", [3, 4]),
        ("_T _T _T _T", "xT -T _T _T", [1, 2, 3, 4]),
        ("xT _T", "_T", [2]),
        ("_T _T", "-T _T _T", [1, 2, 3]),
        ("xT xF", "xT xF _T _F", [1, 2, 3, 4]),
        ("xT _F", "_T _A xT _F", [3, 4, 1, 2]),
        ("_A _T _B _T", "_B _T _A _T", [3, 4, 1, 2]),
    ],
)
def test_equal_texts_align_by_neighbours_then_status(before, after, expected):
    def checklist(short):
        return "\n".join(f"[{word[0].strip('_')}] {word[1]}" for word in short.split())

    todo = TodoList(checklist(before))
    todo.update_todo_list(checklist(after))
    assert ids(todo) == expected


def test_objects_with_only_an_id_change_those_items(todo):
    todo.update_todo_list([{"id": "1", "status": "done"}, {"content": "Report"}])
    assert lines(todo) == ["[x] Load", "[ ] Fit", "[ ] Plot", "[ ] Report"]


def test_ids_are_never_reused(todo):
    assert "Added #4." in todo.task_list_set(["Load"], title="Again")
    assert (ids(todo), todo.title) == ([4], "Again")
    with pytest.raises(TodoError):
        todo.mark_todo(1)


@pytest.mark.parametrize("empty", ["", []])
def test_an_empty_write_clears_only_a_finished_list(todo, empty):
    with pytest.raises(TodoError, match="Plot"):
        todo.update_todo_list(empty)
    todo.update_todo_list("[x] Load\n[s] Fit\n[s] Plot")
    assert todo.update_todo_list(empty)
    assert todo.items == ()


def test_prose_that_was_passed_over_is_named():
    assert "Here you go" in TodoList().update_todo_list("Here you go:\n[ ] A")


def test_the_item_limit_counts_the_whole_list():
    todo = TodoList([f"Step {n}" for n in range(10_000)])
    for grow in (todo.task_list_add, todo.user.add):
        with pytest.raises(TodoError, match="10,000"):
            grow("- One more")
    assert (len(todo.items), todo.staged) == (10_000, ())


def test_too_much_changed_text_to_compare_is_refused(todo):
    with pytest.raises(TodoError, match="1,000,000 characters"):
        todo.update_todo_list([f"{n} {'word ' * 390}" for n in range(600)])
    assert todo.revision == 1
