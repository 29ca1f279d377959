"""What the model is sent over a session, and what `with_todos` does to the options."""

import asyncio
import time
from itertools import repeat

import pytest
from claude_agent_sdk import ClaudeAgentOptions, query

from examples.scripted_api import Call, Turn, call
from tests.claude.agent import DONE, PLAN, WORK, Agent, delegate, turn
from tests.integrations.transcript import reminders, text
from todo_widget import TodoError, TodoList
from todo_widget.integrations.claude import with_todos
from todo_widget.integrations.conversation import NUDGE, TURNS_BEFORE_NUDGE

pytestmark = pytest.mark.anyio

TEXTS = ["Load the data", "Fit a model", "Write it up"]
SPOKEN_PLAN = "Plan:\n1. Load the data\n2. Fit a model\n3. Write it up\n"


def texts(todo):
    return [item.text for item in todo.items]


async def test_a_plan_is_worked_through_and_each_edit_is_read_once(api):
    todo = TodoList()
    tools = ["TaskCreate", "TodoWrite", "Read", "ToolSearch"]

    def script():
        yield call("update_todo_list", todos=[{"content": text} for text in TEXTS])
        todo.user.add("Check for leakage")
        todo.news()  # Another agent is told first.
        yield call("work")
        todo.user.delete(2)
        yield call("mark_todo", id="#1", status="Done", note=None)
        yield call("update_todo_list", todos=PLAN.replace("[-]", "[x]"))
        yield turn(Call("mark_todo", {"id": 99}), Call("update_todo_list", '{"todos": "[x] Lo'))
        todo.user.say("Plot it too")
        yield from [Turn("Finished, I think."), DONE]

    async with Agent(api, todo, tools=tools).connected() as agent:
        sent = await agent.read(script())
    assert f"Be brief.\n\n{todo.instructions()}" in sent[0]
    loaded = {tool["name"] for tool in api.requests[0]["tools"] if not tool.get("defer_loading")}
    assert loaded >= {f"mcp__todo__{tool.__name__}" for tool in todo.tools()} | {"Read"}
    assert "TaskCreate" not in sent[0]
    assert [each.count("leakage") for each in sent[:3]] == [0, 0, 1]
    assert [each.count("Deleted #2") for each in sent[2:5]] == [0, 1, 0]
    assert todo.call("mark_todo", {"id": 99}) in sent[5]
    assert "valid JSON" in sent[5]
    assert "Plot it too" in sent[6]
    assert texts(todo) == ["Load the data", "Write it up", "Check for leakage"]
    assert todo.overview().read == todo.overview().acts[-1].number


async def test_each_prompt_has_its_own_reminder_gate_nudge_and_instructions(api):
    todo = TodoList(PLAN, prevent_completion_with_open_todos=True)
    async with Agent(api, todo).connected() as agent:
        for _ in range(2):
            sent = await agent.read(repeat(DONE, 4))
            assert all(str(todo.check_completion()) in each for each in sent[1:])
        assert reminders(api) == [1] * 4 + [2] * 4

        todo.settings.prevent_completion_with_open_todos = False
        todo.settings.always_plan = True
        sent = await agent.read([*repeat(call("work"), TURNS_BEFORE_NUDGE + 1), DONE])
        assert f"instructions are now:\n{todo.instructions()}" in sent[0]
        assert [number for number, each in enumerate(sent) if NUDGE in each] == [TURNS_BEFORE_NUDGE]


async def test_a_spoken_plan_is_approved_before_the_work_beside_it(api):
    todo = TodoList(auto_adopt=True, approval="structure")
    async with Agent(api, todo).connected() as agent:
        playing = await agent.waiting([Turn("Plan:\n1. Look\n2. Think\n3. Act"), DONE], "approval")
        todo.user.reject("Too vague")
        await playing
        assert "Too vague" in text(agent.requests[1])

        playing = await agent.waiting([Turn(SPOKEN_PLAN, [WORK]), DONE], "approval")
        assert agent.worked == 0
        todo.user.approve()
        await playing
    assert (texts(todo), agent.worked) == (TEXTS, 1)


