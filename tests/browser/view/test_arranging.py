"""Adding, pasting, undoing, and the section in which a row lands."""

from playwright.sync_api import expect

from .board import TEXTS
from .test_editing import drag

SECTIONS = "# One\n[-] Load\n[ ] Clean\n# Two\n[ ] Fit\n[ ] Plot"
CHAT = (
    "Here is the plan:\n\n## Later\n- [x] Tune it\n  - Note: twice\n- [ ] Ship it\n\n```\nls\n```\n"
)


def placed(board):
    board.click("Save")
    return list(zip(board.applied(), board.value("[it.section for it in todo.items]"), strict=True))


def test_a_step_is_added_without_edit_mode_in_the_last_section(board):
    board.show(SECTIONS)
    board.new_todo.fill("Share")
    board.new_todo.press("Enter")
    expect(board.row("Share")).to_contain_text("#5Staged")
    assert board.applied("section")[-1] == "Two"


def test_a_key_moves_a_row_across_a_heading_before_it_passes_a_row(board):
    board.show(SECTIONS)
    board.click("Edit")
    board.field(2).press("Alt+ArrowDown")
    expect(board.row_with_id(2).locator(".tw-section")).to_have_text("Two")
    assert placed(board) == [("Load", "One"), ("Clean", "Two"), ("Fit", "Two"), ("Plot", "Two")]


def test_a_row_is_dragged_to_be_first_in_a_section(board):
    board.show(SECTIONS)
    board.click("Edit")
    drag(board, 1, onto=3)
    board.page.mouse.up()
    assert placed(board) == [("Clean", "One"), ("Load", "Two"), ("Fit", "Two"), ("Plot", "Two")]


def test_a_paste_is_read_as_python_reads_it(board):
    board.show(None)
    board.new_todo.click()
    board.paste(CHAT)
    expect(board.texts).to_have_text(["Tune it", "Ship it"])
    board.applied()
    fields = "[(it.text, it.status, it.note, it.section) for it in {}.items]"
    read = f"__import__('todo_widget').TodoList({CHAT!r})"
    assert board.value(fields.format("todo")) == board.value(fields.format(read))


def test_undo_takes_back_a_paste_and_nothing_else(board):
    board.show()
    board.new_todo.click()
    board.page.keyboard.type("Mine\nHalf")
    board.paste("One\nTwo")
    board.click("Undo")
    board.wait_until_staged("add 5")
    expect(board.texts).to_have_text([*TEXTS, "Mine"])
    expect(board.new_todo).to_have_value("Half")


def test_undo_in_edit_mode_covers_deletes_and_pastes_and_keeps_typing(board):
    board.show()
    board.click("Edit")
    board.paste("One\nTwo")
    board.expect_values([*TEXTS, "One", "Two"])
    board.field(1).fill("Load less")
    board.click("Delete", board.row_with_id(3))
    board.page.keyboard.press("ControlOrMeta+z")
    expect(board.field(3)).to_be_focused()
    board.click("Undo")
    board.expect_values(["Load less", *TEXTS[1:]])
    board.click("Save")
    board.wait_until_staged("rename 1")


def test_take_back_undoes_one_edit_and_keeps_the_focus_on_the_row(board):
    board.show(then="todo.user.add('Mine'); todo.user.rename(5, 'Reworded')\ntodo")
    board.button("Take back").press("Enter")
    expect(board.texts.last).to_have_text("Mine")
    expect(board.root.get_by_role("checkbox", name="Mine")).to_be_focused()
    board.button("Take back").press("Enter")
    expect(board.texts).to_have_text(TEXTS)
    expect(board.root.get_by_role("checkbox", name="Plot it")).to_be_focused()
