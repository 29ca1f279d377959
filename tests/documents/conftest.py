import pytest

from tests.documents.helpers import SAMPLE
from todo_widget import TodoList


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "tasks.md"
    path.write_bytes(SAMPLE)
    return path


@pytest.fixture
def synced():
    """Makes lists that follow a file, and closes them after the test."""
    lists = []

    def make(file, todos=None, **options):
        lists.append(TodoList(todos, sync=file, **options))
        return lists[-1]

    yield make
    for todo in lists:
        todo.close()


@pytest.fixture
def todo(file, synced):
    return synced(file)
