"""The time that our server extension adds to a turn that calls a Jupyter AI notebook tool.

Two servers run Claude's adapter against the scripted API, one with the extension and one without.
In both, Claude writes the same plan, and then calls a tool of Jupyter AI's MCP server in each turn.
That tool does next to nothing, where the real ones wait for the browser. A turn lasts from one
request's arrival to the next one's, on the clock. Each round sends one prompt to each server, and
a figure is the median of the rounds' differences.
"""

import json
import platform
import tempfile
from contextlib import ExitStack
from itertools import pairwise
from pathlib import Path
from statistics import median
from time import perf_counter

from examples.scripted_api import ScriptedAPI, Turn, call
from tests.browser.servers import until
from tests.jupyter_ai.stack import CLAUDE, ChatWindow, Stack, install
from tests.server.client import Panel

from .claude import added
from .report import table

SIZES = [20, 2000]
TURNS = 5
ROUNDS = 5
WITHOUT_US = "--ServerApp.jpserver_extensions=todo_widget.server=False"
EMPTY_TOOL = "--MCPExtensionApp.mcp_tools=platform:system"
CLAUDE_SETTINGS = {
    "permissions": {"allow": ["mcp__Jupyter_MCP_Server"]},
    "env": {"CLAUDE_CODE_ENABLE_TASKS": "0"},  # So that a whole plan is one call.
}
# Each comes on top of those before it.
ACTS = {
    "Untouched": None,
    "After a message": {"op": "say", "text": "Use recall"},
    "With a later step held": {"op": "hold", "id": 10},
}


def start(servers, *options):
    home = Path(servers.enter_context(tempfile.TemporaryDirectory()))
    stack = Stack(home, [EMPTY_TOOL, *options], ScriptedAPI())
    (home / ".claude" / "settings.json").write_text(json.dumps(CLAUDE_SETTINGS))
    return servers.enter_context(stack)


def play(chat, turns):
    """The time at which each turn's request arrived, in milliseconds."""
    arrivals, answer = [], Turn(f"Done at {perf_counter()}")

    def script():
        for turn in [*turns, answer]:
            arrivals.append(perf_counter() * 1000)
            yield turn

    chat.stack.model.script = script()
    chat.stack.model.requests.clear()
    answers = chat.stack.log().count("prompt_and_reply: completed")
    chat.say("Do the job", to=CLAUDE)
    chat.hears(answer.text)
    until(lambda: chat.stack.log().count("prompt_and_reply: completed") > answers)
    return arrivals


def plan(size):
    steps = [f"Clean table number {n}" for n in range(size)]
    todos = [{"content": step, "status": "pending", "activeForm": step} for step in steps]
    todos[0]["status"] = "in_progress"
    return call("TodoWrite", todos=todos)


def turn_ms(chat):
    arrivals = play(chat, [call("system") for _ in range(TURNS)])
    assert f"'text': '{platform.system()}'" in str(chat.stack.model.requests[-1]["messages"][-2:])
    return median(later - earlier for earlier, later in pairwise(arrivals))


def measure(bare_server, our_server, size):
    path = f"{size}.chat"
    with (
        ChatWindow(bare_server, path) as bare_chat,
        ChatWindow(our_server, path) as our_chat,
        Panel(our_server.url) as panel,
    ):
        for chat in (bare_chat, our_chat):
            play(chat, [plan(size)])
        panel.until(lambda: len(panel.rows(path)) == size)
        for name, act in ACTS.items():
            panel.until(lambda: panel.snapshot(path).get("busy_until") == 0)
            if act:
                panel.act(path, **act)
            rounds = [(turn_ms(bare_chat), turn_ms(our_chat)) for _ in range(ROUNDS)]
            bare, ours = zip(*rounds, strict=True)
            yield [name, size, median(bare), added(ours, bare, bare)]
        assert panel.ask(path, what="activity", id=1)["activity"]["tools"] == {
            "system": {"calls": len(ACTS) * ROUNDS * TURNS}
        }


def main():
    install()
    with ExitStack() as servers:
        bare, ours = start(servers, WITHOUT_US), start(servers)
        assert "todo_widget.server |" not in bare.log()
        rows = [row for size in SIZES for row in measure(bare, ours, size)]
    table(["A notebook tool in Jupyter AI", "Items", "Bare turn, ms", "Checks"], rows)
