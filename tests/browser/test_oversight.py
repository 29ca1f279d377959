"""Approval and holds, answered in the browser while the agent's cell waits."""

import pytest
from playwright.sync_api import expect

from .busy import UNTIL_RELEASED, release, start_working
from .kernels import KERNELS
from .person import PLAN, Person, show_list, statuses, texts
from .servers import until

PROPOSE = f"'update_todo_list', {{'todos': {PLAN + chr(10) + '[ ] Deploy'!r}}}"
FINISH_FIRST = "'mark_todo', {'id': 1}"
ORIGINAL = ["Load", "Fit", "Report"]


@pytest.fixture(params=["todo.call({})", "await todo.acall({})"], ids=["blocking", "await"])
def calling(request):
    """From a tool call's arguments to the source of a cell that makes it."""
    return lambda arguments: "reply = " + request.param.format(arguments)


def test_each_answer_gives_the_agent_its_reply(notebook, calling):
    person = show_list(notebook, approval="structure")

    notebook.start(calling(PROPOSE))
    person.view.get_by_role("textbox", name="Feedback").fill("Not on a Friday")
    person.press("Reject")
    assert 'rejected the update, so it was not made. Their feedback: "Not on a Friday"' in (
        notebook.value("reply")
    )
    assert texts(notebook) == ORIGINAL
    person.sees(*ORIGINAL)

    notebook.start(calling(PROPOSE))
    person.press("Approve")
    assert "The user approved" in notebook.value("reply")
    assert texts(notebook) == [*ORIGINAL, "Deploy"]

    notebook.start(calling("'task_list_add', {'tasks': ['Email everyone']}"))
    person.rename("Email everyone", "Email the team")
    person.press("Approve")
    reply = notebook.value("reply")
    assert "The user approved" in reply
    assert 'from "Email everyone" to "Email the team"' in reply
    assert texts(notebook) == [*ORIGINAL, "Deploy", "Email the team"]


def test_a_hold_waits_for_continue_and_returns_the_edits_made_meanwhile(notebook, calling):
    person = show_list(notebook)
    person.hold("Fit")
    cell = notebook.start(calling(FINISH_FIRST))
    expect(person.row("Fit")).to_contain_text("Waiting")
    expect(person.row("Load")).to_have_attribute("data-status", "completed")
    person.rename("Report", "Report briefly")
    expect(person.row("Report briefly")).to_contain_text("Staged")
    assert not notebook.done(cell)

    person.press("Continue")

    reply = notebook.value("reply")
    assert 'Started #2 "Fit"' in reply
    assert '"Report briefly"' in reply
    assert statuses(notebook) == ["completed", "in_progress", "pending"]


def interrupt_and_check_the_list(notebook, person, cell):
    person.rename("Deploy", "Deploy to staging")
    expect(person.row("Deploy to staging")).not_to_contain_text("On its way")
    notebook.interrupt()
    notebook.wait(cell)
    notebook.wait_until_idle()
    expect(person.button("Approve")).to_have_count(0)
    assert texts(notebook) == ORIGINAL
    assert notebook.value("[change.text for change in todo.staged]") == ["Deploy to staging"]


@pytest.mark.parametrize("kernel", ["6.31", "newest"])
def test_interrupt_ends_a_wait_and_keeps_what_was_typed(open_notebook, calling, kernel):
    notebook = open_notebook(kernel=kernel)
    person = show_list(notebook, approval="structure")
    interrupt_and_check_the_list(notebook, person, notebook.start(calling(PROPOSE)))


@pytest.mark.parametrize(
    "join", ["call.result()", "await asyncio.wrap_future(call)"], ids=["blocking", "await"]
)
def test_interrupt_ends_a_wait_on_a_worker_thread(notebook, join):
    person = show_list(notebook, approval="structure")
    cell = notebook.start(
        "from concurrent.futures import ThreadPoolExecutor\n"
        f"call = ThreadPoolExecutor().submit(todo.call, {PROPOSE})\n{join}"
    )
    interrupt_and_check_the_list(notebook, person, cell)
    assert "The user interrupted" in notebook.value("call.result()")


def test_on_ipykernel_6_a_worker_that_nothing_can_reach_says_so(open_notebook):
    notebook = open_notebook(kernel="6.31")
    show_list(notebook, approval="structure")
    notebook.run(
        "from concurrent.futures import ThreadPoolExecutor\n"
        f"reply = ThreadPoolExecutor().submit(todo.call, {PROPOSE}).result()"
    )
    assert "No answer can arrive" in notebook.value("reply")
    assert texts(notebook) == ORIGINAL


@pytest.mark.parametrize("kernel", KERNELS)
def test_the_buttons_come_back_after_a_reload(open_notebook, calling, kernel):
    notebook = open_notebook(kernel=kernel)
    person = show_list(notebook, approval="structure")
    notebook.start(calling(PROPOSE))
    expect(person.button("Approve")).to_be_visible()
    notebook.reload()
    person.press("Approve")
    assert "The user approved" in notebook.value("reply")


@pytest.mark.parametrize("kernel", ["6.31", "newest"])
def test_a_page_that_gave_up_asking_before_the_wait_began_gets_its_buttons(open_notebook, kernel):
    notebook = open_notebook(kernel=kernel)
    person = show_list(notebook, approval="structure")
    expect(person.button("Edit")).to_be_visible()
    start_working(notebook, f"{UNTIL_RELEASED}\nreply = todo.call({PROPOSE})")
    sent = []
    notebook.page.on("websocket", lambda socket: socket.on("framesent", lambda it: sent.append(it)))
    notebook.reload()
    # Playwright delivers events only during a call.
    until(lambda: notebook.page.title() and "comm_info_request" in str(sent))
    release(notebook)
    person.press("Approve")
    assert "The user approved" in notebook.value("reply")


