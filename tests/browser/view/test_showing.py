"""The header, the rows, the rolling window and the summary."""

import re

import pytest
from playwright.sync_api import expect

from .board import TEXTS, steps
from .states import RICH, STATES

NARROW = [
    "scripts",
    "editing_scripts",
    "proposal",
    "history",
    "staged",
    "question",
    "finding",
    "tasks",
    "subtask",
]


def test_header_follows_the_list(board):
    board.show(title="Forecast")
    header = board.root.locator(".tw-header")
    expect(header).to_contain_text("Forecast1/4Clean it")
    board.do("todo.task_list_update(2, 'skipped')")
    expect(header).to_contain_text("2/4Fit a model")
    expect(board.root.get_by_role("progressbar")).to_have_attribute("aria-valuenow", "2")
    board.do("todo.mark_todo(3); todo.mark_todo(4)")
    expect(header).to_contain_text("4/4All done")


def test_header_folds_and_unfolds(board):
    board.show()
    board.root.locator(".tw-title").click()
    expect(board.rows).to_have_count(0)
    board.do("todo.mark_todo(2)")
    expect(board.root.locator(".tw-current")).to_have_text("Fit a model")
    board.button("Unfold").press("Enter")
    expect(board.rows).to_have_count(4)


def test_rows_show_sections_notes_times_and_five_shapes(board):
    STATES["stopped"](board)
    expect(board.root.locator(".tw-section")).to_have_text(["Prepare", "Model"])
    expect(board.row("Drop duplicate orders")).to_contain_text("312 of 48,210 rows removed1m 26s")
    shapes = board.rows.locator(".tw-status").evaluate_all("all => all.map(it => it.innerHTML)")
    assert len(set(shapes)) == 5
    circle = board.root.get_by_role("checkbox", name="Fetch the holiday calendar")
    expect(circle).to_have_accessible_description("Blocked")


def test_an_item_looks_busy_only_while_the_agent_works(board):
    board.show()
    row = board.row("Fit a model")
    cell = board.notebook.start("todo.mark_todo(2); time.sleep(60)")
    expect(row.locator(".tw-time")).to_have_text(re.compile(r"^\d+s$"))
    expect(row.locator(".tw-status")).not_to_have_css("fill", "none")
    board.notebook.interrupt()
    board.notebook.wait(cell)
    board.notebook.wait_until_idle()
    board.notebook.js("panel.content.model.sharedModel.deleteCell(arg)", cell)
    expect(row.locator(".tw-time")).to_have_text("started <1m ago")
    expect(row.locator(".tw-status")).to_have_css("fill", "none")


def test_markup_stays_text(board):
    markup = "<img src=x onerror=window.ran=1>"
    board.show([{"content": markup, "status": "pending"}], title=markup)
    board.do(f"todo.task_list_update(1, 'blocked', {markup!r})")
    board.click("Changes")
    expect(board.rows).to_contain_text([f"{markup} #1{markup}"])
    board.click("Edit")
    board.expect_values([markup])
    assert board.root.locator("img").count() == 0
    assert board.page.evaluate("window.ran") is None


def test_code_bold_and_web_links_are_drawn(board):
    STATES["markup"](board)
    expect(board.rows.locator("code")).to_have_text(["sales_2024.csv", "docs/"])
    expect(board.texts.locator("b")).to_have_text(["all"])
    links = board.rows.get_by_role("link").evaluate_all("all => all.map(it => it.href)")
    assert links == ["https://example.org/style", "https://example.org/a_b_c"]
    expect(board.texts.last).to_have_text("Pass **args, **kwargs on to <b>fit</b>")


def test_the_window_rolls_with_the_current_item(board):
    board.show(source=steps(30, done=10))
    expect(board.texts).to_have_text([f"Step {n}" for n in range(9, 17)])
    board.do("for id in range(11, 21): todo.mark_todo(id)")
    expect(board.texts).to_have_text([f"Step {n}" for n in range(19, 27)])
    board.click("4 later")
    expect(board.texts).to_have_text([f"Step {n}" for n in range(19, 31)])
    board.click("18 earlier")
    expect(board.rows).to_have_count(30)
    expect(board.row("Step 21")).to_be_in_viewport()
    board.click("Hide 18 earlier")
    expect(board.rows).to_have_count(12)


def test_a_blocked_or_edited_item_outside_the_window_shows(board):
    STATES["window"](board)
    expect(board.button("12 earlier 1 blocked")).to_be_visible()
    expect(board.texts.last).to_have_text("Mail the results")


