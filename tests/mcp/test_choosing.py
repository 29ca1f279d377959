import itertools
import time
from pathlib import Path

import pytest

from todo_widget import TodoError
from todo_widget.integrations.mcp.choosing import Chooser
from todo_widget.integrations.mcp.discovery import Entry

_pids = itertools.count(1)


def entry(notebook, title=None, **fields):
    """A list in a kernel of its own."""
    usual = {
        "folder": Path(notebook or "/a/any").parent,
        "pid": next(_pids),
        "started": time.time(),
    }
    return Entry(port=1, token="secret", title=title, notebook=notebook, **usual | fields)


@pytest.mark.parametrize("name", ["Churn model", "churn", "churn.ipynb", "/a/churn.ipynb"])
def test_a_name_picks_a_list(name):
    churn, sales = entry("/a/churn.ipynb", "Churn Model"), entry("/b/sales.ipynb")
    chooser = Chooser(name, Path("/b"))
    assert chooser.choose([churn, sales]) is churn
    with pytest.raises(TodoError, match=r"(?s)No running todo list is named.*sales\.ipynb"):
        chooser.choose([sales])


def test_a_list_under_the_clients_folder_is_preferred():
    churn, sales = entry("/a/churn.ipynb"), entry("/b/notebooks/sales.ipynb")
    assert Chooser(None, Path("/b")).choose([churn, sales]) is sales


def test_it_keeps_to_its_list_through_a_restart():
    ours, other = entry("/a/churn.ipynb"), entry("/a/sales.ipynb")
    chooser = Chooser(None, Path("/a"))
    other.started -= 1
    chooser.keep_to(ours)
    assert chooser.choose([other, ours]) is ours
    with pytest.raises(TodoError, match=r"churn\.ipynb\" is no longer running"):
        chooser.choose([other])
    restarted, third = entry("/a/churn.ipynb"), entry("/a/third.ipynb")
    assert chooser.choose([other, restarted, third]) is restarted


CHURN = {"notebook": "/a/churn.ipynb", "title": "Churn", "cell": "one", "pid": 0}
UNNAMED = {"notebook": None, "cell": "one"}
SCRIPT = {"notebook": None, "program": "churn.py"}


@pytest.mark.parametrize(
    ("ours", "new", "is_ours"),
    [
        (CHURN, {"notebook": "/a/sales.ipynb"}, False),
        (CHURN, {"notebook": "/a/churn-Copy1.ipynb", "title": "Churn", "cell": "one"}, False),
        (CHURN, {"notebook": "/a/churn.ipynb", "title": "Other", "cell": "two"}, False),
        (CHURN, {"notebook": "/a/churn.ipynb", "title": "Renamed", "cell": "one"}, True),
        (CHURN, {"notebook": "/a/churn.ipynb", "title": "Churn", "cell": "two"}, True),
        (CHURN, {"notebook": "/a/churn.ipynb", "title": "Next", "pid": 0}, True),
        (UNNAMED, UNNAMED, True),
        (UNNAMED, UNNAMED | {"cell": "two"}, False),
        (SCRIPT, SCRIPT, True),
        (SCRIPT, SCRIPT | {"program": "sales.py"}, False),
        (SCRIPT, SCRIPT | {"folder": Path("/b")}, False),
    ],
)
def test_a_new_list_is_taken_only_if_it_is_the_clients_own(ours, new, is_ours):
    chooser = Chooser(None, Path("/a"))
    chooser.keep_to(entry(**ours))
    served = entry(**new)
    if is_ours:
        assert chooser.choose([served]) is served
    else:
        with pytest.raises(TodoError, match="is no longer running"):
            chooser.choose([served])
