"""Take pictures of the view in real JupyterLab.

python -m scripts.screenshots [STATE ...]   each state, light, dark and narrow, to a temp folder
python -m scripts.screenshots --demo        the README's recording, docs/demo.gif
"""

import argparse
import io
import tempfile
from base64 import b64decode
from itertools import pairwise
from pathlib import Path
from typing import Any

from PIL import Image
from playwright.sync_api import Locator, expect

from tests.browser.harness import Lab
from tests.browser.kernels import ROOT
from tests.browser.view.board import Board, open_board
from tests.browser.view.states import STATES

DEMO = ROOT / "docs" / "demo.gif"
DEMO_HEIGHT = 496
AGENT = """\
todo = TodoWidget(title="The standard library's functions")
display(todo)
scripted_agent(todo)"""
SETUP = f"""
import sys
sys.path.insert(0, {str(ROOT / "examples")!r})
import tour_agent
from tour_agent import perform, scripted_agent
from todo_widget import TodoWidget
tour_agent.SECONDS_A_STEP = 1.4
tour_agent.read = lambda text: None
perform("Read", [])
"""
# Recordings leave the pointer out, so the page draws one where the real one is.
POINTER = """() => {
    const dot = document.body.appendChild(document.createElement("div"));
    dot.style.cssText = `position: fixed; z-index: 9999; width: 16px; height: 16px; margin: -8px;
        border-radius: 50%; background: #0004; border: 1px solid #fff; pointer-events: none`;
    addEventListener("pointermove", ({ x, y }) => {
        Object.assign(dot.style, { left: `${x}px`, top: `${y}px` });
    }, true);
}"""


def photograph_states(lab: Lab, names: list[str]) -> Path:
    folder = Path(tempfile.mkdtemp(prefix="todo-screenshots-"))
    board = open_board(lab, device_scale_factor=1.5)
    for theme, widths in {"light": [760, 320], "dark": [760]}.items():
        board.notebook.theme(theme)
        for name in names:
            board.reset()
            STATES[name](board)
            for width in widths:
                board.root.evaluate("(root, width) => root.style.width = `${width}px`", width)
                target = board.page if name == "floating" else board.root
                target.screenshot(path=folder / f"{name}-{theme}-{width}.png")
    return folder


class Recorder:
    """Keeps the frames that the browser paints, with their real timing."""

    def __init__(self, board: Board) -> None:
        self.page = board.page
        box = board.notebook.cell(0).bounding_box()
        self.crop = (box["x"], box["y"] - 4, box["x"] + box["width"] + 4, box["y"] + DEMO_HEIGHT)
        self.frames: list[tuple[float, str]] = []
        self.page.evaluate(POINTER)
        self.page.mouse.move(box["x"] + 600, box["y"] + 380)
        self.devtools = self.page.context.new_cdp_session(self.page)
        self.devtools.on("Page.screencastFrame", self.keep)
        self.devtools.send("Page.startScreencast", {"format": "png"})

    def keep(self, frame: dict[str, Any]) -> None:
        self.frames.append((frame["metadata"]["timestamp"], frame["data"]))
        self.devtools.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})

    def click(self, target: Locator) -> None:
        box = target.bounding_box()
        x, y = box["x"] + 0.6 * box["width"], box["y"] + box["height"] / 2
        self.page.mouse.move(x, y, steps=12)
        self.page.mouse.click(x, y, delay=150)
        self.page.wait_for_timeout(300)

    def save(self, path: Path) -> None:
        self.devtools.remove_listener("Page.screencastFrame", self.keep)
        self.devtools.send("Page.stopScreencast")
        # Browsers slow down a GIF's frames that are shorter than 20 ms.
        spaced = {int(20 * at): shot for at, shot in sorted(self.frames)}
        times, shots = zip(*spaced.items(), strict=True)
        first, *rest = (Image.open(io.BytesIO(b64decode(shot))).crop(self.crop) for shot in shots)
        durations = [50 * (end - start) for start, end in pairwise(times)] + [4000]
        first.save(path, save_all=True, append_images=rest, duration=durations, loop=0)


def record_demo(lab: Lab) -> Path:
    """The tour's agent is paused, told to use the mean, and resumed."""
    board = open_board(lab, viewport={"width": 900, "height": 800})
    board.notebook.command("application:toggle-left-area")
    board.notebook.js("panel.content.model.sharedModel.deleteCell(1)")
    board.do(SETUP)
    board.notebook.js("panel.content.model.cells.get(0).sharedModel.setSource(arg)", AGENT)
    board.notebook.start(0)
    expect(board.root).to_contain_text("0/7")
    recorder = Recorder(board)
    expect(board.root).to_contain_text("2/7")
    recorder.click(board.button("Pause"))
    expect(board.root).to_contain_text("Paused")
    board.page.wait_for_timeout(500)
    recorder.click(board.root.get_by_role("textbox", name="Message the agent"))
    board.page.keyboard.type("Use the mean, not the median", delay=45)
    recorder.click(board.button("Send"))
    board.page.wait_for_timeout(600)
    recorder.click(board.button("Resume"))
    board.page.mouse.move(880, 780, steps=8)
    board.notebook.wait(0)
    board.page.wait_for_timeout(500)
    assert board.value("todo.items[3].note").startswith("The mean"), "The message came too late."
    recorder.save(DEMO)
    return DEMO


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("states", nargs="*", default=list(STATES))
    parser.add_argument("--demo", action="store_true")
    options = parser.parse_args()
    with Lab() as lab:
        print(record_demo(lab) if options.demo else photograph_states(lab, options.states))
