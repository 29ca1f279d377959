"""A person's edits against the agent's fresh and stale writes."""

import pytest

from tests.unit.helpers import ids, lines, texts
from todo_widget import TodoError, TodoList

STALE = "[-] Load\n[ ] Fit\n[ ] Plot"


def test_edits_wait_for_a_write(todo):
    todo.user.rename(2, "Fit a forest")
    for read in (todo.task_list_get, todo.reminders, todo.news):
        assert "Fit a forest" in read()
    assert texts(todo) == ["Load", "Fit", "Plot"]
    assert '- Reworded #2 from "Fit" to "Fit a forest".' in todo.mark_todo(1)
    assert (lines(todo), todo.staged) == (["[x] Load", "[-] Fit a forest", "[ ] Plot"], ())


def test_different_fields_both_hold(todo):
    todo.user.rename(1, "Load 2024")
    todo.update_todo_list("[x] Load\n  3 rows\n[ ] Fit\n[ ] Plot")
    assert lines(todo)[:2] == ["[x] Load 2024", "  3 rows"]


def test_on_the_same_field_the_person_wins(todo):
    todo.user.set_status(1, "blocked")
    todo.user.set_note(1, "Wait for me")
    reply = todo.mark_todo(1, note="Done")
    assert (lines(todo)[0], todo.items[0].note) == ("[!] Load", "Wait for me")
    assert "stays blocked" in reply


def test_the_person_wins_against_a_write_that_missed_apply_now(todo):
    todo.user.set_status(2, "skipped")
    todo.apply_staged()
    assert (lines(todo)[1], todo.staged) == ("[s] Fit", ())
    assert 'Set #2 "Fit" to skipped' in todo.update_todo_list("[x] Load\n[-] Fit\n[ ] Plot")
    assert lines(todo)[1] == "[s] Fit"


def test_a_deleted_item_does_not_come_back(todo):
    todo.user.delete(2)
    for _ in range(3):
        assert 'Left out #2 "Fit": the user deleted it.' in todo.update_todo_list(STALE)
        assert ids(todo) == [1, 3]
    assert "the user deleted it" in todo.mark_todo(2)
    assert lines(todo) == ["[-] Load", "[ ] Plot"]


@pytest.mark.parametrize(("deleted", "left"), [(1, [2, 3]), (3, [1, 2])])
def test_each_deletion_absorbs_one_line(deleted, left):
    stale = "[ ] Test\n[ ] Fix\n[ ] Test"
    todo = TodoList(stale)
    todo.user.delete(deleted)
    todo.update_todo_list(stale)
    assert ids(todo) == left
    todo.update_todo_list(todo.to_markdown())
    assert ids(todo) == left
    todo.update_todo_list(stale + "\n[ ] Test")
    assert texts(todo).count("Test") == 2


def test_every_old_wording_means_the_item(todo):
    for wording in ("Fit a tree", "Fit a forest"):
        todo.user.rename(2, wording)
        todo.news()
    for old in ("Fit", "Fit a tree", "Fit\n[ ] Fit a forest"):
        todo.update_todo_list(f"[ ] Load\n[ ] {old}\n[ ] Plot")
        assert (ids(todo), texts(todo)[1]) == ([1, 2, 3], "Fit a forest")


def test_a_wording_that_moved_to_another_item(todo):
    todo.user.rename(1, "Fit")
    todo.user.rename(2, "Tune")
    todo.update_todo_list("[x] Load\n[-] Fit\n[ ] Plot")
    assert lines(todo) == ["[x] Fit", "[-] Tune", "[ ] Plot"]


def test_a_stale_line_is_not_taken_for_an_addition_with_its_text(todo):
    todo.user.rename(1, "Load 2024")
    todo.user.add("Load")
    todo.update_todo_list("[x] Load\n[ ] Fit\n[ ] Plot")
    assert lines(todo) == ["[x] Load 2024", "[ ] Fit", "[ ] Plot", "[ ] Load"]


def test_deleting_and_retyping_asks_for_a_redo():
    stale = "[x] Train\n[ ] Plot"
    todo = TodoList(stale)
    todo.user.delete(1)
    todo.user.add("Train")
    for _ in range(2):
        todo.update_todo_list(stale)
        assert lines(todo) == ["[ ] Plot", "[ ] Train"]


