"""A new task is really new, and what the model has not read still wins."""

import pytest

from tests.unit.helpers import ids, mark, shown, texts, write
from todo_widget import TodoError, TodoList
from todo_widget.integrations.conversation import Conversation

OLD = "[-] Load\n[ ] Fit\n[ ] Plot"
PLAN = "Plan:\n1. Load\n2. Fit\n3. Plot"


def test_a_new_task_inherits_nothing():
    todo = TodoList()
    todo.update_todo_list("[-] Fix it\n[ ] Run the tests\n[ ] Lint\n[ ] Commit", title="Bug")
    todo.user.delete(2)
    todo.user.set_status(3, "completed")
    todo.user.rename(4, "Commit and push")
    todo.user.set_note(4, "To main")
    mark(todo, [1, 4])
    reply = write(todo, "[-] Add a flag / [ ] Run the tests / [ ] Lint / [ ] Commit")
    assert shown(todo) == "[-] Add a flag / [ ] Run the tests / [ ] Lint / [ ] Commit"
    assert (ids(todo), todo.title) == ([5, 6, 7, 8], None)
    assert reply == 'Added #5-#8.\nIn progress: #5 "Add a flag".'
    assert [(task.number, task.title, len(task.items)) for task in todo.tasks] == [(1, "Bug", 3)]


def test_the_same_job_can_be_done_again(todo):
    mark(todo, [1, 2, 3])
    todo.user.add("Mine")
    todo.update_todo_list(OLD)
    assert (ids(todo), shown(todo)) == ([5, 6, 7, 4], "[-] Load / [ ] Fit / [ ] Plot / [ ] Mine")


@pytest.mark.parametrize(
    "sequel", ["[x] Plot\n[-] Report", ["Load", "Fit", "Plot", "Report"]], ids=["boxes", "plain"]
)
def test_a_list_that_keeps_a_finished_item_goes_on_with_the_task(todo, sequel):
    mark(todo, [1, 2, 3])
    todo.update_todo_list(sequel)
    assert (ids(todo)[-2:], todo.tasks) == ([3, 4], ())


@pytest.mark.parametrize(
    "begin",
    [
        lambda todo: todo.task_list_set(["Load", "Fit", "Plot"]),
        lambda todo: todo.adopt(PLAN),
    ],
)
def test_unread_vetoes_cross_over_and_read_ones_do_not(todo, begin):
    todo.user.delete(2)
    todo.user.set_status(3, "skipped")
    begin(todo)
    assert shown(todo) == "[ ] Load / [s] Plot"
    begin(todo)
    assert shown(todo) == "[ ] Load / [ ] Fit / [ ] Plot"


def test_unread_vetoes_outlast_a_clear_in_the_same_turn(todo):
    reader = todo.reader()
    todo.user.delete(2)
    todo.user.set_status(3, "skipped")
    reader.call("task_list_clear")
    reader.call("task_list_set", {"tasks": ["Load", "Fit", "Plot"]})
    assert shown(todo) == "[ ] Load"


@pytest.mark.parametrize("clear_first", [False, True])
def test_a_new_task_is_no_way_round_a_hold(todo, clear_first):
    todo.approval_timeout = 0.01
    todo.user.hold(2)
    todo.news()
    if clear_first:
        todo.task_list_clear()
    todo.task_list_set(["Load", "Fit", "Plot"])
    assert [item.text for item in todo.items if item.id in todo.holds] == ["Fit"]


def test_a_cleared_list_is_not_refilled_by_a_stale_copy(todo):
    mark(todo, 1)
    todo.command("/tasks clear")
    for stale in ("[x] Load / [-] Fit / [ ] Plot", "[-] Load / [ ] Fit / [ ] Plot") * 2:
        write(todo, stale)
        assert todo.items == ()
    write(todo, "[-] Read / [ ] Fit / [ ] Write")
    assert shown(todo) == "[-] Read / [ ] Fit / [ ] Write"


def test_a_finished_list_that_was_cleared_can_be_made_again(todo):
    mark(todo, [1, 2, 3])
    todo.user.clear()
    todo.update_todo_list(OLD)
    assert todo.to_markdown() == OLD


def test_a_plan_is_adopted_once():
    todo = TodoList()
    todo.hear(PLAN)
    todo.command("adopt")
    mark(todo, 1)
    with pytest.raises(TodoError, match="already"):
        todo.command("adopt")
    assert todo.items[0].finished
    todo.command("clear")
    todo.command("adopt")
    assert shown(todo) == "[ ] Load / [ ] Fit / [ ] Plot"


