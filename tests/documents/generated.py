"""Random documents, made of the parts that real plan files have."""

import itertools

PROSE = [
    "Some prose.",
    "**Checkpoint**: the data is clean.  ",
    "```md\n- [ ] An example\n```",
    "<!--\n- [ ] An idea\n-->",
    "Notes:\n\n* Commit often\n* [Guide](guide.md)\n* **[P]**: parallel\n\nEnd of notes.",
    "| a | b |\n|---|---|\n| [x] | ü |",
    "> A quotation",
]
NOTES = ["From the export.", "- a detail", "\n```\n- [ ] Not a task\n```", "Two\nlines"]
WORDS = ["load", "clean", "fit", "plot", "ship", "test", "draft", "count", "merge", "tune"]


class Author:
    """Every text that it makes is unlike the others, so a test can tell the items apart."""

    def __init__(self, rng):
        self.rng, self._numbers = rng, itertools.count(100)

    def text(self):
        return f"{self.rng.choice(WORDS).title()} {self.rng.choice(WORDS)} {next(self._numbers)}"

    def document(self):
        rng = self.rng
        blocks = ["---\ntitle: Plan\n---"] * rng.randint(0, 1)
        for _ in range(rng.randint(1, 3)):
            heading = rng.choice(["# {}", "## {} ##", "{}\n---", "", "***"])
            blocks += [heading.format(f"Phase {next(self._numbers)}")] * bool(heading)
            blocks += rng.sample(PROSE, rng.randint(0, 2))
            quote = "> " if rng.random() < 0.1 else ""
            blocks.append("\n".join(quote + line for line in self._list("", 0)))
            blocks += ["Closing words.", *rng.sample(PROSE, rng.randint(0, 1))]
        if rng.random() < 0.4:
            blocks = blocks[: len(blocks) - 1 - blocks[::-1].index("Closing words.")]
        text = "\ufeff" * (rng.random() < 0.2) + "\n\n".join(blocks) + "\n" * rng.randint(0, 2)
        return text.replace("\n", rng.choice(["\n", "\n", "\r\n", "\r"]))

    def _list(self, margin, depth):
        rng = self.rng
        bullet, is_loose = rng.choice(["-", "*", "+", "{}.", "{})"]), rng.random() < 0.2
        lines = []
        for number in range(1, rng.randint(2, 5)):
            lead = bullet.format(number) + " "
            tail = rng.choice(["", "", "", "  ", " <!-- id -->"])
            lines.append(f"{margin}{lead}[{rng.choice('    xX-')}] {self.text()}{tail}")
            under = margin + " " * rng.choice([len(lead), 4])
            if rng.random() < 0.3:
                lines += [line and under + line for line in rng.choice(NOTES).split("\n")]
            elif depth < 2 and rng.random() < 0.3:
                lines += self._list(under, depth + 1)
            lines += [""] * is_loose
        return lines