def test_their_order_holds_and_the_agent_can_reorder_the_rest(todo):
    todo.user.move(3, before=1)
    for _ in range(2):
        assert "order stands" in todo.update_todo_list(STALE)
        assert ids(todo) == [3, 1, 2]
    todo.update_todo_list("[ ] Fit\n[-] Load\n[ ] Plot")
    assert ids(todo) == [3, 2, 1]
    todo.update_todo_list("[ ] Fit\n[ ] Plot\n[-] Load")
    assert ids(todo) == [3, 2, 1]


def test_a_moved_item_joins_its_new_section():
    stale = "## A\n[ ] One\n[ ] Two\n## B\n[ ] Three"
    todo = TodoList(stale)
    todo.user.move(3, before=2)
    todo.update_todo_list(stale)
    assert [(item.id, item.section) for item in todo.items] == [(1, "A"), (3, "A"), (2, "A")]


@pytest.mark.parametrize(
    "move_on",
    [
        lambda todo: todo.update_todo_list("[x] Load\n[ ] Fit\n[ ] Plot"),
        lambda todo: todo.task_list_update(1, "done"),
    ],
)
def test_their_status_holds_against_the_previous_one(todo, move_on):
    todo.user.set_status(1, "pending")
    for _ in range(2):
        assert "stays pending" in todo.update_todo_list(STALE)
        assert lines(todo)[0] == "[ ] Load"
    move_on(todo)
    assert lines(todo)[0] == "[x] Load"


def test_an_item_that_was_put_off_can_start_once_the_model_has_caught_up(todo):
    todo.user.set_status(1, "pending")
    todo.update_todo_list("[ ] Load\n[-] Fit")
    todo.update_todo_list("[-] Load\n[x] Fit")
    assert lines(todo) == ["[-] Load", "[x] Fit"]


def test_a_skip_outlasts_the_model_catching_up_and_dropping_the_item(todo):
    todo.user.set_status(2, "skipped")
    todo.update_todo_list("[-] Load\n[s] Fit\n[ ] Plot")
    todo.update_todo_list("[-] Load\n[ ] Plot")
    todo.update_todo_list(STALE)
    assert (ids(todo), lines(todo)[1]) == ([1, 2, 3], "[s] Fit")


def test_their_note_holds_against_the_old_note():
    todo = TodoList("[ ] Fit\n  use a tree")
    todo.user.set_note(1, None)
    for _ in range(2):
        todo.update_todo_list("[ ] Fit\n  use a tree")
        assert todo.items[0].note is None


@pytest.mark.parametrize(
    "write",
    [
        lambda todo: todo.update_todo_list("[ ] Other"),
        lambda todo: todo.task_list_set(["Other"]),
        lambda todo: todo.task_list_clear(),
        lambda todo: todo.adopt("Plan:\n1. Other"),
    ],
)
def test_unread_edits_and_their_unfinished_additions_survive_every_write(todo, write):
    todo.user.set_note(1, "Careful")
    todo.user.hold(2)
    assert todo.user.add("Mine") == 4
    todo.approval_timeout = 0.01
    write(todo)
    assert [text for text in texts(todo) if text != "Other"] == ["Load", "Fit", "Mine"]
    write(todo)
    assert "Mine" in texts(todo)
    todo.task_list_update(4, "skipped")
    todo.task_list_set(["Other"])
    assert "Mine" not in texts(todo)


def test_a_staged_addition_is_matched_marked_and_gated():
    todo = TodoList("[x] Load", prevent_completion_with_open_todos=True)
    todo.user.add("Mine")
    assert not todo.check_completion()
    todo.update_todo_list("[x] Load\n[-] mine")
    assert (ids(todo), todo.items[1].added_by) == ([1, 2], "user")
    todo.mark_todo(todo.user.add("More"))
    assert lines(todo)[2] == "[x] More"


def test_a_new_list_ends_the_memory(todo):
    todo.user.delete(2)
    todo.update_todo_list("[x] Load\n[x] Plot")
    todo.update_todo_list("[ ] Another job")
    todo.update_todo_list("[ ] Another job\n[ ] Fit")
    assert texts(todo) == ["Another job", "Fit"]


