"""The sidebar has every open notebook's lists, with their controls, and nothing stale."""

import os
import re
import signal

from playwright.sync_api import expect

from ..busy import UNTIL_RELEASED, release, start_working
from ..person import PLAN, Person, show_list, texts
from ..servers import until
from .sidebar import IMPORTS, Sidebar

LOOP = """
turns = 0
try:
    while True:
        todo.checkpoint()
        turns += 1
        time.sleep(0.01)
except Stopped:
    print("stopped")
"""


def test_a_list_that_a_blocking_cell_never_displayed_can_be_edited_paused_and_stopped(notebook):
    sidebar = Sidebar(notebook)
    expect(sidebar.status).to_be_hidden()
    cell = notebook.start(f"{IMPORTS}todo = TodoWidget({PLAN!r}){LOOP}")
    expect(sidebar.status).to_have_text("0/3 Load")
    expect(sidebar.root).to_be_hidden()

    sidebar.status.click()
    person = sidebar.person()
    person.rename("Fit", "Fit a tree")
    expect(person.row("Fit a tree")).to_contain_text("Staged")
    assert notebook.outputs(cell) == []
    notebook.command("todo-widget:pause")
    expect(sidebar.status).to_have_text("0/3 Paused")
    person.press("Resume")
    expect(sidebar.status).to_have_text("0/3 Load")
    notebook.command("todo-widget:stop")

    assert "stopped" in notebook.wait(cell)
    notebook.run("todo.checkpoint()")
    assert notebook.errors == []


def test_two_notebooks_with_two_lists_each(notebook):
    make = IMPORTS + "lists = [TodoWidget(['Load'], title=f'{}{{n}}') for n in (1, 2)]"
    notebook.run(make.format("Sales "))
    with notebook.beside() as other:
        other.run(make.format("Churn "))
        sidebar = Sidebar(other).open()
        expect(sidebar.lists).to_contain_text(["Churn 1", "Churn 2", "Sales 1", "Sales 2"])
        for title in ("Sales 2", "Churn 1"):
            sidebar.person(title).add(f"For {title}")
            expect(sidebar.person(title).row("For")).to_contain_text("Staged")
        staged = "[[change.text for change in todo.staged] for todo in lists]"
        assert notebook.value(staged) == [[], ["For Sales 2"]]
        assert other.value(staged) == [["For Churn 1"], []]

        sidebar.root.get_by_role("button", name=notebook.name).click()
        expect(sidebar.lists).to_contain_text(["Sales 1", "Sales 2", "Churn 1", "Churn 2"])
        assert notebook.js("return app.shell.currentWidget === panel")


def our_listeners(page):
    """The types of the extension's listeners on the window and the document."""
    devtools, urls, types = page.context.new_cdp_session(page), {}, []
    devtools.on("Debugger.scriptParsed", lambda it: urls.update({it["scriptId"]: it["url"]}))
    devtools.send("Debugger.enable")
    for name in ("window", "document"):
        target = devtools.send("Runtime.evaluate", {"expression": name})["result"]
        found = devtools.send("DOMDebugger.getEventListeners", {"objectId": target["objectId"]})
        types += [it["type"] for it in found["listeners"] if "todo-widget" in urls[it["scriptId"]]]
    devtools.detach()
    return sorted(types)


def test_a_list_leaves_with_its_widget_its_kernel_or_its_notebook(open_notebook):
    notebook = open_notebook(reuse=False)
    sidebar, page = Sidebar(notebook).open(), notebook.page
    endings = [
        lambda: notebook.run("todo.close()"),
        notebook.restart,
        lambda: os.kill(notebook.value("os.getpid()"), signal.SIGKILL),
        lambda: notebook.js("panel.dispose()"),
    ]
    before = our_listeners(page)
    assert before
    for end in endings:
        until(lambda: notebook.js("return kernel.status") in ("idle", "unknown"))
        notebook.run(f"{IMPORTS}todo = TodoWidget({PLAN!r})")
        sidebar.person().sees("Load", "Fit", "Report")
        page.evaluate("void (window.view = new WeakRef(document.querySelector('.tw-root')))")
        end()
        expect(sidebar.root).to_contain_text("No todo lists", use_inner_text=True)
        expect(sidebar.status).to_be_hidden()
        until(lambda: page.request_gc() or page.evaluate("!window.view.deref()"))
    # The first list leaves one for the whole page, which keeps typed text when the tab closes.
    assert our_listeners(page) == sorted([*before, "pagehide"])
    assert notebook.errors == []


