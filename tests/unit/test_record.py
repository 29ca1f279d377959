"""Steps in plain Python, what each step did, and the report."""

import logging

import pytest

from tests.unit.helpers import in_thread, mark, shown, until, waiting
from todo_widget import Stopped, TodoError, TodoList
from todo_widget.core.activity import Cell, ToolUse


def test_a_step_is_found_or_added_by_its_text(todo):
    for text in ("fit", "Report", "Report"):
        with todo.step(text):
            pass
    assert shown(todo) == "[-] Load / [x] Fit / [ ] Plot / [x] Report / [x] Report"


@pytest.mark.parametrize("veto", [lambda u: u.delete(2), lambda u: u.set_status(2, "skipped")])
def test_a_text_is_no_way_round_a_veto(todo, veto):
    veto(todo.user)
    with pytest.raises(TodoError, match="did not start"), todo.step("Fit"):
        pytest.fail("the step ran")


def test_a_retry_that_succeeds_clears_the_old_error():
    todo = TodoList()
    with pytest.raises(KeyError), todo.step("Load"):
        raise KeyError("age")
    with todo.step("Load"):
        pass
    assert shown(todo) == "[x] Load"


def test_a_checkpoint_ends_a_step_that_was_skipped_or_stopped(todo):
    with pytest.raises(Stopped, match="skipped"), todo.step(1):
        todo.user.set_status(1, "skipped")
        todo.checkpoint()
    with pytest.raises(Stopped), todo.step(2):
        todo.user.stop()
        todo.checkpoint()
    todo.checkpoint()
    assert shown(todo) == "[s] Load / [ ] Fit / [ ] Plot"


def test_track_counts_and_logs(caplog):
    todo = TodoList()
    with caplog.at_level(logging.INFO, "todo_widget"):
        seen = [(value, todo.overview().progress[1].total) for value in todo.track("abc", "Train")]
    assert (seen, shown(todo)) == ([("a", 3), ("b", 3), ("c", 3)], "[x] Train")
    assert 'Started #1 "Train"' in caplog.text and todo.overview().progress == {}


def test_track_shows_the_count_and_the_time_left():
    todo = TodoList()
    for _ in todo.track(range(10**9), "Train"):
        if (progress := todo.overview().progress[1]).done:
            break
    assert progress.total == 10**9 and progress.seconds_left > 0
    assert todo.items[0].status == "blocked" and "ended early" in todo.items[0].note


def test_track_meets_a_pause_and_a_stop_at_the_next_value():
    todo, seen = TodoList(), []

    def train():
        for value in todo.track(range(10**6), "Train"):
            seen.append(value)
            if value == 5000:
                todo.user.pause()

    loop = waiting(todo, "pause", train)
    todo.user.stop()
    with pytest.raises(Stopped):
        loop.result()
    assert (seen[-1], shown(todo)) == (5000, "[ ] Train")


def test_activity_is_kept_by_step_and_in_the_file(path):
    todo = TodoList("[-] Load\n[ ] Fit", path=path)
    todo.record("read_csv", failed=True, input_tokens=100, output_tokens=5)
    todo.record("read_csv", cell=Cell("a1", 3))
    mark(todo, 1)
    todo.record("fit")
    first = todo.activity(1)
    assert (first.tools, first.cells) == ({"read_csv": ToolUse(2, 1)}, (Cell("a1", 3),))
    assert (first.input_tokens, first.output_tokens) == (100, 5) and first.worked > 0
    again = TodoList(path=path)
    assert (again.activity(1), list(again.activity(2).tools)) == (first, ["fit"])
    with pytest.raises(TodoError, match="#9"):
        again.activity(9)


def test_activity_is_bounded(todo):
    for number in range(200):
        todo.record(f"tool {number}" * 99, cell=Cell(str(number), number))
    activity = todo.activity(1)
    assert (len(activity.cells), len(activity.tools)) == (50, 51)
    assert sum(use.calls for use in activity.tools.values()) == 200


def test_waiting_is_not_counted_as_work(todo):
    todo.user.pause()
    call = in_thread(todo.checkpoint)
    until(lambda: todo.overview().waiting)
    began = todo.activity(1).worked
    until(lambda: todo.activity(1).worked > began + 0.1)
    before = todo.activity(1).worked
    todo.user.resume()
    call.result()
    assert todo.activity(1).waited >= 0.1 and todo.activity(1).worked < before


def test_the_report():
    todo = TodoList()
    todo.update_todo_list("## Data\n[-] Load <b>\n[ ] Fit", title="Churn | *2024*")
    todo.record("read_csv")
    todo.user.set_note(1, "Only March\n# Not a heading")
    todo.user.set_status(2, "skipped")
    todo.user.say("Be quick")
    mark(todo, 1, note="41,200 rows")
    report = todo.report()
    assert report.startswith(
        "# Churn \\| \\*2024\\*\n\n2 of 2 steps finished.\n\n## Data\n\n- [x] Load \\<b\\>\n"
        "  - Agent: 41,200 rows\n  - User: Only March<br>\\# Not a heading\n  - Worked "
    )
    for part in ("read\\_csv ×1", "- [ ] Fit (skipped)", "Set “Fit” to skipped", "Said: Be quick"):
        assert part in report
    todo.task_list_set(["Other"])
    assert todo.report(1) == report and "Be quick" not in todo.report()
    with pytest.raises(TodoError, match="1 to 2"):
        todo.report(3)
