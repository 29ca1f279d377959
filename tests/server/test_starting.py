"""The server starts cleanly without Jupyter AI, and with one that does not fit."""

import json
import sys

import pytest
import tomllib
from websocket import WebSocketBadStatusException

from tests.browser.kernels import ROOT
from todo_widget.server.jupyter_ai import incompatibility

from .client import connect

EXTENSION = """
def _jupyter_server_extension_points():
    return [{"module": __name__}]

def _load_jupyter_server_extension(server):
    pass
"""
CHANGED_CLIENT = """
class JaiAcpClient:
    async def prompt_and_reply(self, session, blocks):
        pass
"""
NEWER = {
    "acp/schema.py": "DeniedOutcome = RequestPermissionResponse = None",
    "jupyterlab_chat/models.py": "BaseChatModel = None",
    "jupyter_ai_acp_client/__init__.py": EXTENSION,
    "jupyter_ai_acp_client/default_acp_client.py": CHANGED_CLIENT,
}


@pytest.mark.parametrize(
    ("files", "complaint"),
    [
        ({}, None),
        (NEWER, "prompt_and_reply has changed"),
    ],
    ids=["absent", "other arguments"],
)
def test_it_stays_off(serve, tmp_path, files, complaint):
    for name, text in files.items():  # The server's folder is on its import path.
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    extensions = ["jupyter_ai_acp_client"] if files else []
    not_found = pytest.raises(WebSocketBadStatusException, match="404")
    with serve(tmp_path, *extensions) as url, not_found:
        connect(f"{url}todo-widget/chats")
    log = (tmp_path / "server.log").read_text()
    assert "todo_widget.server | extension was successfully loaded" in log
    assert "Traceback" not in log
    ours = [line for line in log.splitlines() if "todo-widget shows no plans" in line]
    assert [complaint in line for line in ours] == ([True] if complaint else [])
    assert not (tmp_path / "data" / "todo-widget").exists()


def test_missing_modules_are_a_reason_too(monkeypatch):
    monkeypatch.setitem(sys.modules, "acp", None)
    assert "not laid out as version 3.2" in incompatibility(server=None)


def test_the_built_extension_has_the_packages_version():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extension = json.loads((ROOT / "labextension" / "package.json").read_bytes())
    assert extension["version"] == project["version"]
