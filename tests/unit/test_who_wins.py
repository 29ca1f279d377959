"""Within a task the person's word is final, however the agent words or resends its list."""

import re

import pytest

from tests.unit.helpers import at_hold, ids, lines, mark, propose, shown, texts, write
from todo_widget import TodoError, TodoList
from todo_widget.core.requests import Delete, Move, Rename, SetNote
from todo_widget.integrations.conversation import Conversation

TWO = "[-] Load\n[ ] Drop old tables"


@pytest.mark.parametrize("status", ["skipped", "blocked", "completed"])
def test_no_write_changes_a_status_that_they_closed(status):
    todo = TodoList(TWO)
    todo.user.set_status(2, status)
    mark(todo, 1)
    for attempt in (
        lambda: mark(todo, 2, "in_progress"),
        lambda: write(todo, "[x] Load / [-] Drop old tables"),
        lambda: write(todo, "[x] Load / [-] Drop the old tables (3 left)"),
        lambda: write(todo, "[x] Load / [-] #2 Clean up"),
        lambda: write(todo, "[-] Drop old tables"),
        lambda: todo.task_list_update(2, "pending"),
    ):
        assert f"stays {status}" in attempt()
        assert (todo.items[-1].text, todo.items[-1].status) == ("Drop old tables", status)


def test_a_list_that_they_finished_is_not_taken_for_a_new_task_when_it_is_resent():
    todo = TodoList(TWO)
    todo.user.set_status(1, "completed")
    todo.user.set_status(2, "skipped")
    for _ in range(3):
        todo.update_todo_list(TWO)
        assert shown(todo) == "[x] Load / [s] Drop old tables"


def test_their_addition_stays_once_it_is_finished(todo):
    id = todo.user.add("Mine")
    write(todo, "[-] Load / [ ] Fit")
    todo.user.set_status(id, "completed")
    for _ in range(3):
        write(todo, "[-] Load / [ ] Fit")
        assert shown(todo) == "[-] Load / [ ] Fit / [x] Mine"


def test_both_notes_are_kept_and_shown(todo):
    todo.user.set_note(2, "Use a forest")
    assert mark(todo, 1).endswith('The user\'s note on it: "Use a forest"')
    mark(todo, 2, note="AUC 0.8")
    item = todo.items[1]
    assert (item.user_note, item.agent_note, item.note) == (
        "Use a forest",
        "AUC 0.8",
        "Use a forest",
    )
    for text in (todo.to_markdown(), todo.reminders(), todo.report()):
        assert "Use a forest" in text and "AUC 0.8" in text
        if text != todo.report():
            todo.update_todo_list(text)
            assert todo.items[1] == item
    copy = TodoList(todo.to_markdown()).items[1]
    assert (copy.user_note, copy.agent_note) == ("Use a forest", "AUC 0.8")


def test_a_step_that_fails_keeps_their_note(todo):
    todo.user.set_note(2, "Careful")
    with pytest.raises(KeyError), todo.step(2):
        raise KeyError("age")
    assert (todo.items[1].user_note, todo.items[1].agent_note) == ("Careful", "KeyError: 'age'")


def test_edits_hold_against_close_wordings():
    todo = TodoList("[-] Load the sales data\n[ ] Email the whole team\n[ ] Write the report")
    todo.user.delete(2)
    todo.user.rename(3, "Write a one-page memo")
    reply = write(
        todo,
        "[x] Load the sales data (41,200 rows) / [-] Email the team / [ ] Write the final report",
    )
    assert shown(todo) == "[x] Load the sales data (41,200 rows) / [ ] Write a one-page memo"
    assert ids(todo) == [1, 3] and "add_todo" in reply


@pytest.mark.parametrize(("toolset", "way"), [("roo", "ask the user"), ("pi", "task_list_add")])
def test_a_reply_names_only_tools_that_the_agent_has(toolset, way):
    todo = TodoList("[x] Load\n[-] Email the whole team\n[ ] Plot", toolset=toolset)
    todo.user.delete(2)
    todo.user.set_status(1, "pending")
    reply = todo.update_todo_list("[x] Load\n[-] Email the team\n[ ] Plot")
    assert way in reply and "add_todo" not in reply and "mark_todo" not in reply


