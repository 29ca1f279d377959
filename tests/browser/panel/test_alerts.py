"""The person is called when an agent needs them and its list is out of sight."""

import re

from playwright.sync_api import expect

from ..person import show_list
from ..servers import until
from .sidebar import Sidebar

MARKED, UNMARKED = re.compile("^● "), re.compile("^[^●]")
# Before each call, the agent waits for the test to make a file.
AGENT = """
import os
def after(name):
    while not os.path.exists(name): time.sleep(0.01)
replies = []
for tool, arguments in [
    ("mark_todo", {"id": 1}),
    ("add_todo", {"text": "Deploy"}),
    ("ask_user", {"question": "Which metric?", "options": ["AUC", "Recall"]}),
    ("mark_todo", {"id": 2, "status": "blocked"}),
    ("mark_todo", {"id": [2, 3, 4]}),
]:
    after(str(len(replies)))
    replies.append(todo.call(tool, arguments))
"""


def test_each_wait_calls_the_person_from_another_notebook_and_is_answered_there(open_notebook):
    notebook = open_notebook(["", "x = 1\n" * 80])
    in_cell = show_list(notebook, approval="structure")
    in_cell.hold("Fit")
    notebook.start(AGENT)
    expect(in_cell.view).not_to_be_in_viewport()
    page, sidebar = notebook.page, Sidebar(notebook)
    waits = [("Fit", "Continue"), ("proposes", "Approve"), ("Which metric?", "Recall")]

    with notebook.beside() as front:
        for number, (message, button) in enumerate(waits):
            (notebook.path.parent / str(number)).touch()
            toast = sidebar.toasts.filter(has_text=message)
            expect(toast).to_be_visible()
            expect(page).to_have_title(MARKED)
            expect(sidebar.status).to_have_class(re.compile("jp-mod-waiting"))
            expect(sidebar.root).to_be_hidden()

            toast.get_by_role("button", name="Show").click()
            sidebar.person().press(button)
            expect(sidebar.status).not_to_have_class(re.compile("jp-mod-waiting"))
            expect(page).to_have_title(UNMARKED)
            assert front.js("return app.shell.currentWidget === panel")
            sidebar.close()

        for number, message in [(3, "“Fit” is blocked"), (4, "Finished the list, 4/4")]:
            (notebook.path.parent / str(number)).touch()
            expect(sidebar.toasts.filter(has_text=message)).to_be_visible()
        replies = notebook.value("replies")
        assert 'Started #2 "Fit"' in replies[0]
        assert "approved" in replies[1]
        assert "Recall" in replies[2]

        # JupyterLab writes the title anew here.
        front.command("launcher:create")
        until(lambda: "notebook.ipynb" not in page.title())
        expect(page).to_have_title(MARKED)
        notebook.activate()
        notebook.js("await panel.content.scrollToItem(0)")
        expect(page).to_have_title(UNMARKED)


def test_no_call_while_the_list_is_in_sight_or_the_setting_is_off(open_notebook):
    notebook = open_notebook(reuse=False)
    page, sidebar = notebook.page, Sidebar(notebook)
    person = show_list(notebook)
    ask = "todo.ask_user('Which metric?', ['AUC', 'Recall'])"

    def asks_quietly():
        expect(sidebar.status).to_have_class(re.compile("jp-mod-waiting"))
        assert UNMARKED.match(page.title())
        assert sidebar.notifications().inner_text() == "0"

    cell = notebook.start(ask)
    asks_quietly()
    person.press("AUC")
    notebook.wait(cell)

    try:
        notebook.command("todo-widget:toggle-notifications")
        notebook.js("panel.content.widgets[0].outputHidden = true")
        notebook.start(ask)
        asks_quietly()
    finally:
        notebook.lab.server.reset_settings()
