"""Measures the matcher on pairs of a step and the line that takes its place in the next list.

The pairs are model-written and model-labelled. Each kind was split at random before any tuning.
Tune on development.tsv alone: held_out.tsv says nothing once its mistakes have been studied.
"""

import csv
import random
from pathlib import Path
from typing import NamedTuple

from todo_widget.core.items import Line, Status
from todo_widget.core.matching import Candidate, match

NEIGHBOURS = 11


class Pair(NamedTuple):
    label: str
    language: str
    kind: str
    step: str
    line: str


def read_pairs(name):
    with Path(__file__).with_name(f"{name}.tsv").open(encoding="utf-8") as file:
        return [Pair(**row) for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)]


def alone(pair, others, chance):
    return [pair], [pair.line]


def in_place(pair, others, chance):
    """The other steps stay as they were."""
    steps = chance.sample([pair, *others], len(others) + 1)
    return steps, [step.line if step is pair else step.step for step in steps]


def all_reworded(pair, others, chance):
    steps, _ = in_place(pair, others, chance)
    return steps, [step.line for step in steps]


def reworded_and_shuffled(pair, others, chance):
    steps, lines = all_reworded(pair, others, chance)
    return steps, chance.sample(lines, len(lines))


SETTINGS = {
    "alone": alone,
    "in a list": in_place,
    "every line changed": all_reworded,
    "every line changed and moved": reworded_and_shuffled,
}


def mistakes(pairs, setting):
    """The rewordings that missed their step, and the different lines that got any step."""
    chance = random.Random(0)
    wrong = []
    for pair in pairs:
        pool = [other for other in pairs if other.language == pair.language]
        pool = [other for other in pool if not {other.step, other.line} & {pair.step, pair.line}]
        steps, texts = setting(pair, chance.sample(pool, min(NEIGHBOURS, len(pool))), chance)
        items = [Candidate(n, (s.step,), None, Status.PENDING) for n, s in enumerate(steps, 1)]
        found = match([Line(text) for text in texts], items).ids.get(texts.index(pair.line))
        if found != (steps.index(pair) + 1 if pair.label == "same" else None):
            wrong.append(pair)
    return wrong


def shares(pairs, setting):
    """Of the rewordings, the share recognised; of the different steps, the share merged."""
    wrong = mistakes(pairs, setting)
    missed, merged = (
        sum(pair.label == label for pair in wrong) / sum(pair.label == label for pair in pairs)
        for label in ("same", "different")
    )
    return 1 - missed, merged