def test_lines_in_the_place_of_a_held_step_are_held():
    todo = TodoList("[-] Load\n[ ] Drop old tables\n[ ] Plot")
    todo.user.hold(2)
    call = at_hold(todo, write, todo, "[x] Load / [-] Tidy the warehouse / [ ] Plot")
    assert todo.holds == {2, 4} and "[-]" not in shown(todo)
    todo.close()
    assert "Held too" in call.result()


def test_every_part_of_a_held_step_that_was_split_is_held():
    todo = TodoList("[-] Load\n[ ] Drop old tables\n[ ] Plot", approval_timeout=0.01)
    todo.user.hold(2)
    write(todo, "[x] Load / [-] Drop the old tables in dev / [ ] Then in prod / [ ] Plot")
    assert {item.text for item in todo.items if item.id not in todo.holds} == {"Load", "Plot"}


def test_an_unsure_line_is_not_started_for_the_agent(todo):
    todo.user.delete(2)
    write(todo, "[-] Load / [ ] Train the classifier / [ ] Score it / [ ] Plot")
    assert "Not started: #4" in mark(todo, 1)
    assert "Not started: #4" in mark(todo, 3, "blocked")
    mark(todo, 4, "in_progress")
    assert "Started #5" in mark(todo, 4)


@pytest.mark.parametrize(
    "veto",
    [lambda u: u.set_status(2, "skipped"), lambda u: u.delete(2), lambda u: u.rename(2, "Tune")],
)
def test_lines_in_the_place_of_an_unread_veto_do_not_start(todo, veto):
    veto(todo.user)
    reply = write(todo, "[x] Load / [-] Train the classifier / [ ] Plot")
    assert "[-]" not in shown(todo) and 'Not started: #4 "Train the classifier"' in reply
    assert "Next: #4" not in reply
    assert "Started #4" in mark(todo, 4, "in_progress")


def test_a_skip_stays_in_its_section():
    steps = "[ ] Migrate / [ ] Verify"
    todo = TodoList()
    write(todo, f"## Staging / {steps} / ## Prod / {steps}")
    todo.user.set_status(3, "skipped")
    write(todo, f"## Dev / {steps} / ## Staging / {steps} / ## Prod / {steps}")
    assert [(i.section, i.text) for i in todo.items if i.finished] == [("Prod", "Migrate")]


def test_a_deleted_step_can_be_added_on_purpose_once_the_agent_is_told(todo):
    todo.user.delete(2)
    assert "Left out" in todo.add_todo("Fit")
    assert "Added #4" in todo.add_todo("Fit", before=3)
    assert ids(todo) == [1, 4, 3] and "deleted" in todo.items[1].agent_note
    write(todo, "[x] Load / [-] Fit / [ ] Plot")
    assert (ids(todo), todo.current.id) == ([1, 4, 3], 4)


def test_adding_a_held_step_again_is_no_way_round_the_hold(todo):
    todo.user.hold(3)
    mark(todo, 3, "skipped")
    todo.add_todo("Plot")
    assert todo.holds == {3, 4}


@pytest.mark.parametrize(
    "checklist",
    [
        "[x] Load",
        "[x] Load / ... (rest unchanged)",
        "✅ Load / ⏳ Fit / ⏳ Plot",
        "[x] Load / [-] Fit / Plot",
        "[x] Load / [!] Fit",
    ],
)
def test_a_write_cannot_finish_by_omission(todo, checklist):
    todo.prevent_completion_with_open_todos = True
    assert "All items are finished" not in write(todo, checklist)
    assert (ids(todo), lines(todo)[0]) == ([1, 2, 3], "[x] Load")
    assert not todo.check_completion()


def test_a_row_that_both_dropped_stays_deleted(todo):
    write(todo, "[-] Load / [ ] Plot")
    todo.user.delete(2)
    write(todo, "[-] Load / [ ] Fit / [ ] Plot")
    assert ids(todo) == [1, 3]


