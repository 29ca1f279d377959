"""Each real framework in JupyterLab, with a scripted model and a person at the widget."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from .person import PLAN, show_list, texts

SET_UP = f"""
import os, sys
sys.path.insert(0, {str(Path(__file__).parents[2])!r})
from examples.scripted_api import Call, Turn, call
from tests.integrations import drivers, transcript

def script():
    yield call("update_todo_list", todos={PLAN!r})
    todo.approval = "never"
    yield call("work")
    yield call("update_todo_list", todos={PLAN!r})
    yield Turn(calls=[Call("mark_todo", {{"id": 1}}), Call("work", {{}})])
"""
RUN = """
with drivers.scripted_environment(os.getcwd()) as api:
    api.script = script()
    {}
"""
FRAMEWORKS = [
    "await drivers.run_pydantic_ai(todo, drivers.Job())",
    "drivers.run('langchain', todo)",
    "await drivers.run_openai_agents(todo, drivers.Job())",
    "drivers.run('smolagents-code', todo)",
    "await drivers.run_claude(todo)",
]


# One notebook for all five, since importing them takes longer than running them.
@pytest.mark.parametrize("kernel", ["6.31", "newest"])
def test_a_person_approves_pauses_edits_and_stops_each_running_agent(open_notebook, kernel):
    notebook = open_notebook(kernel=kernel)
    notebook.run(SET_UP)
    for run in FRAMEWORKS:
        person = show_list(notebook, None, approval="structure")
        cell = notebook.start(RUN.format(run))

        expect(person.button("Approve")).to_be_visible(timeout=30_000)
        person.press("Pause")
        person.press("Approve")
        expect(person.view).to_contain_text("Paused")
        person.add("Weigh the llamas")
        person.hold("Fit")
        person.view.get_by_role("textbox", name="Message the agent").fill("Use kilograms")
        person.press("Send")
        person.press("Resume")
        expect(person.button("Continue")).to_be_visible(timeout=30_000)
        person.press("Stop")

        notebook.wait(cell)
        sent = notebook.value("[transcript.text(request) for request in api.requests]")
        assert len(sent) == 4, run
        assert all(words in sent[1] for words in ("Weigh the llamas", "Use kilograms")), run
        assert "Worked." in sent[2], run
        assert notebook.value("list(todo.activity(2).tools)") == [], run
        assert texts(notebook) == ["Load", "Fit", "Report", "Weigh the llamas"], run