def test_a_timeout_never_approves(notebook, calling):
    person = show_list(notebook, approval="structure", approval_timeout=1)
    notebook.run(calling(PROPOSE))
    reply = notebook.value("reply")
    assert "did not answer" in reply
    assert "Stop and ask the user" in reply
    assert texts(notebook) == ORIGINAL
    person.sees(*ORIGINAL)
    expect(person.button("Approve")).to_have_count(0)


@pytest.mark.parametrize(
    "in_parallel",
    [
        "list(ThreadPoolExecutor().map(lambda add: todo.call(*add), adds))",
        "await asyncio.gather(*(todo.acall(*add) for add in adds))",
    ],
    ids=["blocking", "await"],
)
def test_parallel_writes_are_asked_about_one_after_the_other(notebook, in_parallel):
    person = show_list(notebook, approval="structure")
    notebook.start(
        "from concurrent.futures import ThreadPoolExecutor\n"
        "adds = [('task_list_add', {'tasks': [f'Extra {name}']}) for name in 'AB']\n"
        f"replies = {in_parallel}"
    )
    person.sees(*ORIGINAL, "Extra")
    first = "Extra A" if person.row("Extra A").count() else "Extra B"
    person.button("Approve").dblclick()
    person.sees(*ORIGINAL, first, "Extra")
    person.press("Reject")

    replies = notebook.value("replies")
    assert ["rejected" in reply for reply in replies] == [first != "Extra A", first != "Extra B"]
    assert texts(notebook) == [*ORIGINAL, first]


def test_a_wait_is_shown_with_show_widget_off(notebook, calling):
    person = show_list(notebook, approval="structure", show_widget=False)
    person.sees()
    notebook.start(calling(PROPOSE))
    person.press("Approve")
    assert "The user approved" in notebook.value("reply")
    person.sees()


def test_a_widget_that_was_never_displayed_shows_itself_to_ask(notebook, calling):
    cell = notebook.start(
        "from todo_widget import TodoWidget\n"
        f"todo = TodoWidget(approval='structure')\n{calling(PROPOSE)}"
    )
    Person(notebook.cell(cell)).press("Approve")
    assert "The user approved" in notebook.value("reply")


STEERED_LOOP = """
from todo_widget import Stopped
log = []
try:
    while not log:
        todo.checkpoint()
        log += filter(None, [todo.news()])
        time.sleep(0.01)
    log.append(todo.ask_user("Which metric?", ["AUC", "Recall"]))
    while True:
        todo.checkpoint()
        time.sleep(0.01)
except Stopped:
    log.append("stopped")
"""


@pytest.mark.parametrize("kernel", ["6.31", "newest"])
def test_pause_a_message_a_question_and_stop_work_across_reloads(open_notebook, kernel):
    notebook = open_notebook(kernel=kernel)
    person = show_list(notebook)
    notebook.run("todo.mark_todo(1)")
    start_working(notebook, f"todo.mark_todo(2){STEERED_LOOP}")
    person.press("Pause")
    expect(person.view).to_contain_text("Paused")
    notebook.reload()
    person.view.get_by_role("textbox", name="Message the agent").fill("Use recall")
    person.press("Send")
    expect(person.view).not_to_contain_text("On its way")
    assert not person.button("Recall").count()

    person.press("Resume")
    expect(person.button("Recall")).to_be_visible()
    notebook.reload()
    person.press("Recall")
    expect(person.button("Recall")).to_have_count(0)
    expect(person.view).not_to_contain_text("On its way")
    person.press("Stop")

    message, answer, end = notebook.value("log")
    assert ("Use recall" in message, "Recall" in answer, end) == (True, True, "stopped")
    notebook.run("todo.checkpoint()")


def test_after_an_interrupt_a_question_can_be_answered_and_a_pause_still_holds(notebook):
    person = show_list(notebook)
    notebook.start("todo.ask_user('Which metric?', ['AUC', 'Recall'])")
    expect(person.button("Recall")).to_be_visible()
    notebook.interrupt()
    notebook.wait_until_idle()
    person.press("Recall")
    assert "Recall" in notebook.value("todo.news()")

    for end in (notebook.interrupt, lambda: person.press("Resume")):
        cell = notebook.start(f"todo.paused or todo.user.pause()\ntodo.call({FINISH_FIRST})")
        expect(person.view).to_contain_text("Paused")
        assert not notebook.done(cell)
        expect(person.row("Load")).to_have_attribute("data-status", "in_progress")
        end()
        notebook.wait_until_idle()
    assert statuses(notebook)[0] == "completed"


def test_running_a_cell_does_not_undo_the_stop_of_an_agent_on_a_thread(notebook):
    show_list(notebook)
    notebook.run("go = threading.Event()")
    notebook.value(
        "threading.Thread(target=lambda: (todo.mark_todo(1), go.set()), daemon=True).start()"
    )
    notebook.value("go.wait(30) and todo.user.stop()")
    assert "stopped" in notebook.run("print(todo.call('mark_todo', {'id': 2}))")
    assert statuses(notebook) == ["completed", "in_progress", "pending"]
