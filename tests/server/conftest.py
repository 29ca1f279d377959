import sys
from contextlib import contextmanager

import pytest

from tests.browser.servers import free_port, serving, use_checkout

from .client import TOKEN

_OTHERS = ["jupyterlab", "jupyter_lsp", "jupyter_server_terminals", "notebook", "notebook_shim"]


@pytest.fixture(scope="package")
def serve():
    """Runs a bare Jupyter server in `home`, with what our wheel enables. Gives its URL."""

    @contextmanager
    def serve(home, *extensions, options=()):
        port, env = free_port(), use_checkout(home)
        switches = dict.fromkeys([*_OTHERS, "voila.server_extension"], False)
        switches |= dict.fromkeys(extensions, True)
        command = [
            *(sys.executable, "-m", "jupyter_server", "--allow-root", "--ip=127.0.0.1"),
            *(f"--port={port}", "--ServerApp.port_retries=0", "--ServerApp.base_url=/base/"),
            f"--IdentityProvider.token={TOKEN}",
            "--FileContentsManager.delete_to_trash=False",
            *(f"--ServerApp.jpserver_extensions={name}={on}" for name, on in switches.items()),
            *options,
        ]
        with serving(command, port, home, env):
            yield f"http://127.0.0.1:{port}/base/"

    return serve
