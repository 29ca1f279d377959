"""An MCP client outside Jupyter drives the widget, through `todo-widget mcp`."""

import pytest
from anyio.from_thread import start_blocking_portal
from playwright.sync_api import expect

from tests.mcp.clients import call, over_stdio

from .person import PLAN, Person
from .servers import free_port, until

BLOCK = "import os, time\nprint('busy')\nwhile not os.path.exists('stop'): time.sleep(0.05)"


class Agent:
    """The client runs on a thread of its own, since Playwright has this one's event loop."""

    def __init__(self, portal, client):
        self._portal, self._client = portal, client

    def start(self, name, **arguments):
        return self._portal.start_task_soon(lambda: call(self._client, name, **arguments))

    def call(self, name, **arguments):
        return self.start(name, **arguments).result(60)


@pytest.fixture
def agent(tmp_path, monkeypatch):
    monkeypatch.setenv("TODO_WIDGET_MCP_DIR", str(tmp_path))
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(over_stdio()) as client,
    ):
        yield Agent(portal, client)


def serving(tmp_path, arguments="", port=0):
    return (
        f"import os; os.environ['TODO_WIDGET_MCP_DIR'] = {str(tmp_path)!r}\n"
        "from todo_widget import TodoWidget\n"
        f"todo = TodoWidget({arguments})\n"
        f"display(todo.serve_mcp({port}), todo)"
    )


@pytest.mark.parametrize(("kernel", "busy"), [("newest", True), ("7.3", True), ("6.31", False)])
def test_edits_and_approval_reach_the_client(open_notebook, agent, tmp_path, kernel, busy):
    notebook = open_notebook([serving(tmp_path, "approval='structure'")], kernel=kernel)
    notebook.run(0)
    person = Person(notebook.cell(0))
    if busy:
        cell = notebook.start(BLOCK)
        notebook.wait_for_text(cell, "busy")

    reply = agent.start("update_todo_list", todos=PLAN)
    person.press("Approve")
    assert "Added #1-#3" in reply.result(60)
    person.add("Plot")
    until(lambda: "Plot" in agent.call("task_list_get"))
    assert "Started #2" in agent.call("mark_todo", id=1)
    expect(person.view).to_contain_text("1/4")

    person.press("Pause")
    expect(person.view).to_contain_text("Pausing")
    reply = agent.start("ask_user", question="Which model?", options=["Forest", "Linear"])
    expect(person.view).to_contain_text("Paused")
    person.press("Resume")
    person.press("Forest")
    assert "Forest" in reply.result(60)

    if busy:
        assert not notebook.done(cell)
        (notebook.path.parent / "stop").touch()
        assert notebook.wait(cell) == "busy\n"
    notebook.save()
    assert notebook.value("todo.serve_mcp().token") not in notebook.path.read_text()


def test_the_client_outlives_a_kernel_restart(open_notebook, agent, tmp_path):
    notebook = open_notebook([serving(tmp_path, "path='todo.jsonl'")])
    notebook.run(0)
    person = Person(notebook.cell(0))
    agent.call("update_todo_list", todos=PLAN)
    person.sees("Load", "Fit", "Report")
    person.add("Plot")
    until(lambda: notebook.value("len(todo.staged)"))

    notebook.restart()
    assert "No todo list is running" in agent.call("task_list_get")
    notebook.run(0)
    assert 'Added #4 "Plot"' in agent.call("update_todo_list", todos=PLAN)
    person.sees("Load", "Fit", "Report", "Plot")


def test_a_cell_that_is_run_again_replaces_its_list(open_notebook, agent, tmp_path):
    # Each run has a new title and the same port. Another cell's list is left alone.
    title = "title=f'Run {len(In) - 1}'"
    cells = [serving(tmp_path, title, free_port()), serving(tmp_path, "title='Other'")]
    notebook = open_notebook(cells)
    notebook.run(0)
    assert "Run 1" in agent.call("task_list_get")
    notebook.run(1)
    notebook.run("other = todo.serve_mcp()")
    notebook.run(0)
    assert "Run 4" in agent.call("task_list_get")
    assert "closed" not in notebook.value("repr(other)")
