"""What a todo list costs in tokens, beside LangChain's and pydantic-ai-harness's.

Each runs in its own framework against the scripted API, and what the API receives is counted
in GPT-2 tokens. Fixed: the tool specs as compact JSON, and the instructions. Run: each call's
name, its arguments as compact JSON, and all that comes back, to make the 30-step plan and work
through it by the cheapest calls that keep one step in progress.
"""

import asyncio
import json
import tempfile
from functools import cache
from pathlib import Path
from typing import NamedTuple

from langchain.agents import create_agent
from langchain.agents.middleware import TodoListMiddleware
from pydantic_ai import Agent
from pydantic_ai_harness.planning import Planning
from tokenizers import Tokenizer

from examples.scripted_api import call
from tests.integrations.drivers import CHAT_MODEL, DONE, PROMPT, scripted_environment
from todo_widget import TodoList
from todo_widget.integrations.langchain import TodoMiddleware
from todo_widget.integrations.pydantic_ai import TodoCapability

STEPS = Path(__file__).with_name("plan30.txt").read_text("utf-8").splitlines()
IDS = range(1, len(STEPS) + 1)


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
    asyncio.run(Agent(f"openai-chat:{CHAT_MODEL}", capabilities=[capability]).run(PROMPT))


def our_calls():
    boxes = ["[-]", *["[ ]"] * (len(STEPS) - 1)]
    yield call("update_todo_list", todos="\n".join(map(" ".join, zip(boxes, STEPS, strict=True))))
    for id in IDS:
        yield call("mark_todo", id=id)


def langchain_calls():
    for done in range(len(STEPS) + 1):
        statuses = ["completed"] * done + ["in_progress"] + ["pending"] * len(STEPS)
        todos = [
            {"content": s, "status": status} for s, status in zip(STEPS, statuses, strict=False)
        ]
        yield call("write_todos", todos=todos)


def harness_calls():
    # Short ids of the model's own choice cost less than the generated ones.
    items = [{"id": str(id), "content": step} for id, step in enumerate(STEPS, 1)]
    yield call("write_plan", items=[items[0] | {"status": "in_progress"}, *items[1:]])
    for id in IDS:
        changes = [(id, "completed"), (id + 1, "in_progress")]
        updates = [{"task_id": str(i), "status": status} for i, status in changes if i in IDS]
        yield call("update_task_statuses", updates=updates)


def measure(run, attachment, calls):
    with tempfile.TemporaryDirectory() as home, scripted_environment(home) as api:
        api.script = iter([*calls, DONE])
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


def ours_in_pydantic_ai():
    return measure(in_pydantic_ai, TodoCapability(TodoList()), our_calls())


def ours_in_langchain():
    return measure(in_langchain, TodoMiddleware(TodoList()), our_calls())


def langchain_todos():
    return measure(in_langchain, TodoListMiddleware(), langchain_calls())


def harness_planning(**options):
    return measure(in_pydantic_ai, Planning(**options), harness_calls())


def main():
    rows = {
        "todo-widget, in pydantic-ai": ours_in_pydantic_ai(),
        "todo-widget, in LangChain": ours_in_langchain(),
        "pydantic-ai-harness `Planning(inject=False)`": harness_planning(inject=False),
        "pydantic-ai-harness `Planning()`": harness_planning(),
        "LangChain `TodoListMiddleware`": langchain_todos(),
    }
    print("| GPT-2 tokens | Fixed, each request | 30-step run |\n|---|--:|--:|")
    for name, cost in rows.items():
        print(f"| {name} | {cost.fixed:,} | {cost.run:,} |")


if __name__ == "__main__":
    main()
