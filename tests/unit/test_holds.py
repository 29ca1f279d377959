from tests.unit.helpers import at_hold, lines, propose, until


def test_a_hold_commits_the_rest_and_waits(todo):
    todo.user.hold(2)
    write = at_hold(todo, todo.update_todo_list, "[x] Load\n[-] Fit\n[ ] Plot")
    assert lines(todo) == ["[x] Load", "[ ] Fit", "[ ] Plot"]
    todo.user.rename(2, "Fit a forest")
    todo.user.release(2)
    assert write.result() and "Reworded #2" in write.result()
    assert (lines(todo)[1], todo.holds) == ("[-] Fit a forest", frozenset())


def test_the_next_item_is_chosen_again_after_the_wait(todo):
    todo.user.hold(2)
    write = at_hold(todo, todo.mark_todo, 1)
    todo.user.move(3, before=2)
    todo.user.release(2)
    assert write.result().endswith('Started #3 "Plot".')


def test_skipping_or_deleting_a_held_item_ends_the_wait(todo):
    todo.user.hold(2)
    todo.user.hold(3)
    write = at_hold(todo, todo.mark_todo, 1)
    todo.user.set_status(2, "skipped")
    until(lambda: todo.overview().waiting_on == (3,))
    todo.user.delete(3)
    assert write.result().endswith("All items are finished.")


def test_completing_a_held_item_waits_and_then_advances(todo):
    todo.user.hold(1)
    write = at_hold(todo, todo.mark_todo, 1)
    assert lines(todo)[:2] == ["[-] Load", "[ ] Fit"]
    todo.user.release(1)
    assert write.result().endswith('Started #2 "Fit".')


def test_a_timeout_leaves_the_hold(todo):
    todo.approval_timeout = 0.01
    todo.user.hold(2)
    result = todo.mark_todo(1)
    assert not result and "ask the user" in result
    assert (lines(todo)[:2], todo.holds) == (["[x] Load", "[ ] Fit"], {2})


def test_a_step_waits_at_a_hold_even_if_it_is_in_progress(todo):
    ran = []

    def work():
        with todo.step(1):
            ran.append(True)

    todo.user.hold(1)
    step = at_hold(todo, work)
    assert not ran
    todo.user.release(1)
    step.result()
    assert ran


def test_holding_an_item_of_a_proposal(todo):
    todo.approval = "always"
    write = propose(todo, "[x] Load\n[-] Train")
    todo.user.hold(4)
    todo.user.approve()
    until(lambda: todo.overview().waiting_on)
    assert lines(todo) == ["[x] Load", "[ ] Train"]
    todo.user.release(4)
    assert write.result() and lines(todo)[1] == "[-] Train"


def test_a_status_set_during_the_wait_stands(todo):
    todo.user.hold(2)
    write = at_hold(todo, todo.update_todo_list, "[x] Load\n[-] Fit\n[ ] Plot")
    todo.user.set_status(2, "blocked")
    todo.call("mark_todo", {"id": 3, "status": "blocked"})
    todo.user.release(2)
    assert write.result() and lines(todo)[1] == "[!] Fit"


def test_a_late_continue_does_not_undo_a_deletion(todo):
    todo.user.hold(2)
    todo.user.delete(2)
    for _ in range(2):
        todo.user.release(2)
        todo.apply_staged()
        assert lines(todo) == ["[-] Load", "[ ] Plot"]


def test_reopening_a_held_item_that_is_finished_waits_too(todo):
    todo.mark_todo(1)
    todo.user.hold(1)
    write = at_hold(todo, todo.mark_todo, 1, "in_progress")
    assert lines(todo)[0] == "[x] Load"
    todo.user.release(1)
    assert write.result() and lines(todo)[0] == "[-] Load"


def test_restoring_a_held_item_away_ends_the_wait(todo):
    revision = todo.revision
    todo.add_todo("Email", before=2)
    todo.user.hold(4)
    future = at_hold(todo, todo.mark_todo, 1)
    todo.user.restore(revision)
    assert not todo.holds
    assert future.result(20).accepted
