"""Reads the CLI's record of a session, for what no hook is told: a turn's calls, and tokens."""

import asyncio
import json
import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

_POLL_SECONDS = 0.02
_CREATED_SECONDS = 2
_WRITTEN_SECONDS = 120
_INPUT_TOKENS = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")


class Usage(NamedTuple):
    answered_at: float
    input_tokens: int
    output_tokens: int


class Transcript:
    """The CLI appends a turn a moment after the model has finished writing it."""

    def __init__(self, path: str) -> None:
        self._path = Path(path)
        self._offset = 0
        self._uncounted: list[Usage] = []
        self._turn = ""
        self._calls: dict[str, str] = {}
        self._is_written = True

    def earlier_results(self) -> Iterator[tuple[str, Any, Any]]:
        """The name, arguments and result of each call so far. Their tokens will not be counted."""
        calls = {}
        for entry, block in self._blocks():
            if block.get("type") == "tool_use":
                calls[block["id"]] = block["name"], block["input"]
            elif block.get("tool_use_id") in calls and not block.get("is_error"):
                yield *calls.pop(block["tool_use_id"]), entry.get("toolUseResult")

    def new_usage(self) -> list[Usage]:
        """That of each turn that was written since the last call."""
        self._read()
        usages, self._uncounted = self._uncounted, []
        return usages

    async def calls_after(self, id: str) -> list[str]:
        """The tools that the model calls after this call in its turn, once it has written them."""
        began = time.monotonic()
        self._read()
        while self._is_written and id not in self._calls:
            await asyncio.sleep(_POLL_SECONDS)
            self._read()
            # A session may be run with no record, and then it must not wait at every call.
            limit = _WRITTEN_SECONDS if self._offset else _CREATED_SECONDS
            self._is_written = time.monotonic() - began < limit
        ids = list(self._calls)
        return [self._calls[later] for later in ids[ids.index(id) + 1 :]] if id in ids else []

    def _read(self) -> None:
        for entry, block in self._blocks():
            message = entry["message"]
            if entry.get("type") != "assistant":
                continue
            if message.get("id") != self._turn:  # Each block has an entry, with the turn's usage.
                self._turn, self._calls = message.get("id"), {}
                with suppress(ValueError, LookupError):  # A hook that fails lets its tool run.
                    self._uncounted.append(_usage(entry))
            if block.get("type") == "tool_use":
                self._calls[block["id"]] = block["name"]

    def _blocks(self) -> Iterator[tuple[Any, Any]]:
        with suppress(OSError), self._path.open("rb") as file:
            file.seek(self._offset)
            for line in file:
                if not line.endswith(b"\n"):  # Still being written.
                    return
                self._offset += len(line)
                with suppress(ValueError, LookupError, TypeError):  # No message.
                    entry = json.loads(line)
                    content = entry["message"]["content"]
                    yield from ((entry, block) for block in content if isinstance(block, dict))


def _usage(entry: Any) -> Usage:
    tokens = entry["message"].get("usage") or {}
    # Python 3.10 does not read the Z.
    answered_at = datetime.fromisoformat(entry["timestamp"].replace("Z", "+00:00")).timestamp()
    read = sum(tokens.get(kind) or 0 for kind in _INPUT_TOKENS)
    return Usage(answered_at, read, tokens.get("output_tokens") or 0)
