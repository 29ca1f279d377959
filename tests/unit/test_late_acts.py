"""Acts that meet a new task, a proposal or a step that is added again."""

import pytest

from tests.unit.helpers import ids, texts, write
from todo_widget import TodoList


def test_an_unread_edit_is_told_even_if_its_step_leaves_with_the_task():
    todo = TodoList("[x] Load\n[x] Fit")
    todo.user.set_note(1, "Those were the wrong rows")
    todo.user.rename(2, "Fit a tree")
    reply = write(todo, "[ ] Call the bank")
    assert "Those were the wrong rows" in reply and "Fit a tree" in reply
    assert texts(todo) == ["Call the bank"]


def test_a_step_that_crosses_into_a_new_task_keeps_its_old_wordings(todo):
    todo.user.rename(2, "Try boosting")
    todo.mark_todo(1)
    todo.news()
    todo.user.set_note(2, "Keep it small")
    todo.call("task_list_set", {"tasks": "[ ] Fit\n[ ] Ship"})
    write(todo, "[ ] Fit\n[ ] Ship")
    assert texts(todo) == ["Try boosting", "Ship"]


def test_a_task_is_kept_on_record_even_if_all_its_steps_cross_over():
    todo = TodoList("[-] Load")
    todo.user.set_note(1, "Only 2024")
    todo.call("mark_todo", {"id": 1})
    todo.user.rename(1, "Load it")
    write(todo, "[ ] Load\n[ ] Ship")
    assert [item.user_note for item in todo.tasks[0].items] == ["Only 2024"]


def test_a_hold_on_a_proposed_step_outlasts_the_proposal():
    todo = TodoList("[x] Load", approval="structure", approval_timeout=0.001)
    todo.observe(lambda change: change.new and todo.user.hold(2), "proposal")
    assert "Put a hold on #2" in write(todo, "[x] Load\n[-] Drop old tables")
    todo.approval = "never"
    write(todo, "[x] Load\n[-] Drop old tables")
    assert (todo.items[1].status, todo.holds) == ("pending", {2})


def test_a_list_with_no_open_line_drops_nothing_though_a_hold_keeps_one_open(todo):
    todo.approval_timeout = 0.001
    todo.user.hold(2)
    write(todo, "[x] Load\n[x] Fit")
    assert ids(todo) == [1, 2, 3]


def test_a_step_that_was_added_again_is_not_taken_for_the_deleted_one(todo):
    todo.user.delete(3)
    todo.news()
    todo.add_todo("Plot")
    write(todo, "[-] #1 Load\n[ ] #2 Fit\n[ ] #3 Plot")
    assert ids(todo) == [1, 2, 4]


def test_no_line_rewords_an_addition_that_the_model_has_not_read():
    todo = TodoList("[x] Load")
    todo.user.add("Find the longest function again")
    todo.call("task_list_set", {"tasks": "[ ] Find the longest function"})
    assert texts(todo) == ["Find the longest function", "Find the longest function again"]


def test_deleting_all_of_the_agents_steps_holds_against_each_call_of_the_turn():
    todo = TodoList("[ ] Load\n[ ] Drop old tables")
    todo.user.set_status(todo.user.add("Mine"), "skipped")
    todo.user.delete(1)
    todo.user.delete(2)
    write(todo, "[ ] Load\n[ ] Ship")
    write(todo, "[ ] Ship\n[ ] Drop old tables")
    assert "Drop old tables" not in texts(todo)


@pytest.mark.parametrize("veto", [("delete", 2), ("set_status", 2, "skipped")])
def test_an_unread_veto_holds_in_a_new_task_until_it_is_read(todo, veto):
    reader = todo.reader()
    getattr(todo.user, veto[0])(*veto[1:])
    reader.call("task_list_set", {"tasks": "[ ] Ship"})
    reply = reader.call("update_todo_list", {"todos": "[ ] Ship\n[ ] Fit"})
    assert texts(todo) == ["Ship"] and ("deleted" in reply) == (veto[0] == "delete")
    reader.confirm()
    reader.call("update_todo_list", {"todos": "[ ] Ship\n[ ] Fit"})
    assert texts(todo) == ["Ship", "Fit"]
