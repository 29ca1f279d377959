"""Proposals, holds, offered plans, subtasks and history, as the view shows them."""

from playwright.sync_api import expect

from .board import TEXTS, steps
from .states import STATES


def test_a_proposal_is_a_diff_that_can_be_edited_and_approved_in_one_go(board):
    STATES["proposal"](board)
    expect(board.row("Clean it")).to_contain_text("In Progress → Completed")
    expect(board.row("Fit a model")).to_contain_text("Removed")
    expect(board.row("Try three models")).to_contain_text("Added")
    board.click("Bring back")
    expect(board.row("Fit a model")).not_to_contain_text("Removed")
    board.click("Edit")
    board.field(5).fill("Try two models")
    board.click("Approve")
    assert "Try two models" in board.reply()
    texts = board.value("[item.text for item in todo.items]")
    assert sorted(texts) == sorted([*TEXTS, "Try two models"])
    expect(board.texts).to_have_text(texts)


def test_reject_sends_the_feedback(board):
    STATES["proposal"](board)
    board.root.get_by_role("textbox", name="Feedback").fill("One model is enough")
    board.click("Reject")
    assert "One model is enough" in board.reply()
    expect(board.texts).to_have_text(TEXTS)


def test_feedback_goes_with_an_approval_and_not_with_the_next_answer(board):
    STATES["proposal"](board)
    feedback = board.root.get_by_role("textbox", name="Feedback")
    feedback.fill("Keep them small")
    board.click("Approve")
    assert "Keep them small" in board.reply()
    board.start("todo.mark_todo(todo.current.id)")
    expect(feedback).to_have_value("")
    board.click("Reject")
    assert "Keep them small" not in board.reply()


def test_reject_tells_the_edits_that_were_not_saved(board):
    STATES["editing_proposal"](board)
    board.field(5).fill("Try two models")
    board.click("Reject")
    assert "Try two models" in board.reply()
    expect(board.fields).to_have_count(0)


def test_unticking_a_proposed_completion_gives_the_old_status(board):
    STATES["proposal"](board)
    board.root.get_by_role("checkbox", name="Clean it").click()
    expect(board.row("Clean it")).to_contain_text("Staged")
    expect(board.row("Clean it")).to_have_attribute("data-status", "in_progress")


def test_a_skipped_step_is_no_longer_held(board):
    board.show(then="todo.user.hold(3)\ntodo")
    expect(board.row_with_id(3)).to_contain_text("Held")
    board.do("todo.user.set_status(3, 'skipped')")
    expect(board.row_with_id(3)).not_to_contain_text("Held")


def test_a_wait_that_timed_out_is_told(board):
    board.show(approval="always", approval_timeout=0.1)
    board.start("todo.call('mark_todo', {'id': 2})")
    expect(board.root).to_contain_text("The agent stopped waiting")


def test_edits_to_a_list_that_is_off_are_not_promised_to_the_agent(board):
    board.show(enabled=False)
    board.root.get_by_role("checkbox", name="Plot it").click()
    expect(board.root).to_contain_text("1 edit that no agent is reading")
    expect(board.root).to_contain_text("switched off")


def test_edits_to_a_finished_subtask_are_not_promised_to_its_agent(board):
    board.show(then="done = todo.subtask('Cleaning', '[x] Trim', parent=2)\ntodo")
    board.do("done.user.add('One more')")
    expect(board.root).to_contain_text("1 edit to a subtask whose agent may have finished")


def test_a_slow_double_click_does_not_approve_the_next_proposal(board):
    board.show(approval="always")
    board.start("[todo.mark_todo(2), todo.mark_todo(3)]")
    board.click("Approve")
    expect(board.row("Plot it")).to_contain_text("Pending → In Progress")
    board.page.mouse.down(click_count=2)
    board.page.mouse.up(click_count=2)
    board.click("Reject")
    board.reply()
    assert board.value("todo.items[2].status") == "in_progress"


def test_what_was_typed_outlives_a_withdrawn_proposal(board):
    STATES["editing_proposal"](board)
    board.field(5).fill("Try two models")
    board.root.get_by_role("textbox", name="Feedback").fill("Too many")
    board.do("todo.user.reject()")
    expect(board.root).to_contain_text("your feedback was not sent: Too many")
    board.click("Save")
    board.wait_for(
        "[change.text for change in todo.staged if change.kind == 'add']", ["Try two models"]
    )


