"""Installed copies work away from the checkout, with no Node, and on the oldest packages."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect
from uv import find_uv_bin

from .harness import Lab
from .kernels import COLAB, ROOT
from .person import Person, show_list


class Environment:
    """A new virtual environment, whose PATH has Python and git and nothing else."""

    def __init__(self, folder):
        self.folder, self.python = folder, folder / "bin" / "python"
        self.variables = {"PATH": str(folder / "bin"), "PYTHONPATH": "", "VIRTUAL_ENV": str(folder)}
        self.uv("venv", "--python", sys.executable, folder)
        for program in ("git", "basename", "sed", "uname"):  # Git's scripts call the others.
            (folder / "bin" / program).symlink_to(shutil.which(program))

    def uv(self, *arguments):
        command = [find_uv_bin(), *arguments]
        env = os.environ | self.variables
        return subprocess.check_output(
            command, cwd=self.folder.parent, env=env, text=True, timeout=240
        )


def wheel_on_the_newest_packages(environment):
    # By way of the source archive, as a release is built.
    environment.uv("build", "--out-dir", environment.folder, ROOT)
    environment.uv("pip", "install", *environment.folder.glob("*.whl"), "jupyterlab")


def git_url_on_colabs_and_the_oldest_packages(environment):
    floors = ["--resolution=lowest-direct", "-r", ROOT / "pyproject.toml", "--extra=tour"]
    environment.uv("pip", "install", *floors, *COLAB)
    before = environment.uv("pip", "freeze").split()
    environment.uv("pip", "install", f"git+{ROOT.as_uri()}")
    assert {*COLAB} <= {*before} <= {*environment.uv("pip", "freeze").split()}


def steer_during_a_cell(notebook):
    person = show_list(notebook, approval="structure")
    notebook.start("while not todo.staged: time.sleep(0.01)\nreply = todo.mark_todo(1)")
    person.rename("Fit", "Fit a tree")
    assert 'Started #2 "Fit a tree"' in notebook.value("reply")
    notebook.start("reply = todo.task_list_add(['Deploy'])")
    person.press("Approve")
    assert "approved" in notebook.value("reply")
    person.sees("Load", "Fit a tree", "Report", "Deploy")


@pytest.mark.timeout(400)
@pytest.mark.parametrize(
    "install", [wheel_on_the_newest_packages, git_url_on_colabs_and_the_oldest_packages]
)
def test_an_install_has_a_working_widget_and_panel(lab, tmp_path, install):
    environment = Environment(tmp_path / "environment")
    install(environment)
    clean = Lab(environment.python, environment.variables, lab.browser, checkout=False)
    with clean, clean.open() as notebook:
        steer_during_a_cell(notebook)
        module = Path(notebook.value("__import__('todo_widget').__file__"))
        assert module.is_relative_to(environment.folder)
        assert notebook.value("__import__('shutil').which('node')") is None
        notebook.page.get_by_role("tab", name="Todos").click()
        panel = Person(notebook.page.locator("#jp-right-stack"))
        expect(panel.row("Deploy")).to_be_visible()
    shutil.rmtree(environment.folder)


def test_the_widget_works_on_the_first_ipykernel_7(open_notebook):
    steer_during_a_cell(open_notebook(kernel="7.0"))
