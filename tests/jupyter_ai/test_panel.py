"""Chats' lists in the Todos sidebar."""

import re

from playwright.sync_api import expect

from .stack import command, open_lab


def test_the_sidebar_follows_the_chats(stack, new_chat, page):
    first, second = new_chat(), new_chat()
    first.begin()
    second.begin()
    second.path, old = second.path.replace("a.chat", "b.chat"), second.path
    stack.request("PATCH", f"api/contents/{old}", path=second.path)
    sockets = []
    page.on("websocket", lambda socket: sockets.append(socket.url))
    open_lab(page, stack)

    # A wait calls the person to a list that is out of sight.
    first.act(op="hold", id=1)
    first.agent("write", "file")
    page.get_by_role("button", name="Show").click()
    page.get_by_role("button", name="Continue", exact=True).click()
    first.finish()
    assert first.has("file")

    # The chat in front comes first, in the main area and in Jupyter AI's side panel.
    # Jupyter AI may still hold other tests' chats open.
    ours = re.compile(f"{first.folder.name}|{second.folder.name}")
    labels = page.locator(".jp-Todos-source").filter(has_text=ours)
    command(page, "jupyterlab-chat:open", filepath=second.path, inSidePanel=True)
    expect(labels).to_have_text([second.path, first.path])
    command(page, "jupyterlab-chat:open", filepath=first.path)
    command(page, "application:toggle-left-area")
    expect(labels).to_have_text([first.path, second.path])

    stack.request("DELETE", f"api/contents/{second.path}")
    expect(labels).to_have_text([first.path])
    assert sum("todo-widget" in url for url in sockets) == 1