def test_a_proposal_shows_its_changes_outside_the_window_and_when_folded(board):
    board.show(source=steps(50), approval="always")
    board.click("Fold")
    board.start("todo.task_list_update(40, 'skipped')")
    expect(board.row("Step 40")).to_be_visible()
    expect(board.row("Step 40")).to_contain_text("Pending → Skipped")


def test_hold_and_continue(board):
    board.show()
    board.click("Hold", board.row("Plot it"))
    board.click("Hold", board.row("Fit a model"))
    board.click("Release", board.row("Plot it"))
    board.wait_for("list(todo.holds)", [3])
    board.start("todo.mark_todo(2)")
    expect(board.root).to_contain_text("The agent is waiting at Fit a model")
    board.click("Edit")
    board.field(3).fill("Fit a small model")
    board.click("Continue")
    assert "Fit a small model" in board.reply()


def test_adopt_an_offered_plan(board):
    STATES["offer"](board)
    board.click("Adopt")
    expect(board.texts).to_have_text(["Load the data", "Fit a model", "Write the report"])


def test_dismiss_an_offered_plan(board):
    STATES["offer"](board)
    board.click("Dismiss")
    expect(board.root).to_contain_text("No todos yet")
    assert board.value("len(todo.items)") == 0


def test_a_subtask_is_edited_under_its_item(board):
    STATES["subtask"](board)
    subtask = board.row_with_id(2).first.get_by_role("group", name="Cleaning")
    board.click("Edit", subtask)
    subtask.get_by_role("textbox", name="Text").nth(2).fill("Fill small gaps")
    board.click("Save", subtask)
    board.wait_for("[change.text for change in todo.subtasks[0].staged]", ["Fill small gaps"])
    assert board.value("len(todo.staged)") == 0


def test_a_subtask_that_waits_or_has_no_item_still_shows(board):
    board.show(source=steps(50))
    board.do("""
far = todo.subtask("Far", "[ ] Distant", parent=40); far.user.hold(1)
todo.subtask("Loose", "[ ] Unattached")""")
    expect(board.row("Unattached")).to_be_visible()
    expect(board.row("Distant")).to_have_count(0)
    board.start("far.mark_todo(1)")
    board.click("Continue", board.row_with_id(40))
    board.wait_for("far.items[0].status", "completed")


def test_changes_lists_each_revision_and_restores_one(board):
    STATES["history"](board)
    revisions = board.root.locator(".tw-revision")
    expect(revisions.nth(0)).to_contain_text("AddedWrite the report")
    expect(revisions.nth(1)).to_contain_text("Fit a model → Fit a linear model")
    board.click("Restore", revisions.last)
    expect(board.root.locator("li:not(.tw-removed) .tw-text")).to_have_text(TEXTS)


def test_one_click_brings_a_dropped_item_back(board):
    board.show()
    board.do(r"todo.update_todo_list('[x] Load the data\n[-] Clean it\n[ ] Plot it')")
    expect(board.root).to_contain_text("The agent dropped 1 unfinished item")
    board.click("Show")
    board.click("Bring back")
    board.wait_until_staged("add 3")
    assert board.applied() == TEXTS


def test_the_number_of_dropped_items_is_true(board):
    board.show(source=steps(300))
    board.do(r"todo.update_todo_list('[-] Step 1\n[ ] Step 2')")
    expect(board.root).to_contain_text("The agent dropped 298 unfinished items")
    board.click("Show")
    expect(board.root).to_contain_text("and 248 more")


def test_history_pages_back_and_holds_still_as_the_list_moves_on(board):
    board.show(source=steps(50), then="for id in range(1, 30): todo.mark_todo(id)\ntodo")
    board.click("Changes")
    revisions = board.root.locator(".tw-revision")
    expect(revisions).to_have_count(21)
    board.click("Older revisions")
    expect(revisions).to_have_count(30)
    expect(board.button("Older revisions")).to_have_count(0)
    board.do("for id in range(30, 33): todo.mark_todo(id)")
    board.click("3 newer revisions")
    expect(revisions.nth(1)).to_contain_text("revision 32")
    expect(revisions.nth(1)).to_contain_text("The agent completed #31")