def test_a_reopened_step_is_finished_by_doing_it_and_not_by_a_stale_list():
    todo = TodoList("[x] Load\n[-] Fit\n[ ] Plot")
    todo.user.set_status(1, "pending")
    for stale in ("[x] Load / [-] Fit / [ ] Plot", "[x] Load / [x] Fit / [ ] Plot"):
        assert "call mark_todo" in write(todo, stale)
        assert lines(todo)[0] == "[ ] Load"
    write(todo, "[-] Load / [x] Fit / [ ] Plot")
    write(todo, "[x] Load / [x] Fit / [ ] Plot")
    assert lines(todo)[0] == "[x] Load"


def test_nothing_else_starts_while_a_stale_list_is_refused_a_step_being_redone():
    todo = TodoList("[x] Load\n[ ] Fit", toolset="roo")
    todo.user.redo(1)
    for _ in range(2):
        assert "send the list again with it in progress" in write(todo, "[x] Load / [-] Fit")
        assert shown(todo) == "[-] Load / [ ] Fit"
    write(todo, "[-] Load / [ ] Fit")
    write(todo, "[x] Load / [-] Fit")
    assert shown(todo) == "[x] Load / [-] Fit"


def test_a_restored_step_in_progress_can_be_finished(todo):
    mark(todo, 1)
    todo.user.restore(1)
    todo.news()
    write(todo, "[x] Load / [-] Fit / [ ] Plot")
    assert shown(todo) == "[x] Load / [-] Fit / [ ] Plot"


@pytest.mark.parametrize("edit", [lambda u: u.move(3, before=2), lambda u: u.move(2)])
def test_a_stale_list_starts_their_next_step(todo, edit):
    edit(todo.user)
    assert write(todo, "[x] Load / [-] Fit / [ ] Plot").endswith('Started #3 "Plot".')
    assert shown(todo) == "[x] Load / [-] Plot / [ ] Fit"


def test_adding_before_an_id_that_does_not_exist_yet_is_refused_alone(todo):
    with pytest.raises(TodoError, match="#4"):
        todo.user.add("x", before=4)
    assert todo.user.add("y") == 4


def test_a_row_added_to_a_proposal_is_told_in_one_true_line():
    todo = TodoList(approval="always")
    call = propose(todo, "[ ] Load\n[ ] Fit")
    todo.user.add("Mine")
    todo.user.approve("Be quick")
    edits = [line for line in call.result().splitlines() if line.startswith("- ")]
    assert edits == ['- Added #3 "Mine" after #2.'] and "Be quick" in call.result()
    assert texts(todo) == ["Load", "Fit", "Mine"]


def test_taking_back_the_last_edit_keeps_the_earlier_ones(todo):
    id = todo.user.add("Mine")
    todo.user.rename(id, "Oops")
    todo.user.rename(2, "Fit a forest")
    todo.user.set_status(2, "completed")
    for item in (id, 2):
        todo.user.take_back(item, last=True)
    assert "Oops" not in todo.news()
    todo.apply_staged()
    assert shown(todo) == "[-] Load / [ ] Fit a forest / [ ] Plot / [ ] Mine"


def test_dropped_items_are_counted_truly_and_not_offered_twice():
    todo = TodoList([f"Step {n}" for n in range(30)])
    todo.update_todo_list("[-] Step 0")
    assert len(todo.overview().dropped) == 29
    todo.add_todo("Step 7")
    assert len(todo.overview().dropped) == 28


@pytest.mark.parametrize("id", [[1, 2], "1, 2", ["#1", "Fit"]])
def test_marking_several_items(todo, id):
    assert mark(todo, id) == 'Started #3 "Plot".'


def test_marking_by_text():
    todo = TodoList("[x] Test\n[-] Test\n[ ] Fix\n[ ] Fix")
    mark(todo, "test")
    assert todo.items[1].finished
    assert "several items" in mark(todo, "Fix")


