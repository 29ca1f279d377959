"""The manual's Python examples run, with a scripted model, and its links lead somewhere."""

import re
from itertools import cycle
from pathlib import Path

import pytest

from examples.scripted_api import Turn, call
from tests.integrations.drivers import scripted_environment
from tests.pages import examples, run_examples

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
# The integrations' own tests run these pages, and check more.
ELSEWHERE = {"mcp.md", "agents.md"}


@pytest.mark.parametrize(
    "page", [p for p in PAGES if examples(p) and p.name not in ELSEWHERE], ids=lambda p: p.name
)
def test_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with scripted_environment(tmp_path) as api, pytest.MonkeyPatch.context() as env:
        env.setenv("TODO_WIDGET_MCP_DIR", str(tmp_path))
        api.script = cycle([call("update_todo_list", todos="[x] Do the job"), Turn("All done.")])
        run_examples(page)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?ms)^```.*?^```", "", page.read_text("utf-8"))
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
