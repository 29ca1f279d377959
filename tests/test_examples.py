"""The example notebooks with no browser. tests/browser/test_examples.py steers them."""

import shutil
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

ROOT = Path(__file__).parents[1]
EXAMPLES = ROOT / "examples"


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.ipynb")), ids=lambda path: path.stem)
def test_is_stored_without_outputs(path):
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in notebook.cells)
    assert "widgets" not in notebook.metadata


@pytest.mark.parametrize("name", ["tour", "approval"])
def test_runs_to_its_end_with_nobody_to_answer(name, tmp_path):
    for module in EXAMPLES.glob("*.py"):
        shutil.copy(module, tmp_path)
    notebook = nbformat.read(EXAMPLES / f"{name}.ipynb", as_version=4)
    no_delay = nbformat.v4.new_code_cell("import tour_agent; tour_agent.SECONDS_A_STEP = 0")
    notebook.cells.insert(0, no_delay)

    NotebookClient(notebook, timeout=60).execute(cwd=str(tmp_path))

    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("application/vnd.jupyter.widget-view+json" in o.get("data", {}) for o in outputs)
