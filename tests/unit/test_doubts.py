"""A veto holds against words that the matcher does not know."""

import pytest

from tests.unit.helpers import mark, shown, write
from todo_widget import Status, TodoList
from todo_widget.core.items import Line
from todo_widget.integrations.conversation import Conversation

RULINGS = {
    "skip": lambda user: user.set_status(2, "skipped"),
    "delete": lambda user: user.delete(2),
    "reword": lambda user: user.rename(2, "Tune"),
}


@pytest.mark.parametrize("ruling", RULINGS)
def test_lines_in_the_place_of_a_veto_do_not_start_long_after_it_was_read(todo, ruling):
    run = Conversation(todo)
    RULINGS[ruling](todo.user)
    for checklist in (todo.to_markdown(), "[x] Load / [-] Train the classifier / [ ] Plot"):
        run.before_turn()
        run.hear("")
        reply = write(run, checklist)
    assert reply.count("Not started") == 1 and "reworded (#2" in reply
    assert "Not started" in mark(run, 4, "in_progress")
    assert "not run. Its step may be one that the user ruled out" in run.before_tool()
    assert "[-]" not in shown(todo)
    assert run.before_turn() == ""
    run.hear("")
    assert "Started #4" in mark(run, 4, "in_progress") and run.before_tool() == ""


def test_an_agent_with_a_list_of_its_own_is_told_of_a_doubt(todo):
    todo.user.delete(2)
    run = Conversation(todo, mirror=True)
    run.before_turn()
    run.hear("")
    lines = [Line("Load", Status.COMPLETED), Line("Train it", Status.IN_PROGRESS), Line("Plot")]
    todo.write_lines(lines)
    run.wrote_elsewhere()
    assert 'Not started: #4 "Train it"' in run.before_tool()
    run.hear("")
    todo.write_lines(lines)
    assert shown(todo) == "[x] Load / [-] Train it / [ ] Plot"


def test_other_work_is_doubted_only_once_and_only_in_the_place_of_a_veto(todo):
    todo.user.delete(2)
    todo.news()
    assert "Not started" not in write(todo, "[-] Load / [ ] Plot / [ ] Send")
    assert "Not started" not in todo.add_todo("Clean", before=3)
    checklist = "[x] Load / [-] Sample / [ ] Clean / [ ] Plot / [ ] Send"
    assert "Not started: #6" in write(todo, checklist)
    assert write(todo, checklist) == 'In progress: #6 "Sample".'
    assert "Not started" not in todo.report()


@pytest.mark.parametrize(
    "lists",
    [
        ["[-] Load / [ ] Check / [ ] Plot", "[x] Load / [x] Check / [-] Train it / [ ] Plot"],
        ["[-] Plot / [ ] Send", "[-] Train it / [ ] Plot / [ ] Send"],
    ],
    ids=["a step came between", "the step before it left"],
)
def test_a_deleted_step_keeps_its_place_as_the_list_changes(lists):
    todo = TodoList("[-] Load\n[ ] Fit\n[ ] Plot\n[ ] Send")
    todo.user.delete(2)
    todo.news()
    replies = [write(todo, checklist) for checklist in lists]
    assert "Not started" in replies[1] and "[ ] Train it" in shown(todo)


def test_a_line_that_the_agent_skipped_as_ruled_out_does_not_start_from_its_old_list(todo):
    todo.user.delete(2)
    stale = "[x] Load / [-] Train the classifier / [ ] Plot"
    write(todo, stale)
    mark(todo, 4, "skipped")
    assert "Not started: #4" in write(todo, stale) and "[-]" not in shown(todo)


@pytest.mark.parametrize("box", ["[x]", "[s]"])
def test_a_finished_line_in_the_place_of_a_veto_is_not_called_unstarted(todo, box):
    todo.user.delete(2)
    assert "Not started" not in write(todo, f"[x] Load / {box} Train it / [-] Plot")
