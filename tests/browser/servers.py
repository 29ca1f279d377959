"""Servers on loopback that read none of the user's configuration."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from urllib.request import ProxyHandler, Request, build_opener

from .kernels import ROOT

_UNUSED_EXTENSIONS = ["jupyter_lsp", "voila.server_extension"]


def until(condition, describe=lambda: "a condition", timeout=45):
    """Poll until `condition()` is true, and return its value."""
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Waited {timeout} s for {describe()}"
        time.sleep(0.02)
    return result


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def isolated_env(home):
    folders = {
        "IPYTHONDIR": "ipython",
        "JUPYTER_CONFIG_DIR": "config",
        "JUPYTER_DATA_DIR": "data",
        "JUPYTER_RUNTIME_DIR": "runtime",
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
    }
    homes = {name: str(home / folder) for name, folder in folders.items()}
    # Without compiled files, each kernel would take three times as long to import the package.
    return os.environ | homes | {"PYTHONDONTWRITEBYTECODE": ""}


def use_checkout(home):
    """Variables that put this checkout's code and extensions ahead of any installed copy."""
    import tomllib  # Tests on Python 3.10 import this module for `until`.

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    prefix = home / "prefix"
    wheel = project["tool"]["hatch"]["build"]["targets"]["wheel"]
    for source, target in wheel.get("shared-data", {}).items():
        (prefix / target).parent.mkdir(parents=True, exist_ok=True)
        if (ROOT / source).is_dir():
            shutil.copytree(ROOT / source, prefix / target, dirs_exist_ok=True)
        else:
            shutil.copy(ROOT / source, prefix / target)
    return {
        "PYTHONPATH": str(ROOT),
        "JUPYTER_PATH": str(prefix / "share" / "jupyter"),
        "JUPYTER_CONFIG_PATH": str(prefix / "etc" / "jupyter"),
    }


@contextmanager
def serving(command, port, home, env=None):
    """Run a server in `home`, from when it listens on `port`. Its output goes to server.log."""
    log = home / "server.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            command,
            cwd=home,
            env=isolated_env(home) | (env or {}),
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )

    def listening():
        assert process.poll() is None, log.read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    try:
        until(listening, log.read_text, timeout=120)
        yield
    finally:
        process.terminate()
        try:
            process.wait(20)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


class JupyterServer:
    """JupyterLab with its default settings, less what would go online."""

    def __init__(self, home, python, env=None, options=(), checkout=True):
        self.root, self.data, self._settings = home / "root", home / "data", home / "settings"
        self.root.mkdir()
        self.reset_settings()
        port, self._token = free_port(), secrets.token_hex(16)
        self._url = f"http://127.0.0.1:{port}"
        command = [
            *(python, "-m", "jupyterlab", "--no-browser", "--allow-root"),
            *("--ip=127.0.0.1", f"--port={port}", "--ServerApp.port_retries=0"),
            f"--IdentityProvider.token={self._token}",
            f"--ServerApp.root_dir={self.root}",
            "--LabApp.expose_app_in_browser=True",
            "--JupyterNotebookApp.expose_app_in_browser=True",
            "--LabApp.news_url=None",
            "--LabApp.extension_manager=readonly",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            *(f"--ServerApp.jpserver_extensions={name}=False" for name in _UNUSED_EXTENSIONS),
            *options,
        ]
        env = (use_checkout(home) if checkout else {}) | (env or {})
        self._serving = serving(command, port, home, env)

    def __enter__(self):
        self._serving.__enter__()
        return self

    def __exit__(self, *error):
        return self._serving.__exit__(*error)

    def link(self, route):
        return f"{self._url}/{route}?token={self._token}"

    def reset_settings(self):
        shutil.rmtree(self._settings, ignore_errors=True)
        folder = self._settings / "@jupyterlab" / "apputils-extension"
        folder.mkdir(parents=True)
        (folder / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')

    def end_session(self, path):
        for session in json.loads(self._request("GET", "sessions")):
            if session["path"] == path:
                self._request("DELETE", f"sessions/{session['id']}")

    def _request(self, method, route):
        request = Request(self.link(f"api/{route}"), method=method)
        with build_opener(ProxyHandler({})).open(request, timeout=60) as response:
            return response.read()
