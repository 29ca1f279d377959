"""What a person may expect after each act. It knows nothing of how the list is merged."""

import re
from dataclasses import dataclass
from typing import Any

from tests.property.steps import FINISHED, name_in
from todo_widget import Status


@dataclass(eq=False)
class Promise:
    value: Any
    at: int
    told_by: str | None
    """A pattern that some text for the model must have, until the model has read it."""
    read: bool = False
    until_read: bool = False


class Promises:
    def __init__(self):
        self.standing = {}
        """By the step's name and the kind of act."""
        self.untold = {}
        self._texts = []
        self._requested = []

    def make(self, name, kind, value, at, told_by):
        self.standing[name, kind] = self.untold[name, kind] = Promise(value, at, told_by)

    def get(self, name, kind):
        return self.standing.get((name, kind))

    def about(self, name):
        return {kind: promise for (other, kind), promise in self.standing.items() if other == name}

    def withdraw(self, name, *kinds):
        for kind in kinds or {kind for _, kind in [*self.standing, *self.untold]}:
            self.standing.pop((name, kind), None)
            self.untold.pop((name, kind), None)

    def vetoed(self, name):
        status = self.get(name, "status")
        return bool(status) and status.value in (*FINISHED, Status.BLOCKED)

    # Telling

    def send(self, text, at):
        self._texts.append((at, text))

    def request(self):
        self._requested = list(self.untold.items())

    def lose_request(self):
        self._texts, self._requested = [], []

    def answer(self):
        """The model has read the request, which must have held every act made before it."""
        for key, promise in self._requested:
            promise.read = True
            if self.untold.get(key) is promise:
                del self.untold[key]
                texts = "\n".join(text for at, text in self._texts if at > promise.at)
                assert re.search(promise.told_by or "", texts), f"{key} went untold:\n{texts}"
        self.standing = {k: p for k, p in self.standing.items() if not (p.read and p.until_read)}
        self.lose_request()

    # Keeping

    def check(self, items, holds):
        by_name = {name_in(item.text): item for item in items}
        assert len(by_name) == len(items), "a step is on the list twice"
        places = {item.id: place for place, item in enumerate(items)}
        for (name, kind), promise in self.standing.items():
            item, value, broken = by_name.get(name), promise.value, f"{kind} of {name} was undone"
            if kind == "deleted":
                assert not item, broken
            elif kind == "order":
                order = [places[id] for id in value if id in places]
                assert order == sorted(order), broken
            elif kind == "status" and self.vetoed(name):
                assert item and item.status is value, broken
            elif kind == "hold":
                assert item and (item.id in holds or item.finished), broken
                assert item.status in value or item.status not in ADVANCED, broken
            elif kind in ("text", "user_note"):
                assert item and getattr(item, kind) == value, broken
            elif kind == "added":
                assert item, broken

    def begin_task(self, before, named):
        """Only unfinished additions cross over, and unread acts on the steps that are `named`."""
        open_now = {name_in(item.text) for item in before if not item.finished}
        unread = {name for (name, _), promise in self.standing.items() if not promise.read}
        theirs = {name for name in open_now | (unread & named) if self.get(name, "added")}
        # An unread veto on a step that is not named still keeps that step out.
        for name in {name for name in unread - named - theirs if self.vetoed(name)}:
            if not self.get(name, "status").read:
                self.standing[name, "deleted"] = self.standing.pop((name, "status"))
        for (name, kind), promise in self.standing.items():
            promise.until_read = kind == "deleted" and name not in named
            if kind == "order":  # Its neighbours are other items now.
                promise.value, promise.told_by = [], promise.told_by if name in named else None
        self.standing = {
            (name, kind): promise
            for (name, kind), promise in self.standing.items()
            if name in theirs or (not promise.read and (name in named or promise.until_read))
            # Deleting a completed step tidies the list, and forbids nothing.
            if (kind, promise.value) != ("deleted", Status.COMPLETED)
        }


ADVANCED = (Status.IN_PROGRESS, Status.COMPLETED)
