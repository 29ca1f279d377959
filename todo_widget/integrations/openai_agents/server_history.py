"""A history that OpenAI's server keeps. It refuses a request while a tool call has no result."""

from typing import Any
from weakref import WeakKeyDictionary

from agents import ItemHelpers, ModelResponse

from ...todo_list import TodoList

_unsent: WeakKeyDictionary[TodoList, dict[str, list[Any]]] = WeakKeyDictionary()
"""The tool results that stopped runs never sent, by the id of their conversation or response."""

_CUT_SHORT = "The run was ended during this turn, so this call may not have run."
_BLANK_SCREEN = (  # One black pixel. A computer call's result must be an image.
    "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+k"
    "cQAAAABJRU5ErkJggg=="
)
_RESULTS: dict[str, dict[str, Any]] = {
    "function_call": {"output": _CUT_SHORT},
    "custom_tool_call": {"output": _CUT_SHORT},
    "local_shell_call": {"output": _CUT_SHORT},
    "apply_patch_call": {"output": _CUT_SHORT, "status": "failed"},
    "computer_call": {"output": {"type": "computer_screenshot", "image_url": _BLANK_SCREEN}},
    "shell_call": {
        "output": [
            {"stdout": "", "stderr": _CUT_SHORT, "outcome": {"type": "exit", "exit_code": 1}}
        ]
    },
}


class ServerHistory:
    def __init__(self, todo: TodoList, options: dict[str, Any]) -> None:
        self._unsent = _unsent.setdefault(todo, {})
        self._conversation: str | None = options.get("conversation_id")
        self._id: str = self._conversation or options.get("previous_response_id") or ""
        self.is_used = bool(self._id or options.get("auto_previous_response_id"))
        self._request: tuple[str, list[Any]] = "", []
        """The latest one: the id that it goes on from, and its items."""
        self._output: list[Any] = []

    def unsent(self, input: str | list[Any]) -> list[Any]:
        """What must go before `input`, unless the caller has put it there."""
        if not (results := self._unsent.get(self._id)):
            return []
        given = {item.get("call_id") for item in ItemHelpers.input_to_new_input_list(input)}
        return [item for item in results if item["call_id"] not in given]

    def asking(self, items: list[Any]) -> None:
        self._request = self._id, items

    def answered(self, response: ModelResponse) -> None:
        self._output = response.output
        if self._conversation:
            self._unsent.pop(self._conversation, None)
        else:  # Another run may yet go on from the earlier response, so its results stay.
            self._id = response.response_id or ""

    def ended_at_request(self) -> None:
        self._keep(*self._request)

    def ended_at_tool(self) -> None:
        """The SDK may drop this turn from its result, so the next run may follow either id."""
        self._keep(*self._request)
        hosted = {item.call_id for item in self._output if item.type == "shell_call_output"}
        calls = [c for c in self._output if c.type in _RESULTS and c.call_id not in hosted]
        self._keep(self._id, list(map(_result, calls)))

    def _keep(self, id: str, items: list[Any]) -> None:
        if self.is_used and id:
            self._unsent[id] = [item for item in items if "call_id" in item]


def _result(call: Any) -> Any:
    result = {"type": f"{call.type}_output", "call_id": call.call_id, **_RESULTS[call.type]}
    return ItemHelpers.copy_tool_call_caller(call, result)
