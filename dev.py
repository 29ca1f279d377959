"""Sets up .venv with only Python and pip, then runs one of:

python dev.py tour [JupyterLab options]   open examples/tour.ipynb
python dev.py test [pytest options]       run all tests
python dev.py quick [pytest options]      run the tests that need no browser
python dev.py bench [part ...]            run the benchmarks
python dev.py install                     only install what the tests need
"""

import os
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")
IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0
BROWSER_TESTS = ["tests/browser", "tests/jupyter_ai"]
# One more process than cores, since tests wait on kernels and servers. With "worksteal",
# neighbouring tests stay in one process, where they share a server, a page and a kernel.
PYTEST = ["pytest", f"--numprocesses={min(os.cpu_count() or 1, 7) + 1}", "--dist=worksteal"]


def succeeds(*command: str) -> bool:
    return subprocess.run(command).returncode == 0


def install(extra: str) -> None:
    """Install the project with an extra, unless that was done since it last changed."""
    # Even an editable install copies the JupyterLab extension, whose package.json names its build.
    wanted = b"".join(Path(n).read_bytes() for n in ("pyproject.toml", "labextension/package.json"))
    installed = VENV / f"installed-{extra}.txt"
    if installed.exists() and installed.read_bytes() == wanted:
        return
    print(f"Installing todo-widget[{extra}] into {VENV}.", flush=True)
    if not shutil.which("pip", path=PROGRAMS):
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    uv = [PYTHON, "-m", "uv", "pip", "install", "--quiet"]  # Many times as fast as pip.
    project = ["--reinstall-package=todo-widget", "--editable", f".[{extra}]"]
    if not (succeeds(*pip, "uv") and succeeds(*uv, *project)):
        sys.exit("Could not install the project. The installer's message is above.")
    installed.write_bytes(wanted)


def get_browser() -> None:
    if shutil.which("chromium") or succeeds(PYTHON, "-m", "playwright", "install", "chromium"):
        return
    if IS_ROOT and shutil.which("apt-get"):
        print("Playwright could not download its browser. Trying apt-get.", flush=True)
        succeeds("apt-get", "update", "-qq")
        if succeeds("apt-get", "install", "-qq", "--yes", "chromium"):
            return
    sys.exit("Could not get a browser. Install Chromium so that `chromium` is on PATH.")


def run_module(*arguments: str) -> int:
    # Kernels and the tests' subprocesses find the environment's programs on PATH.
    os.environ["PATH"] = f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}"
    # uv compiles nothing, so with this set, each new process would compile all that it imports.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    process = subprocess.Popen([PYTHON, "-m", *arguments])
    # Ctrl+C reaches the child too, and JupyterLab asks before it stops.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: process.terminate())
    return process.wait()


def main(command: str = "", *options: str) -> int:
    if command not in ("tour", "test", "quick", "bench", "install"):
        sys.exit(__doc__)
    os.chdir(ROOT)
    if command == "tour":
        install("tour")
        as_root = ["--allow-root"] if IS_ROOT else []
        # Unlike a file argument, this also makes the printed link open the tour.
        tour = "--LabApp.default_url=/lab/tree/examples/tour.ipynb"
        return run_module("jupyterlab", tour, *as_root, *options)
    if sys.version_info < (3, 11):
        sys.exit("The tests and benchmarks need Python 3.11 or later, as some frameworks do.")
    install("dev")
    if command == "quick":
        return run_module(*PYTEST, *(f"--ignore={folder}" for folder in BROWSER_TESTS), *options)
    get_browser()
    if command == "install":
        return 0
    return run_module(*(PYTEST if command == "test" else ["benchmarks"]), *options)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
