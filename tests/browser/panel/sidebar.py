"""The parts of the extension, as a person finds them."""

from playwright.sync_api import expect

from ..person import Person

IMPORTS = "import asyncio, os, threading, time\nfrom todo_widget import Stopped, TodoWidget\n"


class Sidebar:
    def __init__(self, notebook):
        self.notebook, self.page = notebook, notebook.page
        self.root = self.page.locator(".jp-Todos")
        self.lists = self.root.locator(".jp-Todos-section")
        self.status = self.page.locator(".jp-Todos-status")
        self.toasts = self.page.locator(".Toastify__toast")

    def open(self):
        self.notebook.command("todo-widget:show")
        expect(self.root).to_be_visible()
        return self

    def close(self):
        self.notebook.js("app.shell.collapseRight()")
        expect(self.root).to_be_hidden()

    def person(self, title=""):
        return Person(self.lists.filter(has_text=title))

    def notifications(self):
        """What JupyterLab's notification centre counts, shown as a toast or not."""
        return self.page.locator(".jp-Notification-Status-Text")
