"""The page about agents, run as it is printed, against the scripted API."""

import ast
import asyncio
import importlib
import inspect
import subprocess
import sys
from unittest.mock import patch

import pytest

from examples.scripted_api import Call, Turn, call
from tests.integrations import released_loops
from tests.integrations.drivers import DONE, PLAN, PROMPT, Job, python_blocks
from tests.integrations.transcript import additions
from todo_widget import TodoList


def run_block(block, names):
    result = eval(compile(block, "docs", "exec", flags=ast.PyCF_ALLOW_TOP_LEVEL_AWAIT), names)
    if inspect.iscoroutine(result):
        asyncio.run(result)


def test_every_agent_on_the_page_writes_the_list(api):
    names, runs = {}, 0
    for block in python_blocks("agents.md"):
        todos = [{"content": f"Run {runs}", "status": "pending"}]
        tool = "write_todos" if "TodoListMiddleware" in block else "update_todo_list"
        api.script = iter([call(tool, todos=todos), DONE])
        run_block(block, names)
        runs += block.count("result = ")
        assert [item.text for item in names["todo"].items] == [f"Run {runs - 1}"] * bool(runs)
    names["todo"].close()
    assert runs == 7


def test_the_pages_own_loop_is_steered(api):
    def script():
        yield Turn(calls=[Call("work", {}), Call("mark_todo", {"id": 1})])
        todo.user.set_status(2, "skipped")
        yield call("work")
        todo.user.stop()
        yield call("work")

    names, todo, job, api.script = {}, TodoList(PLAN), Job(), script()
    [block] = [block for block in python_blocks("agents.md") if "def run_anthropic" in block]
    run_block(block.partition("\nresult = ")[0], names)
    assert names["run_anthropic"](todo, PROMPT, functions={"work": job.tool()}) is None
    assert (job.started, todo.activity(2).tools["work"].calls) == (1, 1)
    assert "to skipped" in additions(api)[2]


@pytest.mark.parametrize("loop", [released_loops.run_openai, released_loops.run_anthropic])
def test_the_loops_of_the_first_release_still_run(api, loop):
    def script():
        yield call("update_todo_list", todos=PLAN)
        todo.user.add("Check for leakage")
        yield from [call("mark_todo", id=1), *[DONE] * 4]

    todo, api.script = TodoList(prevent_completion_with_open_todos=True), script()
    assert loop(todo, PROMPT) == DONE.text
    assert (todo.items[0].finished, len(todo.items)) == (True, 4)
    assert "leakage" in additions(api)[2]
    assert all("cannot finish" in addition for addition in additions(api)[3:6])


def test_importing_the_package_imports_no_framework():
    code = "import sys; from todo_widget import TodoWidget, integrations; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    frameworks = (
        "pydantic_ai langchain_core agents smolagents claude_agent_sdk mcp openai anthropic"
    )
    assert "todo_widget" in loaded
    assert not set(loaded) & set(frameworks.split())


@pytest.mark.parametrize(
    ("extra", "package"),
    [
        ("pydantic-ai", "pydantic_ai"),
        ("langchain", "langchain.agents.middleware"),
        ("openai-agents", "agents"),
        ("smolagents", "smolagents"),
    ],
)
def test_an_integration_without_its_extra_gives_the_install_line(extra, package):
    module = f"todo_widget.integrations.{extra.replace('-', '_')}"
    with patch.dict(sys.modules, {package: None}):
        for name in [name for name in sys.modules if name.startswith(module)]:
            del sys.modules[name]
        with pytest.raises(ModuleNotFoundError, match=rf'pip install "\.\[{extra}\]"'):
            importlib.import_module(module)
