"""The Jupyter server extension: a todo list for each Jupyter AI chat."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from jupyter_server.serverapp import ServerApp


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: ServerApp) -> None:
    agents = server.extension_manager.extensions.get("jupyter_ai_acp_client")
    if not (agents and agents.enabled):
        return
    # Imported late, so that a server without Jupyter AI pays for none of it.
    from . import jupyter_ai
    from .service import Service

    if reason := jupyter_ai.incompatibility(server):
        server.log.warning("todo-widget shows no plans from this Jupyter AI: %s.", reason)
    else:
        jupyter_ai.connect(server, Service(server))
