"""Pause, Stop, messages, questions, Reply and Redo."""

from playwright.sync_api import expect

from .states import STATES

READ = "Read by the agent"
# A scripted agent in a cell that blocks the kernel. Each step's work lasts until a file appears.
AGENT = """
from pathlib import Path
from todo_widget.integrations.conversation import Conversation
from todo_widget import Stopped

run = Conversation(todo)
try:
    while True:
        print("told:", run.before_turn(), flush=True)
        run.hear("")
        if run.before_tool():
            continue
        step = todo.current
        print("working:", step.text, flush=True)
        while not (done := Path(f"{step.id}.done")).exists():
            time.sleep(0.02)
        done.unlink()
        if step.id == 3:
            question = {"question": "Which plot?", "options": ["Bars", "Lines"]}
            print("answer:", run.call("ask_user", question), flush=True)
        print("told:", run.call("mark_todo", {"id": step.id}), flush=True)
except Stopped:
    print("stopped", flush=True)
"""


def test_a_blocking_run_is_paused_edited_told_resumed_answered_redone_and_stopped(own_board):
    board, notebook = own_board, own_board.notebook
    board.show()
    cell = notebook.start(AGENT)

    def finish(id, text):
        notebook.wait_for_text(cell, f"working: {text}")
        (notebook.path.parent / f"{id}.done").touch()

    notebook.wait_for_text(cell, "working: Clean it")
    board.click("Pause")
    expect(board.state).to_have_text("Pausing")
    expect(board.root).to_contain_text("will wait before its next model call or tool call")
    board.message.fill("Use recall, not AUC")
    board.click("Send")
    sent = board.root.locator(".tw-sent")
    expect(sent).to_have_text("You: Use recall, not AUCStaged")
    finish(2, "Clean it")
    expect(board.state).to_have_text("Paused")
    board.click("Edit")
    board.field(3).fill("Fit a forest")
    board.click("Resume")

    notebook.wait_for_text(cell, "working: Fit a forest")
    assert "Use recall, not AUC" in notebook.text(cell)
    assert "working: Fit a model" not in notebook.text(cell)
    expect(sent).to_contain_text(READ)
    expect(board.row_with_id(3)).to_contain_text(READ)
    finish(3, "Fit a forest")

    expect(board.state).to_have_text("Waiting")
    board.click("Redo", board.row_with_id(1))
    board.page.keyboard.type("Only 2024\n")
    expect(board.row_with_id(1)).to_contain_text("You: Only 2024")
    board.click("Lines")
    notebook.wait_for_text(cell, "working: Load the data")
    assert all(words in notebook.text(cell).split("answer:")[1] for words in ("Lines", "Only 2024"))

    board.click("Stop")
    board.click("Resume")
    expect(board.state).to_have_count(0)
    board.click("Stop")
    expect(board.state).to_have_text("Stopping")
    finish(1, "Load the data")
    assert notebook.wait(cell).endswith("stopped\n")
    expect(board.state).to_have_text("Stopped")
    assert "working: Plot it" not in notebook.text(cell)


def test_steering_by_keyboard_alone(board):
    board.show()
    keyboard = board.page.keyboard
    board.button("Fold").focus()
    for key in ("Tab", "Tab", "Enter"):
        keyboard.press(key)
    expect(board.button("Resume")).to_be_focused()
    board.wait_for("todo.paused", True)
    keyboard.press("Space")
    board.wait_for("todo.paused", False)
    board.new_todo.focus()
    keyboard.press("Tab")
    keyboard.type("One")
    keyboard.press("Shift+Enter")
    keyboard.type("Two\n")
    expect(board.root.locator(".tw-sent")).to_contain_text("Staged")
    expect(board.message).to_have_value("")
    assert board.value("[act.text for act in todo.overview().acts]") == ["One\nTwo"]


def test_with_bare_tools_it_says_that_other_tools_are_not_stopped(board):
    board.show()
    board.click("Pause")
    expect(board.root).to_contain_text("Until then, its other tools can still run")
    board.start("todo.call('mark_todo', {'id': 2})")
    expect(board.state).to_have_text("Paused")
    expect(board.root).to_contain_text("This list cannot stop its other tools")
    board.click("Stop")
    board.reply()
    expect(board.root).to_contain_text("cannot stop its other tools")


def test_an_idle_list_shows_no_more_buttons_than_fold_changes_and_edit(board):
    board.show()
    shown = """all => all
        .filter(it => (it.querySelector("svg") ?? it).checkVisibility({ opacityProperty: true }))
        .map(it => it.ariaLabel ?? it.textContent)"""
    assert board.root.locator(".tw-button").evaluate_all(shown) == ["Fold", "Changes", "Edit"]


def test_a_question_takes_typed_words_alone_or_with_an_option(board):
    answer = board.root.get_by_role("textbox", name="Your answer")
    STATES["question"](board)
    answer.fill("Both")
    answer.press("Enter")
    assert "Both" in board.reply()
    board.start("todo.ask_user('Which plot?', ['Bars'])")
    answer.fill("Stacked")
    board.click("Bars")
    assert all(word in board.reply() for word in ("Bars", "Stacked"))


def test_a_half_typed_answer_outlives_its_question(board):
    STATES["question"](board)
    board.root.get_by_role("textbox", name="Your answer").fill("The median")
    board.do("todo.user.answer('From another tab')")
    board.click("Send as a message")
    expect(board.root.locator(".tw-sent")).to_contain_text("The median")


def test_reply_sends_a_message_and_reopens_the_step(board):
    board.show("[!] Fetch it\n    No key\n[ ] Plot it")
    board.button("Reply").press("Enter")
    board.page.keyboard.type("It is in .env\n")
    expect(board.row_with_id(1)).to_have_attribute("data-status", "pending")
    expect(board.root.get_by_role("checkbox", name="Fetch it")).to_be_focused()
    expect(board.root.locator(".tw-sent")).to_contain_text("Staged")
    assert "It is in .env" in board.value("todo.news()")
    assert board.value("todo.items[0].agent_note") == "No key"


def test_a_message_past_the_limit_stays_in_its_box(board):
    board.show()
    board.message.fill("x" * 2001)
    board.click("Send")
    expect(board.root.get_by_role("alert")).to_contain_text("2,000 characters")
    expect(board.message).to_have_value("x" * 2001)


def test_a_deletion_shows_until_the_agent_has_read_it(board):
    board.show(then="todo.user.delete(3); todo.apply_staged()\ntodo")
    sent = board.root.locator(".tw-sent")
    expect(sent).to_have_text("You removed: Fit a modelApplied")
    board.do("todo.call('mark_todo', {'id': 2})")
    expect(sent).not_to_contain_text("Applied")
