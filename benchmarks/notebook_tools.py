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
from functools import partial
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
WITHOUT_US = "--ServerApp.jpserver_extensions=todo_widget.server=False"
EMPTY_TOOL = "--MCPExtensionApp.mcp_tools=platform:system"
CLAUDE_SETTINGS = {
    "permissions": {"allow": ["mcp__Jupyter_MCP_Server"]},
    "env": {"CLAUDE_CODE_ENABLE_TASKS": "0"},  # So that a whole plan is one call.
}
# What the person does, on top of the cases before it, and the number of rounds. After an edit each
# prompt also carries the list, and with a hold each tool first awaits a late plan.
CASES = {
    "Untouched": (lambda act: None, 8),
    "After adding a step": (lambda act: act({"op": "add", "text": "Plot"}), 6),
    "With a later step held": (lambda act: act(op="hold", id=10), 2),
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


def measure(bare_chat, our_chat, panel, size):
    path = our_chat.path
    for chat in (bare_chat, our_chat):
        play(chat, [plan(size)])
    panel.until(lambda: len(panel.rows(path)) == size)
    turns = 0
    for name, (person, count) in CASES.items():
        person(partial(panel.act, path))
        rounds = [(turn_ms(bare_chat), turn_ms(our_chat)) for _ in range(count)]
        turns += count * TURNS
        bare, ours = zip(*rounds, strict=True)
        yield [name, size, median(bare), added(ours, bare, bare)]
    tools = panel.ask(path, what="activity", id=1)["activity"]["tools"]
    assert tools == {"system": {"calls": turns}}, "Each call must have passed our checks."


def main():
    install()
    rows = []
    with ExitStack() as running:
        servers = start(running, WITHOUT_US), start(running)
        assert "todo_widget.server |" not in servers[0].log()
        for size in SIZES:
            # They stay open, since a chat that begins as another closes may get no answer.
            chats = [running.enter_context(ChatWindow(each, f"{size}.chat")) for each in servers]
            with Panel(servers[1].url) as panel:
                rows += measure(*chats, panel, size)
    table(["A notebook tool in Jupyter AI", "Items", "Bare turn, ms", "Checks"], rows)