def test_an_edit_to_an_item_that_was_just_dropped_brings_it_back(todo):
    todo.update_todo_list("[-] Load\n[ ] Plot")
    todo.user.rename(2, "Fit a forest")
    todo.mark_todo(1)
    assert lines(todo) == ["[x] Load", "[-] Fit a forest", "[ ] Plot"]


def test_moving_before_a_dropped_item_takes_its_place(todo):
    todo.update_todo_list("[-] Load\n[ ] Extra\n[ ] Plot")
    todo.user.move(3, before=2)
    todo.apply_staged()
    assert ids(todo) == [1, 3, 4]


@pytest.mark.parametrize(
    "edit",
    [
        lambda user: user.rename(9, "X"),
        lambda user: user.rename(1, "  "),
        lambda user: user.add("x" * 2001),
        lambda user: user.set_status(1, "banana"),
        lambda user: user.move(1, before=9),
        lambda user: user.delete(9),
        lambda user: user.hold(9),
        lambda user: user.approve(),
    ],
)
def test_a_bad_edit_stages_nothing(todo, edit):
    with pytest.raises(TodoError):
        edit(todo.user)
    assert (todo.staged, todo.news()) == ((), "")


def test_taking_back_one_items_edits(todo):
    todo.user.move(1)
    todo.user.rename(1, "X")
    todo.user.delete(2)
    todo.user.take_back(1)
    assert [(change.kind, change.id) for change in todo.staged] == [("delete", 2)]


def test_an_edit_taken_back_unread_leaves_no_trace(todo):
    todo.user.rename(2, "X")
    todo.user.add("Y")
    todo.discard_staged()
    assert (todo.staged, todo.news()) == ((), "")
    todo.task_list_clear()
    assert todo.items == ()


def test_an_edit_taken_back_after_the_model_read_it_is_told_and_holds(todo):
    todo.user.add("Mine")
    todo.news()
    todo.discard_staged()
    assert 'Deleted #4 "Mine"' in todo.news()
    todo.update_todo_list(STALE + "\n[ ] Mine")
    assert ids(todo) == [1, 2, 3]


def test_an_addition_keeps_the_place_that_the_person_chose(todo):
    todo.user.add("Mine", before=2)
    todo.update_todo_list(STALE + "\n[ ] Mine")
    assert ids(todo) == [1, 4, 2, 3]


def test_an_addition_at_the_end_goes_where_the_agent_puts_it(todo):
    todo.user.add("Anywhere")
    todo.update_todo_list("[ ] Anywhere\n" + STALE)
    assert ids(todo) == [4, 1, 2, 3]


@pytest.mark.parametrize("unread", ["step", "gate"])
def test_a_call_that_names_no_edit_does_not_count_as_seeing_it(todo, unread):
    todo.prevent_completion_with_open_todos = True
    todo.user.set_status(3, "skipped")
    if unread == "step":
        with todo.step(1):
            pass
    else:
        todo.apply_staged()
        todo.check_completion()
    todo.update_todo_list("[x] Load\n[x] Fit\n[-] Plot")
    assert lines(todo)[2] == "[s] Plot"


def test_a_block_outlasts_the_model_catching_up(todo):
    todo.user.set_status(2, "blocked")
    todo.update_todo_list("[-] Load\n[!] Fit\n[ ] Plot")
    todo.update_todo_list(STALE)
    with pytest.raises(TodoError, match="stays blocked"), todo.step(2):
        pytest.fail("the step ran")


def test_a_step_redoes_what_was_reopened_and_leaves_a_veto_made_meanwhile(todo):
    todo.user.set_status(1, "pending")
    with todo.step(1):
        pass
    with todo.step(2):
        todo.user.set_status(2, "blocked")
        todo.mark_todo(3)
    assert lines(todo) == ["[x] Load", "[!] Fit", "[x] Plot"]


def test_an_addition_that_an_error_showed_stays_deleted(todo):
    todo.user.add("Mine")
    assert "Mine" in todo.call("mark_todo", {"id": 9})
    todo.user.delete(4)
    todo.update_todo_list(STALE + "\n[ ] Mine")
    assert ids(todo) == [1, 2, 3]


def test_a_move_holds_once_the_item_that_it_passed_is_gone():
    todo = TodoList(list("ABCD"))
    todo.user.move(3, before=2)
    todo.update_todo_list(list("ACD"))
    todo.update_todo_list(list("ADC"))
    assert texts(todo) == list("ACD")
