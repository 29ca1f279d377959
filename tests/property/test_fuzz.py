"""Damaged files and odd calls give clear errors and change nothing."""

import json
import tempfile
import zlib
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.property.old_files import losses
from todo_widget import TodoError, TodoList
from todo_widget.agent.tools import TOOLS

UNIT = Path(__file__).parents[1] / "unit"
SAMPLES = [(UNIT / f"format-{n}.jsonl").read_bytes() for n in (1, 2)]
SESSIONS = json.loads(Path(__file__).with_name("format-1-sessions.json").read_text("utf-8"))
seeded = settings(max_examples=150, deadline=None, derandomize=True, database=None)

scalars = (
    st.none()
    | st.booleans()
    | st.integers(-2, 8)
    | st.integers()
    | st.floats(-1e9, 1e10)
    | st.text(st.characters(), max_size=8)
    | st.sampled_from(["completed", "[ ] A", "\ud800", "x" * 2001])
)
values = st.recursive(
    scalars,
    lambda inner: st.lists(inner) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=5,
)


def paths(value, here=()):
    yield here
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from paths(value[key], (*here, key))


@st.composite
def mutated(draw, original):
    """`original`, with one value somewhere inside it replaced."""
    holder = [json.loads(json.dumps(original))]
    *parents, key = draw(st.sampled_from(list(paths(holder))[1:]))
    target = holder
    for parent in parents:
        target = target[parent]
    target[key] = draw(values)
    return holder[0]


@pytest.fixture(autouse=True, scope="module")
def no_sync():
    with mock.patch("os.fsync"):
        yield


def history_if_it_opens(data):
    """What opens must also work, and open again. What does not must be left as it was."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "plan.jsonl"
        path.write_bytes(data)
        try:
            todo = TodoList(path=path, approval_timeout=1e-9)
        except TodoError as error:
            assert "untouched" in str(error) and path.read_bytes() == data
            return None
        history = todo.history
        for each in (todo, *todo.subtasks):
            assert "REMINDERS" in each.reminders() and each.overview() and each.report()
        todo.user.resume()
        assert todo.call("update_todo_list", {"todos": "[x] Load\n[ ] Fit\n[ ] Tweet"}).encode()
        items = todo.items
        todo = TodoList(path=path)
        todo.close()
        assert todo.items == items
        return history


@pytest.mark.parametrize("session", SESSIONS, ids=range(len(SESSIONS)))
def test_files_from_sessions_of_format_1_open_whole(session, tmp_path):
    assert losses(session, tmp_path / "plan.jsonl") == {}


@seeded
@given(st.sampled_from(SAMPLES), st.integers(0, 5000), st.integers(0, 40), st.binary(max_size=4))
def test_damaged_bytes_never_open_as_another_list(sample, at, removed, inserted):
    at %= len(sample)
    if history := history_if_it_opens(sample[:at] + inserted + sample[at + removed :]):
        assert history == history_if_it_opens(sample)[: len(history)]


@seeded
@given(st.sampled_from([*SAMPLES, *(s["file"].encode() for s in SESSIONS)]), st.data())
def test_wrong_records_with_right_checksums(sample, data):
    file, *lines = sample.splitlines(True)
    records, crc = data.draw(mutated([json.loads(b"{" + line[18:]) for line in lines])), 0
    for record in records if isinstance(records, list) else [records]:
        body = json.dumps(record).encode()[1:]
        crc = zlib.crc32(body, crc)
        file += b'{"crc":"%08x",' % crc + body + b"\n"
    history_if_it_opens(file)


@seeded
@given(st.sampled_from(list(TOOLS.values())), st.data())
def test_a_call_never_raises(tool, data):
    arguments = {argument.name: data.draw(values) for argument in tool.arguments}
    todo = TodoList("[-] Load\n[ ] Fit", approval_timeout=1e-9)
    todo.user.add("Mine")
    reply = todo.call(tool.name, data.draw(st.just(arguments) | values))
    assert reply.encode()
    if reply.startswith("Error:"):
        assert (todo.revision, len(todo.staged)) == (1, 1)


def test_a_wrong_record_of_format_1_is_refused_before_the_file_is_rewritten():
    body = b'"revisions":[{"author":"agent","action":"made it","at":{},"delta":{}}]}'
    line = b'{"crc":"%08x",' % zlib.crc32(body) + body
    assert history_if_it_opens(b'{"todo-widget":1}\n' + line + b"\n") is None
