import pytest

from tests.unit.helpers import ids, lines, texts
from todo_widget import TodoError, TodoList


def test_revisions_say_who_changed_what(todo):
    todo.user.move(3, before=2)
    todo.mark_todo(1)
    assert [(r.number, r.author) for r in todo.history] == [
        (1, "program"),
        (2, "user"),
        (3, "agent"),
    ]
    assert [(c.kind, c.id, c.after) for c in todo.history[1].changes] == [("move", 3, 1)]
    assert [(c.id, c.new) for c in todo.history[2].changes] == [
        (1, "completed"),
        (3, "in_progress"),
    ]
    assert todo.history[0].at <= todo.history[2].at


def test_restore_appends_and_can_switch_branches(todo):
    start = todo.revision, todo.items
    todo.task_list_set(["Other"], title="Branch")
    branch = todo.revision, todo.items
    for revision, items in (start, branch, (0, ()), start):
        before = todo.revision
        assert todo.restore(revision)
        assert (todo.items, todo.revision) == (items, before + 1)
    assert "restored to revision 1" in todo.news()
    assert "Added #5." in todo.task_list_add(["New"])


@pytest.mark.parametrize("revision", [-1, 2, "x", None, True])
def test_an_unknown_revision(todo, revision):
    with pytest.raises(TodoError, match="0 to 1"):
        todo.restore(revision)


def test_restore_keeps_staged_edits_even_of_an_item_that_the_revision_lacks(todo):
    todo.task_list_add(["Report"])
    todo.user.rename(2, "Fit a forest")
    todo.user.rename(4, "Report briefly")
    todo.user.add("Mine")
    todo.restore(1)
    assert texts(todo) == ["Load", "Fit", "Plot"]
    assert 'to "Report briefly"' in todo.news()
    todo.update_todo_list("[-] Load\n[ ] Fit\n[ ] Plot")
    assert texts(todo) == ["Load", "Fit a forest", "Plot", "Report briefly", "Mine"]


def test_restore_keeps_a_staged_deletion_move_and_status(todo):
    todo.mark_todo(1)
    todo.user.delete(2)
    todo.user.move(3, before=1)
    todo.user.set_status(3, "skipped")
    todo.restore(1)
    todo.apply_staged()
    assert lines(todo) == ["[s] Plot", "[-] Load"]


def test_restore_undoes_a_deletion_for_good(todo):
    todo.user.delete(2)
    todo.apply_staged()
    todo.restore(1)
    assert "Deleted" not in todo.news()
    todo.update_todo_list("[x] Load\n[-] Fit\n[ ] Plot")
    assert ids(todo) == [1, 2, 3]


def test_a_persons_restore_holds_against_a_stale_write(todo):
    stale = "[x] Load\n[-] Plot\n[ ] Tweet"
    todo.update_todo_list(stale)
    todo.user.restore(1)
    assert todo.history[-1].author == "user"
    for _ in range(2):
        todo.update_todo_list(stale)
        assert lines(todo) == ["[-] Load", "[ ] Fit", "[ ] Plot"]


def test_compact_clears_only_a_finished_list():
    todo = TodoList("## Data\n[x] Load\n[ ] Fit", approval="structure")
    assert "| 2 | Fit | Pending | Data |" in todo.compact()
    todo.mark_todo(2)
    assert "empty" in todo.compact() and todo.items == ()


def test_edits_hold_after_a_trip_to_another_branch(todo):
    stale = todo.to_markdown()
    todo.user.delete(2)
    todo.user.rename(3, "Plot it")
    todo.apply_staged()
    todo.restore(1)
    todo.restore(2)
    todo.update_todo_list(stale)
    assert texts(todo) == ["Load", "Plot it"]
    todo.user.clear()
    todo.restore(2)
    todo.update_todo_list("[x] Load")
    assert texts(todo) == ["Load", "Plot it"]


def test_an_edit_that_the_person_restored_away_is_not_told(todo):
    revision = todo.revision
    todo.user.delete(2)
    todo.apply_staged()
    todo.user.restore(revision)
    news = todo.news()
    assert "| 2 | Fit | Pending |" in news
    assert "Deleted" not in news
