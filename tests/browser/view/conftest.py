import pytest

from .board import SETUP, Board, open_board


@pytest.fixture(scope="package")
def shared_board(lab):
    board = open_board(lab)
    with board.notebook:
        yield board


@pytest.fixture
def board(shared_board):
    """A page and kernel that tests share, since opening them takes longer than most tests."""
    shared_board.reset()
    shared_board.notebook.errors.clear()
    yield shared_board
    assert shared_board.notebook.errors == []


@pytest.fixture
def own_board(open_notebook):
    """For tests that reload the page or end the kernel."""
    notebook = open_notebook([SETUP, "'A second cell'"])
    notebook.run(0)
    return Board(notebook)
