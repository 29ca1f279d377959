"""`todo-widget mcp`, as lists come and go."""

import asyncio
import subprocess
import sys
from contextlib import ExitStack

import psutil
import pytest

from tests.mcp.clients import COMMAND, PLAN, call, over_stdio, until

pytestmark = pytest.mark.anyio

PROGRAM = """
import sys, time
from todo_widget import TodoList
todo = TodoList(path="todo.jsonl", approval=sys.argv[1])
todo.serve_mcp()
print("serving", flush=True)
while not todo.proposal:
    time.sleep(0.01)
print("waiting", flush=True)
sys.stdin.read()
"""


@pytest.fixture
def start(tmp_path):
    """Serves a list from a process of its own."""
    with ExitStack() as stack:

        def start(approval="never"):
            command, pipe = [sys.executable, "-c", PROGRAM, approval], subprocess.PIPE
            process = subprocess.Popen(command, cwd=tmp_path, stdin=pipe, stdout=pipe, text=True)
            stack.enter_context(process)
            stack.callback(process.kill)
            assert process.stdout.readline() == "serving\n"
            return process

        yield start


def kill(process):
    process.kill()
    process.wait()


async def test_it_starts_before_any_list_and_outlives_killed_ones(start, folder):
    async with over_stdio() as client:
        assert "update_todo_list" in client.told
        assert len((await client.list_tools()).tools) == 5
        assert "run todo.serve_mcp()" in await call(client, "task_list_get")

        first = start()
        await call(client, "update_todo_list", todos=PLAN)
        kill(first)
        assert "No todo list is running" in await call(client, "task_list_get")
        assert list(folder.iterdir()) == []

        second = start("always")
        waiting = asyncio.create_task(call(client, "mark_todo", id=1))
        assert await asyncio.to_thread(second.stdout.readline) == "waiting\n"
        kill(second)
        assert "may have been restarted" in await waiting

        start()
        assert await call(client, "mark_todo", id=1) == 'Started #2 "Fit".'


async def test_a_client_that_came_first_gets_the_lists_tools_and_instructions(served):
    """Claude's tests show this for the newest protocol."""
    notices = []

    async def note(message):
        notices.append(str(message))

    async with over_stdio(mode="legacy", on_message=note) as client:
        await client.list_tools()
        todo = served(preset="pi")
        await until(lambda: "tools/list_changed" in str(notices))
        assert "task_list_set" in [tool.name for tool in (await client.list_tools()).tools]
        replies = [await call(client, "task_list_get") for _ in range(2)]
    assert [todo.instructions() in reply for reply in replies] == [True, False]


async def test_with_several_lists_it_says_how_to_choose(served):
    churn, sales = served("[ ] Fit", title="Churn"), served("[ ] Sum", title="Sales")
    async with over_stdio() as client:
        reply = await call(client, "mark_todo", id=1)
        assert all(part in reply for part in ("Several", '"Churn"', '"Sales"', "--list"))
        assert churn.serve_mcp().token not in reply
        async with over_stdio("--list", "sales") as named:
            assert "Sum" in await call(named, "task_list_get")
        sales.serve_mcp().close()
        assert "Fit" in await call(client, "task_list_get")


async def test_killing_it_withdraws_its_proposal(served):
    todo = served(approval="always")
    async with over_stdio() as client:
        waiting = asyncio.create_task(call(client, "update_todo_list", todos=PLAN))
        await until(lambda: todo.proposal)
        (bridge,) = [
            child for child in psutil.Process().children() if COMMAND[2] in child.cmdline()
        ]
        bridge.kill()
        await until(lambda: not todo.proposal)
        await asyncio.gather(waiting, return_exceptions=True)
    assert todo.items == ()


async def test_a_long_list_a_proxy_and_a_stray_file_do_no_harm(served, folder):
    todo = served([f"Step {number} {'x' * 200}" for number in range(10_000)])
    (folder / "1-other.json").write_text("{")
    # No HTTP client can be made with this proxy, so the call works only if it is ignored.
    async with over_stdio(HTTP_PROXY="unusable://") as client:
        todo.user.say("Use recall")
        reply = await call(client, "task_list_get")
        assert ("Use recall" in reply, len(reply) < 500) == (True, True)
        assert "Step 9999" in await call(client, "task_list_get")
    assert (folder / "1-other.json").exists()


def test_without_the_extra_it_says_what_to_install():
    program = "import sys; sys.modules['mcp'] = None; from todo_widget.cli import main; main()"
    run = subprocess.run([sys.executable, "-c", program, "mcp"], capture_output=True, text=True)
    assert run.returncode == 1
    assert 'pip install ".[mcp]"' in run.stderr
