"""A small real analysis for the examples: how are the standard library's functions written?

It stands in for a model's judgement. A keyword in a step's text picks what is done.
"""

import ast
import sysconfig
from collections import Counter
from functools import cache
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

ROOT = Path(sysconfig.get_path("stdlib"))


class Function(NamedTuple):
    module: str
    name: str
    lines: int
    arguments: list[str]
    documented: bool


def source_files(pattern: str = "*.py") -> list[Path]:
    left_out = {"test", "tests", "site-packages"}
    paths = sorted(ROOT.glob(pattern))
    return [path for path in paths if not left_out & set(path.relative_to(ROOT).parts)]


@cache
def functions_in(path: Path) -> list[Function]:
    return [
        Function(
            module=".".join(path.relative_to(ROOT).with_suffix("").parts),
            name=node.name,
            lines=(node.end_lineno or node.lineno) - node.lineno + 1,
            arguments=[arg.arg for arg in node.args.args if arg.arg not in ("self", "cls")],
            documented=bool(ast.get_docstring(node)),
        )
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.FunctionDef)
    ]


def overview(functions: list[Function]) -> str:
    return f"{len(functions):,} functions in {len({f.module for f in functions})} modules"


def docstrings(functions: list[Function]) -> str:
    share = sum(f.documented for f in functions) / len(functions)
    return f"{share:.0%} of {len(functions):,} have a docstring"


def typical_length(functions: list[Function]) -> str:
    return f"The median of {len(functions):,} is {median(f.lines for f in functions):g} lines"


def mean_length(functions: list[Function]) -> str:
    return f"The mean of {len(functions):,} is {mean(f.lines for f in functions):.1f} lines"


def longest(functions: list[Function]) -> str:
    winner = max(functions, key=lambda f: f.lines)
    return f"{winner.name} in {winner.module} has {winner.lines} lines"


def common_names(functions: list[Function]) -> str:
    return _top_three([f.name for f in functions])


def common_arguments(functions: list[Function]) -> str:
    return _top_three([argument for f in functions for argument in f.arguments])


def biggest_modules(functions: list[Function]) -> str:
    return _top_three([f.module for f in functions])


def _top_three(words: list[str]) -> str:
    return ", ".join(f"{word} ({count})" for word, count in Counter(words).most_common(3))


# The first keyword that a step's text holds decides.
SKILLS = {
    "read": overview,
    "private": overview,
    "docstring": docstrings,
    "longest": longest,
    "length": typical_length,
    "argument": common_arguments,
    "name": common_names,
    "module": biggest_modules,
    "package": overview,
}


def perform(step: str, earlier: list[str]) -> str | None:
    """Carry out a step after the `earlier` steps and messages. Returns the finding, if any."""
    so_far = " ".join([*earlier, step]).lower()
    paths = source_files() + (source_files("*/*.py") if "package" in so_far else [])
    functions = [function for path in paths for function in functions_in(path)]
    if "private" in so_far:
        functions = [f for f in functions if not f.name.startswith("_")]
    skills = SKILLS | ({"length": mean_length} if "mean" in so_far else {})
    return next((skill(functions) for word, skill in skills.items() if word in step.lower()), None)
