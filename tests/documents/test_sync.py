"""A list and a real file, with the watcher running."""

import os
import subprocess
import sys

import pytest

from tests.documents.helpers import (
    SAMPLE,
    agree,
    each_save,
    problem,
    save_by_rename,
    statuses,
    ticked,
    until,
)
from todo_widget import TodoError, TodoList


@each_save
def test_a_save_from_outside_is_the_agents_write(file, todo, save):
    data = ticked(SAMPLE, "T002b").replace(b"  From the March export.\n", b"")
    data = data.replace(b"it up\n", b"it up\n3. [ ] T005 Close the bug (#3)\n")
    save(file, data)
    until(lambda: len(todo.items) == 7)
    assert [item.id for item in todo.items] == [1, 2, 3, 4, 5, 6, 7]
    assert (statuses(todo)["T002b"], todo.items[0].note) == ("completed", None)
    assert todo.history[-1].author == "agent"
    todo.close()
    assert file.read_bytes() == data


@each_save
def test_an_old_copy_undoes_no_edit_of_the_person(file, todo, save):
    todo.user.set_status(2, "skipped")
    todo.user.delete(4)
    todo.user.rename(5, "T003 Fit a forest")
    todo.user.set_note(6, "One page")
    todo.user.add("Ask Legal")
    edited = (
        ticked(SAMPLE, "T002", mark="s")
        .replace(b"  - [ ] T002b Mend them\n", b"")
        .replace(b"a baseline", b"a forest")
        .replace(b"it up\n", b"it up\n   User's note: One page\n3. [ ] Ask Legal\n")
    )
    until(lambda: file.read_bytes() == edited)
    save(file, ticked(SAMPLE, "T004") + b"More prose.\n")
    until(lambda: file.read_bytes() == ticked(edited, "T004") + b"More prose.\n")
    assert agree(todo, file)


def test_a_step_that_the_person_started_can_be_ticked(file, todo):
    todo.user.set_status(5, "in_progress")
    started = ticked(SAMPLE, "T003", mark="-")
    until(lambda: file.read_bytes() == started)
    save_by_rename(file, SAMPLE)
    until(lambda: file.read_bytes() == started)
    save_by_rename(file, ticked(SAMPLE, "T003"))
    until(lambda: statuses(todo)["T003"] == "completed")


def test_a_reopened_step_is_finished_only_by_a_save_that_has_seen_it(file, todo):
    todo.user.set_status(1, "pending")
    until(lambda: file.read_bytes() == SAMPLE.replace(b"[x] T001", b"[ ] T001"))
    for _ in range(2):
        save_by_rename(file, SAMPLE)
        until(lambda: b"The user reopened" in file.read_bytes())
        assert statuses(todo)["T001"] == "pending"
    save_by_rename(file, ticked(file.read_bytes(), "T001"))
    until(lambda: file.read_bytes() == SAMPLE)
    assert statuses(todo)["T001"] == "completed"


def test_a_writer_that_kept_a_step_open_can_then_tick_it(file, todo):
    todo.user.set_status(1, "pending")
    until(lambda: b"[ ] T001" in file.read_bytes())
    for name in ("T003", "T001"):
        save_by_rename(file, ticked(file.read_bytes(), name))
        until(lambda name=name: statuses(todo)[name] == "completed")


def test_holds_messages_and_pauses_are_told_in_comments(file, todo):
    todo.user.hold(5)
    todo.user.say("Use recall --> not AUC")
    todo.user.pause()
    until(lambda: file.read_bytes().count(b"<!-- todo-widget: ") == 3)
    told = file.read_bytes()
    assert told.startswith(SAMPLE)
    assert b'holds "T003 Fit a baseline"' in told and b"Use recall" in told and b"paused" in told
    save_by_rename(file, ticked(told, "T002", "T003"))
    until(lambda: file.read_bytes() == ticked(told, "T002"))
    todo.user.resume()
    until(lambda: b"paused" not in file.read_bytes())
    todo.close()
    assert file.read_bytes() == ticked(SAMPLE, "T002")


def test_the_lists_own_tools_write_to_the_file(file, todo):
    todo.task_list_update(1, "blocked", note="No access")
    until(
        lambda: (
            b"[!] T001 Load the orders\n  From the March export.\n  Agent's note: No access\n"
            in file.read_bytes()
        )
    )


