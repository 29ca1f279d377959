"""Notices when trimming or a summary has taken the list out of a model's messages."""

from collections.abc import Sequence

_ENOUGH_TO_FIND = 1000  # Some frameworks cut a long message short.


class ListInSight:
    """Follows one run. `messages` are the texts of a request, or `None` if they cannot be seen."""

    def __init__(self) -> None:
        self._is_first_request = True
        self._before_list: set[str] = set()
        """The last messages from the time when there was no list."""
        self._showing_list: set[str] = set()
        """The texts from which the model knows the list."""

    def saw_no_list(self, messages: Sequence[str] | None) -> None:
        self._is_first_request = False
        self._before_list, self._showing_list = set(messages or self._before_list), set()

    def sent(self, table: str) -> None:
        self._is_first_request = False
        self._showing_list = {table[:_ENOUGH_TO_FIND].strip()}

    def holds(self, messages: Sequence[str] | None) -> bool:
        if self._is_first_request:
            return False
        if messages is None:
            return True
        if self._showing_list:
            return all(any(text in message for message in messages) for text in self._showing_list)
        # The list is new since the last turn, so it is in the messages that came since then,
        # unless that same turn was compacted.
        self._showing_list = set(messages) - self._before_list
        # A tool result may have been given a note since.
        changed = self._before_list - set(messages)
        kept = all(any(message.startswith(old) for message in messages) for old in changed)
        return bool(self._showing_list) and kept
