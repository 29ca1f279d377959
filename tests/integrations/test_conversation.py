"""The rules that every integration shares, tested once. test_contract.py shows that they carry."""

from itertools import repeat

import pytest

from examples.scripted_api import Call, Turn, call
from tests.integrations.person import once_waiting
from tests.integrations.plans import SPOKEN_PLAN, TEXTS, statuses, texts
from todo_widget import Stopped, TodoList
from todo_widget.integrations.conversation import NUDGE, TURNS_BEFORE_NUDGE, Conversation
from todo_widget.integrations.notes import paragraphs

PLAN = "[-] Load\n[ ] Fit"
WORK, DONE = call("work"), Turn("All done.")


def play(todo, script):
    """The loop of the manual. Runs a script to its last turn, and returns what each was sent."""
    conversation, script, sent, replies = Conversation(todo), iter(script), [], []
    while True:
        sent.append(paragraphs(*replies, conversation.before_turn()))
        turn = next(script)
        conversation.hear(turn.text)
        replies = [conversation.call(c.name, c.arguments) for c in turn.calls if c.name != "work"]
        replies += [conversation.before_tool() or "Worked." for c in turn.calls if c.name == "work"]
        if not any(replies := replies or [conversation.before_finish()]):
            assert next(script, None) is None
            return sent


def test_a_run_starts_with_the_reminder_and_does_not_repeat_it():
    todo = TodoList(PLAN)
    assert play(todo, [WORK, WORK, DONE]) == [todo.reminders(), "Worked.", "Worked."]


def test_an_edit_mid_run_is_read_once_and_survives_a_stale_write():
    todo = TodoList()

    def script():
        yield call("update_todo_list", todos=PLAN)
        todo.user.add("Check for leakage")
        todo.user.delete(2)
        yield from [WORK, WORK, call("update_todo_list", todos=PLAN.replace("[-]", "[x]")), DONE]

    assert ["leakage" in sent for sent in play(todo, script())[:4]] == [False, False, True, False]
    assert (texts(todo), statuses(todo)[0]) == (["Load", "Check for leakage"], "completed")


@pytest.mark.parametrize("turn", [call("mark_todo", id=1), WORK, Turn("Finished, I think.")])
@pytest.mark.parametrize("other_agent", [id, TodoList.news, lambda t: t.call("task_list_get")])
def test_an_edit_is_read_once_whatever_the_turn_and_whoever_else_was_told(turn, other_agent):
    todo = TodoList("[-] Load\n[ ] Fit\n[ ] Report")

    def script():
        todo.user.add("Check for leakage")
        other_agent(todo)
        yield from [turn, WORK, DONE]

    assert [sent.count("leakage") for sent in play(todo, script())] == [0, 1, 0]


def test_a_reply_whose_request_failed_is_told_again():
    todo = TodoList(PLAN)
    conversation = Conversation(todo)
    todo.user.say("Use recall")
    assert "Use recall" in conversation.call("mark_todo", {"id": 1})
    assert "Use recall" not in conversation.due().partition("REMINDERS")[0]
    conversation.before_turn()
    assert "Use recall" in conversation.before_turn()
    assert "Use recall" in Conversation(todo).before_turn()


def test_a_run_ends_although_a_closed_list_cannot_record_the_telling():
    todo = TodoList(PLAN)

    def script():
        todo.user.add("Check for leakage")
        todo.close()
        yield from [DONE, DONE]

    assert "leakage" in play(todo, script())[1]


@pytest.mark.parametrize(
    ("act", "works"),
    [
        (lambda user: user.set_status(1, "skipped"), False),
        (lambda user: user.set_status(1, "blocked"), False),
        (lambda user: user.delete(1), False),
        (lambda user: user.rename(1, "Load a sample"), False),
        (lambda user: user.say("Use recall"), False),
        (lambda user: user.rename(2, "Fit a forest"), True),
        (lambda user: user.add("Report"), True),
        (lambda user: user.hold(2), True),
    ],
)
def test_only_an_act_that_bears_on_the_step_keeps_its_tools_from_starting_and_only_once(act, works):
    todo = TodoList(PLAN)

    def script():
        act(todo.user)
        yield from [WORK, WORK, DONE]

    assert ["Worked." in sent for sent in play(todo, script())] == [False, works, True]


def having_read_all(todo):
    conversation = Conversation(todo)
    conversation.due()
    conversation.hear("")
    return conversation


@pytest.mark.parametrize("act", [lambda user: user.pause(), lambda user: user.hold(1)])
def test_a_pause_or_a_hold_that_the_model_has_read_still_makes_a_tool_wait(act):
    todo = TodoList(PLAN)
    act(todo.user)
    conversation = having_read_all(todo)
    with once_waiting(todo, todo.user.stop):
        assert "stopped" in conversation.before_tool()


