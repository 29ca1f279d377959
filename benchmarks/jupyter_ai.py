"""How soon Pause and a notification arrive for a Jupyter AI chat with a scripted agent."""

import tempfile
import time
from pathlib import Path
from statistics import median
from types import SimpleNamespace

from tests.browser.harness import Lab
from tests.jupyter_ai.scripted_chat import Chat
from tests.jupyter_ai.stack import Stack, install, open_lab
from tests.server.client import Panel

from .kernel import CLICK
from .report import p95, table
from .trial import Trial, painted, watch

SAMPLES = 30


def when(chat, state):
    """The server's time, in milliseconds, of the first snapshot in that state."""
    chat.panel.until(lambda: chat.panel.list(chat.path).get(state))
    return chat.panel.snapshot(chat.path)["now"] * 1000


def pause_to_list(page, chat):
    time.sleep(0.15)
    clicked = page.get_by_role("button", name="Pause", exact=True).evaluate(CLICK)
    delay = when(chat, "paused") - clicked
    chat.act(op="resume")
    return delay


def wait_to_notification(page, chat):
    chat.act(op="hold", id=1)
    page.wait_for_selector(".Toastify__toast", state="detached")
    window = SimpleNamespace(page=page, js=lambda body, **_: page.evaluate(f"() => {{{body}}}"))
    watch(window, ".Toastify", 'place.textContent.includes("a.chat")')
    chat.agent("write", "file")
    began = when(chat, "waiting")
    delay = painted(window) - began
    chat.act(op="release", id=1)
    chat.waits_for(None)
    return delay


def main():
    install()
    with Lab() as lab, tempfile.TemporaryDirectory() as home:
        with lab.open() as notebook:
            empty = Trial(notebook, "Empty")
            floor = [empty.update() for _ in range(SAMPLES)]
        with Stack(Path(home)) as stack, Panel(stack.url) as panel, Chat(stack, panel) as chat:
            chat.begin()
            page = lab.new_page()
            open_lab(page, stack)
            # The first of each also loads code.
            notifications = [wait_to_notification(page, chat) for _ in range(SAMPLES + 1)][1:]
            page.get_by_role("tab", name="Todos").click()
            pauses = [pause_to_list(page, chat) for _ in range(SAMPLES + 1)][1:]
            chat.finish()
    delays = {
        "An empty widget's update": floor,
        "Pause, Jupyter AI": pauses,
        "Wait to notification, Jupyter AI": notifications,
    }
    table(
        ["ms", "Median", "95th percentile", "Ratio"],
        [[name, median(ms), p95(ms), f"{p95(ms) / p95(floor):.2f}"] for name, ms in delays.items()],
    )
