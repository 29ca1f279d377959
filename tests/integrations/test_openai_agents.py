import asyncio
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest
from agents import (
    Agent,
    AgentHooks,
    LocalShellTool,
    Model,
    ModelResponse,
    RunConfig,
    RunHooks,
    Runner,
    RunState,
    SQLiteSession,
    Usage,
    function_tool,
)
from agents.mcp import MCPServer
from agents.run import ModelInputData
from mcp.types import Tool
from openai.types.responses.response_output_item import LocalShellCall

from examples.scripted_api import Turn, call
from tests.integrations.drivers import DONE, PLAN, PROMPT, Job, openai_agent, work
from tests.integrations.transcript import additions, reminders, text, unanswered
from todo_widget import TodoError, TodoList
from todo_widget.core.waiting import STOPPED
from todo_widget.integrations.openai_agents import TodoRunner, todo_tools


def run(todo, agent=None, input=PROMPT, **options):
    return asyncio.run(TodoRunner(todo).run(agent or openai_agent(), input, **options))


def test_the_list_comes_back_after_the_callers_filter_trims_it(api):
    def drop_the_first_turn(data):
        items = data.model_data.input
        return ModelInputData(items[:1] + items[3:] if len(items) > 5 else items, None)

    api.script = iter(
        [call("update_todo_list", todos=PLAN), *(call("work") for _ in range(4)), DONE]
    )
    run(TodoList(), run_config=RunConfig(call_model_input_filter=drop_the_first_turn))
    assert reminders(api) == [0, 0, 0, 1, 1, 1]


def test_a_second_run_in_a_session_extends_the_first_and_has_its_own_gate(api):
    api.script = iter([DONE] * 8)
    todo, session = TodoList(PLAN, prevent_completion_with_open_todos=True), SQLiteSession("1")
    first = run(todo, session=session)
    run(todo, first.last_agent, "Again.", session=session)
    session.close()
    assert "Again." in additions(api)[4]
    assert reminders(api) == [1] * 4 + [2] * 4


def test_concurrent_runs_each_get_the_reminder_and_three_refusals(api):
    api.script = iter([DONE] * 12)
    runner = TodoRunner(TodoList(PLAN, prevent_completion_with_open_todos=True))
    agent = openai_agent()

    async def run_together():
        return await asyncio.gather(*(runner.run(agent, PROMPT) for _ in range(3)))

    assert [len(result.raw_responses) for result in asyncio.run(run_together())] == [4] * 3
    assert reminders(api) == [1] * 12
    assert [tool.name for tool in agent.tools] == ["work"]


def test_history_on_the_server_gets_one_reminder(api):
    api.script = iter([call("work"), call("work"), DONE])
    run(TodoList(PLAN), auto_previous_response_id=True)
    assert reminders(api) == [1, 0, 0]


def test_the_callers_hooks_all_fire(api):
    events = {name for name in vars(RunHooks.__origin__) if name.startswith("on_")}
    fired, hooks = set(), RunHooks()
    for event in events:

        async def record(*arguments, event=event, **named):
            fired.add(event)

        setattr(hooks, event, record)
    api.script = iter([call("work"), call("transfer_to_other"), DONE])
    run(TodoList(), openai_agent().clone(handoffs=[Agent("other")]), hooks=hooks)
    assert fired == events >= {"on_handoff", "on_llm_start"}


def test_only_an_agent_with_the_tools_is_instructed_and_gated(api):
    todo = TodoList(PLAN, prevent_completion_with_open_todos=True)
    handoffs = [Agent("stranger"), Agent("partner", tools=todo_tools(todo))]
    for name, turns in (("stranger", 1), ("partner", 4)):
        api.requests.clear()
        api.script = iter([call(f"transfer_to_{name}"), *[DONE] * turns])
        run(todo, openai_agent().clone(handoffs=handoffs))
        assert len(api.requests) == 1 + turns
        assert (todo.instructions() in text(api.requests[-1])) == (name == "partner")


def test_a_paused_run_resumes_with_the_edits_made_meanwhile(api):
    todo = TodoList(PLAN)
    agent = Agent("Worker", tools=[function_tool(work, needs_approval=True)])
    api.script = iter([call("work"), call("mark_todo", id=1), DONE])
    paused = run(todo, agent)
    state = paused.to_state()
    state.approve(paused.interruptions[0])
    todo.user.add("Check for leakage")
    assert run(todo, agent, state).final_output == DONE.text
    assert "Check for leakage" in additions(api)[1]
    assert todo.items[0].finished


@pytest.mark.parametrize("turn", [call("work"), DONE])
def test_news_beyond_the_queues_limit_arrives_whole(api, turn):
    todo = TodoList(PLAN)

    def script():
        for number in range(25):
            todo.user.say(f"{number} {'é' * 1500}")
        yield from [turn, DONE]

    api.script = script()
    assert run(todo).final_output == DONE.text
    assert additions(api)[1].count("é" * 1500) == 25


