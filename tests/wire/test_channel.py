"""A browser's messages, with no transport."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.browser.servers import until
from todo_widget import TodoList
from todo_widget.wire import Channel

PLAN = "[-] Load\n[ ] Fit\n[ ] Report"


class Browser:
    def __init__(self, todos=PLAN, **options):
        self.todo = TodoList(todos, **options)
        self.channel = Channel(self.todo)
        self.seq = 0

    @property
    def snapshot(self):
        return json.loads(self.channel.snapshot().encode())

    @property
    def list(self):
        return self.snapshot["lists"][0]

    @property
    def texts(self):
        return [item["text"] for item in self.list["items"]]

    def post(self, **content):
        """Sends the next batch, and returns its refusal if it has one."""
        self.seq += 1
        batch = {"type": "batch", "client": "a", "seq": self.seq, "key": 0} | content
        assert self.channel.receive(batch) is None
        snapshot = self.snapshot
        assert snapshot["received"]["a"] == self.seq
        return next((it for it in snapshot["refusals"] if it["seq"] == self.seq), None)

    def act(self, op, key=0, **fields):
        return self.post(key=key, action={"op": op, **fields})

    def ask(self, what, key=0, **fields):
        request = {"type": "request", "id": "r", "key": key, "query": {"what": what, **fields}}
        reply = self.channel.receive(request)
        assert (reply["type"], reply["id"]) == ("reply", "r")
        return reply.get(what, reply.get("error"))


def add(text, **fields):
    return {"op": "add", "text": text, **fields}


def test_batches_apply_once_and_in_order():
    browser = Browser(None)
    for seq in (2, 1, 1, 3, 2, 3, 1):
        batch = {"type": "batch", "client": "a", "seq": seq, "key": 0, "edits": [add(f"No {seq}")]}
        browser.channel.receive(batch)
    assert browser.texts == ["No 1", "No 2", "No 3"]


@pytest.mark.parametrize(
    "bad",
    [
        add("Here", before=4),
        add("Here", before=999),
        add(" "),
        add("x" * 2001),
        {"op": "rename", "id": 99, "text": "Who"},
        {"op": "set_status", "id": 1, "status": "asleep"},
        {"op": "fly"},
        None,
    ],
    ids=range(8),
)
def test_a_bad_edit_is_refused_alone(bad):
    browser = Browser()
    refusal = browser.post(edits=[bad, add("Plot"), add("Send")], action={"op": "apply"})
    assert refusal["edits"] == [0] and refusal["message"]
    assert browser.texts == ["Load", "Fit", "Report", "Plot", "Send"]
    assert len(browser.todo.staged) == 2, "the action must be left out"
    assert browser.post(edits=[add("Rest")]) is None
    assert '"Rest"' in browser.todo.call("mark_todo", {"id": 1})


def test_too_many_edits_are_refused_at_once():
    browser = Browser()
    assert "at most 40,000" in browser.post(edits=[add("Plot")] * 40_001)["message"]
    assert len(browser.texts) == 3


def test_a_fault_of_ours_refuses_one_batch_and_the_next_goes_through(monkeypatch, caplog):
    browser = Browser()
    monkeypatch.setattr(type(browser.todo.user), "pause", lambda self: 1 / 0)
    assert "ZeroDivisionError" in browser.act("pause")["message"]
    assert "ZeroDivisionError" in caplog.text
    assert browser.act("hold", id=2) is None
    assert browser.todo.holds == {2}


def test_an_ended_list_confirms_nothing_so_the_browser_keeps_its_edits():
    browser = Browser()
    browser.todo.close()
    browser.channel.receive({"type": "batch", "client": "a", "seq": 1, "key": 0})
    assert browser.snapshot["received"] == {}
    assert "closed" in browser.snapshot["ended"]


def test_pause_resume_say_and_stop():
    browser = Browser()
    browser.act("pause")
    assert browser.todo.paused and browser.list["paused"]
    browser.act("resume")
    browser.act("say", text="Use recall")
    said = browser.list["acts"][-1]
    assert said["text"] == "Use recall" and said["number"] > browser.list["read"]
    assert "Use recall" in browser.todo.call("mark_todo", {"id": 1})
    assert said["number"] <= browser.list["read"]
    browser.act("stop")
    assert browser.list["stop"] == "stopping"


def test_an_answer_reaches_the_call_that_asks_and_a_second_one_is_a_message():
    browser = Browser(approval_timeout=20)
    with ThreadPoolExecutor() as pool:
        call = pool.submit(browser.todo.ask_user, "Which metric?", ["AUC", "Recall"])
        question = until(lambda: browser.list.get("question"))
        assert question["options"] == ["AUC", "Recall"]
        assert browser.act("answer", question=question["id"], text="Recall") is None
        assert "Recall" in call.result()
    assert browser.act("answer", question=question["id"], text="No, F1")["said"]
    assert "No, F1" in browser.todo.news()


@pytest.mark.parametrize(
    "late",
    [
        {"op": "answer", "question": 7, "text": "Use recall"},
        {"op": "reply", "id": 99, "text": "Use recall"},
        {"op": "redo", "id": 99, "comment": "Use recall"},
        {"op": "approve", "proposal": 7, "feedback": "Use recall"},
        {"op": "reject", "proposal": 7, "feedback": "Use recall"},
        {"op": "say", "key": 7, "text": "Use recall"},
    ],
    ids=lambda late: late["op"],
)
def test_words_that_come_too_late_reach_the_agent_once(late):
    browser = Browser()
    assert browser.act(**late)["said"]
    assert browser.todo.news().count("Use recall") == 1


def test_words_that_cannot_be_sent_are_left_to_the_browser():
    assert "said" not in Browser().act("say", text="x" * 100_000)


def test_reply_redo_and_taking_back_the_last_edit():
    browser = Browser("[x] Load\n[!] Fit\n[ ] Report")
    assert browser.act("reply", id=2, text="The key is in .env") is None
    assert browser.act("redo", id=1, comment="With 2024 too") is None
    browser.post(edits=[{"op": "rename", "id": 3, "text": "Report briefly"}])
    browser.post(edits=[{"op": "set_status", "id": 3, "status": "skipped"}])
    browser.act("take_back", id=3, last=True)
    items = {item["id"]: item for item in browser.list["items"]}
    assert items[1]["user_note"] == "With 2024 too"
    assert items[2].get("status") != "blocked"
    assert items[3] == {"id": 3, "text": "Report briefly"}
    assert "The key is in .env" in browser.todo.news()


def test_a_proposal_is_no_progress_and_feedback_goes_with_its_approval():
    browser = Browser(approval="always", approval_timeout=20)
    with ThreadPoolExecutor() as pool:
        call = pool.submit(browser.todo.call, "mark_todo", {"id": 1})
        proposal = until(lambda: browser.list.get("proposal"))
        assert proposal["items"][0]["status"] == "completed"
        assert browser.list["items"][0]["status"] == "in_progress"
        browser.act("approve", proposal=proposal["id"], feedback="Go slowly")
        assert "Go slowly" in call.result()


def test_pasted_text_goes_through_the_reader():
    browser, text = Browser(None), "Here is the plan:\n\n## Data\n- [x] Load\n- [ ] Clean"
    read = browser.ask("read", text=text)
    assert [(it["text"], it.get("status"), it["section"]) for it in read] == [
        ("Load", "completed", "Data"),
        ("Clean", None, "Data"),
    ]
    assert [it["text"] for it in browser.ask("read", text="One\r\n\n Two")] == ["One", "Two"]
    assert browser.texts == []
    assert isinstance(browser.ask("read", text="x" * 5_000_000), str)


def work_through_tasks(todo, numbers):
    for number in numbers:
        todo.task_list_set(["Load", "Fit"], title=f"Task {number}")
        first, second = (item.id for item in todo.items)
        todo.user.say("Be brief")
        todo.user.set_note(second, "A tree")
        todo.record(tool="python")
        todo.call("mark_todo", {"id": [first, second]})


def test_requests_give_history_tasks_activity_and_the_report():
    browser = Browser(None)
    work_through_tasks(browser.todo, range(1, 26))
    for what, count in (("history", browser.todo.revision), ("tasks", 24)):
        numbers, before = [], None
        while page := browser.ask(what, before=before):
            assert len(page) <= 20
            numbers += [entry["number"] for entry in page]
            before = numbers[-1]
        assert len(set(numbers)) == count and numbers == sorted(numbers, reverse=True)
    latest = browser.list["earlier"][-1]
    task = browser.ask("task", number=latest["number"])
    assert (latest["title"], task[1]["user_note"]) == ("Task 24", "A tree")
    assert "Task 24" in browser.ask("report", task=latest["number"])
    assert browser.ask("report") == browser.todo.report()
    first = browser.list["items"][0]["id"]
    assert first in browser.list["with_activity"]
    assert browser.ask("activity", id=first)["tools"] == {"python": {"calls": 1}}
    assert "no earlier task" in browser.ask("task", number=999)
    assert "no longer" in browser.ask("report", key=9)


def test_a_snapshot_stays_as_small_after_two_thousand_tasks_and_browsers():
    browser, sizes = Browser(None), []
    for numbers in (range(100), range(100, 2000)):
        work_through_tasks(browser.todo, numbers)
        for number in numbers:
            late = {"op": "hold", "id": 0}
            batch = {"type": "batch", "client": f"{number:04}", "seq": 1, "key": 0, "action": late}
            browser.channel.receive(batch)
        sizes.append(len(browser.channel.snapshot()))
    assert sizes[1] < 1.05 * sizes[0]
    browser.channel.receive(batch | {"client": "0000"})
    assert browser.snapshot["received"]["0000"] == 1


def test_the_count_of_dropped_items_is_true():
    browser = Browser([f"Check shard {number}" for number in range(300)])
    browser.todo.update_todo_list("[-] Check shard 0\n[ ] Check shard 1")
    assert (browser.list["dropped_count"], browser.list["just_dropped"]) == (298, 298)
    assert len(browser.list["dropped"]) == 50


_VALUES = st.none() | st.integers(-1, 5) | st.floats() | st.text(st.characters(), max_size=4)
_OPS = "add rename move delete set_note hold release say answer reply redo paste take_back restore"
_FIELDS = "id text before note section question comment revision last"
_OBJECTS = st.fixed_dictionaries(
    {"op": st.sampled_from(_OPS.split()) | _VALUES},
    optional=dict.fromkeys(_FIELDS.split(), _VALUES | st.just("\ud800")),
)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(_OBJECTS, max_size=3) | _VALUES, _OBJECTS | _VALUES, _VALUES)
def test_no_message_raises_or_jams_the_inbox(edits, action, noise):
    browser = Browser()
    assert browser.channel.receive(noise) is None
    for content in ({"edits": edits}, {"action": action}, {"key": noise}):
        assert "could not carry" not in (browser.post(**content) or {}).get("message", "")
    assert "could not carry" not in str(browser.ask("activity", id=noise))
    assert browser.post(edits=[add("Last")]) is None


def test_the_wire_needs_no_jupyter_and_a_hello_no_pydantic():
    code = (
        "import sys; from todo_widget import TodoList; from todo_widget.wire import Channel\n"
        "channel = Channel(TodoList('[ ] A')); channel.receive({'type': 'hello'})\n"
        "channel.snapshot(); print({'pydantic', 'IPython', 'ipywidgets'} & set(sys.modules))"
    )
    child = subprocess.run([sys.executable, "-c", code], capture_output=True, timeout=60)
    assert child.stdout.strip() == b"set()", child.stderr