def test_edits_come_before_a_long_table():
    todo = TodoList([f"Step {n}" for n in range(1000)])
    todo.user.delete(500)
    assert "Deleted #500" in todo.call("task_list_get")[:200]


def test_a_method_names_each_edit_once(todo):
    todo.user.add("Mine")
    assert "Added #4" in todo.mark_todo(1)
    assert todo.mark_todo(2) == 'Started #3 "Plot".'


def test_taking_back_the_last_edit_of_all_keeps_the_earlier_ones(todo):
    todo.user.rename(2, "Fit a forest")
    todo.user.delete(3)
    todo.user.take_back(last=True)
    todo.apply_staged()
    assert shown(todo) == "[-] Load / [ ] Fit a forest / [ ] Plot"


@pytest.mark.parametrize("resumed", [False, True])
@pytest.mark.parametrize(
    "veto", [lambda u: u.set_status(2, "skipped"), lambda u: u.delete(2), lambda u: u.hold(2)]
)
def test_a_veto_holds_against_the_agents_own_earlier_wording(path, veto, resumed):
    todo = TodoList(TWO, path=path, approval_timeout=0.01)
    write(todo, "[-] Load / [ ] #2 Tidy the warehouse")
    veto(todo.user)
    todo.news()
    todo = TodoList(path=path, approval_timeout=0.01) if resumed else todo
    write(todo, "[x] Load / [-] Drop old tables")
    assert max(ids(todo)) <= 2 and "[-]" not in shown(todo)


@pytest.mark.parametrize("kind", ["move", "rename", "set_note", "delete"])
def test_thousands_of_edits_give_a_short_reply_and_all_hold(kind):
    steps = [f"Rebuild shard {n}" for n in range(1, 1001)]
    todo = TodoList(steps)
    request = {
        "move": lambda id: Move("move", id),
        "rename": lambda id: Rename("rename", id, f"Drop index {id}"),
        "set_note": lambda id: SetNote("set_note", id, f"Mind {id}"),
        "delete": lambda id: Delete("delete", id),
    }[kind]
    todo.user.edit([request(id) for id in range(999, 0, -1)])
    todo.user.say("Be quick")
    theirs = todo.overview().items
    reply = todo.call("update_todo_list", {"todos": steps})
    assert len(reply) < 12_000 and "Be quick" in reply and todo.items == theirs
    told, untold = reply.count("\n- ") - 1, re.search(r"\n- ([\d,]+) more", reply)[1]
    assert told + int(untold.replace(",", "")) == 999
    assert f"in order: #{theirs[0].id} " in reply
    if kind == "set_note":
        assert '"Mind 1"' in reply and "Mind 900" in mark(todo, 900, "in_progress")


def write_at_length(todo):
    """Returns the texts, which are more than one reply holds."""
    notes = [f"{n} " * 990 + "end" for n in range(6)]
    steps = [f"Rebuild the index of shard {n}" for n in range(300)]
    for id, note in enumerate(notes, 1):
        todo.user.set_note(id, note)
    todo.user.paste("\n".join(f"[ ] {step}" for step in steps))
    return [f'"{text}"' for text in notes + steps]


def test_words_that_do_not_fit_a_reply_come_in_the_next_ones():
    todo = TodoList("\n".join(f"[x] Load part {n}" for n in range(6)))
    words = write_at_length(todo)
    replies = [mark(todo, 1) for _ in range(6)]
    assert all(text in "".join(replies) for text in words) and max(map(len, replies)) < 12_000
    assert todo.news() == ""


def test_an_agent_with_its_own_list_reads_every_word_before_it_finishes():
    todo = TodoList([f"Load part {n}" for n in range(6)])
    run = Conversation(todo, mirror=True)
    run.before_turn()
    run.hear("")
    words, read = write_at_length(todo), ""
    for _ in range(2):
        run.before_turn()  # This request fails.
        read += run.before_turn()
        run.hear("")
        run.wrote_elsewhere()
    while reason := run.before_finish():
        read += reason
        run.hear("")
    assert [read.count(f"{text}.") + read.count(f"{text} after") for text in words] == [1] * 306