def test_run_sync(api):
    todo = TodoList(PLAN)
    api.script = iter([call("mark_todo", id=1), DONE])
    with ThreadPoolExecutor() as pool:  # It leaves an event loop on its thread.
        pool.submit(TodoRunner(todo).run_sync, openai_agent(), PROMPT).result()
    assert todo.items[0].finished


def test_the_list_comes_back_after_a_compaction_item(api):
    def compact_after_the_first_turn(data):
        items = data.model_data.input
        compaction = [{"type": "compaction", "encrypted_content": "..."}] * (len(items) > 2)
        return ModelInputData([*items[:4], *compaction, *items[4:]], None)

    api.script = iter([*(call("work") for _ in range(3)), DONE])
    run(TodoList(PLAN), run_config=RunConfig(call_model_input_filter=compact_after_the_first_turn))
    assert reminders(api) == [1, 2, 2, 2]


def resume_from_text(todo, agent):
    paused = run(todo, agent)
    state = asyncio.run(RunState.from_string(agent, paused.to_state().to_string()))
    state.approve(state.get_interruptions()[0])
    todo.user.add("Check for leakage")
    return run(todo, agent, state)


def test_a_saved_run_resumes_after_a_handoff_back(api):
    todo = TodoList(PLAN)
    agent = Agent("main", tools=[*todo_tools(todo), function_tool(work, needs_approval=True)])
    agent.handoffs = [Agent("helper", handoffs=[agent])]
    turns = [call(name) for name in ("transfer_to_helper", "transfer_to_main", "work")]
    api.script = iter([*turns, call("mark_todo", id=1), DONE])
    assert resume_from_text(todo, agent).final_output == DONE.text
    assert "Check for leakage" in text(api.requests[3])
    assert todo.items[0].finished


def test_a_saved_run_without_the_tools_says_what_it_needs(api):
    api.script = iter([call("work")])
    agent = Agent("main", tools=[function_tool(work, needs_approval=True)])
    with pytest.raises(TodoError, match="todo_tools"):
        resume_from_text(TodoList(PLAN), agent)


@pytest.mark.parametrize("way", ["tool", "handoff"])
def test_an_agent_with_a_subtask_hears_only_of_that(api, way):
    todo = TodoList(PLAN)
    helper = Agent("helper", tools=todo_tools(todo.subtask("Loading", "[ ] Open the file")))

    def script():
        todo.user.add("Check for leakage")
        yield call("helper", input="Load") if way == "tool" else call("transfer_to_helper")
        yield from [Turn("Loaded."), DONE]

    api.script = script()
    reach = (
        {"tools": [helper.as_tool("helper", "Helps")]} if way == "tool" else {"handoffs": [helper]}
    )
    run(todo, Agent("main", **reach))
    assert "Open the file" in text(api.requests[1])
    assert "leakage" not in text(api.requests[1])
    assert reminders(api) == ([1, 1, 1] if way == "tool" else [1, 2])


def test_an_edit_in_a_turn_that_a_tool_ends_reaches_the_next_run(api):
    todo, agent = TodoList(PLAN), openai_agent()

    def script():
        todo.user.delete(2)
        todo.apply_staged()
        yield from [call("work"), DONE]

    api.script = script()
    run(todo, agent.clone(tool_use_behavior={"stop_at_tool_names": ["work"]}))
    run(todo, agent)
    assert ["Deleted #2" in text(request) for request in api.requests] == [False, True]


def test_stop_ends_run_sync_and_its_session_goes_on(api):
    todo, session = TodoList(PLAN), SQLiteSession("1")
    agent, api.script = openai_agent(Job(todo.user.stop).tool()), iter([call("work"), DONE])
    with ThreadPoolExecutor() as pool:
        first = pool.submit(TodoRunner(todo).run_sync, agent, PROMPT, session=session).result()
    second = run(todo, agent, "Go on.", session=session)
    session.close()
    assert (first.final_output, second.final_output) == (STOPPED, DONE.text)
    assert "Worked." in additions(api)[1]
    assert not unanswered(api.requests[1])


@pytest.mark.parametrize("by_hand", [False, True])
@pytest.mark.parametrize("history", ["previous_response_id", "conversation_id"])
def test_the_server_gets_a_stopped_runs_last_results_once_with_the_next_run(api, history, by_hand):
    todo, api.script = TodoList(PLAN), iter([call("work"), DONE, DONE])
    agent = openai_agent(Job(todo.user.stop).tool())

    def go_on(last, input):
        id = "conv_1" if history == "conversation_id" or not last else last.last_response_id
        return run(todo, agent, input, **{history: id})

    stopped = go_on(None, PROMPT)
    results = stopped.to_input_list()[-1:] * by_hand
    go_on(go_on(stopped, [*results, {"role": "user", "content": "Go on."}]), "Again.")
    assert [text(request).count("Worked.") for request in api.requests] == [0, 1, 0]
    assert api.requests[1]["input"][0]["type"] == "function_call_output"


