"""No tool starts after the person has paused, stopped, held or vetoed."""

import asyncio
import json
from itertools import product, repeat

import pytest
from claude_agent_sdk import PermissionResultAllow, query

from examples.scripted_api import Call, Turn, call
from tests.claude.agent import DONE, PLAN, WORK, Agent, delegate, turn
from tests.mcp.clients import until
from todo_widget import TodoList

pytestmark = pytest.mark.anyio

ACTS = {
    "pause": lambda user, id: user.pause(),
    "hold": lambda user, id: user.hold(id),
    "stop": lambda user, id: user.stop(),
    "skip": lambda user, id: user.set_status(id, "skipped"),
    "delete": lambda user, id: user.delete(id),
    "reword": lambda user, id: user.rename(id, "Load only this year"),
}
MOMENTS = ["writing", "during", "after"]


def fresh(todo):
    todo.news()
    todo.task_list_set(PLAN)
    return todo.items[0].id


async def check_that_nothing_starts(agent, act, moment, opening=()):
    todo, at_act = agent.todo, []
    id = fresh(todo)

    def person():
        ACTS[act](todo.user, id)
        at_act.append(agent.worked)

    def script():
        yield from opening
        person() if moment == "writing" else getattr(agent, moment).append(person)
        yield turn(WORK, WORK, WORK)
        yield from repeat(DONE)

    before = agent.worked
    if act in ("pause", "hold"):
        playing = await agent.waiting(script(), act)
        assert [agent.worked] == at_act, (act, moment)
        todo.user.resume() if act == "pause" else todo.user.release(id)
        assert (await playing).result == DONE.text
        assert agent.worked == before + 3, (act, moment)
        return
    await agent.play(script())
    assert [agent.worked] == at_act, (act, moment)
    if act == "stop":
        assert len(agent.requests) == len(opening) + 1
    else:
        assert f"#{id} " in json.dumps(agent.requests[-1]["messages"][-1]), (act, moment)


@pytest.mark.parametrize("opening", [[], [delegate()]], ids=["main", "subagent"])
async def test_no_tool_starts_after_any_act_at_any_moment(api, opening):
    async with Agent(api, TodoList()).connected() as agent:
        for act, moment in product(ACTS, MOMENTS):
            await check_that_nothing_starts(agent, act, moment, opening)


async def test_a_stopped_session_is_resumed_with_a_valid_history(api):
    todo = TodoList(PLAN)
    async with Agent(api, todo).connected() as agent:
        agent.during.append(todo.user.stop)
        stopped = await agent.play([turn(WORK, Call("mark_todo", {"id": 1}), WORK)])
    assert (agent.worked, todo.items[0].finished, todo.overview().stop) == (1, False, "stopped")

    async with Agent(api, todo, resume=stopped.session_id).connected() as agent:
        assert (await agent.play([call("work"), DONE])).result == DONE.text
    blocks = [b for m in agent.requests[0]["messages"] for b in m["content"] if isinstance(b, dict)]
    calls = [block["id"] for block in blocks if block["type"] == "tool_use"]
    assert [block["tool_use_id"] for block in blocks if block["type"] == "tool_result"] == calls
    assert (len(calls), agent.worked) == (3, 1)


async def test_a_stop_waits_for_no_run_that_has_failed_or_was_interrupted(api):
    todo = TodoList(PLAN)
    async with Agent(api, todo).connected() as agent:
        with pytest.raises(AssertionError, match="is_error=True"):
            await agent.play([call("work")])  # The next request finds no script, and fails.
        todo.user.stop()
        assert todo.overview().stop == "stopped"

        todo.user.hold(1)
        playing = await agent.waiting([call("work")], "hold")
        await agent.client.interrupt()
        await asyncio.gather(playing, return_exceptions=True)
        todo.user.release(1)
        await agent.play([DONE])
        todo.user.stop()
        assert todo.overview().stop == "stopped"


async def test_waits_come_before_the_work_and_the_next_request(api):
    todo, mark = TodoList(PLAN), Call("mark_todo", {"id": 1})
    async with Agent(api, todo).connected() as agent:
        # A held step's work runs neither before nor beside the call that waits for it.
        todo.user.hold(2)
        playing = await agent.waiting([turn(WORK, mark, WORK), DONE], "hold")
        assert agent.worked == 0
        todo.user.rename(2, "Fit a small model")
        todo.user.release(2)
        await playing
        assert "Fit a small model" in json.dumps(agent.requests[1]["messages"][-1])

        agent.during.append(todo.user.pause)
        asked = len(api.requests)
        playing = await agent.waiting([call("work"), DONE], "pause")
        assert len(api.requests) == asked + 1
        todo.user.say("Use recall")
        todo.user.resume()
        await playing
        assert "Use recall" in json.dumps(agent.requests[1]["messages"][-1])

        question = Call("ask_user", {"question": "Which year?", "options": ["2023", "2024"]})
        worked = agent.worked
        playing = await agent.waiting([turn(question, WORK), DONE], "question")
        assert agent.worked == worked
        todo.user.answer("The leap year")
        await playing
        assert "The leap year" in json.dumps(agent.requests[1]["messages"][-1])

        # Stop ends a pause, also one that came before the prompt.
        todo.user.pause()
        playing = await agent.waiting([], "pause")
        todo.user.stop()
        await playing
        assert agent.requests == []


@pytest.mark.filterwarnings("ignore:can_use_tool will not be invoked")
async def test_an_act_during_a_permission_question_still_comes_first(api):
    todo = TodoList(PLAN)

    async def allow(name, arguments, context):
        todo.user.delete(1)
        return PermissionResultAllow()

    async with Agent(api, todo, allowed_tools=[], can_use_tool=allow).connected() as agent:
        assert "Deleted #1" in (await agent.read([call("work"), DONE]))[1]
    assert agent.worked == 0


async def test_a_background_subagent_is_stopped_and_does_not_wake_the_main_agent(api):
    todo = TodoList(PLAN)
    agent = Agent(api, todo)

    def script():
        yield delegate(background=True)
        while True:
            is_subagent = "Subagent's job" in json.dumps(api.requests[-1]["messages"][0])
            if is_subagent:
                todo.user.pause()
            yield turn(WORK) if is_subagent else Turn("It is running.")

    async def run():
        return [message async for message in query(prompt="Go.", options=agent.options)]

    api.script = script()
    running = asyncio.create_task(run())
    await until(lambda: todo.overview().waiting == "pause")
    todo.user.stop()
    await running
    assert agent.worked == 0
    assert "task-notification>" not in json.dumps([r["messages"][-1] for r in api.requests[1:]])
