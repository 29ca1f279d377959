"""The same small agent in every framework, each talking to the scripted API.

A driver takes a list and a `Job`, and returns the final answer. Given `None` for the list, a
framework's driver runs bare, as the benchmark's baseline.
"""

import asyncio
import inspect
import os
import re
from collections.abc import Callable, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from unittest.mock import patch

import agents
import pydantic_ai
import smolagents
from langchain.agents import create_agent
from langchain_core.messages import HumanMessage

from examples.scripted_api import Call, ScriptedAPI, Turn, call
from todo_widget.integrations.langchain import TodoMiddleware
from todo_widget.integrations.openai_agents import TodoRunner
from todo_widget.integrations.pydantic_ai import TodoCapability
from todo_widget.integrations.smolagents import with_todos

DOCS = Path(__file__).parents[2] / "docs"
CHAT_MODEL = "gpt-4.1"  # The frameworks reach it through Chat Completions.
PROMPT = "Please do the job."
OWN_INSTRUCTIONS = "Be brief."
PLAN = "[-] Load the data\n[ ] Fit a model\n[ ] Write it up"
DONE = Turn("All done.")


@contextmanager
def scripted_environment(home):
    """No real key, setting or proxy of the person who runs the tests reaches a client."""
    kept = {name: value for name, value in os.environ.items() if name in ("PATH", "SYSTEMROOT")}
    # With no certificates to load, each new client is made 30 ms sooner.
    ours = {"HOME": str(home), "SSL_CERT_DIR": str(home)}
    with (
        ScriptedAPI() as api,
        patch.dict(os.environ, kept | api.environment | ours, clear=True),
    ):
        agents.set_tracing_disabled(True)
        yield api


def answer_while_edited(todo, answer_tool, argument):
    """A script that marks its step and answers 1 in a turn with an edit, then answers 2."""
    todo.user.add("Plot it too")
    yield Turn(calls=[Call("mark_todo", {"id": 1}), Call(answer_tool, {argument: 1})])
    yield call(answer_tool, **{argument: 2})


def work() -> str:
    """Do some work."""
    return "Worked."


@dataclass
class Job:
    """What a driver's agent has besides the list. Run again, it goes on from its history."""

    on_work: Callable[[], object] = lambda: None
    one_at_a_time: bool = False
    more_tools: Sequence = ()
    prompt: str = PROMPT
    history: object = None
    started: int = 0

    def tool(self):
        def work() -> str:
            """Do some work."""
            self.started += 1
            self.on_work()
            return "Worked."

        return work


def pydantic_ai_agent(todo, *capabilities, tool=work, more=(), **options):
    return pydantic_ai.Agent(
        f"openai-chat:{CHAT_MODEL}",
        instructions=OWN_INSTRUCTIONS,
        tools=[tool, *more],
        capabilities=[*capabilities, TodoCapability(todo)] if todo else [],
        **options,
    )


def langchain_agent(todo, *middleware, tool=work, more=(), after=(), **options):
    return create_agent(
        f"openai:{CHAT_MODEL}",
        [tool, *more],
        system_prompt=OWN_INSTRUCTIONS,
        middleware=[*middleware, TodoMiddleware(todo), *after] if todo else [],
        **options,
    )


def invoke(agent, method):
    """Runs a LangChain agent through "invoke" or "ainvoke", and returns its last state."""
    state = getattr(agent, method)({"messages": PROMPT})
    return asyncio.run(state) if method == "ainvoke" else state


def openai_agent(tool=work, more=()):
    tools = [agents.function_tool(tool), *more]
    return agents.Agent("Worker", instructions=OWN_INSTRUCTIONS, tools=tools)


def smolagents_agent(todo, kind=smolagents.CodeAgent, tool=work, more=(), **options):
    model = smolagents.OpenAIModel(CHAT_MODEL)
    agent = kind(
        [smolagents.tool(tool), *more],
        model,
        instructions=OWN_INSTRUCTIONS,
        verbosity_level=-1,
        **options,
    )
    return with_todos(agent, todo) if todo else agent


async def run_claude(todo):
    from tests.claude.agent import Agent, claude

    query = claude.query(prompt=PROMPT, options=Agent(None, todo).options)
    return [message async for message in query][-1].result


async def run_pydantic_ai(todo, job):
    tool = pydantic_ai.Tool(job.tool(), sequential=job.one_at_a_time)
    agent = pydantic_ai_agent(todo, tool=tool, more=job.more_tools)
    result = await agent.run(job.prompt, message_history=job.history)
    job.history = result.all_messages()
    return result.output


def _langchain_arguments(job):
    config = {"max_concurrency": 1} if job.one_at_a_time else {}
    return {"messages": [*(job.history or ()), HumanMessage(job.prompt)]}, config


def run_langchain(todo, job):
    agent = langchain_agent(todo, tool=job.tool(), more=job.more_tools)
    state = agent.invoke(*_langchain_arguments(job))
    job.history = state["messages"]
    return job.history[-1].text


async def run_langchain_async(todo, job):
    agent = langchain_agent(todo, tool=job.tool(), more=job.more_tools)
    state = await agent.ainvoke(*_langchain_arguments(job))
    job.history = state["messages"]
    return job.history[-1].text


def _openai_arguments(job):
    limit = agents.ToolExecutionConfig(1 if job.one_at_a_time else None)
    return {
        "starting_agent": openai_agent(job.tool(), job.more_tools),
        "input": [*job.history, {"role": "user", "content": job.prompt}]
        if job.history
        else job.prompt,
        "run_config": agents.RunConfig(tool_execution=limit),
    }


async def run_openai_agents(todo, job):
    run = TodoRunner(todo).run if todo else partial(agents.Runner.run, max_turns=None)
    result = await run(**_openai_arguments(job))
    job.history = result.to_input_list()
    return result.final_output


async def run_openai_agents_streamed(todo, job):
    result = TodoRunner(todo).run_streamed(**_openai_arguments(job))
    async for _ in result.stream_events():
        pass
    job.history = result.to_input_list()
    return result.final_output


def run_smolagents(kind, todo, job):
    limit = {"max_tool_threads": 1} if job.one_at_a_time and kind != smolagents.CodeAgent else {}
    job.history = job.history or smolagents_agent(todo, kind, job.tool(), job.more_tools, **limit)
    return job.history.run(job.prompt, reset=False)


def python_blocks(page):
    return re.findall(r"^```python\n(.*?)^```", (DOCS / page).read_text("utf-8"), re.S | re.M)


DRIVERS = {
    "pydantic-ai": run_pydantic_ai,
    "langchain": run_langchain,
    "langchain-async": run_langchain_async,
    "openai-agents": run_openai_agents,
    "openai-agents-streamed": run_openai_agents_streamed,
    "smolagents-code": partial(run_smolagents, smolagents.CodeAgent),
    "smolagents-tools": partial(run_smolagents, smolagents.ToolCallingAgent),
}
ASYNC = [name for name, driver in DRIVERS.items() if inspect.iscoroutinefunction(driver)]


def run(name, todo, job=None):
    answer = DRIVERS[name](todo, job or Job())
    return asyncio.run(answer) if name in ASYNC else answer
