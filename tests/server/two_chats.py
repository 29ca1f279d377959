"""Server parts for the tests: the lists' service with two chats in place of Jupyter AI."""

from pathlib import Path

from jupyter_server.auth import Authorizer

from todo_widget.server.service import Service


def _jupyter_server_extension_points():
    return [{"module": __name__}]


def _load_jupyter_server_extension(server):
    service = Service(server)

    def open_chat(path):
        Path(server.root_dir, path).parent.mkdir(exist_ok=True)
        Path(server.root_dir, path).touch()
        service.chats.open(f"id of {path}", path).todo.update_todo_list("[-] Load\n[ ] Fit")

    for path in ("a.chat", "folder/b.chat"):
        service.worker.post(open_chat, path).result(45)


class RefusingAuthorizer(Authorizer):
    """Refuses the action that the file `refused` names."""

    async def is_authorized(self, handler, user, action, resource):
        return action != Path("refused").read_text()