@pytest.mark.parametrize("name", NARROW)
def test_nothing_sticks_out_at_250_pixels(board, name):
    STATES[name](board)
    outside = board.root.evaluate(
        """root => {
            root.style.width = "250px";
            const { right } = root.getBoundingClientRect();
            return [...root.querySelectorAll("button, select, input, textarea, .tw-text, .tw-meta")]
                .filter(part => part.getBoundingClientRect().right > right)
                .map(part => part.outerHTML);
        }"""
    )
    assert outside == []


def test_it_has_a_width_inside_a_box(board):
    board.show(then="import ipywidgets\nipywidgets.HBox([todo, ipywidgets.Label('Beside it')])")
    assert board.root.bounding_box()["width"] >= 320


def test_each_text_has_its_own_direction(board):
    STATES["scripts"](board)
    expect(board.texts.first).to_have_css("direction", "rtl")
    expect(board.texts.nth(1)).to_have_css("direction", "ltr")


def test_reduced_motion_stops_transitions(board):
    board.show()
    fold = board.root.locator(".tw-fold")
    expect(fold).not_to_have_css("transition-property", "none")
    board.page.emulate_media(reduced_motion="reduce")
    expect(fold).to_have_css("transition-property", "none")
    board.page.emulate_media(reduced_motion="no-preference")


def test_the_saved_copy_is_hidden_while_the_view_lives(board):
    board.show()
    saved = board.notebook.cell(0).locator(".tw-saved")
    expect(saved).to_be_attached()
    expect(saved).to_be_hidden()
    copy = "it => getComputedStyle(document.body.appendChild(it.cloneNode())).display"
    assert saved.evaluate(copy) == "none", "Other hosts have no output areas."
    board.page.evaluate("document.body.lastElementChild.remove()")
    board.do("todo.close()")
    expect(saved).to_be_visible()


def test_a_hidden_widget_shows_only_what_waits(board):
    board.show(show_widget=False, approval="always")
    expect(board.root).to_be_empty()
    board.start("todo.mark_todo(2)")
    board.click("Approve")
    expect(board.root).to_be_empty()


def test_summary_is_one_live_line_with_a_read_only_list(board):
    board.show(then="todo.summary()")
    board.do("todo.mark_todo(2)")
    expect(board.root).to_have_text("Todo list2/4Fit a model")
    board.root.click()
    expect(board.texts).to_have_text(TEXTS)
    panel = board.root.get_by_role("dialog")
    expect(panel.locator("button")).to_have_count(1)
    board.page.keyboard.press("Escape")
    expect(panel).to_be_hidden()
    expect(board.button("Show the list")).to_be_focused()


def test_a_summary_counts_no_proposal_and_says_that_it_waits(board):
    board.show(then="display(todo.summary(), todo)", approval="always")
    board.start("todo.update_todo_list('\\n'.join(f'[x] {it.text}' for it in todo.items))")
    expect(board.root.first).to_have_text("Todo list1/4WaitingClean it")


def test_the_floating_list_stays_on_screen_when_the_window_shrinks(board):
    STATES["floating"](board)
    size = board.page.viewport_size
    board.page.set_viewport_size({"width": 500, "height": 300})
    try:
        expect(board.root.get_by_role("dialog")).to_be_in_viewport(ratio=1)
    finally:
        board.page.set_viewport_size(size)


def test_the_floating_list_opens_at_the_current_item_and_then_where_it_was_left(board):
    board.show(then="todo.summary()", source=steps(300, done=150))
    board.click("Show the list")
    expect(board.row("Step 151")).to_be_in_viewport()
    board.scroller.evaluate("box => box.scrollTop = 39 * 26")
    expect(board.row("Step 41")).to_be_in_viewport()
    board.page.mouse.click(5, 5)
    expect(board.root.get_by_role("dialog")).to_be_hidden()
    board.do("todo.mark_todo(151)")
    expect(board.root.locator(".tw-current").first).to_have_text("Step 152")
    board.click("Show the list")
    expect(board.row("Step 41")).to_be_in_viewport()


def test_item_texts_never_enter_the_names_of_buttons(board):
    board.show(RICH + "\n[-] Edit, Save, Cancel", title="Edit and Save", window=20)
    board.root.get_by_role("button", name="Edit").click()
    expect(board.root.get_by_role("button", name="Save")).to_have_count(1)
    expect(board.root.get_by_role("button", name="Cancel")).to_have_count(1)


def test_a_hidden_subtasks_blocked_item_has_a_sign(board):
    board.show(source=steps(30), then="todo.subtask('Far', '[!] Stuck', parent=20)\ntodo")
    expect(board.root.locator(".tw-more")).to_have_text("22 later 1 blocked")


def test_a_long_list_stays_in_view_when_its_cell_is_moved(own_board):
    own_board.show(source=steps(100, done=50))
    own_board.notebook.command("notebook:move-cell-down")
    expect(own_board.notebook.cell(1).locator(".tw-header")).to_be_in_viewport()
