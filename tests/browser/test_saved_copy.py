"""With no kernel, a notebook still shows the latest list."""

import nbformat
from nbclient import NotebookClient
from nbconvert import HTMLExporter
from playwright.sync_api import expect

from .person import PLAN, Person, show_list
from .servers import until

MARKUP = "<img src=x onerror='window.ran=1'> costs $1 or $2"


def saved_text(document):
    return "".join(
        output.get("data", {}).get("text/plain", "") for output in document.cells[0].outputs
    )


def saved_html(document):
    return document.cells[0].outputs[1].data["text/html"]


def shown_by_nbconvert(lab, document):
    html, _ = HTMLExporter().from_notebook_node(document)
    page = lab.new_page()
    # The export links to scripts online. It must be readable without them.
    page.route("**/*", lambda route: route.abort())
    page.set_content(html)
    text = page.locator("body").inner_text()
    ran = page.evaluate("window.ran")
    page.context.close()
    assert not ran
    return text


def test_the_saved_notebook_shows_the_latest_list_everywhere(lab, notebook):
    person = show_list(notebook)
    notebook.run("todo.mark_todo(1, note='120 rows')")
    notebook.run("todo.user.set_note(1, 'Only 2024'); todo.user.say('Use recall')")
    person.add(MARKUP)
    summary = notebook.start("todo.summary()")
    notebook.wait(summary)
    notebook.wait_for_text(0, "Staged by the user")
    expect(notebook.cell(0).locator(".tw-saved")).to_be_hidden()
    document = notebook.save()

    assert "| 1 | Load | Completed |" in saved_text(document)
    assert "120 rows" in saved_text(document)
    assert "| 2 | Fit | In Progress |" in saved_text(document)
    assert "| 1 | Load | In Progress" not in saved_text(document)
    exported = shown_by_nbconvert(lab, document)
    for part in ("✓ Load", "Agent: 120 rows", "User: Only 2024", "Said: Use recall", "cells: [1]"):
        assert part in exported
    assert "Todo list 1/4 Fit" in exported
    assert "object at" not in exported
    assert f"{MARKUP} (staged)" in exported

    notebook.close()
    with lab.reopen(notebook.path) as reopened:
        copy = reopened.cell(0).locator(".tw-saved")
        expect(copy).to_be_visible()
        expect(copy).to_contain_text("Agent: 120 rows")
        expect(copy).to_contain_text(MARKUP)
        expect(copy).to_contain_text("As of ")
        expect(reopened.cell(summary).get_by_text("1/4 Fit")).to_be_visible()
        errors = reopened.page.get_by_text("model not found")
        expect(errors).to_have_count(2)
        expect(errors.filter(visible=True)).to_have_count(0)


def test_the_file_equals_the_screen_at_every_save(lab, notebook):
    def edit_and_save(tab, text):
        person = Person(tab.cell(0))
        person.add(text)
        assert f"{text} <i>(staged)</i>" in saved_html(tab.save())
        return person

    show_list(notebook)
    edit_and_save(notebook, "Straight after an edit")

    notebook.reload()
    notebook.value("todo.mark_todo(1)")
    assert "✓ Load" in saved_html(notebook.save())
    edit_and_save(notebook, "After a reload")

    notebook.js("panel.dispose()")
    reopened = lab.reopen(notebook.path, page=notebook.page)
    edit_and_save(reopened, "After reopening")

    second = reopened.second_tab()
    person = edit_and_save(second, "From a second tab")
    second.value("todo.mark_todo(2)")
    expect(person.row("Fit")).to_have_attribute("data-status", "completed")
    rows = person.view.get_by_role("listitem").count()
    assert f"2/{rows}" in saved_html(second.save()) and rows == 7


def test_a_saved_notebook_stays_saved(notebook):
    person = show_list(notebook)
    notebook.run("todo.mark_todo(1)")
    person.add("Plot")
    notebook.save()
    threads = "[thread.name for thread in threading.enumerate()]"
    until(lambda: "todo-widget" not in notebook.value(threads))
    assert not notebook.js("return panel.context.model.dirty")


def test_a_background_agent_keeps_the_copy_current(notebook):
    show_list(notebook)
    notebook.run("threading.Timer(0.5, todo.mark_todo, [1]).start()")
    until(lambda: "| 1 | Load | Completed |" in saved_text(notebook.save()))


def test_a_closed_widget_leaves_its_last_list_in_view(notebook):
    person = show_list(notebook)
    notebook.run("todo.mark_todo(1); todo.close()")
    expect(person.view).to_have_count(0)
    expect(notebook.cell(0).locator(".tw-saved")).to_be_visible()
    expect(notebook.cell(0).locator(".tw-saved")).to_contain_text("✓ Load")


def run_headless(*cells):
    setup = f"from todo_widget import TodoWidget\ntodo = TodoWidget({PLAN!r})\ntodo"
    document = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, [setup, *cells])))
    return NotebookClient(document, timeout=60).execute()


def test_a_headless_run_ends_with_its_very_last_update(lab):
    document = run_headless("for id in (1, 2): todo.mark_todo(id)", "todo.mark_todo(3)")
    assert "3/3 finished" in saved_text(document)
    assert "✓ Report" in shown_by_nbconvert(lab, document)


def test_in_a_headless_run_each_kind_of_wait_gives_up_with_its_reason():
    # The cells' limit of a minute is far below `approval_timeout`, and a pause has no limit.
    document = run_headless(
        "todo.approval = 'always'\nprint(todo.call('mark_todo', {'id': 1}))",
        "todo.approval = 'never'\ntodo.user.hold(1)\n"
        "print(await todo.acall('mark_todo', {'id': 1}))",
        "print(todo.ask_user('Which metric?'))",
        "todo.user.pause()\nprint(await todo.acall('mark_todo', {'id': 2}))",
    )
    for cell in document.cells[1:]:
        assert "No answer can arrive" in cell.outputs[0].text
    assert "0/3 finished" in saved_text(document)
