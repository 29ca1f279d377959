"""A step's activity and count, earlier tasks, the report and a synced file's error."""

from playwright.sync_api import expect

from .states import STATES


def test_a_step_shows_its_activity_and_its_count(board):
    STATES["activity"](board)
    facts = board.root.locator(".tw-activity")
    for text in ("run_query ×3 1 failed", "read_file ×1", "12,600 in, 930 out"):
        expect(facts).to_contain_text(text)
    expect(board.row_with_id(3)).to_contain_text("1/5 · ")
    board.texts.nth(1).click()
    expect(facts).to_have_count(0)


def test_a_cell_in_the_activity_scrolls_to_that_cell(own_board):
    board, notebook = own_board, own_board.notebook
    board.show()
    notebook.run("print('\\n' * 200)")
    far = notebook.start("todo.mark_todo(2); todo.mark_todo(3)")
    notebook.wait(far)
    notebook.js("await panel.content.scrollToItem(0, 'start')")
    expect(notebook.cell(far)).not_to_be_in_viewport()
    board.click("Activity", board.row_with_id(3))
    board.root.get_by_role("button", name="Go to cell").last.click()
    expect(notebook.cell(far)).to_be_in_viewport()


def test_earlier_tasks_fold_above_and_each_has_a_report(board):
    STATES["tasks"](board)
    earlier = board.root.locator(".tw-tasks")
    expect(board.texts).to_have_text(["Fit a model", "Plot it"])
    board.click("1 earlier task")
    expect(earlier.locator(".tw-name")).to_have_text(
        ["Set up", "Explore the orders", "Clean the sales data"]
    )
    board.click("Report", earlier)
    report = board.value("todo.report(todo.tasks[-1].number)")
    expect(earlier.get_by_role("textbox", name="Markdown")).to_have_value(report)


def test_copy_puts_the_report_on_the_clipboard(board):
    board.show("[x] Load\n[x] Fit")
    board.click("Report")
    board.click("Copy")
    expect(board.root.get_by_role("status")).to_have_text("Copied")
    assert board.page.evaluate("navigator.clipboard.readText()") == board.value("todo.report()")


def test_a_synced_file_that_cannot_be_read_shows_its_error(board):
    file = board.notebook.path.parent / "TODO.md"
    file.write_text("- [ ] Load\n")
    board.show(None, sync="TODO.md")
    file.write_bytes(b"- [ ] Load\n- [ ] " + b"x" * 3000 + b"\n")
    expect(board.root.get_by_role("alert")).to_contain_text("TODO.md")
    file.write_text("- [x] Load\n")
    expect(board.root.get_by_role("alert")).to_have_count(0)