def test_a_dismissed_plan_is_told():
    todo = TodoList()
    todo.hear(PLAN)
    todo.user.dismiss()
    assert "dismissed" in todo.news()


def test_a_subtask_follows_its_reworded_parent():
    todo = TodoList("[-] Research the leak\n[ ] Fix it")
    subtask = todo.subtask("Research", "[ ] Read")
    write(todo, "[-] Research the data leak / [ ] Fix it")
    assert (todo.subtasks, subtask.overview().parent_item, ids(todo)) == ((subtask,), 1, [1, 2])


@pytest.mark.parametrize(
    "remove",
    [
        lambda todo: todo.user.delete(1),
        lambda todo: todo.user.clear(),
        lambda todo: todo.task_list_set(["Other"]),
    ],
)
def test_a_subtask_leaves_with_its_parent_and_its_agent_is_told(todo, remove):
    subtask = todo.subtask("Research", "[ ] Read")
    remove(todo)
    assert todo.subtasks == ()
    assert "has left the list" in subtask.news() and subtask.news() == ""
    assert "report back" in mark(subtask, 1)


def test_a_new_task_does_not_get_the_old_subtask_after_a_resume(path):
    todo = TodoList(OLD, path=path)
    todo.subtask("Research", "[ ] Old")
    todo = TodoList(path=path)
    todo.task_list_set(["Other"])
    assert texts(todo.subtask("Research", "[ ] New")) == ["New"]
    assert [texts(subtask) for subtask in TodoList(path=path).subtasks] == [["New"]]


def test_what_is_remembered_does_not_grow_from_task_to_task():
    todo = TodoList()
    for number in range(50):
        todo.task_list_set(["Load", "Fit"])
        todo.user.set_note(todo.items[0].id, f"Note {number}")
        reply = todo.mark_todo(ids(todo))
    assert reply.count("\n") == 2 and len(todo.overview().acts) == 1


def test_a_later_run_can_do_a_cleared_job_again(todo):
    def answer(run, checklist):
        run.before_turn()
        run.hear("")
        run.call("update_todo_list", {"todos": checklist})
        return shown(todo)

    run = Conversation(todo)
    todo.command("/tasks clear")
    assert answer(run, "[-] Load\n[ ] Fit\n[ ] Plot") == ""
    run = Conversation(todo)
    assert answer(run, "[x] Load\n[-] Fit\n[ ] Plot") == ""
    assert answer(run, "[-] Load\n[ ] Fit\n[ ] Plot") == "[-] Load / [ ] Fit / [ ] Plot"


def test_an_unanswered_question_ends_with_its_task(todo):
    todo.approval_timeout = 0.01
    todo.ask_user("Which year?")
    assert todo.overview().question
    todo.task_list_set(["Another job"])
    assert todo.overview().question is None


def test_the_same_plan_is_offered_again_in_a_later_task():
    todo, plan = TodoList(), "Plan:\n1. Load\n2. Fit\n3. Plot"
    todo.hear(plan)
    todo.user.adopt()
    todo.mark_todo([1, 2, 3])
    todo.compact()
    todo.hear(plan)
    assert todo.overview().offer == ["Load", "Fit", "Plot"]


def test_a_later_run_can_take_the_steps_of_a_cleared_list(todo):
    todo.command("/tasks clear")
    with pytest.raises(TodoError, match="cleared"), todo.step("Load"):
        pass
    todo.begin_run()
    for text in ("Load", "Fit"):
        with todo.step(text):
            pass
    assert shown(todo) == "[x] Load / [x] Fit"


OTHER_JOB = "[-] Call the bank / [ ] Pay the rent / [ ] File the receipt"


def new_run(todo):
    run = Conversation(todo)
    run.before_turn()
    run.hear("")
    return run


@pytest.fixture
def steered(todo):
    """A run that has read a deletion, a note and an addition."""
    todo.user.delete(2)
    todo.user.set_note(3, "In colour")
    todo.user.add("Mine")
    run = new_run(todo)
    mark(run, 1)
    return run


@pytest.mark.parametrize("end", ["stop", "stop with bare tools", "answer", "next cell"])
def test_another_job_in_a_new_run_is_a_new_task(todo, steered, end):
    if end == "next cell":
        todo.begin_run()
    elif end == "answer":
        assert steered.before_finish() == ""
    else:
        todo.user.stop()
        assert steered.stopped
    reply = write(new_run(todo) if end in ("stop", "answer") else todo, OTHER_JOB)
    assert texts(todo) == ["Call the bank", "Pay the rent", "File the receipt", "Plot", "Mine"]
    assert "Load" in todo.report(1) and "Load" not in todo.report() and '#2 "Fit"' in reply


