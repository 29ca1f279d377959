"""The scripted agent's list. Each step has a name in its text, by which the tests follow it."""

import re
from dataclasses import dataclass, replace

from todo_widget import Status

FINISHED = (Status.COMPLETED, Status.SKIPPED)
BOXES = dict(zip(Status, " -x!s", strict=True))
WORDINGS = [
    "Load the {name} table",
    "Load the {name} table ({count} rows)",
    "Loaded {name} table",
    "Load the {name} table - in progress",
    "Load {name}: {count} rows so far",
    "Load the whole {name} table",
]


def name_in(text):
    """The person's wording of t7 calls it t7_9, so that it shares no word with the agent's."""
    return re.search(r"\bt\d+", text)[0]


@dataclass(frozen=True)
class Step:
    text: str
    status: Status = Status.PENDING
    section: str | None = None
    since: int = 0
    """When the agent settled on this status."""

    @property
    def name(self):
        return name_in(self.text)

    def reworded(self, chance):
        if not self.text.startswith("Load"):
            return self
        text = chance.choice(WORDINGS).format(name=self.name, count=chance.randrange(99))
        return replace(self, text=text)


def written(steps, chance):
    """As a checklist, perhaps numbered, or as objects with ids of the model's own."""
    if chance.random() < 0.2:
        return [
            {"id": str(n), "content": step.text, "status": step.status.value}
            for n, step in enumerate(steps, 1)
        ]
    numbering = chance.choice(["", "", "Step {}: ", "{}. "])
    lines, section = [], None
    for n, step in enumerate(steps, 1):
        if step.section not in (None, section):
            lines.append(f"## {(section := step.section)}")
        number = numbering.format(n) if step.text.startswith("Load") else ""
        lines.append(f"[{BOXES[step.status]}] {number}{step.text}")
    return "\n".join(lines)
