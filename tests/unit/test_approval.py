import asyncio

import pytest

from tests.unit.helpers import ids, in_thread, lines, propose, texts, until
from todo_widget import TodoError, TodoList

MORE = "[x] Load\n[-] Fit\n[ ] Report"


@pytest.fixture(autouse=True)
def asking(todo):
    todo.approval = "always"


def test_approve(todo):
    write = propose(todo, MORE)
    assert [item.text for item in todo.proposal.items] == ["Load", "Fit", "Report"]
    assert {(c.kind, c.id) for c in todo.proposal.changes} == {
        ("status", 1),
        ("status", 2),
        ("add", 4),
        ("delete", 3),
    }
    assert "Plot" in todo.reminders() and todo.revision == 1
    todo.user.approve()
    assert write.result() and "approved" in write.result()
    assert (lines(todo), todo.proposal) == (MORE.splitlines(), None)


def test_structure_lets_statuses_through(todo):
    todo.approval = "structure"
    todo.user.add("Mine")
    assert todo.mark_todo(1)
    write = propose(todo, "[ ] Fit\n[x] Load\n[ ] Plot")
    todo.user.approve()
    assert write.result()


def test_a_write_that_changes_nothing_is_not_asked_about(todo):
    assert todo.update_todo_list(todo.to_markdown())


def test_edit_then_approve(todo):
    write = propose(todo, MORE + "\n[ ] Tweet")
    todo.user.rename(4, "Report briefly")
    todo.user.delete(5)
    todo.user.set_status(2, "pending")
    todo.user.bring_back(3)
    todo.user.add("Mine", before=4)
    expected = ["[x] Load", "[ ] Fit", "[ ] Mine", "[ ] Report briefly", "[ ] Plot"]
    assert [item.text for item in todo.proposal.items] == [line[4:] for line in expected]
    todo.user.approve()
    reply = write.result()
    assert all(said in reply for said in ("briefly", "Deleted #5", "to pending", "Mine"))
    assert "Dropped" not in reply
    assert (lines(todo), todo.staged) == (expected, ())
    todo.approval = "never"
    todo.update_todo_list(MORE + "\n[ ] Tweet")
    assert lines(todo) == expected


def test_reject_leaves_no_trace_and_keeps_staged_edits(todo):
    todo.user.rename(3, "Plot it")
    write = propose(todo, MORE)
    todo.user.rename(4, "Report briefly")
    todo.user.reject("Too soon")
    reply = write.result()
    assert not reply and all(said in reply for said in ("Too soon", "Plot it", "briefly"))
    assert (texts(todo), todo.revision) == (["Load", "Fit", "Plot"], 1)
    assert [change.new for change in todo.staged] == ["Plot it"]


def test_a_timeout_never_approves_and_keeps_what_was_typed(todo):
    write = propose(todo, MORE + "\n[ ] Tweet")
    todo.user.rename(4, "Report briefly")
    todo.approval_timeout = 0.01
    assert not write.result() and "ask the user" in write.result()
    assert (todo.revision, todo.proposal) == (1, None)
    assert [(change.kind, change.text) for change in todo.staged] == [("add", "Report briefly")]


def test_cancelling_withdraws_and_the_loop_stays_free(todo):
    async def scenario():
        call = asyncio.create_task(todo.acall("update_todo_list", {"todos": MORE}))
        while not todo.proposal:
            await asyncio.sleep(0)
        todo.user.rename(4, "Mine")
        call.cancel()
        with pytest.raises(asyncio.CancelledError):
            await call

    asyncio.run(scenario())
    assert (todo.proposal, todo.revision) == (None, 1)
    assert "Mine" in todo.news()


def test_parallel_writes_are_asked_about_in_turn_and_worked_out_afresh(todo):
    first = propose(todo, MORE)
    second = in_thread(todo.mark_todo, 2)
    until(lambda: len(todo._live.waits) == 2)
    answered = todo.proposal.id
    todo.user.approve(proposal=answered)
    with pytest.raises(TodoError, match="answered"):
        todo.user.approve(proposal=answered)
    assert first.result() and until(lambda: todo.proposal) and not second.done()
    todo.user.approve()
    assert 'Started #4 "Report"' in second.result()


def test_apply_now_and_taking_back_during_a_proposal(todo):
    write = propose(todo, MORE)
    todo.user.rename(1, "Load it")
    todo.apply_staged()
    todo.user.rename(4, "Oops")
    todo.user.take_back(4)
    todo.user.approve()
    assert write.result() and (ids(todo), texts(todo)) == ([1, 2, 4], ["Load it", "Fit", "Report"])


def test_closing_ends_a_wait(todo):
    write = propose(todo, MORE)
    todo.close()
    assert not write.result() and "closed" in write.result()
    assert todo.proposal is None


def test_a_rejected_step_does_not_run(todo):
    in_thread(lambda: until(lambda: todo.proposal) and todo.user.reject())
    with pytest.raises(TodoError, match="rejected"), todo.step(2):
        pytest.fail("the step ran")


def test_first_items_need_no_approval():
    assert texts(TodoList("[ ] A", preset="roo")) == ["A"]


def test_edits_to_a_proposal_that_timed_out_hold_against_the_retry(todo):
    write = propose(todo, MORE + "\n[ ] Tweet")
    todo.user.rename(4, "Report briefly")
    todo.user.delete(5)
    todo.approval_timeout = 0.01
    assert 'Deleted #5 "Tweet"' in write.result()
    todo.approval = "never"
    todo.update_todo_list(MORE + "\n[ ] Tweet")
    assert texts(todo) == ["Load", "Fit", "Report briefly"]


def test_a_hold_on_a_rejected_item_goes_with_it(todo):
    write = propose(todo, MORE)
    todo.user.hold(4)
    todo.user.reject()
    assert "hold" not in write.result() and not todo.holds


def test_an_edit_that_was_restored_away_does_not_return_on_approval(todo):
    write = propose(todo, MORE)
    todo.user.rename(2, "Oops")
    todo.apply_staged()
    todo.user.restore(1)
    todo.user.approve()
    assert write.result() and "Oops" not in texts(todo)


def test_removing_their_note_during_a_proposal_keeps_the_agents(todo):
    todo.approval = "never"
    todo.mark_todo(2, "pending", "Use a forest")
    todo.user.set_note(2, "Mine")
    todo.approval = "always"
    future = propose(todo, "[x] Load\n[-] Fit\n[ ] Plot\n  A guess")
    todo.user.set_note(2, None)
    todo.user.set_note(3, None)
    todo.user.set_note(3, "Log scale")
    todo.user.approve()
    future.result(20)
    notes = [(item.agent_note, item.user_note) for item in todo.items[1:]]
    assert notes == [("Use a forest", None), (None, "Log scale")]


@pytest.mark.parametrize("untick_first", [True, False])
def test_taking_back_the_last_edit_to_a_proposal_keeps_the_one_before(todo, untick_first):
    todo.approval = "always"
    future = propose(todo, "[x] Load\n[-] Fit\n[ ] Plot")
    edits = [lambda: todo.user.set_status(1, "in_progress"), lambda: todo.user.set_note(1, "All")]
    for edit in edits if untick_first else reversed(edits):
        edit()
    todo.user.take_back(1, last=True)
    todo.user.approve()
    future.result(20)
    expected = ("in_progress", None) if untick_first else ("completed", "All")
    assert (todo.items[0].status, todo.items[0].note) == expected