REWORDED = "[-] Read the CSV / [ ] Train the classifier / [ ] Chart it"


@pytest.fixture(params=["stop", "next cell", "resume"])
def go_on(request, path):
    """The person edits, a model reads that, and a later run takes the same job up again."""

    def go_on(edit):
        todo = TodoList("[-] Load\n[ ] Fit\n[ ] Plot", path=path, approval_timeout=0.01)
        edit(todo.user)
        new_run(todo).before_finish()
        if request.param == "resume":
            return TodoList(path=path, approval_timeout=0.01)
        if request.param == "stop":
            todo.user.stop()
            new_run(todo).before_finish()
        else:
            todo.begin_run()
        return todo

    return go_on


@pytest.mark.parametrize(
    "edit",
    [
        lambda user: user.delete(2),
        lambda user: user.set_status(2, "skipped"),
        lambda user: user.set_status(2, "completed"),
        lambda user: user.rename(2, "Tune"),
        lambda user: user.hold(2),
    ],
    ids=["delete", "skip", "complete", "reword", "hold"],
)
def test_a_job_that_is_taken_up_in_other_words_starts_no_stopped_step(go_on, edit):
    todo = go_on(edit)
    write(todo, "[-] Train the classifier / [ ] Chart it")
    assert len(todo.tasks) == 1 and "[-]" not in shown(todo)


@pytest.mark.parametrize("veto", [("delete", 2), ("set_status", 2, "skipped")])
@pytest.mark.parametrize("lists", [[], [REWORDED, "[-] Read the CSV / [ ] Chart it"]])
def test_a_job_that_is_taken_up_in_other_words_brings_no_step_back(go_on, veto, lists):
    todo = go_on(lambda user: getattr(user, veto[0])(*veto[1:]))
    for checklist in [*lists, "[-] Read the CSV / [ ] Fit / [ ] Chart it"]:
        write(todo, checklist)
    assert len(todo.tasks) == 1 and "[ ] Fit" not in shown(todo)


def test_a_job_that_is_taken_up_in_other_words_keeps_notes_wording_and_holds(go_on):
    todo = go_on(lambda user: (user.set_note(1, "Not 2020"), user.rename(2, "Tune"), user.hold(3)))
    for checklist in (REWORDED, "[ ] Call the bank / [ ] Pay the rent"):
        write(todo, checklist)
        todo.begin_run()
    assert "Not 2020" in shown(todo) and "Tune" in texts(todo) and 3 in todo.holds


def test_a_job_that_is_taken_up_in_other_words_keeps_the_persons_order(go_on):
    todo = go_on(lambda user: user.move(3, before=2))
    write(todo, "[-] Read the CSV / [ ] Clean / [ ] Sample / [ ] Fit / [ ] Plot")
    assert texts(todo).index("Plot") < texts(todo).index("Fit")


def test_another_job_is_checked_against_the_last_ones_vetoes_only_once(todo, steered):
    todo.begin_run()
    assert "Not started" in write(todo, OTHER_JOB)
    assert "Not started" not in write(todo, f"{OTHER_JOB} / [ ] Go home")


@pytest.mark.parametrize("meanwhile", [lambda todo: None, TodoList.begin_run])
def test_rewording_every_line_during_a_run_escapes_no_edit(todo, steered, meanwhile):
    meanwhile(todo)
    assert "Not started" in write(steered, OTHER_JOB)
    assert todo.tasks == () and "In colour" in shown(todo)


def test_a_run_inside_a_run_begins_no_task(todo, steered):
    write(new_run(todo), OTHER_JOB)
    assert todo.tasks == ()


@pytest.mark.parametrize(
    "sequel", ["[x] Read it in / [-] Draw", "[-] Clean / [ ] Sample / [ ] Plot", "[ ] Mine"]
)
def test_a_new_run_that_goes_on_with_the_job_keeps_the_task(todo, steered, sequel):
    steered.before_finish()
    write(new_run(todo), sequel)
    assert todo.tasks == ()


def test_an_edit_made_between_two_runs_crosses_into_another_job(todo, steered):
    todo.user.stop()
    assert steered.stopped
    todo.user.set_note(3, "On a log scale")
    write(new_run(todo), OTHER_JOB)
    assert len(todo.tasks) == 1 and "On a log scale" in shown(todo)