def test_the_person_can_remove_a_note_of_the_file(file, synced):
    synced(file).user.set_note(1, None)
    until(lambda: file.read_bytes() == SAMPLE.replace(b"  From the March export.\n", b""))


def test_notes_of_the_person_outlive_the_list(file, synced):
    synced(file).user.set_note(5, "Use recall")
    todo = synced(file)
    assert todo.items[4].user_note == "Use recall"
    data = file.read_bytes().replace(b"it up\n", b"it up\n   User's note: Typed here\n")
    save_by_rename(file, ticked(data, "T002"))
    until(lambda: statuses(todo)["T002"] == "completed")
    todo.close()
    assert file.read_bytes() == ticked(data, "T002")


LONG = "word " * 600 + "END"


@pytest.mark.parametrize("label", ["", "Agent's note: ", "User's note: "])
def test_a_note_that_is_shown_shortened_stays_whole_in_the_file(file, synced, label):
    note = f"  {label}{LONG}\n"
    file.write_text(f"- [ ] Load\n{note}- [ ] Fit\n- [ ] Plot\n")
    todo = synced(file)
    assert todo.items[0].note == LONG[:1999] + "…"
    todo.user.rename(1, "Load it")
    todo.user.move(1, before=None)
    todo.mark_todo(1)
    until(lambda: file.read_text().endswith(f"Plot\n- [x] Load it\n{note}"))
    revision = todo.revision
    todo.user.delete(1)
    until(lambda: "Load" not in file.read_text())
    todo.restore(revision)
    until(lambda: "Load" in file.read_text())
    assert file.read_text().count(LONG) == 1
    todo.task_list_set(todo.to_markdown().replace("[x]", "[ ]"))
    until(lambda: "[ ] Load" in file.read_text())
    assert file.read_text().count(LONG) == 1


def test_editing_a_shortened_note_keeps_the_rest_of_it(file, synced):
    file.write_text(f"- [ ] Load\n  User's note: Old {LONG}\n")
    todo = synced(file)
    todo.user.set_note(1, todo.items[0].note.replace("Old", "A"))
    todo.close()
    assert file.read_text() == f"- [ ] Load\n  User's note: A {LONG}\n"


BAD_SAVES = {
    "missing": (None, "It is missing"),
    "empty": (b"", "It is empty"),
    "cut before the items": (SAMPLE[:200], "no task-list items"),
    "cut in an item": (ticked(SAMPLE, "T002")[: SAMPLE.index(b"them")], "middle of a line"),
    "cut in a box": (SAMPLE[: SAMPLE.index(b"] T003")], "middle of a line"),
    "an unknown mark": (ticked(SAMPLE, "T003", mark="?"), "Line 36 has an unknown mark"),
    "a conflict": (SAMPLE + b"<<<<<<< HEAD\n", "merge conflict"),
    "not UTF-8": (SAMPLE + b"\xe9", "not UTF-8"),
}


@pytest.mark.parametrize("case", BAD_SAVES)
def test_a_bad_save_changes_neither_side(file, todo, caplog, case):
    data, message = BAD_SAVES[case]
    before = todo.items
    file.unlink() if data is None else save_by_rename(file, data)
    until(lambda: message in problem(todo) and message in caplog.text)
    assert todo.items == before
    todo.user.set_status(6, "completed")
    todo.task_list_add(["T005 Ship"])
    assert (file.read_bytes() if file.exists() else None) == data

    save_by_rename(file, ticked(SAMPLE, "T002"))
    mended = ticked(SAMPLE, "T002", "T004").replace(b"it up\n", b"it up\n3. [ ] T005 Ship\n")
    until(lambda: file.read_bytes() == mended and not problem(todo))


def test_a_bad_file_is_refused_and_the_working_list_keeps_it(file, synced):
    todo = synced(file)
    save_by_rename(file, b"\xff")
    with pytest.raises(TodoError, match="not UTF-8"):
        synced(file)
    save_by_rename(file, ticked(SAMPLE, "T002"))
    until(lambda: statuses(todo)["T002"] == "completed")


def test_a_new_file_is_made_from_the_list(tmp_path, synced):
    path = tmp_path / "TODO.md"
    synced(path).close()
    assert not path.exists()
    synced(path, "## Data\n[x] Load\n[ ] Fit")
    assert path.read_text() == "## Data\n\n- [x] Load\n- [ ] Fit\n"


