"""Edit mode and quick edits."""

from playwright.sync_api import expect

from .board import TEXTS


def drag(board, id, onto):
    """Pick a row up and hold it over the upper half of another."""
    board.row_with_id(id).get_by_role("button", name="Move").hover()
    board.page.mouse.down()
    box = board.row_with_id(onto).bounding_box()
    board.page.mouse.move(box["x"] + 15, box["y"] + 4, steps=4)


def test_save_stages_only_what_changed(board):
    board.show()
    board.click("Edit")
    board.field(3).fill("  Fit two models ")
    board.row_with_id(2).get_by_role("combobox").select_option("Blocked")
    board.click("Write a note", board.row_with_id(2))
    board.page.keyboard.type("No access")
    board.click("Delete", board.row_with_id(4))
    board.new_todo.fill("Write it up")
    board.click("+ Add Todo")
    board.new_todo.fill("Left in the box")
    assert board.value("len(todo.staged)") == 0
    board.click("Save")
    board.wait_until_staged("rename 3", "status 2", "note 2", "delete 4", "add 5", "add 6")
    expect(board.rows.filter(has_text="Staged")).to_have_count(5)
    expect(board.row("Plot it").locator(".tw-text")).to_have_css(
        "text-decoration-line", "line-through"
    )
    assert board.applied() == [*TEXTS[:2], "Fit two models", "Write it up", "Left in the box"]
    expect(board.rows.filter(has_text="Applied")).to_have_count(4)


def test_cancel_discards_and_escape_asks_first(board):
    board.show()
    board.click("Edit")
    board.field(1).fill("Something else")
    board.page.keyboard.press("Escape")
    expect(board.button("Cancel")).to_be_focused()
    board.page.keyboard.press("Enter")
    expect(board.texts).to_have_text(TEXTS)
    assert board.value("len(todo.staged)") == 0


def test_a_whole_edit_by_keyboard_alone(board):
    board.show()
    keyboard = board.page.keyboard

    def press(keys):
        for key in keys.split():
            keyboard.press(key)

    board.button("Fold").focus()
    press("Tab " * 5 + "Enter")
    keyboard.type("Share it\n")
    press("Shift+Tab " * 4 + "Alt+ArrowUp " * 3)
    board.expect_values([TEXTS[0], "Share it", *TEXTS[1:]])
    press("Enter Tab s Tab Enter")
    keyboard.type("Already clean")
    press("Tab " * 5 + "End")
    keyboard.type(" twice\n")
    press("Tab Tab Tab Enter Control+Enter")
    board.wait_until_staged("add 5", "status 2", "note 2", "rename 3", "delete 4")
    expect(board.button("Edit")).to_be_focused()
    assert board.applied() == [TEXTS[0], "Share it", TEXTS[1], "Fit a model twice"]
    assert board.value("[todo.items[2].status, todo.items[2].note]") == ["skipped", "Already clean"]


def test_keys_stay_out_of_the_notebook_except_save(board):
    board.show()
    cells = "return panel.content.widgets.map(cell => cell.model.id + cell.model.type)"
    before = board.notebook.js(cells)
    board.button("Edit").focus()
    board.page.keyboard.type("ddabxm")
    assert board.notebook.js(cells) == before
    with board.page.expect_request(lambda it: it.method == "PUT" and "/contents/" in it.url):
        board.page.keyboard.press("ControlOrMeta+s")


def test_typing_survives_twenty_updates_a_second(board):
    board.show()
    board.start("churn(2)")
    board.click("Edit")
    board.field(2).click()
    board.page.keyboard.press("Home")
    for word in ["Very ", "slowly ", "and ", "carefully: "]:
        board.page.keyboard.type(word, delay=15)
        board.wait_for_updates()
    expect(board.field(2)).to_be_focused()
    board.click("Save")
    board.wait_for("todo.items[1].text", "Very slowly and carefully: Clean it")


