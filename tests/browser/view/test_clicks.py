"""A hand is slower than a script: rows must not move under it, nor a double click act twice."""

import pytest
from playwright.sync_api import expect

from .board import TEXTS, steps
from .states import STATES

TWO_FRAMES = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


def click(board, target, times=1):
    """With a still pointer, and time for the page to draw after each press and release."""
    mouse = board.page.mouse
    target.hover()
    for count in range(1, times + 1):
        mouse.down(click_count=count)
        board.page.evaluate(TWO_FRAMES)
        mouse.up(click_count=count)
        board.page.evaluate(TWO_FRAMES)


def circle(board, text):
    return board.row(text).get_by_role("checkbox")


def test_a_double_click_deletes_one_item(board):
    board.show()
    board.click("Edit")
    click(board, board.button("Delete", board.row_with_id(2)), 2)
    board.expect_values([TEXTS[0], *TEXTS[2:]])


def test_a_double_click_ticks_one_item(board):
    board.show(source=steps(30, done=10))
    click(board, circle(board, "Step 11"), 2)
    assert board.applied("status").count("completed") == 11


def test_a_double_click_on_edit_leaves_the_caret_in_new_todo(board):
    board.show()
    click(board, board.button("Edit"), 2)
    board.page.keyboard.type("x")
    expect(board.new_todo).to_have_value("x")


def test_keys_after_a_click_on_plain_text_leave_the_cell_alone(board):
    board.show()
    click(board, board.texts.nth(2))
    board.page.keyboard.type("xdd")
    assert board.notebook.js("return panel.content.widgets.length") == 2
    expect(board.texts).to_have_text(TEXTS)


def test_a_click_holds_when_it_frees_a_row_above(board):
    board.show(source=steps(30, done=4))
    circle(board, "Step 5").click()
    board.wait_until_staged("status 5")
    board.do("for id in range(6, 13): todo.mark_todo(id)")
    expect(board.row("Step 18")).to_be_visible()
    click(board, circle(board, "Step 15"))
    board.wait_until_staged("status 15")


@pytest.mark.parametrize("times", [1, 2])
def test_a_click_holds_when_it_ends_a_quick_edit_above(board, times):
    STATES["subtask"](board)
    board.row("Fix dates").locator(".tw-text").dblclick()
    board.page.keyboard.type(" now")
    if times == 1:
        click(board, circle(board, "Plot it"))
        board.wait_until_staged("status 4")
    else:
        click(board, board.row("Plot it").locator(".tw-text"), 2)
        board.expect_values(["Plot it"])
    board.wait_for("[change.new for change in todo.subtasks[0].staged]", ["Fix dates now"])


def test_undoing_a_tick_that_is_on_its_way_gives_the_old_status(board):
    board.show()
    # Python takes no edit while another thread is inside the list's lock.
    board.do("""
locked = threading.Event()
agent.submit(todo.atomically, lambda: (locked.set(), stop.wait(60)))
locked.wait(60)""")
    for checked in ("true", "false"):
        circle(board, "Clean it").click()
        expect(circle(board, "Clean it")).to_have_attribute("aria-checked", checked)
    expect(board.row("Clean it")).to_have_attribute("data-status", "in_progress")
    board.do("stop.set()")
    expect(board.root).not_to_contain_text("On its way")
    assert board.value("len(todo.staged)") == 0
