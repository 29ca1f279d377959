"""Ten thousand items, of which only those near the viewport are drawn."""

from playwright.sync_api import expect

from ..servers import until
from .board import steps

MOST_DRAWN = 70
WRAPPED = "[f'Step {n}' + ' and so on' * (n % 5 * 9) for n in range(1, 10_001)]"
IN_VIEW = """box => {
    const { top, bottom } = box.getBoundingClientRect();
    return [...box.querySelectorAll("li")]
        .map(row => ({ id: Number(row.dataset.id), ...row.getBoundingClientRect().toJSON() }))
        .filter(row => row.bottom > top && row.top < bottom)
        .map(row => ({ id: row.id, top: row.top - top, below: bottom - row.bottom }));
}"""


def scroll(board, to):
    """Scroll to `to`, a JavaScript expression, and return the rows that are then in view."""
    board.scroller.evaluate(
        f"""async box => {{
            box.scrollTop = {to};
            for (const frame of [1, 2, 3]) await new Promise(requestAnimationFrame);
        }}"""
    )
    return board.scroller.evaluate(IN_VIEW)


def test_any_scroll_position_is_filled_with_rows_in_order(board):
    board.show(source=WRAPPED)
    board.click("9,992 later")
    for to in ["box.scrollHeight / 2", "box.scrollTop - 3000", "0", "box.scrollHeight"]:
        rows = scroll(board, to)
        assert [row["id"] for row in rows] == list(range(rows[0]["id"], rows[-1]["id"] + 1))
        assert rows[0]["top"] <= 0 and rows[-1]["below"] < 1
        assert board.rows.count() < MOST_DRAWN
    assert rows[-1]["id"] == 10_000


def test_scrolling_through_wrapped_rows_never_jumps(board):
    board.show(source=WRAPPED)
    board.click("9,992 later")
    rows = scroll(board, "box.scrollHeight / 2")
    for _ in range(12):
        first = rows[0]
        rows = scroll(board, "box.scrollTop - 200")
        assert {row["id"]: row["top"] for row in rows}[first["id"]] == first["top"] + 200


def test_an_update_above_leaves_the_scroll_where_it_is(board):
    board.show(source=steps(500))
    board.click("492 later")
    before = scroll(board, "5000")
    board.do(r"todo.update_todo_list('[ ] New\n[ ] Newer\n' + todo.to_markdown())")
    expect(board.root.locator(".tw-count")).to_have_text("0/502")
    assert board.scroller.evaluate(IN_VIEW) == before


def test_typing_survives_scrolling_far_away(board):
    board.show(source=steps(10_000, done=5000))
    board.click("Edit")
    expect(board.field(5001)).to_be_in_viewport()
    board.field(5003).click()
    board.page.keyboard.type(" is")
    assert scroll(board, "box.scrollHeight")[-1]["id"] == 10_000
    assert board.rows.count() < MOST_DRAWN
    board.page.keyboard.type(" mine")
    board.click("Save")
    board.wait_for("[change.new for change in todo.staged]", ["Step 5003 is mine"])


def test_a_drag_scrolls_past_what_was_drawn(board):
    board.show(source=steps(10_000))
    board.click("Edit")
    board.row_with_id(2).get_by_role("button", name="Move").hover()
    board.page.mouse.down()
    box = board.scroller.bounding_box()
    board.page.mouse.move(box["x"] + 15, box["y"] + box["height"] + 60, steps=3)
    until(lambda: board.scroller.evaluate(IN_VIEW)[0]["id"] > 2 * MOST_DRAWN)
    board.page.mouse.up()
    board.click("Save")
    board.wait_until_staged("move 2")
    assert board.value("todo.staged[0].after") > 2 * MOST_DRAWN


def test_a_new_row_is_scrolled_to(board):
    board.show(source=steps(300))
    board.click("Edit")
    board.page.keyboard.type("The last one\n")
    expect(board.fields.last).to_have_value("The last one")
    expect(board.fields.last).to_be_in_viewport()
    expect(board.new_todo).to_be_focused()


def test_edit_and_save_keep_the_place(board):
    board.show(source=steps(1000, done=22))
    board.click("972 later")
    first = scroll(board, "(497 - 21) * 26")[0]
    assert first["id"] == 497
    for button in ("Edit", "Save"):
        board.click(button)
        assert scroll(board, "box.scrollTop")[0]["id"] == 497


def test_save_stays_where_edit_mode_was_scrolled_to(board):
    board.show(source=steps(1000))
    board.click("Edit")
    first = scroll(board, "15000")[0]
    board.click("Save")
    assert scroll(board, "box.scrollTop")[0]["id"] == first["id"] > 400


def test_find_filters_by_words_notes_and_id_also_in_edit_mode(board):
    board.show(source=steps(2000), then="todo.task_list_update(700, 'blocked', 'No KEY')\ntodo")
    for query, found in {"key no": "Step 700", "#20": "Step 20", "1999": "Step 1999"}.items():
        board.find.fill(query)
        expect(board.texts).to_have_text([found])
    board.click("Edit")
    board.field(1999).fill("Something else")
    expect(board.root).to_contain_text("Found 0 of 2,000 steps")
    board.click("Save")
    board.wait_until_staged("rename 1999")
    board.find.press("Escape")
    expect(board.row("Step 2")).to_be_visible()


def test_the_down_arrow_goes_on_past_the_window(board):
    board.show(source=steps(200))
    board.root.get_by_role("checkbox", name="Step 8").focus()
    for _ in range(50):
        board.page.keyboard.press("ArrowDown")
    reached = board.root.get_by_role("checkbox", name="Step 58")
    expect(reached).to_be_focused()
    expect(reached).to_be_in_viewport()


def test_an_update_shows_from_its_patch_alone(board):
    board.show(source=steps(2000))
    board.do("todo.user.add('Sent whole'); todo.apply_staged(); todo.news()")
    expect(board.root.locator(".tw-count")).to_have_text("0/2,001")
    board.do("todo._host.publisher._show = lambda text: None")
    board.do("todo.task_list_update(1, 'blocked', 'By patch')")
    expect(board.row_with_id(1)).to_contain_text("By patch")
