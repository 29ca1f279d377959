"""Programs that follow the first release's manual still run. Its examples never change."""

from itertools import count
from pathlib import Path

import pytest

from examples.scripted_api import Turn, call
from tests.integrations.drivers import scripted_environment
from tests.pages import run_examples

MANUAL = Path(__file__).with_name("released_manual")
AGENTS = MANUAL / "agents.md"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TODO_WIDGET_MCP_DIR", str(tmp_path))


@pytest.mark.parametrize("page", sorted({*MANUAL.iterdir()} - {AGENTS}), ids=lambda page: page.stem)
def test_examples_run(page):
    assert run_examples(page)["todo"].ended


def test_each_of_the_eight_agents_writes_the_list(tmp_path):
    def script():
        for run in count(1):
            yield call("update_todo_list", todos=f"[x] Run {run}")
            yield Turn("All done.")

    with scripted_environment(tmp_path) as api:
        api.script = script()
        todo = run_examples(AGENTS)["todo"]
    assert (todo.items[-1].text, len(api.requests)) == ("Run 8", 16)
