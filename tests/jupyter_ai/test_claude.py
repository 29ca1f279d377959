"""Real JupyterLab, Jupyter AI and Claude's adapter, with a scripted model."""

from playwright.sync_api import expect

from examples.scripted_api import Call
from tests.browser.person import Person
from tests.browser.servers import until
from tests.server.client import Panel

from .stack import CLAUDE, ChatWindow, command, open_lab


def create(*subjects):
    return [Call("TaskCreate", {"subject": text, "description": text}) for text in subjects]


def update(id, status, **more):
    return Call("TaskUpdate", {"taskId": str(id), "status": status, **more})


def new_notebook(path):
    return Call("mcp__Jupyter_MCP_Server__create_notebook", {"file_path": path})


def skip(person, row):
    person.press("Edit")
    person.view.get_by_role("combobox", name="Status").nth(row).select_option("skipped")
    person.press("Save")


def type_in_chat(page, text):
    field = page.locator(".jp-chat-input-container:visible").get_by_role("combobox").first
    expect(page.locator(".jp-chat-input-container:visible")).to_contain_text("Claude")
    field.fill(text)
    field.press("Enter")


def test_claudes_plan_is_shown_steered_and_kept(stack, page):
    model, root = stack.model, stack.root
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    open_lab(page, stack)
    command(page, "jupyterlab-chat:createAndOpen", name="sales")
    person = Person(page)

    # The plan appears with no set-up.
    type_in_chat(page, "Analyse the sales")
    model.asked()
    model.says(*create("Load the data", "Fit a model", "Write up"), update(1, "in_progress"))
    model.asked()
    page.get_by_role("tab", name="Todos").click()
    person.sees("Load the data", "Fit a model", "Write up")

    # A skip and an addition are in the model's next request.
    with Panel(stack.url) as panel:
        skip(person, 1)
        person.add("Plot by region")
        panel.until(lambda: len(panel.list("sales.chat")["unread"]) == 2)
    model.says(new_notebook("first.ipynb"))
    page.get_by_role("button", name="Always Allow").click()
    news = model.asked()
    assert "Fit a model" in news and "skipped" in news and "Plot by region" in news, news
    assert (root / "first.ipynb").exists()
    expect(person.view).not_to_contain_text("Staged")

    # Pause keeps a notebook tool from running, although Claude no longer asks before it.
    person.press("Pause")
    expect(person.view).to_contain_text("Pausing")
    model.says(new_notebook("second.ipynb"))
    expect(person.view).to_contain_text("Paused")
    assert not (root / "second.ipynb").exists()
    person.press("Resume")
    model.asked()
    assert (root / "second.ipynb").exists()

    # The step records its tools and cells.
    cell = page.evaluate("jupyterapp.shell.currentWidget.content.widgets[0].model.id")
    arguments = {"file_path": "second.ipynb", "cell_id": cell}
    model.says(Call("mcp__Jupyter_MCP_Server__run_cell", arguments))
    model.asked()
    with Panel(stack.url) as panel:
        activity = panel.ask("sales.chat", what="activity", id=1)["activity"]
    assert activity["tools"] == {"create_notebook": {"calls": 2}, "run_cell": {"calls": 1}}
    assert activity["cells"] == [{"id": cell}]

    # A veto while the model writes ends all of that answer's calls.
    skip(person, 0)
    with Panel(stack.url) as panel:
        panel.until(lambda: panel.rows("sales.chat")[0] == ("Load the data", "skipped"))
    model.says(new_notebook("vetoed.ipynb"), Call("Bash", {"command": "touch vetoed.txt"}))
    assert "Load the data" in model.asked()
    assert not list(root.glob("vetoed.*"))

    # Stop ends the turn. Claude's own list is stale, and the panel is not.
    model.says(update(3, "in_progress"))
    model.asked()
    rows = [
        ("Load the data", "skipped"),
        ("Fit a model", "skipped"),
        ("Write up", "in_progress"),
        ("Plot by region", "pending"),
    ]
    with Panel(stack.url) as panel:
        panel.sees("sales.chat", rows)
        person.press("Stop")
        panel.until(lambda: panel.snapshot("sales.chat").get("busy_until") == 0)
    model.says(new_notebook("stopped.ipynb"))
    expect(person.view).to_contain_text("Stopped")
    assert model.waiting.empty()
    assert "todo list failed" not in stack.log(), stack.log()

    # The list is back after a restart, and Claude goes on with it.
    stack.stop()
    stack.start()
    assert not (root / "stopped.ipynb").exists()
    open_lab(page, stack)
    command(page, "jupyterlab-chat:open", filepath="sales.chat")
    page.get_by_role("tab", name="Todos").click()
    person.sees(*(text for text, _ in rows))
    type_in_chat(page, "Go on")
    assert "Plot by region" in model.asked()
    model.says(
        update(3, "completed", subject="Write up"),
        *create("Plot by region"),
        update(4, "completed"),
    )
    model.asked()
    model.says(text="That is all.")
    with Panel(stack.url) as panel:
        done = [("Write up", "completed"), ("Plot by region", "completed")]
        panel.sees("sales.chat", [*rows[:2], *done])
        panel.until(lambda: panel.snapshot("sales.chat").get("busy_until") == 0)

        # A second task starts fresh, although Claude adds it to the first one's list.
        type_in_chat(page, "Now the costs")
        model.asked()
        model.says(*create("Fit a model", "Compare"), update(5, "in_progress"))
        model.asked()
        panel.sees("sales.chat", [("Fit a model", "in_progress"), ("Compare", "pending")])
        model.says(text="Begun.")
        until(lambda: "Begun." in (root / "sales.chat").read_text())
    assert "todo list failed" not in stack.log(), stack.log()
    assert not errors


