"""How well the matcher follows reworded steps, and how its time grows with the list."""

import random
from functools import partial

from tests.matching.pairs import SETTINGS, read_pairs, shares
from todo_widget.core.items import Line, Status
from todo_widget.core.matching import Candidate, match

from .report import table
from .unchanged import cpu_ms

SIZES = [500, 5000]


def varied(size):
    """Four words each, from the development pairs."""
    chance = random.Random(0)
    steps = [pair.step for pair in read_pairs("development") if pair.language == "en"]
    words = sorted({word for step in steps for word in step.lower().split() if word.isalpha()})
    return [" ".join(chance.sample(words, 4)) for _ in range(size)]


def cases(size):
    """By name: the items' texts, and the lines'."""
    steps, equal = varied(size), ["Run the tests"] * size
    alike = [f"Rebuild the index for shard {n}" for n in range(size)]

    def reworded(texts):
        return [f"{text} carefully ({n % 90} rows)" for n, text in enumerate(texts)]

    return {
        "unchanged": (steps, steps),
        "one line added": (steps, ["Call the bank", *steps]),
        "one line reworded": (steps, reworded(steps[:1]) + steps[1:]),
        "every line reworded": (steps, reworded(steps)),
        "every line reworded, order reversed": (steps, reworded(steps)[::-1]),
        "alike texts, every line reworded": (alike, reworded(alike)),
        "equal texts, every line reworded": (equal, reworded(equal)),
        "alike texts, none the same step": (alike, [text + "0000a" for text in alike]),
    }


def main():
    rows = []
    for name in ("held_out", "development"):
        pairs = read_pairs(name)
        same = sum(pair.label == "same" for pair in pairs)
        different = len(pairs) - same
        for setting, arrange in SETTINGS.items():
            recognised, merged = shares(pairs, arrange)
            rows.append([name, setting, share(recognised, same), share(merged, different)])
    table(["model-labelled pairs", "setting", "rewordings recognised", "other steps merged"], rows)

    times, matched = {}, {}
    for size in SIZES:
        for name, (steps, texts) in cases(size).items():
            items = [Candidate(n, (step,), None, Status.PENDING) for n, step in enumerate(steps, 1)]
            lines = [Line(text, Status.PENDING) for text in texts]
            matched[name] = len(match(lines, items).ids)
            times.setdefault(name, []).append(
                min(cpu_ms(partial(match, lines, items)) for _ in range(2))
            )
    table(
        ["matching, ms of CPU", *(f"{size:,} items" for size in SIZES), "growth", "matched"],
        [[name, *ms, f"{ms[1] / ms[0]:.1f}x", matched[name]] for name, ms in times.items()],
    )


def share(part, count):
    return f"{round(part * count)} of {count} ({part:.1%})"
