"""`mirror=True`: Claude keeps its own todo tools, and the list follows them."""

import json

import pytest

from examples.scripted_api import Call, Turn, call
from tests.claude.agent import DONE, WORK, Agent, delegate, turn
from todo_widget import TodoList

pytestmark = pytest.mark.anyio

STEPS = ["Load the data", "Drop old tables", "Fit a model", "Write it up"]


def shown(todo):
    return [(item.text, str(item.status)) for item in todo.items]


def write(*statuses, steps=STEPS):
    names = {"x": "completed", "-": "in_progress", " ": "pending"}
    todos = [
        {"content": step, "status": names[mark], "activeForm": step}
        for step, mark in zip(steps, *statuses, strict=True)
    ]
    return Call("TodoWrite", {"todos": todos})


def create(*steps):
    return [Call("TaskCreate", {"subject": step, "description": "More"}) for step in steps]


def update(id, status, **more):
    return Call("TaskUpdate", {"taskId": str(id), "status": status, **more})


async def test_edits_hold_however_often_todo_write_resends_a_stale_list(api):
    todo = TodoList()

    def script():
        yield turn(write("-   "))
        todo.user.set_status(2, "skipped")
        todo.user.delete(3)
        todo.user.rename(4, "Write it in French")
        todo.user.add("Plot the errors")
        yield from [turn(write("-   ")), turn(write("x-  "), WORK), turn(write("xx- "), WORK)]
        yield from [turn(write("xxx-")), turn(write("xxxx")), turn(write("xxxx")), DONE]

    options = {"env": {"CLAUDE_CODE_ENABLE_TASKS": "0"}}
    async with Agent(api, todo, mirror=True, **options).connected() as agent:
        sent = await agent.read(script())
        assert all(text in sent[2] for text in ("French", "Plot the errors", "Drop old tables"))
        assert not any(name in "".join(sent) for name in ("mark_todo", "add_todo", "update_todo_"))
        assert agent.worked == 0
        right = shown(todo)
        assert right[:3] == [
            ("Load the data", "completed"),
            ("Drop old tables", "skipped"),
            ("Write it in French", "completed"),
        ]
        assert [text for text, _ in right[3:]] == ["Plot the errors"]

        # A subagent's list is its own.
        await agent.play([delegate(), turn(write("-", steps=["Open it"])), Turn("Opened."), DONE])
        assert shown(todo) == right


async def test_the_task_tools_are_mirrored_through_approval_holds_a_resume_and_a_new_job(api):
    todo = TodoList(approval="structure")
    async with Agent(api, todo, mirror=True).connected() as agent:
        plan = turn(*create(*STEPS), update(1, "in_progress"), WORK)
        playing = await agent.waiting([plan, DONE], "approval")
        assert ([item.text for item in todo.proposal.items], agent.worked) == (STEPS, 0)
        todo.user.approve()
        await playing
        assert agent.worked == 1

        todo.settings.approval = "never"
        todo.user.delete(2)
        todo.user.hold(3)
        next_step = turn(update(1, "completed"), update(3, "in_progress"), WORK)
        playing = await agent.waiting([next_step, DONE], "hold")
        assert agent.worked == 1
        todo.user.release(3)
        session = (await playing).session_id
        assert agent.worked == 2

    async with Agent(api, todo, mirror=True, resume=session).connected() as agent:
        changes = [update(3, "completed", subject="Fit a model (forest)"), update(4, "deleted")]
        await agent.play([turn(update(9, "completed"), *changes), call("TaskList"), DONE])
        assert shown(todo) == [
            ("Load the data", "completed"),
            ("Fit a model (forest)", "completed"),
            ("Write it up", "skipped"),
        ]
        assert "Drop old tables" in json.dumps(
            agent.requests[-1]["messages"][-1]
        )  # Its stale copy.

        await agent.play([turn(*create("Email the team", "Book a room")), DONE])
        assert [item.text for item in todo.items] == ["Email the team", "Book a room"]
        assert len(todo.tasks) == 1
