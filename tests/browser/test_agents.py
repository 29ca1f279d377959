"""Each real framework in JupyterLab, with a scripted model and a person at the widget."""

from pathlib import Path

import pytest

from .person import PLAN, show_list, texts

SET_UP = f"""
import os, sys
sys.path.insert(0, {str(Path(__file__).parents[2])!r})
from examples.scripted_api import call
from tests.integrations import drivers, transcript

def script():
    yield call("update_todo_list", todos={PLAN!r})
    for _ in range(40):
        yield call("work")
        if "Weigh the llamas" in transcript.text(api.requests[-1]):
            break
        time.sleep(1)
    else:
        raise TimeoutError("The edit never reached the model.")
    todo.approval = "never"
    yield call("update_todo_list", todos={PLAN!r})
    yield drivers.DONE
"""
RUN = """
with drivers.scripted_environment(os.getcwd()) as api:
    api.script = script()
    print({})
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
def test_an_approval_and_an_edit_reach_each_running_agent(open_notebook, kernel):
    notebook = open_notebook(kernel=kernel)
    notebook.run(SET_UP)
    for run in FRAMEWORKS:
        person = show_list(notebook, None, approval="structure")
        cell = notebook.start(RUN.format(run))

        person.press("Approve")
        person.add("Weigh the llamas")

        assert "All done." in notebook.wait(cell), run
        assert texts(notebook) == ["Load", "Fit", "Report", "Weigh the llamas"], run
