"""A history that OpenAI's server keeps. It refuses a request while a tool call has no result."""

from typing import Any
from weakref import WeakKeyDictionary

from agents import ItemHelpers

from ...todo_list import TodoList

_unsent: WeakKeyDictionary[TodoList, dict[str, list[Any]]] = WeakKeyDictionary()
"""The tool results that stopped runs never sent, by the id of their conversation or response."""


class ServerHistory:
    def __init__(self, todo: TodoList, options: dict[str, Any]) -> None:
        self._unsent = _unsent.setdefault(todo, {})
        self._conversation: str | None = options.get("conversation_id")
        self._id: str = self._conversation or options.get("previous_response_id") or ""
        self.is_used = bool(self._id or options.get("auto_previous_response_id"))

    def unsent(self, input: str | list[Any]) -> list[Any]:
        """What must go before `input`, unless the caller has put it there."""
        if not (results := self._unsent.get(self._id)):
            return []
        given = {item.get("call_id") for item in ItemHelpers.input_to_new_input_list(input)}
        return [item for item in results if item["call_id"] not in given]

    def keep_unsent(self, items: list[Any]) -> None:
        if self.is_used and self._id:
            self._unsent[self._id] = [item for item in items if "call_id" in item]

    def answered(self, response_id: str | None) -> None:
        if self._conversation:
            self._unsent.pop(self._conversation, None)
        else:  # Another run may yet go on from the earlier response, so its results stay.
            self._id = response_id or ""