@pytest.mark.parametrize(
    "options",
    [
        {"todos": "[ ] T003 Fit a baseline\n[ ] Other"},
        {"preset": "plan"},
        {"preset": "pi"},
        {"preset": "chat"},
        {"enabled": False},
    ],
)
def test_opening_a_file_leaves_it_as_it_is(file, synced, options):
    todo = synced(file, **options)
    assert agree(todo, file)
    todo.close()
    assert file.read_bytes() == SAMPLE


def test_the_files_words_are_taken_to_the_letter(file, todo):
    data = SAMPLE.replace(b"T003 Fit a baseline", b"~~T003 Fit a baseline~~ (done)")
    data = data.replace(b"## Phase 2: Model", b"---")
    save_by_rename(file, data)
    until(lambda: todo.items[4].text.endswith("(done)"))
    assert (todo.items[4].id, todo.items[4].section) == (5, None)
    todo.close()
    assert file.read_bytes() == data


def test_the_next_plan_in_the_file_inherits_nothing(file, synced):
    file.write_bytes(b"- [ ] Load\n- [ ] Run the tests\n")
    todo = synced(file)
    todo.user.delete(2)
    until(lambda: file.read_bytes() == b"- [ ] Load\n")
    save_by_rename(file, b"- [x] Load\n")
    until(lambda: todo.items[0].finished)
    save_by_rename(file, b"- [ ] Fix the bug\n- [ ] Run the tests\n")
    until(lambda: todo.tasks)
    assert [item.text for item in todo.items] == ["Fix the bug", "Run the tests"]


def test_a_finished_file_that_gains_a_step_keeps_its_ticks(file, synced):
    file.write_bytes(b"- [x] Load\n- [x] Fit\n")
    todo = synced(file)
    save_by_rename(file, b"- [x] Load\n- [ ] Plot\n")
    until(lambda: todo.items[1].text == "Plot")
    todo.close()
    assert file.read_bytes() == b"- [x] Load\n- [ ] Plot\n"


def test_an_old_copy_over_a_finished_list_brings_no_deleted_step_back(file, synced):
    old = b"- [ ] Load\n- [ ] Drop the tables\n"
    file.write_bytes(old)
    todo = synced(file)
    todo.user.delete(2)
    until(lambda: file.read_bytes() == b"- [ ] Load\n")
    save_by_rename(file, b"- [x] Load\n")
    until(lambda: todo.items[0].finished)
    save_by_rename(file, old)
    until(lambda: file.read_bytes() == b"- [ ] Load\n")


def test_a_newer_list_takes_the_file_over(file, synced):
    old, new = synced(file), synced(file)
    assert "A newer list" in problem(old)
    new.user.set_status(5, "completed")
    until(lambda: file.read_bytes() == ticked(SAMPLE, "T003"))


def test_another_process_is_refused(file, synced):
    synced(file)
    code = "import sys, todo_widget; todo_widget.TodoList(sync=sys.argv[1])"
    other = subprocess.run([sys.executable, "-c", code, file], capture_output=True, timeout=60)
    assert b"Another process is syncing it" in other.stderr


def test_a_script_that_just_ends_has_written_its_edit(file):
    code = "import sys, todo_widget; todo_widget.TodoList(sync=sys.argv[1]).user.set_status(5, 'x')"
    subprocess.run([sys.executable, "-c", code, file], check=True, timeout=60)
    assert file.read_bytes() == ticked(SAMPLE, "T003")


def test_with_path_the_edits_hold_across_a_restart(file, synced):
    first = synced(file, path=file.with_suffix(".jsonl"))
    first.user.set_status(5, "skipped")
    first.close()
    file.write_bytes(ticked(SAMPLE, "T002"))
    synced(file, path=file.with_suffix(".jsonl"))
    assert file.read_bytes() == ticked(ticked(SAMPLE, "T002"), "T003", mark="s")


def test_a_link_stays_a_link_and_the_mode_is_kept(file):
    link = file.with_name("link.md")
    link.symlink_to(file)
    file.chmod(0o640)
    todo = TodoList(sync=link)
    todo.user.set_status(5, "completed")
    todo.close()
    assert link.is_symlink() and file.read_bytes() == ticked(SAMPLE, "T003")
    assert os.stat(file).st_mode & 0o777 == 0o640
