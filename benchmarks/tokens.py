"""What a todo list costs in tokens, beside LangChain's and pydantic-ai-harness's.

Each runs in its own framework against the scripted API, and what the API receives is counted
in GPT-2 tokens. Fixed: the tool specs as compact JSON, and the instructions. Run: each call's
name, its arguments as compact JSON, and all that comes back, to make the 30-step plan and work
through it by the cheapest calls that keep one step in progress. In the longer job, five more steps
are found on the way and go to the end of the list.
"""

import asyncio
import json
import re
import tempfile
from functools import cache, partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from langchain.agents import create_agent
from langchain.agents.middleware import TodoListMiddleware
from pydantic_ai import Agent, UsageLimits
from tokenizers import Tokenizer

from benchmarks.report import table
from examples.scripted_api import call
from tests.integrations.drivers import CHAT_MODEL, DONE, PROMPT, scripted_environment
from todo_widget import TodoList
from todo_widget.integrations.langchain import TodoMiddleware
from todo_widget.integrations.pydantic_ai import TodoCapability

STEPS = Path(__file__).with_name("plan30.txt").read_text("utf-8").splitlines()
FOUND = {  # By the number of the step during which each is found.
    5: "Check the signup dates for time zone errors",
    10: "Ask finance how refunds are recorded",
    15: "Compare the results with last quarter's model",
    20: "Document the columns that were dropped",
    25: "Add an alert for drift in the top features",
}


class Cost(NamedTuple):
    fixed: int
    run: int
    replies: list[str]


@cache
def tokenizer():
    return Tokenizer.from_pretrained("openai-community/gpt2").compile()


def count(value):
    text = value if isinstance(value, str) else json.dumps(value, separators=(",", ":"))
    return len(tokenizer().encode(text).ids)


def in_langchain(middleware):
    create_agent(f"openai:{CHAT_MODEL}", middleware=[middleware]).invoke({"messages": PROMPT})


def in_pydantic_ai(capability):
    agent = Agent(f"openai-chat:{CHAT_MODEL}", capabilities=[capability])
    asyncio.run(agent.run(PROMPT, usage_limits=UsageLimits(request_limit=None)))


def our_calls(found):
    boxes = ["[-]", *["[ ]"] * (len(STEPS) - 1)]
    yield call("update_todo_list", todos="\n".join(map(" ".join, zip(boxes, STEPS, strict=True))))
    for number in range(1, len(STEPS) + len(found) + 1):
        if number in found:
            yield call("add_todo", text=found[number])
        yield call("mark_todo", id=number)


def langchain_calls(found):
    for done in range(len(STEPS) + len(found) + 1):
        # A new step costs no call of its own: it goes with the next change of status.
        steps = STEPS + [step for number, step in found.items() if number <= done]
        statuses = ["completed"] * done + ["in_progress"] + ["pending"] * len(steps)
        todos = [
            {"content": s, "status": status} for s, status in zip(steps, statuses, strict=False)
        ]
        yield call("write_todos", todos=todos)


def harness_calls(found, api):
    # Short ids of the model's own choice cost less than the generated ones.
    ids = [str(number) for number in range(1, len(STEPS) + 1)]
    items = [{"id": id, "content": step} for id, step in zip(ids, STEPS, strict=True)]
    yield call("write_plan", items=[items[0] | {"status": "in_progress"}, *items[1:]])
    for number in range(1, len(STEPS) + len(found) + 1):
        if number in found:
            yield call("add_task", content=found[number])
            ids.append(re.findall(r"with id: (\w+)", str(api.requests[-1]["messages"]))[-1])
        changes = zip(ids[number - 1 :], ["completed", "in_progress"], strict=False)
        updates = [{"task_id": id, "status": status} for id, status in changes]
        yield call("update_task_statuses", updates=updates)


def measure(run, attachment, calls):
    with tempfile.TemporaryDirectory() as home, scripted_environment(home) as api:
        api.script = chain(calls(api), [DONE])
        run(attachment)
    request = api.requests[-1]
    fixed = count([tool["function"] for tool in request["tools"]])
    spent, replies = 0, []
    for message in request["messages"]:
        content = message.get("content") or ""
        text = content if isinstance(content, str) else "".join(part["text"] for part in content)
        if message["role"] in ("system", "developer"):
            fixed += count(text)
        elif message["role"] == "assistant":
            [function] = [each["function"] for each in message["tool_calls"]]
            spent += count(function["name"]) + count(json.loads(function["arguments"]))
        elif text != PROMPT:
            spent += count(text)
            replies.append(text)
    return Cost(fixed, spent, replies)


def ours(run, found):
    todo = TodoList()
    attachment = TodoMiddleware(todo) if run is in_langchain else TodoCapability(todo)
    cost = measure(run, attachment, lambda api: our_calls(found))
    assert [item.finished for item in todo.items] == [True] * (len(STEPS) + len(found))
    return cost


def langchain_todos(found):
    cost = measure(in_langchain, TodoListMiddleware(), lambda api: langchain_calls(found))
    assert cost.replies[-1].count("'completed'") == len(STEPS) + len(found)
    return cost


def harness_planning(found, **options):
    from pydantic_ai_harness.planning import Planning  # The tests measure only ours.

    cost = measure(in_pydantic_ai, Planning(**options), partial(harness_calls, found))
    assert sum(reply.count("-> completed") for reply in cost.replies) == len(STEPS) + len(found)
    return cost


def main():
    contenders = {
        "todo-widget, in pydantic-ai": partial(ours, in_pydantic_ai),
        "todo-widget, in LangChain": partial(ours, in_langchain),
        "pydantic-ai-harness `Planning(inject=False)`": partial(harness_planning, inject=False),
        "pydantic-ai-harness `Planning()`": harness_planning,
        "LangChain `TodoListMiddleware`": langchain_todos,
    }
    costs = {name: (cost({}), cost(FOUND)) for name, cost in contenders.items()}
    table(
        ["GPT-2 tokens", "Fixed, each request", "30-step run", "With 5 more found on the way"],
        [[name, plain.fixed, plain.run, longer.run] for name, (plain, longer) in costs.items()],
    )


if __name__ == "__main__":
    main()
