import os
from unittest.mock import patch

import pytest

from examples.scripted_api import ScriptedAPI


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(autouse=True)
def api(tmp_path):
    """The CLI's model. No key, setting or proxy of the person who runs the tests reaches it."""
    kept = {name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ}
    kept |= {"HOME": str(tmp_path), "TODO_WIDGET_MCP_DIR": str(tmp_path / "mcp")}
    with ScriptedAPI() as api, patch.dict(os.environ, kept | api.environment, clear=True):
        yield api