def test_a_row_dropped_while_typing_stays_and_comes_back(board):
    board.show()
    board.click("Edit")
    board.field(3).click()
    board.do(r"todo.update_todo_list('[x] Load the data\n[-] Clean it\n[ ] Plot it')")
    expect(board.row_with_id(3)).to_contain_text("Dropped")
    board.page.keyboard.type(" anyway")
    board.click("Save")
    board.wait_until_staged("add 3")
    assert board.applied() == [*TEXTS[:2], "Fit a model anyway", "Plot it"]


def test_a_drag_survives_updates(board):
    board.show()
    board.start("churn(2)")
    board.click("Edit")
    board.wait_for_updates(1)
    drag(board, 4, onto=1)
    board.wait_for_updates()
    board.page.mouse.up()
    board.click("Save")
    board.wait_for("[item.id for item in todo.items]", [4, 1, 2, 3])


def test_escape_ends_a_drag_and_nothing_else(board):
    board.show()
    board.click("Edit")
    drag(board, 4, onto=1)
    expect(board.root.locator(".tw-drop-before")).to_have_count(1)
    board.page.keyboard.press("Escape")
    board.page.mouse.up()
    expect(board.root.locator(".tw-drop-before")).to_have_count(0)
    board.expect_values(TEXTS)


def test_pasted_lines_become_items(board):
    board.show()
    board.click("Edit")
    board.paste("- [x] One\r\n\r\n2. Two\n")
    board.expect_values([*TEXTS, "One", "Two"])
    board.field(1).click()
    board.paste(" again\nThree\nFour")
    board.click("Save")
    board.wait_for("len({change.id for change in todo.staged})", 5)
    assert board.applied() == ["Load the data again", "Three", "Four", *TEXTS[1:], "One", "Two"]
    assert board.value("todo.items[-2].status") == "completed"


def test_enter_that_ends_a_composition_adds_nothing(board):
    board.show()
    board.start("churn(2)")
    board.click("Edit")
    devtools = board.page.context.new_cdp_session(board.page)
    devtools.send(
        "Input.imeSetComposition", {"text": "にほ", "selectionStart": 2, "selectionEnd": 2}
    )
    board.wait_for_updates()
    devtools.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter"})
    devtools.send("Input.insertText", {"text": "日本"})
    expect(board.new_todo).to_have_value("日本")
    board.expect_values(TEXTS)
    board.page.keyboard.press("Enter")
    board.expect_values([*TEXTS, "日本"])


def test_text_past_the_limit_is_refused_and_kept(board):
    board.show()
    board.click("Edit")
    board.field(3).fill("x" * 2001)
    board.click("Save")
    expect(board.root.get_by_role("alert")).to_contain_text("2,000 characters")
    board.field(3).press("Backspace")
    board.click("Save")
    board.wait_until_staged("rename 3")
    expect(board.root.get_by_role("alert")).to_have_count(0)


def test_edits_that_python_refuses_come_back(board):
    board.show()
    board.click("Edit")
    board.field(3).fill("Fit two models")
    board.new_todo.fill("First")
    board.new_todo.press("Enter")
    board.click("Write a note", board.rows.last)
    board.page.keyboard.type("A note with no item")
    board.fields.last.fill("")
    board.click("Save")
    expect(board.root.get_by_role("alert")).to_be_visible()
    board.expect_values([*TEXTS[:2], "Fit two models", "Plot it", ""])
    board.wait_until_staged("rename 3")
    expect(board.root.get_by_role("textbox", name="Note")).to_have_value("A note with no item")


def test_a_circle_stages_a_status_and_a_second_click_undoes_it(board):
    board.show()
    circle = board.root.get_by_role("checkbox", name="Clean it")
    circle.click()
    expect(board.row("Clean it")).to_contain_text("Staged")
    assert board.value("[change.new for change in todo.staged]") == ["completed"]
    circle.click()
    board.wait_until_staged()