def test_holds_long_pauses_and_subagents(stack):
    model, path = stack.model, "long.chat"

    def read():
        return Call("mcp__Jupyter_MCP_Server__read_notebook", {"file_path": "missing.ipynb"})

    with Panel(stack.url) as panel, ChatWindow(stack, path) as chat:

        def waits_for(what):
            panel.until(lambda: panel.list(path).get("waiting") == what)
            assert model.waiting.empty()

        chat.say("Clean up", to=CLAUDE)
        assert "Todos panel" not in model.asked()
        model.says(*create("Look", "Back up", "Drop tables"), update(1, "in_progress"))
        model.asked()
        panel.until(lambda: len(panel.rows(path)) == 3)

        # An edit is not spent on a subagent, whose tool results Claude never sees.
        panel.act(path, {"op": "add", "text": "Tell the team"})
        model.says(Call("Agent", {"description": "Look", "prompt": "Read it."}))
        assert "Read it." in model.asked()
        model.says(read())
        assert "Tell the team" not in model.asked()
        model.says(text="It is empty.")
        assert "It is empty." in model.asked()
        model.says(read())
        assert "Tell the team" in model.asked()

        # A pause outlasts the time that Claude gives a tool call.
        panel.act(path, op="pause")
        model.says(waiting := read())
        waits_for("pause")
        chat.hears(waiting.id, '"failed"')
        panel.act(path, op="resume")
        assert "go on" in model.asked()
        tools = panel.ask(path, what="activity", id=1)["activity"]["tools"]
        assert tools == {"read_notebook": {"calls": 2, "failed": 2}, "Agent": {"calls": 1}}

        # A held step's work does not run, even when Claude takes that step out of order.
        panel.act(path, op="hold", id=3)
        model.says(update(3, "in_progress"), Call("Bash", {"command": "touch dropped"}))
        waits_for("hold")
        panel.act(path, op="release", id=3)
        assert "go on" in model.asked()
        assert panel.until(lambda: panel.rows(path)[2] == ("Drop tables", "in_progress"))
        model.says(text="Enough.")
        panel.until(lambda: panel.snapshot(path).get("busy_until") == 0)
    assert not (stack.root / "dropped").exists()
    assert "todo list failed" not in stack.log(), stack.log()