def test_a_subtask_starts_no_tool_once_its_step_is_skipped():
    todo = TodoList(PLAN)
    conversation = having_read_all(todo.subtask("Loading", "[-] Open the file"))
    todo.user.set_status(1, "skipped")
    assert "skipped" in conversation.before_tool()


def test_no_tool_starts_for_a_step_whose_skip_the_model_has_read_and_ignores():
    todo = TodoList(PLAN)
    todo.user.set_status(2, "skipped")
    conversation = having_read_all(todo)
    conversation.call("mark_todo", {"id": 2, "status": "in_progress"})
    assert "ruled out" in conversation.before_tool()


def test_no_tool_starts_after_a_write_whose_approval_timed_out():
    conversation = having_read_all(TodoList(PLAN, approval="always", approval_timeout=0.01))
    conversation.call("mark_todo", {"id": 1})
    assert "did not answer" in conversation.before_tool()


def test_stop_ends_the_runs_under_way_and_no_later_one():
    todo = TodoList(PLAN, prevent_completion_with_open_todos=True)
    runs = [Conversation(todo), Conversation(todo)]
    todo.user.stop()
    later = Conversation(todo)
    for conversation in runs:
        assert "stopped" in conversation.before_tool()
        assert "stopped" in conversation.call("mark_todo", {"id": 1})
        assert conversation.before_finish() == ""
        with pytest.raises(Stopped):
            conversation.before_turn()
    assert (later.before_turn(), later.before_tool()) == (todo.reminders(), "")
    assert statuses(todo) == ["in_progress", "pending"]


def test_a_hold_that_times_out_keeps_the_work_back_and_lets_the_agent_ask():
    todo = TodoList(PLAN, approval_timeout=0.01, prevent_completion_with_open_todos=True)
    todo.user.hold(2)
    sent = play(todo, [Turn(calls=[Call("mark_todo", {"id": 1}), Call("work", {})]), DONE])
    assert '#2 "Fit" on hold' in sent[1]
    assert "Worked." not in sent[1]


@pytest.mark.parametrize(
    "calls",
    [
        [
            call("update_todo_list", todos=[{"content": t, "status": "pending"} for t in TEXTS]),
            call("mark_todo", id="#1", status="Done", note=None),
        ],
        [
            call("task_list_set", tasks="\n".join(f"- {text}" for text in TEXTS)),
            call("task_list_update", id="#1", status="Completed", note=None),
        ],
    ],
)
def test_loose_arguments_reach_the_reader(calls):
    todo = TodoList()
    play(todo, [*calls, DONE])
    assert (texts(todo), statuses(todo)[0]) == (TEXTS, "completed")


def test_malformed_arguments_get_an_error_and_change_nothing():
    todo = TodoList(PLAN)
    before = todo.items
    bad = [call("update_todo_list", todos=todos) for todos in (7, '[{"content": "Cut o')]
    sent = play(todo, [*bad, call("mark_todo", id=99), DONE])
    assert all(reply.startswith("Error:") for reply in sent[1:])
    assert todo.items == before


def test_the_gate_refuses_three_times_and_progress_renews_it():
    todo = TodoList(PLAN, prevent_completion_with_open_todos=True)
    assert play(todo, repeat(DONE, 4))[1:] == [todo.check_completion()] * 3
    marks = [call("mark_todo", id=id) for id in (1, 2)]
    play(todo, [*repeat(DONE, 3), marks[0], *repeat(DONE, 3), marks[1], DONE])
    assert statuses(todo) == ["completed"] * 2


def test_a_quiet_model_is_nudged_once():
    sent = play(TodoList(PLAN), [*repeat(WORK, TURNS_BEFORE_NUDGE + 2), DONE])
    assert [turn for turn, text in enumerate(sent) if NUDGE in text] == [TURNS_BEFORE_NUDGE]


def test_a_spoken_plan_is_adopted_and_the_model_is_told():
    todo = TodoList(auto_adopt=True)
    sent = play(todo, [Turn(SPOKEN_PLAN, WORK.calls), DONE])
    assert texts(todo) == TEXTS
    assert TodoList(auto_adopt=True).hear(SPOKEN_PLAN) in sent[1]


def test_a_plan_as_the_final_answer_is_adopted_without_another_turn():
    play(todo := TodoList(auto_adopt=True), [Turn(SPOKEN_PLAN)])
    assert texts(todo) == TEXTS


def test_a_rejection_reaches_the_model_and_an_approval_commits():
    todo = TodoList(approval="structure")
    writes = [call("update_todo_list", todos=todos) for todos in ("[ ] Do things", TEXTS)]
    with once_waiting(todo, lambda: todo.user.reject("Too vague")):
        assert "Too vague" in play(todo, [writes[0], DONE])[1]
    with once_waiting(todo, todo.user.approve):
        play(todo, [writes[1], DONE])
    assert texts(todo) == TEXTS