def test_after_a_reload_the_sidebar_is_back_while_the_cell_makes_no_call(notebook):
    show_list(notebook)
    sidebar = Sidebar(notebook).open()
    sidebar.person().sees("Load", "Fit", "Report")
    start_working(notebook, f"{UNTIL_RELEASED}\npaused = todo.paused")
    workspace = re.sub(r"/lab/(workspaces/\w+).*", r"/lab/api/\1", notebook.page.url)
    layout = "return (await (await fetch(arg)).json()).data['layout-restorer:data']?.right?.current"
    until(lambda: notebook.js(layout, workspace) == "todo-widget-sidebar")

    notebook.reload()

    expect(sidebar.lists).to_have_count(1)
    sidebar.person().press("Pause")
    expect(sidebar.status).to_contain_text("Pausing")
    release(notebook)
    assert notebook.value("paused") is True


def test_a_list_whose_cell_ran_again_says_so_until_it_is_used_again(notebook):
    show_list(notebook)
    summary = notebook.cell(notebook.start("old = todo; todo.summary()"))
    old = Person(notebook.cell(notebook.start("old")))
    sidebar = Sidebar(notebook).open()
    old.sees("Load", "Fit", "Report")

    show_list(notebook, "[ ] Plot")
    sidebar.person().sees("Plot")
    notebook.reload()
    expect(old.view).to_contain_text("a newer list has replaced this one")
    expect(summary).to_contain_text("Closed")

    notebook.run("old.mark_todo(1)")
    old.add("Send")
    expect(old.row("Send")).to_contain_text("Staged")
    sidebar.open()
    expect(sidebar.lists).to_have_count(2)


def test_a_step_leads_to_each_cell_that_ran_during_it(open_notebook):
    cells = ["", *["x = 1\n" * 30] * 3, "todo.mark_todo(1); todo.mark_todo(2);", "x = 2\n" * 80]
    notebook = open_notebook(cells)
    in_cell = show_list(notebook)
    notebook.run(3)
    notebook.run(4)
    counts = notebook.value("[[cell.count for cell in todo.activity(n).cells] for n in (1, 2, 3)]")
    assert counts == [[1, 2, 3], [3], [3]]

    for person in (Sidebar(notebook).open().person(), in_cell):
        notebook.js("panel.content.activeCellIndex = 0; await panel.content.scrollToItem(0)")
        person.row("Load").get_by_text("Load", exact=True).click()
        person.view.get_by_role("button", name=re.compile(r"\[2\]|[Cc]ell 2")).click()
        expect(notebook.cell(3)).to_be_in_viewport()
        assert notebook.js("return panel.content.activeCellIndex") == 3


def test_the_sidebar_works_in_notebook_7(open_notebook):
    notebook = open_notebook(app="notebook")
    notebook.start(
        f"{IMPORTS}todo = TodoWidget(approval='structure')\n"
        "while not todo.staged: time.sleep(0.01)\n"
        "todo.call('add_todo', {'text': 'Plot'})"
    )
    person = Sidebar(notebook).open().person()
    person.view.get_by_role("textbox", name="New todo").fill("Load")
    person.press("+ Add Todo")
    person.press("Approve")
    assert sorted(texts(notebook)) == ["Load", "Plot"]
    # Notebook 7.7 raises an error of its own as it starts, with the extension or without.
    assert [error for error in notebook.errors if "todo-widget" in error.stack] == []


def test_with_no_list_the_extension_loads_no_view_and_sends_nothing(lab):
    page = lab.new_page()
    page.clock.install()
    sent = []
    page.on("request", lambda request: sent.append(request.url))
    page.on("websocket", lambda socket: socket.on("framesent", lambda it: sent.append(str(it))))
    with lab.open(page=page) as notebook:
        Sidebar(notebook).open()
        scripts = [url for url in sent if "/extensions/todo-widget/" in url]
        assert scripts and not any(b"New todo" in page.request.get(url).body() for url in scripts)
        sent.clear()
        page.clock.fast_forward("10:00")
        notebook.run("1")
        assert [it for it in sent if "todo-widget" in it or "custom" in it] == []
