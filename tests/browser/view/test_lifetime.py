"""Several views, tabs, reloads and restarts: none loses typed text without saying so."""

import nbformat
from nbclient import NotebookClient
from playwright.sync_api import expect

from .board import SETUP, TEXTS, Board, steps

# Counts the widget's timers and window listeners, which it makes from a blob: module.
TRACK = """() => {
    const live = (window.liveInWidget = new Set());
    const ours = () => new Error().stack.includes("blob:");
    const { setTimeout, clearTimeout, addEventListener, removeEventListener } = window;
    window.setTimeout = (callback, ...rest) => {
        if (!ours()) return setTimeout(callback, ...rest);
        const id = setTimeout(() => (live.delete(id), callback()), ...rest);
        live.add(id);
        return id;
    };
    window.clearTimeout = id => (live.delete(id), clearTimeout(id));
    window.addEventListener = (type, listener, options) => {
        if (ours() && type !== "pagehide") live.add(listener); // That is one for the whole page.
        options?.signal?.addEventListener("abort", () => live.delete(listener));
        addEventListener(type, listener, options);
    };
    window.removeEventListener = (type, listener, options) => {
        live.delete(listener);
        removeEventListener(type, listener, options);
    };
    const { kernel } = window.testedPanel.sessionContext.session;
    const signals = Object.getPrototypeOf(kernel.statusChanged);
    const { connect, disconnect } = signals;
    signals.connect = function (slot, ...rest) {
        if (new Error().stack.split("\\n")[2].includes("blob:")) live.add(slot);
        return connect.call(this, slot, ...rest);
    };
    signals.disconnect = function (slot, ...rest) {
        live.delete(slot);
        return disconnect.call(this, slot, ...rest);
    };
}"""
RECORD_SENT = """window.sent = [];
kernel.anyMessage.connect((_, { direction, msg }) => {
    if (direction === "send" && msg.content.data?.method) sent.push(msg.content.data.content?.type);
});"""
NO_KERNEL = "No kernel is behind this list"


def test_two_views_share_one_list_and_one_draft(board):
    board.show(then="display(todo, todo)")
    first, second = board.root.nth(0), board.root.nth(1)
    board.click("Edit", second)
    board.page.keyboard.type("Typed once")
    expect(board.new_todo.nth(1)).to_be_focused()
    board.click("Save", first)
    expect(board.rows.filter(has_text="Typed once #5Staged")).to_have_count(2)
    board.wait_until_staged("add 5")


def test_typing_sends_nothing_and_save_sends_one_batch(board):
    board.show()
    board.notebook.js(RECORD_SENT)
    board.click("Edit")
    board.page.keyboard.type("One\nTwo\n")
    assert board.page.evaluate("sent") == []
    board.click("Save")
    expect(board.row("Two")).to_contain_text("Staged")
    assert set(board.page.evaluate("sent")) == {"batch"}


def test_showing_the_same_list_again_keeps_the_draft(board):
    board.show()
    board.click("Edit")
    board.field(3).fill("Fit two models")
    board.run("todo")
    expect(board.field(3)).to_have_value("Fit two models")


def test_a_new_list_offers_what_was_typed_into_the_old_one(board):
    board.show()
    board.click("Edit")
    board.field(1).fill("Load less data")
    board.show("[ ] Another plan")
    expect(board.root).to_contain_text("what you typed:Load less data")
    board.click("Use here")
    board.expect_values(["Another plan", "Load less data"])
    expect(board.button("Use here")).to_have_count(0)


def test_two_tabs_keep_their_own_drafts_and_both_get_through(board):
    board.show()
    other = Board(board.notebook.second_tab())
    for tab, id in [(board, 3), (other, 4)]:
        tab.click("Edit")
        tab.field(id).fill(f"Reworded {id}")
    other.click("Save")
    board.expect_values([*TEXTS[:2], "Reworded 3", "Reworded 4"])
    board.click("Save")
    expect(other.row("Reworded 3")).to_contain_text("Staged")
    other.page.close()
    board.wait_until_staged("rename 3", "rename 4")


def test_history_in_another_tab_leaves_this_one_as_it_is(own_board):
    board = own_board
    board.show(source=steps(50), then="for id in range(1, 30): todo.mark_todo(id)\ntodo")
    other = Board(board.notebook.second_tab())
    board.click("Changes")
    board.click("Older revisions")
    expect(board.root.locator(".tw-revision")).to_have_count(30)
    other.click("Changes")
    expect(other.root.locator(".tw-revision")).to_have_count(21)
    expect(board.root.locator(".tw-revision")).to_have_count(30)


