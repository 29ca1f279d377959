import os
import subprocess
import sys

import pytest

from tests.documents.helpers import SAMPLE, ticked
from todo_widget import TodoError, TodoList

DATA, MODEL = "[OPTIONAL] Phase 1: Data", "Phase 2: Model"
SIX = [
    ("T001 Load the orders", "completed", "From the March export.", DATA),
    ("T002 [P] [US1] Check the `[x]` flags", "pending", None, DATA),
    ("T002a Count them", "completed", None, DATA),
    ("T002b Mend them", "pending", None, DATA),
    ("T003 Fit a baseline", "pending", None, MODEL),
    ("T004 Write it up", "pending", None, MODEL),
]
VARIANTS = {
    "as it is": SAMPLE,
    "CRLF": SAMPLE.replace(b"\n", b"\r\n"),
    "CR": SAMPLE.replace(b"\n", b"\r"),
    "mixed line ends": SAMPLE.replace(b"\n", b"\r\n", 27),
    "BOM": b"\xef\xbb\xbf" + SAMPLE,
    "no last line end": SAMPLE.rstrip(),
    "trailing spaces": SAMPLE.replace(b"\n", b"  \n"),
    "stars": SAMPLE.replace(b"- [", b"* ["),
    "pluses": SAMPLE.replace(b"- [", b"+ ["),
    "tabs": SAMPLE.replace(b"\n  ", b"\n\t"),
    "brackets after numbers": SAMPLE.replace(b". [", b") ["),
    "capitals": SAMPLE.replace(b"- [x]", b"- [X]"),
}


def fields(todo):
    return [(item.text, item.status, item.note, item.section) for item in todo.items]


@pytest.mark.parametrize("variant", VARIANTS)
def test_six_items_and_a_tick_changes_one_character(file, synced, variant):
    file.write_bytes(VARIANTS[variant])
    assert fields(TodoList(file)) == SIX
    todo = synced(file)
    assert fields(todo) == SIX
    todo.user.set_status(5, "completed")
    todo.close()
    assert file.read_bytes() == ticked(VARIANTS[variant], "T003")
    assert os.listdir(file.parent) == [file.name]


def test_the_same_text_as_a_checklist():
    assert fields(TodoList(SAMPLE.decode())) == SIX


@pytest.mark.parametrize(
    "other",
    [
        "Prose\n\n    - [ ] indented code",
        "- [x](https://example.com) a link",
        "- [P] a label\n- [S] a size\n- [New] a feature",
        "- [ ]",
        "- [\n] a box over two lines",
        "[ ] no bullet",
        "~~~\n<<<<<<< HEAD\n- [ ] an example\n~~~",
    ],
)
def test_what_is_no_item(file, other):
    file.write_text(f"{other}\n\n## Now\n\n- [ ] Load\n")
    assert fields(TodoList(file)) == [("Load", "pending", None, "Now")]


def test_marks_notes_and_comments(file):
    file.write_text(
        "- [/] Load <!-- id: 1 -->\n  Agent's note: a<br>b\n  User's note: c\n"
        "Prose straight after.\n\n> 1. [done] Fit\n>    - slowly\n\n- [ ] Plot\n  " + "a" * 3000
    )
    load, fit, plot = TodoList(file).items
    assert (load.text, load.status) == ("Load", "in_progress")
    assert (load.agent_note, load.user_note) == ("a\nb", "c")
    assert (fit.status, fit.note) == ("completed", "- slowly")
    assert plot.note == "a" * 1999 + "…"


BAD = {
    "UTF-16": (SAMPLE.decode().encode("utf-16"), "UTF-8"),
    "Latin-1": (b"- [ ] a\n- [ ] caf\xe9\n", "Line 2 is not UTF-8"),
    "conflict": (b"<<<<<<< HEAD\n- [x] a\n=======\n- [ ] a\n>>>>>>> b\n", "Line 1.*merge conflict"),
    "long text": (b"\n- [ ] " + b"a" * 2001, "Line 2.*2,000 characters"),
    "bytes": (b"a" * (4 * 2**20 + 1), "4 MB"),
    "lines": (b"\n" * 50_001, "50,000 lines"),
    "items": (b"- [ ] a\n" * 10_001, "10,000 items"),
    "depth": (b">" * 100 + b" - [ ] a\n", "nested too deep"),
    "quotations": (b"> # a\nb\n" * 20_000, "quotations run together"),
    "no items": (b"# Plan\n\n* Load\n", "no task-list items"),
}


@pytest.mark.parametrize("case", BAD)
def test_errors_name_the_file_and_the_cause(file, case):
    data, message = BAD[case]
    file.write_bytes(data)
    with pytest.raises(TodoError, match=f"tasks.md: .*{message}"):
        TodoList(file)


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(TodoError, match="No such file"):
        TodoList(tmp_path / "none.md")
    with pytest.raises(TodoError, match="not a regular file"):
        TodoList(tmp_path)
    with pytest.raises(TodoError, match="does not exist"):
        TodoList(sync=tmp_path / "none" / "TODO.md")


def test_path_makes_no_markdown_file(tmp_path):
    with pytest.raises(TodoError, match="sync="):
        TodoList("[ ] Load", path=tmp_path / "TODO.md")
    assert os.listdir(tmp_path) == []


def test_a_checklist_imports_no_slow_library():
    code = (
        "import sys, todo_widget; todo_widget.TodoList('[ ] Load')\n"
        "print({'markdown_it', 'watchdog', 'pydantic'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True, timeout=60) == "set()\n"
