"""`path=`: resuming, damage, and who owns the file."""

import errno
import os
import shutil
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from tests.unit.helpers import lines, propose, texts
from tests.unit.killing import kill_and_count
from todo_widget import TodoError, TodoList

STALE = "[-] Load\n[ ] Fit\n[ ] Plot"


def test_resume_brings_everything_back(path):
    todo = TodoList(STALE, path=path)
    todo.user.delete(3)
    todo.mark_todo(1)
    todo.user.rename(2, "Fit a forest")
    todo.user.hold(1)
    todo.subtask("Fitting", "[ ] Split").user.add("Tune")
    again = TodoList("[ ] Ignored", path=path)
    assert (again.items, again.staged, again.holds) == (todo.items, todo.staged, {1})
    assert again.history == todo.history
    news = again.news()
    assert "Deleted #3" in news and "Fit a forest" in news
    subtask = again.subtask("Fitting", "[ ] Ignored")
    assert (again.subtasks, texts(subtask)) == ((subtask,), ["Split"])
    assert "Tune" in subtask.news()
    last = TodoList(path=path)
    assert last.news() == ""
    last.update_todo_list("[x] Load\n[-] Fit\n[ ] Plot")
    assert lines(last) == ["[x] Load", "[-] Fit a forest"]


def test_the_format_1_sample_opens(path):
    shutil.copy(Path(__file__).with_name("format-1.jsonl"), path)
    todo = TodoList(path=path)
    assert todo.title == "Churn"
    assert lines(todo) == ["## Data", "[x] Load", "  3 rows", "[-] Plot", "[ ] Fit a forest"]
    assert (todo.holds, todo.revision, texts(todo.subtasks[0])) == ({2}, 3, ["Axes"])
    assert [(c.kind, c.text) for c in todo.staged] == [("add", "Übersicht ✓"), ("add", "Report it")]
    assert "Deleted #4" in todo.news()
    todo.update_todo_list("[x] Load\n[ ] Fit\n[-] Plot\n[ ] Tweet")
    assert texts(todo) == ["Load", "Plot", "Fit a forest", "Übersicht ✓", "Report it"]


def test_a_migrated_file_opens_the_same_again(path):
    shutil.copy(Path(__file__).with_name("format-1.jsonl"), path)
    first = TodoList(path=path)
    again = TodoList(path=path)
    assert path.read_text("utf-8").startswith('{"todo-widget":2}')
    assert (again.overview(), again.history) == (first.overview(), first.history)


def test_the_format_2_sample_opens(path):
    shutil.copy(Path(__file__).with_name("format-2.jsonl"), path)
    todo = TodoList(path=path)
    assert (todo.title, todo.tasks[0].title, todo.paused, todo.holds) == (
        "Churn",
        "Brief",
        True,
        {3},
    )
    assert (todo.items[0].user_note, todo.items[0].agent_note) == ("Only March", "3 rows")
    assert (texts(todo.subtasks[0]), list(todo.activity(2).tools)) == (["Axes"], ["read_csv"])
    assert todo.overview().question.options == ("Red", "Blue") and "Be quick" in todo.news()
    todo.user.resume()
    todo.update_todo_list("[x] Load\n[ ] Fit\n[-] Plot\n[ ] Tweet")
    assert texts(todo) == ["Load", "Plot", "Fit a forest", "Übersicht ✓"]


def test_a_newer_list_takes_the_file_over(path):
    old = TodoList(STALE, path=path, approval="always")
    write = propose(old, "[x] Load\n[ ] Report")
    old.user.rename(4, "Report briefly")
    new = TodoList(path=path)
    assert not write.result() and "taken over" in write.result()
    with pytest.raises(TodoError, match="taken over"):
        old.user.add("Late")
    assert "taken over" in old.call("mark_todo", {"id": 1})
    assert [change.text for change in new.staged] == ["Report briefly"]
    old.close()
    assert new.mark_todo(1)


@pytest.mark.parametrize("typo", [{"todos": "[?] A"}, {"window": 0}, {"sync": "."}])
def test_a_typo_does_not_take_the_file_over(path, typo):
    todo = TodoList(STALE, path=path)
    with pytest.raises(TodoError):
        TodoList(path=path, **typo)
    assert todo.mark_todo(1)


def test_a_second_process_is_refused_until_the_list_closes(path):
    def open_elsewhere():
        code = "import sys, todo_widget; todo_widget.TodoList(path=sys.argv[1])"
        return subprocess.run([sys.executable, "-c", code, path], capture_output=True, text=True)

    todo = TodoList(STALE, path=path)
    assert "Another process is using" in open_elsewhere().stderr
    todo.close()
    assert open_elsewhere().returncode == 0