def test_a_mirrored_agent_is_never_pointed_to_our_tools():
    def told(conversation):
        todo.user.delete(2)
        replies = [conversation.call("update_todo_list", {"todos": PLAN}) for _ in range(2)]
        return paragraphs(conversation.instructions(), *replies)

    todo = TodoList(PLAN)
    assert "_todo" in told(Conversation(todo))
    conversation = Conversation(todo := TodoList(PLAN))
    conversation.start_mirroring()
    assert "_todo" not in told(conversation)


def test_a_note_added_to_a_tool_result_is_not_taken_for_compaction():
    todo = TodoList()
    conversation = Conversation(todo)
    todo.user.say("Make a plan")
    messages = ["Prompt", paragraphs("Worked.", conversation.before_turn(["Prompt", "Worked."]))]
    conversation.hear("")
    messages.append(conversation.call("update_todo_list", {"todos": PLAN}))
    assert conversation.before_turn(messages) == ""


def nudges(todo, turns, each_turn=lambda turn: None):
    conversation, count = Conversation(todo), 0
    for turn in range(turns):
        conversation.hear("")
        each_turn(turn)
        count += NUDGE in conversation.before_turn()
    return count


def test_only_an_idle_list_with_open_items_earns_nudges():
    turns, busy = 3 * TURNS_BEFORE_NUDGE, TodoList(PLAN)
    assert nudges(TodoList(PLAN), turns) == 3
    assert nudges(busy, turns, lambda turn: busy.mark_todo(1, "in_progress", str(turn // 5))) == 0
    assert nudges(TodoList(), turns) == 0
    assert nudges(TodoList("[x] Load\n[!] Fit"), turns) == 0
    assert nudges(TodoList(PLAN, execute=False), turns) == 0


def test_toggling_an_item_is_progress_only_once():
    todo = TodoList(PLAN, prevent_completion_with_open_todos=True)
    conversation, refusals = Conversation(todo), []
    for status in ["pending", "completed"] * 3:
        todo.task_list_update(1, status)
        refusals.append(bool(conversation.before_finish()))
    assert refusals == [True, True, True, True, False, False]


def test_a_list_of_only_staged_items_is_a_list():
    todo = TodoList()
    todo.user.add("Load")
    assert todo.reminders() in Conversation(todo).before_turn()


def test_a_list_compacted_in_the_turn_that_made_it_is_sent_again():
    todo = TodoList()
    conversation = Conversation(todo)
    assert conversation.before_turn(["Prompt"]) == ""
    todo.update_todo_list(PLAN)
    assert conversation.before_turn(["Summary"]) == todo.reminders()


def test_a_sliding_window_gets_the_list_once_per_window():
    todo, messages, reminded = TodoList(PLAN), ["Prompt"], []
    conversation = Conversation(todo)
    for turn in range(12):
        if text := conversation.before_turn(messages[-4:]):
            messages.append(text)
            reminded.append(turn)
        messages.append(f"Turn {turn}")
    assert reminded == [0, 4, 8]


def test_a_new_list_after_a_clear_needs_no_reminder():
    todo = TodoList(PLAN)
    conversation = Conversation(todo)
    messages = [conversation.before_turn(["Prompt"]), todo.call("task_list_clear")]
    assert conversation.before_turn(messages) == ""
    messages.append(todo.call("update_todo_list", {"todos": "[ ] Deploy"}))
    assert conversation.before_turn(messages) == ""
    assert conversation.before_turn(messages[:-1]) == todo.reminders()


def test_an_edit_is_told_to_each_new_run_until_a_model_has_spoken():
    todo = TodoList(PLAN)
    todo.user.delete(2)
    todo.apply_staged()
    assert "Deleted #2" in Conversation(todo).before_turn()
    retry = Conversation(todo)
    assert retry.before_turn().count("Deleted #2") == 1
    retry.hear("")
    assert "Deleted #2" not in Conversation(todo).before_turn()


def test_the_same_edit_made_again_reaches_a_run_that_read_the_first():
    todo = TodoList(PLAN)
    conversation, messages = Conversation(todo), ["Prompt"]
    for _ in range(2):
        todo.user.set_status(2, "blocked")
        todo.call("mark_todo", {"id": 1})
        messages.append(conversation.before_turn(messages))
        assert "to blocked" in messages[-1]
        conversation.hear("")
        assert conversation.before_turn(messages) == ""
        conversation.hear("")
        todo.user.set_status(2, "pending")
        todo.call("task_list_get")
        conversation.due()


@pytest.mark.parametrize("deletes", [True, False])
def test_a_step_that_was_started_elsewhere_is_the_one_that_an_edit_can_stop(deletes):
    todo = TodoList("[-] Load")

    def script():
        todo.update_todo_list("[x] Load\n[-] Drop old tables")
        yield WORK
        todo.user.delete(2) if deletes else todo.user.add("Plot it too")
        yield from [WORK, DONE]

    assert ("Worked." in play(todo, script())[2]) != deletes
