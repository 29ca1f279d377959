"""JupyterLab with Jupyter AI and Claude's adapter, in an environment of their own.

Jupyter AI needs an older MCP SDK than the other tests do. The first run installs it all.
"""

import json
import os
import queue
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from unittest.mock import patch
from urllib.request import ProxyHandler, Request, build_opener
from uuid import uuid4

from filelock import FileLock

from examples.scripted_api import ScriptedAPI, Turn
from tests.browser.kernels import ROOT
from tests.browser.servers import free_port, serving, until, use_checkout
from tests.server.client import PATIENCE, TOKEN, connect

JUPYTER_AI = "jupyter-ai==3.2.*"
ADAPTER = "@agentclientprotocol/claude-agent-acp@0.49"  # Later ones need Node 22.
CLAUDE = "jupyter-ai-personas::jupyter_ai_acp_client::ClaudeAcpPersona"
SCRIPTED = "jupyter-ai-personas::scripted_persona::ScriptedPersona"

_FOLDER = ROOT / ".venv-jupyter-ai"
_PYTHON = _FOLDER / ("Scripts" if os.name == "nt" else "bin") / "python"


def install():
    wanted = f"{JUPYTER_AI}\n{ADAPTER}\n{(ROOT / 'pyproject.toml').read_text('utf-8')}"
    installed = _FOLDER / "installed.txt"
    _FOLDER.mkdir(exist_ok=True)
    with FileLock(_FOLDER / "install.lock", timeout=300):
        if installed.exists() and installed.read_text("utf-8") == wanted:
            return
        uv, npm = [sys.executable, "-m", "uv", "--quiet"], shutil.which("npm")
        assert npm, "Claude's adapter needs Node and npm."
        quiet = ["--no-audit", "--no-fund", "--no-package-lock"]
        for command in (
            [*uv, "venv", "--allow-existing", "--python", sys.executable, _FOLDER],
            [*uv, "pip", "install", "--python", _PYTHON, "-r", ROOT / "pyproject.toml", JUPYTER_AI],
            [npm, "install", *quiet, "--prefix", _FOLDER, ADAPTER],
        ):
            subprocess.run(command, check=True, timeout=300)
        installed.write_text(wanted, "utf-8")


class Model(ScriptedAPI):
    """Answers each request when the test says so, so that the person can act in between."""

    def __init__(self):
        super().__init__()
        self.waiting = queue.Queue()

    def answer(self, request):
        answer = queue.Queue()
        self.waiting.put((request, answer))
        return answer.get(timeout=2 * PATIENCE)

    def handle_error(self, *arguments):
        """A cancelled request has hung up."""

    def asked(self):
        """Waits for the next request. Returns, as text, what came after the last answer."""
        request, self._answer = self.waiting.get(timeout=PATIENCE)
        messages = request["messages"]
        answers = [n for n, message in enumerate(messages) if message["role"] == "assistant"]
        return json.dumps(messages[max(answers, default=-1) + 1 :])

    def says(self, *calls, text=""):
        self._answer.put(Turn(text, list(calls)))


class Stack:
    """The server, under a base URL, and the scripted model that Claude's adapter talks to."""

    def __init__(self, home, options=(), model=None):
        self.home, self.root = home, home / "root"
        self.model, self._options = model or Model(), options
        self._port = free_port()
        self.url = f"http://127.0.0.1:{self._port}/user/someone/"
        self._running = ExitStack()
        personas = self.root / ".jupyter" / "personas"
        personas.mkdir(parents=True)
        shutil.copy(Path(__file__).with_name("scripted_persona.py"), personas)
        (home / ".claude").mkdir()
        tools = [f"mcp__Jupyter_MCP_Server__{name}" for name in ("read_notebook", "run_cell")]
        allowed = {"permissions": {"allow": tools}}
        (home / ".claude" / "settings.json").write_text(json.dumps(allowed))
        settings = home / "settings" / "@jupyterlab" / "apputils-extension"
        settings.mkdir(parents=True)
        (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        with self.model:
            self.stop()

    def start(self):
        command = [
            *(_PYTHON, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"),
            *(f"--port={self._port}", "--ServerApp.port_retries=0"),
            *(f"--IdentityProvider.token={TOKEN}", "--ServerApp.base_url=/user/someone/"),
            f"--ServerApp.root_dir={self.root}",
            f"--MCPExtensionApp.mcp_port={free_port()}",
            f"--PersonaManager.default_persona_id={CLAUDE}",
            "--FileContentsManager.delete_to_trash=False",
            "--ServerApp.jpserver_extensions=jupyter_lsp=False",
            *("--LabApp.expose_app_in_browser=True", "--LabApp.news_url=None"),
            "--LabApp.extension_manager=readonly",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            *self._options,
        ]
        programs = [_FOLDER / "node_modules" / ".bin", _PYTHON.parent, os.environ["PATH"]]
        env = use_checkout(self.home) | self.model.environment
        env |= {"HOME": str(self.home), "PATH": os.pathsep.join(map(str, programs))}
        env |= {"FASTMCP_CHECK_FOR_UPDATES": "off"}
        # No real key, setting or proxy of the person who runs the tests reaches the agent.
        with patch.dict(os.environ, clear=True):
            self._running.enter_context(serving(command, self._port, self.home, env))
        until(lambda: "MCP server started" in self.log(), self.log)

    def stop(self):
        self._running.close()

    def log(self):
        return (self.home / "server.log").read_text()

    def request(self, method, route, **body):
        headers = {"Authorization": f"token {TOKEN}"}
        data = json.dumps(body).encode() if body else None
        request = Request(self.url + route, data, headers, method=method)
        with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE) as response:
            return response.read()


class ChatWindow:
    """A chat, held open over Jupyter AI's own websocket."""

    def __init__(self, stack, path):
        self.stack, self.path = stack, path
        self._socket = connect(f"{stack.url}api/chat/ws/{path}")
        self.id = json.loads(self._socket.recv())["id"]
        until(lambda: stack.log().count(f"personas for chat room '{self.id}'") > 0, stack.log)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._socket.close()

    def say(self, text, to=SCRIPTED):
        message = {"type": "client", "action": "send", "id": uuid4().hex, "body": text}
        self._socket.send(json.dumps(message | {"metadata": {"to_persona": to}}))

    def hears(self, *texts):
        """Waits for an update of the chat that holds these texts, in this order."""
        while not re.search(".*".join(map(re.escape, texts)), frame := self._socket.recv()):
            assert frame, "The chat was closed."


def open_lab(page, stack):
    """In a workspace of its own, so that nothing is restored."""
    page.goto(f"{stack.url}lab/workspaces/{uuid4().hex}?token={TOKEN}")
    page.wait_for_function("window.jupyterapp?.commands.hasCommand('jupyterlab-chat:open')")
    page.wait_for_selector("#jupyterlab-splash", state="detached")


def command(page, name, /, **args):
    page.evaluate("([name, args]) => void jupyterapp.commands.execute(name, args)", [name, args])
