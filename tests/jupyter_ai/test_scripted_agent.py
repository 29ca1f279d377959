"""Real Jupyter AI with a small scripted ACP agent, which shows that nothing depends on Claude."""

import pytest

from tests.browser.servers import until
from todo_widget.server.records import key_of

from .scripted_chat import DOING, DONE, PLAN, SKIPPED, TO_DO


@pytest.fixture
def chat(new_chat):
    chat = new_chat()
    chat.begin()
    return chat


def skip(id):
    return {"op": "set_status", "id": id, "status": SKIPPED}


def test_edits_hold_against_a_stale_plan_and_come_as_a_follow_up(chat):
    chat.act(skip(2), {"op": "add", "text": "Plot"}, {"op": "rename", "id": 3, "text": "Mail"})
    for plan in [PLAN, PLAN, [("Load", DONE), *PLAN[1:]]]:
        chat.agent("plan", plan)
    edited = [("Load", DONE), ("Fit", SKIPPED), ("Mail", TO_DO), ("Plot", TO_DO)]
    chat.sees(edited)
    chat.agent("answer", "All done")

    assert chat.event() == {"ended": "end_turn"}
    prompt = chat.event()["prompt"]
    assert all(word in prompt for word in ("Todos panel", "Fit", "Plot", "Mail")), prompt
    assert "mark_todo" not in prompt and "update_todo_list" not in prompt
    assert chat.panel.list(chat.path)["unread"]
    chat.finish()
    assert not chat.panel.list(chat.path)["unread"]
    chat.sees(edited)


def test_an_edit_to_a_later_step_does_not_interrupt(chat):
    chat.act(skip(2), {"op": "add", "text": "Plot"})
    chat.agent("write", "file")
    until(lambda: chat.has("file") or chat.events())
    assert not chat.events()
    chat.act(op="stop")


def test_two_chats_never_mix(chat, new_chat):
    other = new_chat()
    other.begin()
    chat.act(skip(2), op="say", text="Use recall")
    chat.act(op="pause")
    other.agent("write", "free")
    other.finish()
    assert other.has("free")
    other.sees(PLAN)
    chat.act(op="stop")
    assert chat.event() == {"ended": "cancelled"}


def test_pause_keeps_a_tool_waiting(chat):
    chat.act(op="pause")
    chat.agent("write", "file")
    chat.waits_for("pause")
    assert not chat.has("file")
    chat.act(op="resume")
    chat.finish()
    assert chat.has("file")
    activity = chat.panel.ask(chat.path, what="activity", id=1)["activity"]
    assert activity["tools"] == {"edit": {"calls": 1}}


def test_pause_catches_an_agent_after_a_tool_that_asks_nobody(chat):
    chat.act(op="pause")
    chat.agent("touch", "file")
    assert chat.event() == {"ended": "cancelled"}
    chat.waits_for("pause")
    assert not chat.events()
    chat.act(op="resume")
    assert "go on" in chat.event()["prompt"]
    chat.finish()


def test_a_held_step_waits_for_its_release(chat):
    chat.act(op="hold", id=2)
    chat.agent("plan", [("Load", DONE), ("Fit", DOING), PLAN[2]])
    chat.agent("write", "file")
    assert chat.event() == {"ended": "cancelled"}
    chat.waits_for("hold")
    chat.sees([("Load", DONE), *PLAN[1:]])
    assert not chat.has("file")
    chat.act(op="release", id=2)
    assert "go on" in chat.event()["prompt"]
    chat.sees([("Load", DONE), ("Fit", DOING), PLAN[2]])
    chat.finish()


def test_a_skip_keeps_the_steps_tool_from_running_even_after_it_was_read(chat):
    chat.act(skip(1))
    chat.agent("write", "file")
    assert chat.event() == {"ended": "cancelled"}
    assert "Load" in chat.event()["prompt"]
    for plan in ([("Load", TO_DO), *PLAN[1:]], PLAN):
        chat.agent("plan", plan)
    assert chat.event() == {"ended": "cancelled"}
    assert "Do not work on it" in chat.event()["prompt"]
    chat.finish()
    assert not chat.has("file")


def test_stop_ends_a_waiting_turn_and_not_the_next(chat):
    chat.act(op="pause")
    chat.agent("write", "file")
    chat.waits_for("pause")
    chat.act(op="stop")
    assert chat.event() == {"ended": "cancelled"}
    chat.becomes_idle()
    assert chat.panel.list(chat.path)["stop"] == "stopped"
    chat.say("Go on")
    assert chat.event()["prompt"].startswith("Go on")
    chat.agent("write", "later")
    chat.finish()
    assert chat.has("later") and not chat.has("file")


def test_the_chats_own_stop_button_ends_a_pause_and_loses_no_message(chat):
    chat.act(op="pause")
    chat.act(op="say", text="Use recall")
    chat.agent("write", "file")
    chat.waits_for("pause")
    chat.stack.request("POST", f"api/ai/personas/cancel?chat_id={chat.id}")
    assert chat.event() == {"ended": "cancelled"}
    chat.becomes_idle()
    chat.say("Go on")
    chat.panel.until(lambda: chat.panel.snapshot(chat.path).get("busy_until") is None)
    chat.waits_for("pause")
    chat.act(op="resume")
    assert "Use recall" in chat.event()["prompt"]
    chat.finish()
    assert not chat.has("file")


def test_a_command_reaches_the_agent_untouched(chat):
    chat.finish()
    chat.say("/compact")
    assert chat.event() == {"prompt": "/compact"}
    chat.finish()


def test_deleting_a_chat_ends_its_turn_and_removes_its_list(chat):
    folder = chat.stack.home / "data" / "todo-widget" / "chats" / chat.panel.keys[chat.path]
    chat.act(op="pause")
    chat.agent("write", "file")
    chat.waits_for("pause")
    chat.stack.request("DELETE", f"api/contents/{chat.path}")
    assert chat.event() == {"ended": "cancelled"}
    until(lambda: not folder.exists())
    assert not chat.has("file")


def test_a_chat_goes_on_when_its_list_cannot_be_kept(new_chat):
    chat = new_chat()
    (chat.stack.home / "data" / "todo-widget" / "chats").mkdir(parents=True, exist_ok=True)
    (chat.stack.home / "data" / "todo-widget" / "chats" / key_of(chat.id)).write_text("in the way")
    chat.say("Do the job")
    for order in [("plan", PLAN), ("write", "file"), ("answer", "All the same")]:
        chat.agent(*order)
    chat.hears("All the same")
    assert chat.has("file")
    assert f"{chat.path} goes on without its todo list" in chat.stack.log()
