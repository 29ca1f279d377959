"""The lists of a server's open chats, and the browsers that follow them."""

import json
import logging
from collections.abc import Callable
from pathlib import Path

from ..core.errors import TodoError
from .chat import Chat
from .records import Record, key_of, moved, records_in

Subscriber = Callable[[str, str], None]
"""Takes a subject and a frame. A frame replaces the earlier ones on its subject."""


class Chats:
    """All of it runs on one event loop."""

    def __init__(self, folder: Path, root: Path, log: logging.Logger) -> None:
        self._folder, self._root, self._log = folder, root, log
        self._open: dict[str, Chat] = {}
        self._subscribers: set[Subscriber] = set()

    def open(self, chat_id: str, path: str, *, create: bool = True) -> Chat | None:
        key = key_of(chat_id)
        if chat := self._open.get(key):
            if not chat.todo.ended:
                return chat
            self._close(chat)  # Its file failed, and may be usable again.
        record, file = Record(self._folder / key), self._root / path
        if not (create or record.list_file.exists()):
            return None
        record.paths = [file, *(old for old in record.paths if old != file and old.exists())]
        try:
            record.save()
            chat = self._open[key] = Chat(record, file, self._publish)
        except (TodoError, OSError) as error:
            self._log.warning("The chat %s goes on without its todo list: %s", path, error)
            return None
        self._publish_names()
        chat.changed()
        return chat

    def close(self, chat_id: str) -> None:
        chat = self._open.get(key_of(chat_id))
        if chat and not chat.turns:
            self._close(chat)

    def move(self, old: str, new: str | None) -> None:
        """A file or folder was renamed, or deleted if `new` is None."""
        change = (self._root / old, None if new is None else self._root / new)
        for record in records_in(self._folder):
            if chat := self._open.get(record.folder.name):
                record = chat.record
            paths = [moved(path, *change) for path in record.paths]
            if paths == record.paths:
                continue
            record.paths = [path for path in paths if path]
            if chat and (path := moved(chat.path, *change)):
                chat.path = path
                self._publish_names()
            elif chat:
                self._close(chat)
            if record.paths:
                record.save()
            else:
                record.remove()

    def subscribe(self, subscriber: Subscriber) -> None:
        self._subscribers.add(subscriber)
        subscriber("chats", self._names())
        for chat in self._open.values():
            subscriber(chat.key, _snapshot(chat))

    def unsubscribe(self, subscriber: Subscriber) -> None:
        self._subscribers.discard(subscriber)

    def receive(self, frame: str | bytes) -> str | None:
        """Returns the frame to send back, if there is one."""
        try:
            content = json.loads(frame)
            chat, message = self._open[content["chat"]], content["message"]
        except (ValueError, LookupError, TypeError, RecursionError):
            self._log.debug("Ignored a frame that is no message for an open chat's list.")
            return None
        if reply := chat.channel.receive(message):
            return json.dumps({"chat": chat.key, "reply": reply})
        chat.changed()
        return None

    def _close(self, chat: Chat) -> None:
        del self._open[chat.key]
        chat.close()
        self._publish_names()

    def _names(self) -> str:
        paths = {key: chat.path.relative_to(self._root) for key, chat in self._open.items()}
        return json.dumps({"chats": {key: path.as_posix() for key, path in paths.items()}})

    def _publish_names(self) -> None:
        for subscriber in self._subscribers:
            subscriber("chats", self._names())

    def _publish(self, chat: Chat) -> None:
        frame = _snapshot(chat) if self._subscribers else ""
        for subscriber in self._subscribers:
            subscriber(chat.key, frame)


def _snapshot(chat: Chat) -> str:
    return f'{{"chat": "{chat.key}", "snapshot": {chat.channel.snapshot()}}}'
