"""Every state of the view, for the accessibility test and for scripts/screenshots.py."""

from playwright.sync_api import expect

from .board import PLAN, steps

RICH = """# Prepare
[x] Load the sales data
[x] Drop duplicate orders
    312 of 48,210 rows removed
[s] Convert currencies
# Model
[-] Fit a seasonal baseline
[!] Fetch the holiday calendar
    The API key is missing
[ ] Tune a gradient-boosted model
[ ] Compare the errors
[ ] Write the report"""
LONG = "Check that each region's totals match the ledger, and list those that differ. " * 3
SCRIPTS = f"""[x] تحميل بيانات المبيعات (2024) وتنظيفها!
    تمت إزالة ٣١٢ صفًا
[-] 拟合季节性基线模型，并比较各地区的误差
[ ] 🎉 Ship it 👩🏽‍🔬🚀
[ ] {LONG[:200]}
[ ] {"https://example.org/" + "unbroken" * 15}"""
MARKUP = """[x] Read `sales_2024.csv` with **all** its columns
[-] Follow [the style guide](https://example.org/style)
    Its source is at https://example.org/a_b_c, in `docs/`
[ ] Pass **args, **kwargs on to <b>fit</b>"""
# Times are set by hand so that the pictures need no waiting.
TIMED = """
from unittest.mock import patch
for id, status, ago in [(1, "in_progress", 420), (1, "completed", 416), (2, "in_progress", 416),
                        (2, "completed", 330), (4, "pending", 330), (4, "in_progress", 330)]:
    with patch("time.time", return_value=time.time() - ago):
        todo.task_list_update(id, status)
todo"""

STATES = {}


def state(function):
    STATES[function.__name__] = function
    return function


@state
def empty(board):
    board.show(None)


@state
def stopped(board):
    board.show(RICH, TIMED, title="Sales forecast")


@state
def working(board):
    stopped(board)
    board.do("todo.task_list_update(4, 'in_progress', 'Fold 3 of 5')")
    expect(board.root).to_contain_text("Fold 3 of 5")


@state
def folded(board):
    stopped(board)
    board.click("Fold")
    expect(board.rows).to_have_count(0)


@state
def finished(board):
    board.show(source=steps(3, done=3))


@state
def window(board):
    board.show(source=steps(40, done=14))
    board.do("todo.task_list_update(3, 'blocked'); todo.user.add('Mail the results')")
    expect(board.row("Mail the results")).to_be_visible()


@state
def scripts(board):
    board.show(
        SCRIPTS, title="A title that is a good deal longer than anyone would expect it to be"
    )


@state
def staged(board):
    board.show(RICH, title="Sales forecast")
    board.do("""
todo.user.set_status(3, "completed"); todo.apply_staged()
todo.user.rename(7, "Compare the errors by region"); todo.user.delete(6)
todo.user.add("Plot the residuals", before=8); todo.user.hold(8)""")
    expect(board.root).to_contain_text("Held")


@state
def editing(board):
    stopped(board)
    board.click("Edit")
    board.new_todo.fill("Plot the residuals")


@state
def editing_scripts(board):
    scripts(board)
    board.click("Edit")


@state
def quick_edit(board):
    board.show()
    board.texts.nth(2).dblclick()


@state
def refused(board):
    board.show()
    board.click("Edit")
    board.new_todo.fill(LONG * 9)
    board.click("Save")
    board.new_todo.fill(LONG)
    expect(board.root.get_by_role("alert")).to_be_visible()


@state
def proposal(board):
    board.show(approval="always")
    new = "[x] Load the data\n[x] Clean it\n    12 rows removed\n[-] Try three models\n[ ] Plot it"
    board.start(f"todo.update_todo_list({new!r})")
    expect(board.button("Approve")).to_be_visible()


@state
def editing_proposal(board):
    proposal(board)
    board.click("Edit")


