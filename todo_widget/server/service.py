"""The chats' lists as a part of one Jupyter server."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jupyter_server.serverapp import ServerApp
from jupyter_server.utils import url_path_join
from tornado.web import Application

from .handler import ChatsSocket
from .worker import Worker

if TYPE_CHECKING:
    from .chats import Chats

ROUTE = "todo-widget/chats"


class Service:
    """Adds the websocket, and follows files that are renamed or deleted through Jupyter."""

    def __init__(self, server: ServerApp) -> None:
        self.worker = Worker(server.log)
        self._server = server
        options = {"worker": self.worker, "chats": lambda: self.chats}
        route = url_path_join(server.base_url, ROUTE)
        application: Application = server.web_app
        application.add_handlers(".*$", [(route, ChatsSocket, options)])
        application.settings.setdefault("page_config_data", {})["todoWidgetChats"] = ROUTE
        application.settings["event_logger"].add_listener(
            schema_id=server.contents_manager.event_schema_id, listener=self._file_changed
        )

    @cached_property
    def chats(self) -> "Chats":
        """Only for the worker's thread, which thus also does the imports."""
        from .chats import Chats

        folder = Path(self._server.data_dir, "todo-widget", "chats")
        return Chats(folder, Path(self._server.root_dir), self._server.log)

    async def _file_changed(self, logger: Any, schema_id: str, data: dict[str, Any]) -> None:
        if data["action"] == "rename":
            self.worker.post(lambda: self.chats.move(data["source_path"], data["path"]))
        elif data["action"] == "delete":
            self.worker.post(lambda: self.chats.move(data["path"], None))