def test_quick_edit_saves_on_enter_or_blur_and_escape_discards(board):
    board.show()
    for index, leave in enumerate(["Escape", "Enter", "Tab"]):
        board.texts.nth(index).dblclick()
        board.page.keyboard.type("!")
        board.page.keyboard.press(leave)
    board.wait_until_staged("rename 2", "rename 3")
    expect(board.texts).to_have_text([TEXTS[0], "Clean it!", "Fit a model!", TEXTS[3]])


def test_arrows_and_f2_reach_a_quick_edit(board):
    board.show()
    board.root.get_by_role("checkbox").first.focus()
    for key in ["ArrowDown", "ArrowDown", "F2", "s", "Enter"]:
        board.page.keyboard.press(key)
    expect(board.root.get_by_role("checkbox", name="Fit a models")).to_be_focused()


def test_staged_edits_can_be_taken_back(board):
    board.show(then="todo.user.delete(2); todo.user.rename(3, 'x'); todo.user.add('y')\ntodo")
    board.click("Take back", board.row("Clean it"))
    board.wait_until_staged("rename 3", "add 5")
    board.click("Take back all")
    expect(board.texts).to_have_text(TEXTS)
    expect(board.message).to_be_focused()


def test_the_empty_list_takes_todos_and_keeps_typing_when_a_plan_arrives(board):
    board.show(None)
    board.new_todo.click()
    board.page.keyboard.type("Mine\nHalf")
    board.wait_until_staged("add 1")
    board.do("todo.update_todo_list('[ ] Theirs')")
    expect(board.rows).to_have_count(2)
    board.page.keyboard.type(" typed\n")
    expect(board.row("Half typed")).to_contain_text("Staged")


def test_lines_pasted_around_an_item_leave_it_its_identity(board):
    board.show()
    board.click("Edit")
    board.field(1).press("Home")
    board.paste("Find the data\n")
    board.expect_values(["Find the data", *TEXTS])
    board.click("Save")
    board.wait_until_staged("add 5")
    assert board.applied("status")[:2] == ["pending", "completed"]


def test_the_agents_note_changes_beside_the_one_under_the_caret(board):
    board.show(then="todo.task_list_update(2, 'in_progress', 'First')\ntodo")
    board.click("Edit")
    board.click("Write a note", board.row_with_id(2))
    board.page.keyboard.type("Mi")
    board.do("todo.task_list_update(2, 'blocked', 'Second')")
    expect(board.row_with_id(2)).to_contain_text("Second")
    board.page.keyboard.type("ne")
    board.click("Save")
    expect(board.row_with_id(2).locator(".tw-note")).to_have_text(["Second", "You: Mine"])
    assert board.applied("user_note")[1] == "Mine"


def test_typing_in_a_subtask_goes_on_when_its_item_is_dropped(board):
    board.show(then="todo.subtask('Cleaning', '[-] Fix dates', parent=2)\ntodo")
    board.row("Fix dates").locator(".tw-text").dblclick()
    board.page.keyboard.type(" one")
    board.do(r"todo.update_todo_list('[x] Load the data\n[-] Fit a model\n[ ] Plot it')")
    expect(board.row("Fit a model")).to_have_attribute("data-status", "in_progress")
    board.page.keyboard.type(" two\n")
    expect(board.root.get_by_role("alert")).to_contain_text("no longer on the list")
    board.expect_values(["Load the data", "Fit a model", "Plot it", "Fix dates one two"])


def test_a_changed_row_that_was_dropped_is_saved_where_it_shows(board):
    board.show()
    board.click("Edit")
    board.field(3).fill("Fit mine")
    board.do(r"todo.update_todo_list('[ ] Alpha\n[ ] Beta')")
    board.expect_values(["Alpha", "Beta", "Fit mine"])
    board.click("Save")
    assert board.applied() == ["Alpha", "Beta", "Fit mine"]
