import pytest

from tests.unit.helpers import texts
from todo_widget import TodoError, TodoList


def test_a_subtask_cannot_touch_its_parent(todo):
    before = todo.items
    subtask = todo.subtask("Loading", "[ ] Download")
    subtask.user.add("Check")
    subtask.tools()[0]("[x] Download\n[ ] Load")
    subtask.task_list_clear()
    subtask.close()
    assert (todo.items, todo.news(), texts(subtask)) == (before, "", ["Check"])
    assert todo.mark_todo(1)


def test_a_subtask_shows_under_the_current_item_or_its_parent(todo):
    made = todo.subtask("Same"), todo.subtask("Same", parent="#3")
    assert todo.subtasks == made
    assert [subtask.overview().parent_item for subtask in made] == [1, 3]
    with pytest.raises(TodoError, match="#9"):
        todo.subtask("Lost", parent=9)


@pytest.mark.parametrize("todos", [None, "", [], [{"id": 1, "status": "done"}]])
def test_requiring_todos(todos):
    todo = TodoList(new_task_require_todos=True)
    with pytest.raises(TodoError):
        todo.subtask("Research", todos)
    assert todo.subtasks == ()
