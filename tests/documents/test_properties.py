"""After any edits from both sides, the file and the list agree, and nothing else has changed."""

import random
import re

import pytest

from tests.documents.generated import Author
from tests.documents.helpers import agree, problem, save_by_rename, save_in_place, until
from todo_widget.documents import files

# Known from how the documents are made, and not from the code under test.
ITEM = re.compile(r"([ >]*(?:[-*+]|\d+[.)]) )\[(.)\] (\w+ \w+ \d{3})")
NOTE = re.compile(
    r"[ >]+(?:From the|- a detail|```|- \[ \] Not a|Two|lines|User's note|Agent's note)"
)
EDITS = ["add", "delete", "status", "text", "user_note", "move"]


def prose(text):
    lines = text.removeprefix("\ufeff").splitlines()
    return [x for x in lines if x.strip("> ") and not ITEM.match(x) and not NOTE.match(x)]


class Story:
    def __init__(self, seed, file, synced):
        self.rng = random.Random(seed)
        self.author, self.file = Author(self.rng), file
        self.copies = [self.author.document()]
        file.write_bytes(self.copies[0].encode())
        self.todo = synced(file)
        self.saved, self.ticked = self.copies[0], None
        self.decided = {}
        """What the person has set, by id and field. `None` for an item that they deleted."""
        self.saves = self.tasks = 0

    def text(self):
        return self.file.read_bytes().decode()

    def person_edits(self):
        rng, user = self.rng, self.todo.user
        items = self.todo.overview().items
        item, kind = rng.choice(items), rng.choice(EDITS)
        if kind == "add":
            text = self.author.text()
            user.add(text, before=rng.choice([item.id, None]))
            until(lambda: text in self.text())
            self.decided[next(i.id for i in self.todo.items if i.text == text)] = {"text": text}
        elif kind == "delete" and len(items) > 2:
            user.delete(item.id)
            self.decided[item.id] = None
        elif kind == "move" and (other := rng.choice(items)) is not item:
            user.move(item.id, before=other.id)
        elif kind in ("status", "text", "user_note"):
            value = rng.choice(["completed", "skipped"]) if kind == "status" else self.author.text()
            if getattr(item, kind) != value:
                edit = {"status": user.set_status, "text": user.rename, "user_note": user.set_note}
                edit[kind](item.id, value)
                self.decided.setdefault(item.id, {})[kind] = value

    def agent_saves(self):
        """It starts from the file or from an old copy, ticks a box, and adds an item and prose."""
        rng = self.rng
        self.copies.append(self.text())
        text = rng.choice([self.copies[-1], rng.choice(self.copies)])
        match = rng.choice(list(ITEM.finditer(text)))
        text = text[: match.start(2)] + "x" + text[match.end(2) :]
        end = re.search(r"\r\n?|\n|$", text)[0] or "\n"
        self.saves += 1
        added = f"Review part {900 + self.saves}"
        text += f"{end * 2}Save {self.saves}.{end * 2}- [ ] {added}{end}"
        rng.choice([save_by_rename, save_in_place])(self.file, text.encode())
        self.saved, self.ticked = text, match[3]
        until(lambda: added in [item.text for item in self.todo.items])

    def check(self, expected):
        until(lambda: not self.todo.staged and agree(self.todo, self.file))
        until(lambda: not problem(self.todo))
        # Only the person's word may take the agent's tick back.
        for item in self.todo.items:
            if item.text == self.ticked and "status" not in (self.decided.get(item.id) or {}):
                assert item.finished
        remaining = iter(prose(self.text()))
        assert all(line in remaining for line in prose(expected))
        assert all(re.match("## |---", x) for x in set(prose(self.text())) - set(prose(expected)))
        if len(self.todo.tasks) > self.tasks:  # What the person decided ends with its task.
            self.tasks, self.decided = len(self.todo.tasks), {}
        items = {item.id: item for item in self.todo.items}
        for id, fields in self.decided.items():
            if fields is None:
                assert id not in items
            else:
                assert {name: getattr(items[id], name) for name in fields} == fields


@pytest.mark.parametrize("seed", range(20))
def test_edits_from_both_sides(file, synced, monkeypatch, seed):
    monkeypatch.setattr(files, "QUIET_SECONDS", 0.002)
    story = Story(seed, file, synced)
    for _ in range(6):
        for _ in range(story.rng.randint(0, 2)):
            story.person_edits()
        if story.rng.random() < 0.6:  # Possibly before the person's edit has reached the file.
            story.agent_saves()
        story.check(story.saved)
