import itertools
import json

import pytest

from todo_widget.core.errors import TodoError
from todo_widget.reading import read_arguments, read_todos

MB = 2**20


def nested(depth):
    value = ["Load"]
    for _ in range(depth):
        value = [value]
    return value


def endless():
    value = {}
    value["todos"] = [value]
    return value


def test_the_limits_themselves_are_allowed():
    objects = [
        {"id": n, "content": "a", "status": "done", "activeForm": "b"} for n in range(10_000)
    ]
    for value in ("[ ] a\n" * 10_000, objects, json.dumps(objects), repr(objects)):
        assert len(read_todos(value).lines) == 10_000
    (line,) = read_todos(f"[ ] {'a' * 2000}\n  {'b' * 2000}").lines
    assert len(line.text) == len(line.note) == 2000


CASES = {
    "lines": (lambda: "[ ] a\n" * 10_001, "10,000 items"),
    "strings": (lambda: ["a"] * 10_001, "10,000 items"),
    "endless strings": (lambda: itertools.repeat(""), "10,000 items"),
    "JSON": (lambda: "[" + "{}," * MB + "{}]", "10,000 items"),
    "fenced JSON": (lambda: "```json\n[" + "{}," * MB + "{}]\n```", "10,000 items"),
    "objects": (lambda: json.dumps([{"text": "a"}] * 10_001), "10,000 items"),
    "prose": (lambda: "a\n" * 10_001, "10,000 lines"),
    "blank lines": (lambda: "\n" * MB, "200,000 lines"),
    "text": (lambda: "[ ] " + "a" * 2001, "2,000 characters"),
    "note": (lambda: "[ ] a\n" + " b\n" * 2000, "2,000 characters"),
    "section": (lambda: {"text": "a", "section": "b" * 2001}, "2,000 characters"),
    "bytes": (lambda: "a" * (4 * MB + 1), "4 MB"),
    "wide characters": (lambda: "数" * (2 * MB), "4 MB"),
    "bytes in objects": (lambda: [{"text": "a" * 2000}] * 3000, "4 MB"),
    "bytes in strings": (lambda: ["[ ] " + "a" * 2000] * 3000, "4 MB"),
    "deep list": (lambda: nested(5000), "nested more than 20"),
    "deep JSON": (lambda: "[" * 100_000, "nested more than 20"),
    "deep objects": (lambda: '{"todos":' * 100_000, "nested more than 20"),
    "a cycle": (endless, "nested more than 20"),
}


@pytest.mark.parametrize("case", CASES)
def test_past_a_limit(case):
    make, message = CASES[case]
    with pytest.raises(TodoError, match=message) as error:
        read_todos(make())
    assert len(str(error.value)) < 400


def test_commas_in_texts_are_no_values():
    objects = [{"text": 'Say "a"', "note": "1," * 1000}] * 300
    for value in (json.dumps(objects), repr(objects), "# A\n" + f"[ ] {'1,' * 1000}\n" * 300):
        assert len(read_todos(value).lines) == 300


def test_arguments_past_a_limit():
    large = {"todos": [{"text": "a" * MB}] * 5}
    for value in (large, json.dumps(large)):
        with pytest.raises(TodoError, match="4 MB"):
            read_arguments(value)
    with pytest.raises(TodoError, match="10,000 items"):
        read_arguments(endless())
