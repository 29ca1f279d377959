"""What is kept for a chat, and what its list makes of an agent's plans."""

import asyncio
import logging
import os

import pytest

from todo_widget import TodoList
from todo_widget.server.chats import Chats
from todo_widget.server.mirror import Mirror
from todo_widget.server.plan import Entry, Plan

MARKS = {"x": "completed", "-": "in_progress", " ": "pending", "~": "skipped"}


def entries(plan):
    return [Entry(line[1:], MARKS[line[0]]) for line in plan.split(",") if line]


class Agent:
    def __init__(self):
        self.todo, self.plan = TodoList(), Plan()
        self.reload()

    def reload(self):
        self.mirror = Mirror(self.todo, self.plan, object())

    def turn(self, *plans):
        self.mirror.begin_turn()
        self.todo.news()
        return [self.mirror.write(entries(plan)) for plan in plans][-1]

    def shows(self, plan):
        assert [(item.text, item.status) for item in self.todo.items] == entries(plan)


@pytest.fixture
def agent():
    return Agent()


@pytest.fixture
def after_a_task(agent):
    """The person skipped Test and deleted Ship, which the agent's own list has as pending."""
    agent.turn("-Load, Test, Ship")
    agent.todo.user.set_status(2, "skipped")
    agent.todo.user.delete(3)
    agent.turn("xLoad, Test, Ship")
    agent.shows("xLoad,~Test")
    return agent


def test_an_agent_that_adds_to_its_old_plan_starts_a_fresh_task(after_a_task):
    old = "xLoad, Test, Ship"
    after_a_task.turn(old, f"{old}, Ship", f"{old}, Ship, Test", f"{old},-Ship, Test")
    after_a_task.shows("-Ship, Test")
    after_a_task.turn("xShip,-Test")
    after_a_task.shows("xShip,-Test")
    assert len(after_a_task.todo.tasks) == 1


def test_an_agent_that_replaces_its_plan_starts_a_fresh_task(after_a_task):
    after_a_task.turn("-Plot, Test, Ship")
    after_a_task.shows("-Plot, Test, Ship")


def test_tidying_away_the_old_plan_leaves_the_finished_task_whole(after_a_task):
    after_a_task.turn(" Test, Ship", " Ship", "")
    after_a_task.shows("xLoad,~Test")
    after_a_task.turn(" Plot")
    after_a_task.shows(" Plot")


def test_starting_a_skipped_step_in_a_later_turn_is_no_new_task(after_a_task):
    assert after_a_task.turn("xLoad,-Test, Ship") == [("Test", None)]
    after_a_task.shows("xLoad,~Test")


def test_a_step_added_after_the_last_one_in_the_same_turn_is_no_new_task(agent):
    agent.turn("-Load", "xLoad", "xLoad, Plot")
    agent.shows("xLoad, Plot")


def test_a_reloaded_session_drops_only_what_it_has_named(agent):
    agent.turn("xLoad,-Clean, Fit, Report")
    agent.todo.user.hold(4)
    agent.reload()
    agent.turn("", "xClean", "xClean, Plot")
    agent.shows("xLoad,xClean, Fit, Report, Plot")
    assert agent.todo.holds == {4}
    agent.turn("xClean")
    agent.shows("xLoad,xClean, Fit, Report")


def test_odd_texts_are_cut_to_one_line(agent):
    agent.turn("-Load\n  it\ud800, , " + "x" * 5_000)
    agent.shows("-Load it\ufffd, " + "x" * 1_999 + "…")


def test_a_plan_past_the_limit_is_reported_and_changes_nothing(agent):
    agent.turn("-Load", ",".join(f" Step {n}" for n in range(10_001)))
    agent.shows("-Load")
    assert "at most 10,000" in agent.todo.problem
    agent.turn("xLoad")
    assert agent.todo.problem is None


def test_a_held_step_that_the_agent_finished_is_completed_on_release(agent):
    agent.turn("-Load, Fit")
    agent.todo.user.hold(1)
    agent.turn("xLoad, Fit")
    agent.shows("-Load, Fit")
    agent.todo.user.release(1)
    agent.mirror.catch_up()
    agent.shows("xLoad, Fit")


def with_chats(tmp_path, work):
    async def run():
        return work(Chats(tmp_path / "lists", tmp_path, logging.getLogger("test")))

    return asyncio.run(run())


def make(chats, tmp_path, id, path):
    (tmp_path / path).touch()
    chat = chats.open(id, path)
    chats.close(id)
    return chat.record.folder


def test_a_chat_id_cannot_choose_the_folder(tmp_path):
    folder = with_chats(tmp_path, lambda chats: make(chats, tmp_path, "../../x\ud800", "a.chat"))
    assert folder.parent == tmp_path / "lists"


def test_a_copied_chat_keeps_the_list_until_the_last_copy_goes(tmp_path):
    def work(chats):
        make(chats, tmp_path, "same", "a.chat")
        folder = make(chats, tmp_path, "same", "a-Copy1.chat")
        chats.move("a-Copy1.chat", None)
        chats.move("a.chat", "b.chat")
        chats.move("a.chat", None)
        assert folder.exists()
        chats.move("b.chat", None)
        assert not folder.exists()

    with_chats(tmp_path, work)


def test_a_chat_that_was_away_for_years_still_has_its_list(tmp_path):
    def leave(chats):
        chat = chats.open("id", "on-another-branch.chat")
        chat.todo.user.add("Plot")
        chats.close("id")
        os.utime(chat.record.folder, (0, 0))

    def come_back(chats):
        items = chats.open("id", "moved.chat").todo.overview().items
        chats.close("id")
        return [item.text for item in items]

    with_chats(tmp_path, leave)
    assert with_chats(tmp_path, come_back) == ["Plot"]


def test_a_damaged_list_is_left_as_it_is_and_the_chat_goes_on(tmp_path, caplog):
    file = with_chats(tmp_path, lambda chats: make(chats, tmp_path, "a", "a.chat")) / "list.jsonl"
    file.write_text("damaged\nfile\n")
    assert with_chats(tmp_path, lambda chats: chats.open("a", "a.chat")) is None
    assert "a.chat goes on without its todo list" in caplog.text
    assert file.read_text() == "damaged\nfile\n"