def test_a_stopped_stream_hands_over_its_last_events(api):
    async def stream():
        result = TodoRunner(todo).run_streamed(openai_agent(Job(todo.user.stop).tool()), PROMPT)
        await asyncio.wait([result.run_loop_task], timeout=20)
        return [getattr(event, "name", "") async for event in result.stream_events()]

    todo, api.script = TodoList(PLAN), iter([call("work")])
    assert "tool_output" in asyncio.run(stream())


@pytest.mark.parametrize("way", ["tool", "handoff"])
def test_stop_reaches_an_agent_that_has_no_list(api, way):
    def script():
        yield call("helper", input="Load") if way == "tool" else call("transfer_to_worker")
        todo.user.stop()
        yield call("work")

    todo, job, api.script = TodoList(PLAN), Job(), script()
    helper = openai_agent(job.tool())
    reach = {"tools": [helper.as_tool("helper", "")]} if way == "tool" else {"handoffs": [helper]}
    assert run(todo, Agent("main", **reach)).final_output == STOPPED
    assert (job.started, len(api.requests)) == (0, 2)


def test_a_guarded_agent_runs_as_before_under_the_plain_runner(api):
    todo, agent, api.script = TodoList(PLAN), openai_agent(), iter([DONE, call("work"), DONE])
    run(todo, agent)
    todo.user.pause()
    asyncio.run(Runner.run(agent, PROMPT))
    assert "Worked." in text(api.requests[2])


def test_a_step_skipped_while_its_tool_awaits_approval_is_not_worked_on(api):
    todo, job, api.script = TodoList(PLAN), Job(), iter([call("work"), DONE])
    agent = Agent("Worker", tools=[function_tool(job.tool(), needs_approval=True)])
    paused = run(todo, agent)
    state = paused.to_state()
    state.approve(paused.interruptions[0])
    todo.user.set_status(1, "skipped")
    run(todo, agent, state)
    assert job.started == 0


class Shell(Model):
    """Calls the shell, while the person does `act`."""

    stream_response = None

    def __init__(self, act):
        self.act = act

    async def get_response(self, *arguments, **named):
        self.act()
        action = {"type": "exec", "command": ["ls"], "env": {}}
        id = uuid4().hex
        item = LocalShellCall(
            id=id, call_id=id, type="local_shell_call", status="completed", action=action
        )
        return ModelResponse([item], Usage(), None)


def test_a_veto_of_a_tool_that_takes_no_guardrail_ends_the_run(api):
    todo, commands = TodoList(PLAN), []
    model = Shell(lambda: todo.user.set_status(1, "skipped"))
    result = run(todo, Agent("Worker", model=model, tools=[LocalShellTool(commands.append)]))
    assert "skipped" in result.final_output
    assert commands == []
    assert not unanswered({"input": result.to_input_list()})


@pytest.mark.parametrize("stops", [True, False])
def test_the_shell_of_an_agent_used_as_a_tool_is_stopped_too(api, stops):
    class Theirs(AgentHooks):
        async def on_tool_start(self, context, agent, tool):
            started.append(tool.name)

    def act_at_the_second_command():
        if commands:
            todo.user.stop() if stops else todo.user.set_status(1, "skipped")

    todo, commands, started = TodoList(PLAN), [], []
    shell = LocalShellTool(lambda request: commands.append(request) or "Listed.")
    helper = Agent("helper", model=Shell(act_at_the_second_command), tools=[shell], hooks=Theirs())
    api.script = iter([call("helper", input="Load"), DONE])
    result = run(todo, Agent("main", tools=[helper.as_tool("helper", "")]))
    assert (len(commands), started) == (1, ["local_shell"])
    assert result.final_output == (STOPPED if stops else DONE.text)
    assert stops or "skipped" in additions(api)[1]


def test_an_mcp_servers_tool_is_vetoed(api):
    class Server(MCPServer):
        name = "jobs"
        connect = cleanup = list_prompts = get_prompt = None

        async def list_tools(self, *arguments):
            return [Tool(name="work", inputSchema={"type": "object"})]

        async def call_tool(self, *arguments, **named):
            calls.append(arguments)

    def script():
        todo.user.set_status(1, "skipped")
        yield from [call("work"), DONE]

    todo, calls, api.script = TodoList(PLAN), [], script()
    assert run(todo, Agent("Worker", mcp_servers=[Server()])).final_output == DONE.text
    assert calls == []
