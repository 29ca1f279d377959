import pytest

from todo_widget.core.errors import TodoError
from todo_widget.core.items import Status
from todo_widget.reading import (
    read_arguments,
    read_id,
    read_note,
    read_status,
    read_text,
)

SPELLINGS = {
    Status.PENDING: ["pending", "To Do", "not-started", "[ ]", False],
    Status.IN_PROGRESS: ["In Progress", "inProgress", "IN-PROGRESS", "[-]", "In Progress (held)"],
    Status.COMPLETED: [Status.COMPLETED, " done ", "Complete.", "**Done**", "✅ Done", "x", True],
    Status.BLOCKED: ["failed", "on_hold", "[!]"],
    Status.SKIPPED: ["cancelled", "canceled", "won’t do", "N/A"],
}


@pytest.mark.parametrize("status", SPELLINGS)
def test_statuses(status):
    assert {read_status(spelling) for spelling in SPELLINGS[status]} == {status}


@pytest.mark.parametrize("value", ["", "banana", "almost done", None, 1, ["done"]])
def test_unknown_statuses(value):
    with pytest.raises(TodoError, match=r"Unknown status .* pending, in_progress, completed"):
        read_status(value)


@pytest.mark.parametrize("value", [2, 2.0, "2", " #2 ", "2.", "02", "task-2", "Step #2"])
def test_ids(value):
    assert read_id(value) == 2


@pytest.mark.parametrize(
    "value", [None, True, -2, 2.5, "", "two", "2, 3", "2-3", "²", [2], "9" * 5000, float("nan")]
)
def test_bad_ids(value):
    with pytest.raises(TodoError, match="is not an id"):
        read_id(value)


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("  a  b ", "a  b"),
        ("a \r\n\n b\tc\u2028d", "a b c d"),
        ("\ufeff\x1b[31ma\x00\x1b[0m", "a"),
        ("a\ud83d", "a\ufffd"),
        ("\ud83d\ude00", "😀"),
        (7, "7"),
        (1.5, "1.5"),
    ],
)
def test_texts(value, text):
    assert read_text(value) == text


@pytest.mark.parametrize("value", [None, "", " \u200b\x00", True, ["a"], float("nan"), "a" * 2001])
def test_bad_texts_are_named(value):
    with pytest.raises(TodoError, match="The title"):
        read_text(value, "title")


def test_a_huge_number_is_a_clear_error():
    for read in (read_text, read_id, read_status):
        with pytest.raises(TodoError):
            read(10**5000)


def test_notes():
    assert read_note(" a \r\n\r\n  b\udc00\n") == "a\n\n  b\ufffd"
    assert read_note(None) is read_note(" \n") is None


@pytest.mark.parametrize(
    "value",
    [
        {"id": 2},
        '{"id": 2}',
        "{'id': 2,}",
        '"{\\"id\\": 2}"',
        '```json\n{"id": 2}\n```',
        '{"id": 2}</tool_call>',
    ],
)
def test_arguments(value):
    assert read_arguments(value) == {"id": 2}


@pytest.mark.parametrize("value", [None, "", " ", "null", "{}", {}])
def test_no_arguments(value):
    assert read_arguments(value) == {}


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ('{"todos": "[ ] Lo', "cut off"),
        ('{"id": 2}{"id": 3}', "more follows"),
        ('{"id": 2, "id": 3}', "twice"),
        ("[2]", "must be a JSON object"),
        ("[ ] Load", "must be a JSON object"),
        ({1: 2}, "must be a JSON object"),
    ],
)
def test_bad_arguments(value, message):
    with pytest.raises(TodoError, match=message):
        read_arguments(value)