def test_a_file_cut_at_any_byte_opens_and_can_be_written(path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda file: None)
    todo = TodoList(path=path)
    whole = [(0, ())]
    for write in ("[ ] Café\n[ ] B", "[x] Café\n[ ] B"):
        todo.update_todo_list(write)
        whole.append((path.stat().st_size - 1, todo.items))
    data = path.read_bytes()
    for size in range(len(data) + 1):
        todo.close()
        path.write_bytes(data[:size])
        todo = TodoList(path=path)
        assert todo.items == [items for end, items in whole if end <= size][-1]
        todo.task_list_add(["After"])
        assert TodoList(path=path).items == todo.items
        TodoList(path=path).close()


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: b"name,age\nAda,36\n", "not a todo-widget file"),
        (lambda data: b'{"cells": []}', "not a todo-widget file"),
        (lambda data: b"\x89PNG\x00\xff", "not a todo-widget file"),
        (lambda data: data.replace(b'widget":2', b'widget":3'), "newer format 3"),
        (lambda data: data.replace(b'\n{"crc', b'\n<<<<<<< HEAD\n{"crc', 1), "merge conflict"),
        (lambda data: data.replace(b"Plot", b"Plod"), "Line 2"),
        (lambda data: b"".join(data.splitlines(True)[::2]), "Line 2"),
        (lambda data: data + b"junk\n", "Line 4"),
    ],
)
def test_other_damage_is_refused_with_the_file_untouched(path, damage, cause):
    todo = TodoList(STALE, path=path)
    todo.mark_todo(1)
    todo.close()
    path.write_bytes(data := damage(path.read_bytes()))
    for _ in range(2):
        with pytest.raises(TodoError, match=cause):
            TodoList(STALE, path=path)
    assert path.read_bytes() == data


def test_line_ends_that_git_rewrote_still_open(path):
    TodoList(STALE, path=path).close()
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    TodoList(path=path).mark_todo(1)
    assert lines(TodoList(path=path))[0] == "[x] Load"


def test_a_full_disk_changes_nothing(path, monkeypatch):
    def full(file):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    todo = TodoList(STALE, path=path)
    todo.user.add("Mine")
    data = path.read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        for change in (lambda: todo.mark_todo(1), lambda: todo.user.delete(1)):
            with pytest.raises(TodoError, match="No space"):
                change()
        assert "Mine" in todo.news()
    assert (path.read_bytes(), todo.revision, len(todo.staged)) == (data, 1, 1)
    todo.mark_todo(1)
    assert TodoList(path=path).items == todo.items


def test_a_read_only_folder_is_named(tmp_path):
    # Root may write anywhere, so the child gives that up once it has imported what it needs.
    code = """
import os, todo_widget
todo_widget.TodoList(path="warm-up").close()
os.chmod(".", 0o555)
if os.geteuid() == 0:
    os.seteuid(65534)
todo_widget.TodoList("[ ] A", path="plan.jsonl")
"""
    child = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True)
    tmp_path.chmod(0o755)
    assert b"TodoError: Cannot open" in child.stderr and b"Permission denied" in child.stderr


@pytest.mark.parametrize("meddle", [Path.unlink, lambda path: path.write_text("mine")])
def test_a_file_that_was_removed_or_replaced_is_noticed(path, meddle):
    todo = TodoList(STALE, path=path)
    meddle(path)
    with pytest.raises(TodoError, match=path.name):
        todo.mark_todo(1)
    assert todo.revision == 1


def test_kills_lose_no_acknowledged_change(path):
    acknowledged, lost = kill_and_count(path, kills=4)
    assert acknowledged >= 4 and lost == 0


@pytest.mark.parametrize("ending", [b"\n", b"\r\n\n", b'{"crc":"12\n'])
def test_a_file_that_gained_a_final_newline_opens(path, ending):
    todo = TodoList(STALE, path=path)
    path.write_bytes(path.read_bytes() + ending)
    todo = TodoList(path=path)
    todo.mark_todo(1)
    assert TodoList(path=path).items == todo.items


def test_a_failed_open_ends_nothing(path):
    todo = TodoList(STALE, path=path)
    data = path.read_bytes()
    path.write_bytes(data + b"junk\n")
    with pytest.raises(TodoError, match="damaged"):
        TodoList(path=path)
    path.write_bytes(data)
    assert todo.mark_todo(1)


@pytest.mark.parametrize("text", ["Lead", "Load the data", "L"])
def test_a_file_that_was_replaced_while_open_is_left_alone(path, text):
    other = path.with_name("other.jsonl")
    TodoList(STALE.replace("Load", text), path=other).close()
    todo = TodoList(STALE, path=path)
    data = other.read_bytes()
    other.replace(path)
    with pytest.raises(TodoError, match="replaced"):
        todo.mark_todo(1)
    assert path.read_bytes() == data


@pytest.mark.parametrize("name", ["data.csv", "TODO.md", "folder"])
def test_a_refused_path_leaves_nothing_behind(tmp_path, name):
    (tmp_path / "data.csv").write_text("a,b\n")
    (tmp_path / "folder").mkdir()
    with pytest.raises(TodoError, match="sync=" if "." in name else "Cannot open"):
        TodoList(path=tmp_path / name)
    assert sorted(os.listdir(tmp_path)) == ["data.csv", "folder"]


def test_a_folder_that_cannot_be_synced_opens(path, monkeypatch):
    def only_files(file):
        if stat.S_ISDIR(os.fstat(file).st_mode):
            raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(os, "fsync", only_files)
    assert TodoList(STALE, path=path).mark_todo(1)
