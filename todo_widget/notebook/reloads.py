"""Answers a freshly loaded page's requests for widgets, which would wait for the cell to end.

The page first asks for all states over a control comm. After four seconds it gives that up, asks
which comms exist, and then asks each for its state. ipykernel gets every request too, and the page
ignores whichever answer comes second.

An answer reads other libraries' widgets, so it is given only while a call of ours has the cell's
attention, never at an arbitrary moment.
"""

import logging
import re
from collections.abc import Callable
from typing import Any

from ipywidgets import widget_serialization
from ipywidgets.widgets.widget import _remove_buffers

Message = dict[str, Any]

_log = logging.getLogger(__name__)
_REQUEST = re.compile(rb'"(request_states?|jupyter\.widget)"')


class Reloads:
    def __init__(self, kernel: Any, reply: Callable[[Message, str, Message], None]) -> None:
        self._kernel = kernel
        self._reply = reply
        # No lock: the kernel's message thread must not block, and each step is one dict operation.
        self._unanswered: dict[bytes, Message] = {}

    def may_concern(self, comm_id: bytes, content: memoryview) -> bool:
        """A test cheap enough for every message. The requests are all short."""
        return len(content) < 200 and (
            comm_id in self._unanswered or bool(_REQUEST.search(content))
        )

    def note(self, message: Message) -> None:
        """Remember a request, and forget the one that it shows to be answered or given up."""
        kind, content, page = message["msg_type"], message["content"], message["header"]["session"]
        method = content.get("data", {}).get("method")
        if method == "request_states":
            self._unanswered[content["comm_id"].encode()] = message
        elif kind == "comm_close":
            self._unanswered.pop(content["comm_id"].encode(), None)
        elif kind == "comm_info_request":
            for key, earlier in self._unanswered.copy().items():
                if earlier["header"]["session"] == page:
                    self._unanswered.pop(key, None)
            self._unanswered[page.encode()] = message
        elif method == "request_state":
            self._unanswered.pop(page.encode(), None)
            self._unanswered[(page + content["comm_id"]).encode()] = message

    def answer(self) -> None:
        while self._unanswered:
            try:
                self._answer(self._unanswered.popitem()[1])
            except Exception:
                # Another library's widget must not break the agent's call.
                _log.debug("Left a page's request to ipykernel", exc_info=True)

    def _answer(self, request: Message) -> None:
        widgets = self._open_widgets()
        content = request["content"]
        if request["msg_type"] == "comm_info_request":
            comms = {model_id: {"target_name": "jupyter.widget"} for model_id in widgets}
            self._reply(request, "comm_info_reply", {"status": "ok", "comms": comms})
            # The page takes a reply only once this has followed.
            self._publish(request, "status", {"execution_state": "idle"})
        elif content["data"]["method"] == "request_states":
            states = {model_id: _describe(widget) for model_id, widget in widgets.items()}
            self._send_state(request, "update_states", "states", states)
        else:
            self._send_state(request, "update", "state", widgets[content["comm_id"]].get_state())

    def _open_widgets(self) -> dict[str, Any]:
        find = widget_serialization["from_json"]
        found = {id: find(f"IPY_MODEL_{id}", None) for id in list(self._kernel.comm_manager.comms)}
        # The name of a comm that belongs to no widget comes back as it went in.
        return {id: widget for id, widget in found.items() if not isinstance(widget, str)}

    def _send_state(self, request: Message, method: str, field: str, state: Message) -> None:
        state, paths, buffers = _remove_buffers(state)
        data = {"method": method, field: state, "buffer_paths": paths}
        content = {"comm_id": request["content"]["comm_id"], "data": data}
        self._publish(request, "comm_msg", content, buffers)

    def _publish(self, request: Message, kind: str, content: Message, buffers: Any = None) -> None:
        kernel = self._kernel
        kernel.session.send(kernel.iopub_socket, kind, content, request, buffers=buffers)


def _describe(widget: Any) -> Message:
    return {
        "model_name": widget._model_name,
        "model_module": widget._model_module,
        "model_module_version": widget._model_module_version,
        "state": widget.get_state(),
    }
