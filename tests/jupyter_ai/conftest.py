import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.harness import OFFLINE_FLAGS
from tests.browser.notebook import PATIENCE_MS, VIEWPORT
from tests.server.client import Panel

from .scripted_chat import Chat
from .stack import Stack, install


@pytest.fixture(scope="package")
def stack(tmp_path_factory):
    install()
    with Stack(tmp_path_factory.mktemp("jupyter-ai")) as stack:
        yield stack


@pytest.fixture
def new_chat(stack):
    with ExitStack() as opened:
        panel = opened.enter_context(Panel(stack.url))
        yield lambda: opened.enter_context(Chat(stack, panel))
    assert "todo list failed" not in stack.log(), stack.log()


@pytest.fixture
def page():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=OFFLINE_FLAGS
        )
        page = browser.new_page(viewport=VIEWPORT)
        page.set_default_timeout(PATIENCE_MS)
        yield page
        browser.close()