async def test_a_step_records_its_tools_and_tokens_and_those_of_its_subagent(api, tmp_path):
    todo = TodoList(PLAN)

    def script():
        yield Turn(calls=[WORK, Call("Read", {"file_path": "missing"})], input_tokens=1000)
        yield from [delegate(), call("update_todo_list", todos="[ ] Open it"), call("work")]
        yield from [Turn("Loaded."), Turn(calls=[Call("mark_todo", {"id": 1})], input_tokens=500)]
        # The CLI writes its record a moment late, and a real model is never this quick.
        while not any(
            '"input_tokens":500' in path.read_text()
            for path in tmp_path.glob(".claude/*/*/*.jsonl")
        ):
            time.sleep(0.01)
        yield DONE

    async with Agent(api, todo).connected() as agent:
        await agent.play(script())
    activity = todo.activity(1)
    assert {name: (use.calls, use.failed) for name, use in activity.tools.items()} == {
        "mcp__own__work": (2, 0),
        "Read": (1, 1),
        "Agent": (1, 0),
    }
    assert 1501 <= activity.input_tokens <= 1504
    assert todo.activity(2).input_tokens <= 1
    assert "the main agent's" in text(agent.requests[3])
    assert texts(todo) == TEXTS
    todo.user.stop()
    assert todo.overview().stop == "stopped"  # Not "stopping": the subagent has ended too.


async def test_the_list_comes_back_after_compaction(api):
    nearly_full = Turn(calls=[WORK], input_tokens=190_000)
    plan, summary = call("update_todo_list", todos=PLAN), Turn("<summary>Some work.</summary>")
    env = {"CLAUDE_CODE_AUTO_COMPACT_WINDOW": "100000"}
    async with Agent(api, TodoList(), env=env).connected() as agent:
        await agent.play([plan, call("work"), nearly_full, summary, call("work"), DONE])
    assert reminders(api) == [0, 0, 0, 0, 1, 1]


async def test_sessions_that_share_options_each_get_the_edits_first_and_the_gate(api, tmp_path):
    steps = [f"Clean the table with the number {number}" for number in range(500)]
    todo = TodoList(steps, prevent_completion_with_open_todos=True)
    todo.user.add("Check for leakage")
    api.script, options = repeat(DONE), Agent(api, todo).options

    async def ask():
        return [message async for message in query(prompt="Go.", options=options)][-1].num_turns

    assert await asyncio.gather(ask(), ask()) == [4, 4]
    sent = text(api.requests[0])
    # The CLI saves a long reminder to a file, and shows only its start.
    assert "Check for leakage" in sent
    assert any(str(path) in sent for path in tmp_path.rglob("*.txt"))


async def test_a_list_too_long_for_a_tool_result_does_not_hide_the_edits(api):
    todo = TodoList()

    def script():
        todo.task_list_set([f"Clean table {number} {'x' * 150}" for number in range(1000)])
        todo.user.rename(3, "Write it in French")
        yield from [call("task_list_get"), DONE]

    async with Agent(api, todo).connected() as agent:
        await agent.play(script())
    assert "Write it in French" in text({"messages": agent.requests[1]["messages"][-1]})


async def test_structured_output_waits_for_unread_edits_and_the_gate(api):
    todo = TodoList("[-] Count")
    schema = {"type": "object", "properties": {"number": {"type": "integer"}}}
    answers = [Call("StructuredOutput", {"number": number}) for number in range(6)]

    def script():
        todo.user.add("Plot it too")
        yield from [turn(Call("mark_todo", {"id": 1}), answers[1]), turn(answers[2])]

    output = {"type": "json_schema", "schema": schema}
    async with Agent(api, todo, output_format=output).connected() as agent:
        assert "Plot it too" in (await agent.read(script()))[1]
        assert agent.result.structured_output == {"number": 2}
        todo.settings.prevent_completion_with_open_todos = True
        assert (await agent.play(map(turn, answers[1:]))).structured_output == {"number": 4}


def test_each_kind_of_system_prompt_gains_the_instructions(tmp_path):
    todo = TodoList()
    both = f"Rhyme.\n\n{todo.instructions()}"
    (tmp_path / "prompt.md").write_text("Rhyme.")

    def instructed(**prompt):
        return with_todos(ClaudeAgentOptions(system_prompt=prompt), todo).system_prompt

    assert instructed(type="preset", preset="claude_code", append="Rhyme.")["append"] == both
    assert instructed(type="custom", prompt="Rhyme.")["prompt"] == both
    assert instructed(type="file", path=str(tmp_path / "prompt.md")) == both


def test_a_second_list_is_refused_and_a_disabled_one_adds_nothing():
    options = ClaudeAgentOptions()
    assert with_todos(options, TodoList(enabled=False)) == options
    with pytest.raises(TodoError, match="named 'todo'"):
        with_todos(with_todos(options, TodoList()), TodoList())
