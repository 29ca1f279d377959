"""A chat with the agent in scripted_persona.py."""

import itertools
import json

from tests.browser.servers import until

from .stack import ChatWindow

DOING, TO_DO, DONE, SKIPPED = "in_progress", "pending", "completed", "skipped"
PLAN = [("Load", DOING), ("Fit", TO_DO), ("Report", TO_DO)]
_numbers = itertools.count(10_000)


class Chat(ChatWindow):
    """A chat in a folder of its own, its agent, and its list in the panel."""

    def __init__(self, stack, panel):
        self.folder = stack.root / f"chat{next(_numbers)}"
        (self.folder / "orders").mkdir(parents=True)
        (self.folder / "events.jsonl").touch()
        (self.folder / "a.chat").write_text("{}")
        super().__init__(stack, f"{self.folder.name}/a.chat")
        self.panel, self._seen = panel, 0

    def agent(self, order, value):
        draft = self.folder / "order"
        draft.write_text(json.dumps([order, value]))
        draft.rename(self.folder / "orders" / f"{next(_numbers)}.json")

    def events(self):
        return (self.folder / "events.jsonl").read_text().splitlines()[self._seen :]

    def event(self):
        line = until(self.events, self.stack.log)[0]
        self._seen += 1
        return json.loads(line)

    def begin(self):
        self.say("Do the job")
        assert "Todos panel" not in self.event()["prompt"]
        self.agent("plan", PLAN)
        self.sees(PLAN)

    def act(self, *edits, **action):
        self.panel.act(self.path, *edits, **action)

    def sees(self, rows):
        self.panel.sees(self.path, rows)

    def waits_for(self, what):
        self.panel.until(lambda: self.panel.list(self.path).get("waiting") == what)

    def becomes_idle(self):
        self.panel.until(lambda: self.panel.snapshot(self.path).get("busy_until") == 0)

    def finish(self):
        self.agent("answer", "Finished")
        assert self.event() == {"ended": "end_turn"}
        self.becomes_idle()
        assert not self.events()

    def has(self, name):
        return (self.folder / name).exists()
