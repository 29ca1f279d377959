"""Notebook 7, Voilà and marimo. docs/hosts.md states what these tests find."""

import re
import sys
from contextlib import ExitStack
from textwrap import indent

import nbformat
import pytest
from playwright.sync_api import expect

from .busy import UNTIL_RELEASED
from .person import PLAN, Person, show_list, texts
from .servers import free_port, serving


def test_notebook_7_has_live_edits_approval_reload_resume_and_the_saved_copy(lab, open_notebook):
    notebook = open_notebook(app="notebook")
    person = show_list(notebook, approval="structure", path="plan.jsonl")

    notebook.start("while not todo.staged: time.sleep(0.01)\nreply = todo.mark_todo(1)")
    person.rename("Fit", "Fit a tree")
    assert 'Started #2 "Fit a tree"' in notebook.value("reply")

    notebook.start("reply = await todo.acall('task_list_add', {'tasks': ['Deploy']})")
    expect(person.button("Approve")).to_be_visible()
    notebook.reload()
    person.press("Approve")
    assert "The user approved" in notebook.value("reply")

    person.hold("Report")
    cell = notebook.start("todo.mark_todo(2)")
    expect(person.button("Continue")).to_be_visible()
    person.button("Edit").press("d")
    person.button("Edit").press("d")
    notebook.interrupt()
    assert "KeyboardInterrupt" in notebook.wait(cell)

    notebook.restart()
    notebook.run(0)
    assert texts(notebook) == ["Load", "Fit a tree", "Report", "Deploy"]
    expect(person.row("Report")).to_contain_text("Held")

    notebook.save()
    notebook.close()
    with lab.reopen(notebook.path, app="notebook") as reopened:
        expect(reopened.cell(0).locator(".tw-saved")).to_be_visible()
        expect(reopened.cell(0).locator(".tw-saved")).to_contain_text("✓ Fit a tree")


@pytest.fixture
def visit(lab, tmp_path):
    """Start a host with a function from its port to its arguments, and open its page."""
    with ExitStack() as stack:

        def visit(arguments):
            port = free_port()
            env = {"HOME": str(tmp_path), "MARIMO_SERVER_SKIP_UPDATE_CHECK": "1"}
            command = [sys.executable, "-m", *arguments(port)]
            stack.enter_context(serving(command, port, tmp_path, env))
            page = lab.new_page()
            stack.callback(page.context.close)
            page.route(re.compile(r"^https?://(?!127\.0\.0\.1:)"), lambda route: route.abort())
            page.goto(f"http://127.0.0.1:{port}")
            return page

        yield visit


SETUP = f"""
import threading, time
from todo_widget import TodoWidget
todo = TodoWidget({PLAN!r}, approval="structure")
def agent():
    while not todo.staged:
        time.sleep(0.01)
    todo.mark_todo(1)
    todo.task_list_add(["Deploy"])
"""


def steer_and_approve(person):
    person.rename("Fit", "Fit a tree")
    expect(person.row("Fit a tree")).to_have_attribute("data-status", "in_progress")
    person.press("Approve")
    expect(person.button("Approve")).to_have_count(0)
    person.sees("Load", "Fit a tree", "Report", "Deploy")


def test_voila_steers_an_agent_that_a_button_started(visit, tmp_path):
    cells = [
        f"{SETUP}\ntodo",
        "import ipywidgets\nbutton = ipywidgets.Button(description='Start')\n"
        "button.on_click(lambda _: agent())\nbutton",
    ]
    document = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    nbformat.write(document, tmp_path / "app.ipynb")
    page = visit(
        lambda port: [
            "voila",
            "app.ipynb",
            "--no-browser",
            "--Voila.ip=127.0.0.1",
            f"--port={port}",
        ]
    )
    page.get_by_role("button", name="Start").click()
    steer_and_approve(Person(page))
    expect(page.locator(".tw-saved")).to_be_hidden()


@pytest.fixture
def marimo(visit, tmp_path):
    def run(*cells):
        source = "import marimo\napp = marimo.App()\n"
        for cell in cells:
            source += "\n@app.cell\ndef _():\n" + indent(cell.strip(), "    ") + "\n    return\n"
        (tmp_path / "app.py").write_text(source)
        options = ["--headless", "--no-token", "--host=127.0.0.1"]
        return visit(lambda port: ["marimo", "run", "app.py", *options, f"--port={port}"])

    return run


def test_marimo_steers_an_agent_in_the_background(marimo):
    page = marimo(f"{SETUP}\ntodo", "threading.Thread(target=agent, daemon=True).start()")
    steer_and_approve(Person(page))


def test_a_wait_in_a_busy_marimo_cell_gives_up_with_its_reason(marimo):
    page = marimo(f"{SETUP}\ntodo", "todo.call('task_list_add', {'tasks': ['Deploy']})")
    expect(page.locator("pre", has_text="No answer can arrive")).to_be_visible()
    expect(Person(page).view).to_contain_text("No answer can arrive")
    Person(page).sees("Load", "Fit", "Report")


def test_an_edit_during_a_busy_marimo_cell_waits_for_its_end(marimo, tmp_path):
    busy = f"todo.mark_todo(1)\n{UNTIL_RELEASED}"
    page = marimo(f"{SETUP}\ntodo", f"{busy}\nf'Staged during the cell: {{len(todo.staged)}}'")
    person = Person(page)
    expect(person.row("Load")).to_have_attribute("data-status", "completed")
    person.add("Plot")
    expect(person.row("Plot")).to_contain_text("On its way")
    (tmp_path / "released").touch()
    expect(page.get_by_text("Staged during the cell: 0")).to_be_visible()
    expect(person.row("Plot")).to_contain_text("Staged")