@state
def waiting(board):
    board.show(then="todo.user.hold(3)\ntodo")
    board.start("todo.mark_todo(2)")
    expect(board.button("Continue")).to_be_visible()


@state
def question(board):
    board.show(RICH, title="Sales forecast")
    options = ["Mean absolute error", "Percentage error, leaving out the days with no sales"]
    board.start(f"todo.ask_user('Which error should `compare()` report?', {options!r})")
    expect(board.button(options[0])).to_be_visible()


@state
def paused(board):
    board.show(RICH, title="Sales forecast")
    board.do("""
todo.user.say("Keep 2020 out of the training data"); todo.user.rename(7, "Compare by region")
todo.call("mark_todo", {"id": 4}); todo.user.pause(); todo.user.say("Use recall, not AUC")""")
    board.start("todo.checkpoint()")
    expect(board.state).to_have_text("Paused")


@state
def redo(board):
    stopped(board)
    board.click("Redo", board.row_with_id(2))
    board.page.keyboard.type("Compare the order dates too")


@state
def markup(board):
    board.show(MARKUP)
    board.do("todo.user.set_note(2, 'Only the **2024** files'); todo.apply_staged()")
    expect(board.root).to_contain_text("You: Only")


@state
def finding(board):
    board.show(source=steps(300, done=14))
    board.find.fill("step 29")
    expect(board.root).to_contain_text("Found")


@state
def activity(board):
    board.show()
    board.do("""
for failed in (False, False, True):
    todo.record(tool="run_query", failed=failed, input_tokens=4200, output_tokens=310)
todo.record(tool="read_file")
counted = todo.track(range(5), "Fit a model")
next(counted); time.sleep(0.3); next(counted)""")
    board.click("Activity", board.row_with_id(2))
    expect(board.root).to_contain_text("1 failed")


@state
def tasks(board):
    board.show(None)
    board.do(r"""
for title in ("Set up", "Explore the orders", "Clean the sales data"):
    todo.update_todo_list(f"[-] Begin: {title}\n[ ] Check it", title=title)
    todo.mark_todo(todo.current.id, note="No surprises"); todo.mark_todo(todo.current.id)
todo.update_todo_list("[-] Fit a model\n[ ] Plot it", title="Forecast")""")
    board.click("Clean the sales data 2/2")
    expect(board.root).to_contain_text("No surprises")


@state
def report(board):
    stopped(board)
    board.click("Report")
    expect(board.button("Copy")).to_be_visible()


@state
def offer(board):
    board.show(None)
    board.do(r"todo.hear('Plan:\n1. Load the data\n2. Fit a model\n3. Write the report')")
    expect(board.button("Adopt")).to_be_visible()


@state
def subtask(board):
    board.show()
    board.do(r"todo.subtask('Cleaning', '[x] Trim names\n[-] Fix dates\n[ ] Fill gaps', parent=2)")
    expect(board.row("Fix dates")).to_be_visible()


@state
def history(board):
    board.show()
    board.do(f"""
todo.mark_todo(2, note="12 rows removed"); todo.user.rename(3, "Fit a linear model")
todo.update_todo_list({PLAN.replace("Plot it", "Write the report")!r})""")
    board.click("Changes")
    expect(board.button("Restore")).to_have_count(3)


@state
def leftovers(board):
    editing(board)
    board.show()
    expect(board.button("Use here")).to_be_visible()


@state
def ended(board):
    board.show(path="ended.jsonl")
    board.do("TodoWidget(path='ended.jsonl').close()")
    board.row("Plot it").get_by_role("checkbox").click()
    expect(board.root).to_contain_text("Not sent")


@state
def summary(board):
    board.show(RICH, "todo.summary()", title="Sales forecast")


@state
def floating(board):
    board.show(then="todo.summary()", source=steps(40, done=14))
    board.click("Show the list")
    expect(board.root.get_by_role("dialog")).to_have_css("opacity", "1")
