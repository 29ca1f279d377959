"""Speaks to the chats' websocket as the Todos panel does."""

import json
from uuid import uuid4

from websocket import create_connection

TOKEN = "only-for-this-test"
PATIENCE = 45


def connect(url, headers=(f"Authorization: token {TOKEN}",), **options):
    address = url.replace("http", "ws", 1)
    return create_connection(
        address, timeout=PATIENCE, header=list(headers), http_no_proxy=["127.0.0.1"], **options
    )


class Panel:
    def __init__(self, server_url, **options):
        self.socket = connect(f"{server_url}todo-widget/chats", **options)
        self.keys, self.snapshots, self.replies = {}, {}, {}
        self._client, self._seq = uuid4().hex, {}

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.socket.close()

    def until(self, condition):
        """Read frames until `condition()` is true."""
        while not (result := condition()):
            frame = json.loads(self.socket.recv())
            if "chats" in frame:
                self.keys = {path: key for key, path in frame["chats"].items()}
                self.snapshots = {k: s for k, s in self.snapshots.items() if k in frame["chats"]}
            elif "snapshot" in frame:
                self.snapshots[frame["chat"]] = frame["snapshot"]
            else:
                self.replies[frame["reply"]["id"]] = frame["reply"]
        return result

    def snapshot(self, path):
        return self.until(lambda: self.snapshots.get(self.keys.get(path)))

    def list(self, path):
        return self.snapshot(path)["lists"][0]

    def rows(self, path):
        return [(item["text"], item.get("status", "pending")) for item in self.list(path)["items"]]

    def sees(self, path, rows):
        try:
            self.until(lambda: self.rows(path) == rows)
        except Exception as error:
            raise AssertionError(f"{path} has {self.snapshots.get(self.keys.get(path))}") from error

    def send(self, path, message):
        self.snapshot(path)
        self.socket.send(json.dumps({"chat": self.keys[path], "message": message}))

    def batch(self, path, edits=(), action=None):
        opening = self.snapshot(path)["widget"]
        seq = self._seq[opening] = self._seq.get(opening, 0) + 1
        batch = {"type": "batch", "client": self._client, "seq": seq, "key": 0}
        return batch | {"edits": list(edits), "action": action}

    def act(self, path, *edits, **action):
        """Send edits or an action, and wait until the list has taken them."""
        batch = self.batch(path, edits, action or None)
        self.send(path, batch)
        self.until(lambda: self.snapshot(path)["received"].get(self._client) == batch["seq"])
        assert not [r for r in self.snapshot(path)["refusals"] if r["client"] == self._client]

    def ask(self, path, **query):
        id = uuid4().hex
        self.send(path, {"type": "request", "id": id, "key": 0, "query": query})
        return self.until(lambda: self.replies.get(id))
