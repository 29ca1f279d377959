"""An installed copy shows a working widget, away from the checkout and with no Node."""

import os
import shutil
import subprocess
import venv
from pathlib import Path

import pytest

from .harness import Lab
from .person import show_list

ROOT = Path(__file__).parents[2]


def built_wheel(pip, folder):
    pip("wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(pip, folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.timeout(900)
@pytest.mark.parametrize("source", [built_wheel, git_url])
def test_an_install_shows_a_working_widget(lab, tmp_path, source):
    environment = tmp_path / "environment"
    venv.create(environment, with_pip=True, symlinks=True)
    programs = environment / "bin"
    (programs / "git").symlink_to(shutil.which("git"))
    only_these = {"PATH": str(programs), "PYTHONPATH": ""}

    def pip(*arguments):
        command = [programs / "python", "-m", "pip", "--quiet", *arguments]
        subprocess.run(command, cwd=tmp_path, env=os.environ | only_these, check=True)

    pip("install", "--no-compile", source(pip, tmp_path), "jupyterlab")

    with (
        Lab(programs / "python", only_these, lab.browser, checkout=False) as clean,
        clean.open() as notebook,
    ):
        person = show_list(notebook)
        notebook.start("while not todo.staged: time.sleep(0.01)\nreply = todo.mark_todo(1)")
        person.rename("Fit", "Fit a tree")
        assert 'Started #2 "Fit a tree"' in notebook.value("reply")
        assert notebook.value("__import__('todo_widget').__file__").startswith(str(environment))
        assert notebook.value("__import__('shutil').which('node')") is None
    shutil.rmtree(environment)