def test_a_reload_keeps_the_draft_and_delivers_a_lost_batch_once(own_board):
    board = own_board
    board.show()
    board.notebook.js(
        """const send = kernel._sendMessage.bind(kernel);
        kernel._sendMessage = (message, ...rest) =>
            message.header.msg_type === "comm_msg" || send(message, ...rest);"""
    )
    board.click("Edit")
    board.new_todo.fill("Lost on the way")
    board.click("Save")
    expect(board.row("Lost on the way")).to_contain_text("On its way")
    board.click("Edit")
    board.field(3).fill("Half typ")
    board.message.fill("Half a mess")
    assert board.value("len(todo.staged)") == 0
    board.notebook.reload()
    board.expect_values([*TEXTS[:2], "Half typ", "Plot it", "Lost on the way"])
    expect(board.message).to_have_value("Half a mess")
    board.click("Save")
    board.wait_until_staged("add 5", "rename 3")


def test_closing_the_tab_loses_no_typed_text(own_board):
    own_board.show()
    closed = Board(own_board.notebook.second_tab())
    closed.click("Edit")
    closed.field(3).fill("Half typ")
    closed.message.fill("Half a mess")
    closed.page.close(run_before_unload=True)
    own_board.page.wait_for_function("JSON.stringify(localStorage).includes('Half typ')")

    opened = Board(own_board.notebook.second_tab())
    opened.expect_values([*TEXTS[:2], "Half typ", "Plot it"])
    expect(opened.message).to_have_value("Half a mess")
    assert "Half typ" not in opened.page.evaluate("JSON.stringify(localStorage)")
    opened.click("Save")
    opened.wait_until_staged("rename 3")


def test_a_quick_edit_that_a_reload_brought_back_gives_way_to_the_next(own_board):
    board = own_board
    board.show()
    board.texts.nth(2).dblclick()
    board.page.keyboard.type(" well")
    board.notebook.reload()
    board.expect_values(["Fit a model well"])
    board.row("Plot it").locator(".tw-text").dblclick()
    board.expect_values(["Plot it"])
    board.wait_until_staged("rename 3")


def test_a_restart_is_told_and_the_edit_reaches_the_resumed_list(own_board):
    board = own_board
    board.show(path="plan.jsonl")
    board.click("Edit")
    board.field(3).fill("Fit two models")
    board.notebook.restart()
    expect(board.root).to_contain_text(NO_KERNEL)
    board.click("Save")
    expect(board.row("Fit two models")).to_contain_text("Not sent")
    board.do(SETUP)
    board.show(path="plan.jsonl")
    board.click("Use here")
    board.click("Save")
    board.wait_until_staged("rename 3")


def test_a_click_that_crosses_a_takeover_is_offered_to_the_newer_list(board):
    board.show(path="crossed.jsonl")
    # The page learns of the takeover only from the answer to its click.
    board.do("todo._host.changed = lambda: None; TodoWidget(path='crossed.jsonl').close()")
    board.row("Plot it").get_by_role("checkbox").click()
    expect(board.row("Plot it")).to_contain_text("Not sent")
    board.show(path="crossed.jsonl")
    board.click("Use here")
    board.click("Save")
    board.wait_until_staged("status 4")


def test_a_shutdown_is_told_and_keeps_the_draft(own_board):
    board = own_board
    board.show()
    board.click("Edit")
    board.new_todo.fill("Still here")
    board.notebook.js("await panel.sessionContext.shutdown()")
    expect(board.root).to_contain_text(NO_KERNEL)
    expect(board.new_todo).to_have_value("Still here")


def test_a_view_of_saved_state_says_that_it_has_no_kernel(open_notebook, tmp_path):
    cell = nbformat.v4.new_code_cell(f"{SETUP}\nTodoWidget('[ ] Saved step')")
    executed = NotebookClient(nbformat.v4.new_notebook(cells=[cell])).execute()
    nbformat.write(executed, tmp_path / "saved.ipynb")
    board = Board(open_notebook(tmp_path / "saved.ipynb"))
    board.notebook.js("panel.content.model.cells.get(0).trusted = true")
    expect(board.texts).to_have_text(["Saved step"])
    expect(board.root).to_contain_text(NO_KERNEL)


def test_closing_leaves_no_timer_or_listener(own_board):
    board = own_board
    board.page.evaluate(TRACK)
    board.show(source=steps(100), then="display(todo, todo.summary())")
    board.do("todo.mark_todo(1)")
    board.click("Edit")
    board.row_with_id(2).get_by_role("button", name="Move").hover()
    board.page.mouse.down()
    board.page.wait_for_function("liveInWidget.size >= 7")
    board.do("todo.close()")
    expect(board.root).to_have_count(0)
    board.page.wait_for_function("liveInWidget.size === 0")
