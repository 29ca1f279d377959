import json

import pytest
from pydantic import BaseModel

from todo_widget.core.errors import TodoError
from todo_widget.core.items import Item, Line, Status
from todo_widget.reading import read_todos

DONE, PENDING = Status.COMPLETED, Status.PENDING
CLEAN = [Line("Load", DONE), Line("Fit", PENDING)]
OBJECTS = [{"content": "Load", "status": "completed"}, {"content": "Fit", "status": "pending"}]
JSON = json.dumps(OBJECTS)


class Task(BaseModel):
    title: str
    done: bool = False


SHAPES = [
    OBJECTS,
    {"todos": OBJECTS},
    {"tasks": JSON},
    {"todo": OBJECTS},
    {"todos": "[x] Load\n[ ] Fit"},
    {"name": "update_todo_list", "arguments": {"todos": OBJECTS}},
    [{"task": fields} for fields in OBJECTS],
    {"explanation": "Why", "plan": [{"step": "Load", "status": "done"}, "[ ] Fit"]},
    [{"text": "Load", "status": "DONE"}, {"label": "Fit", "state": "todo"}],
    [{"Task": "Load", "completed": True}, {"title": "Fit", "is_done": False, "note": None}],
    [{"step": 1, "description": "Load", "status": "done"}, {"subject": "Fit", "status": "open"}],
    [{"content": "Load", "status": "done", "activeForm": "Loading", "deps": [1]}, OBJECTS[1]],
    [{"content": "Load", "status": "done", "subtasks": [OBJECTS[1]]}],
    ["[x] Load", "", "- [ ] Fit"],
    ["[x] Load\n[ ] Fit"],
    [json.dumps(fields) for fields in OBJECTS],
    [["Load", "done"], ["Fit", False]],
    [OBJECTS],
]


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(
    "send",
    [
        lambda value: value,
        json.dumps,
        repr,
        lambda value: json.dumps(json.dumps(value)),
        lambda value: f"```json\n{json.dumps(value, indent=2)}\n```",
        lambda value: f"<todos>{json.dumps(value)}</todos>",
    ],
)
def test_shapes(shape, send):
    reading = read_todos(send(shape))
    assert (reading.lines, reading.passed_over) == (CLEAN, [])


@pytest.mark.parametrize(
    "value",
    [
        [Task(title="Load", done=True), Task(title="Fit")],
        CLEAN,
        "\n".join(map(json.dumps, OBJECTS)),
        ", ".join(map(json.dumps, OBJECTS)),
        f"todos = {JSON}",
        json.dumps(OBJECTS, indent=1).replace("\n", "\\n"),
        "[{content: 'Load', status: 'done',}, {content: \"Fit\", status: 'pending'},]",
        "(('Load', 'done'), ('Fit', 'pending'))",
    ],
)
def test_other_forms(value):
    reading = read_todos(value)
    assert (reading.lines, reading.passed_over) == (CLEAN, [])


def test_items_of_a_list():
    items = (Item(id=3, text="Load", status=DONE), Item(id=4, text="..."))
    assert read_todos(items).lines == [Line("Load", DONE, hint="3"), Line("...", PENDING, hint="4")]


def test_a_generator():
    assert read_todos(text for text in "ab").lines == [Line("a"), Line("b")]


def test_prose_around_json_is_reported():
    reading = read_todos(f"Here it is:\n{JSON} and then deploy")
    assert (reading.lines, reading.passed_over) == (CLEAN, ["Here it is:", "and then deploy"])


def test_strings_need_no_marker():
    values = ["Load", "2. Fit", "[api] Fix", "# of rows", 2024, "## Later", "Plot\nin red"]
    assert read_todos(values).lines == [
        *map(Line, ["Load", "Fit", "[api] Fix", "# of rows", "2024"]),
        Line("Plot", note="in red", section="Later"),
    ]


def test_python_strings_keep_their_characters():
    texts = ["It's", 'Say "hi"', "Both ' and \"", "C:\\new", "a\xa0b", "\U000e0041 x"]
    assert [line.text for line in read_todos(repr(texts)).lines] == texts


def test_notes_and_sections():
    value = [
        {"title": "Load", "description": "From the CSV", "sectionTitle": "Data"},
        {"title": "Model", "tasks": [{"text": "Fit", "notes": ["fast", "well"]}]},
        {"title": "Plot", "description": "In red", "note": "Soon", "steps": []},
    ]
    assert read_todos(value).lines == [
        Line("Load", None, "From the CSV", "Data"),
        Line("Fit", None, "fast\nwell", "Model"),
        Line("Plot", None, "In red\nSoon"),
    ]


def test_an_id_without_text_names_an_item():
    value = [{"id": "#2", "status": "done"}, {"taskId": 3, "note": "Slow", "content": None}]
    assert read_todos(value).lines == [Line(status=DONE, id=2), Line(note="Slow", id=3)]


def test_tasks_under_an_unknown_key_are_reported():
    reading = read_todos({"todos": ["Load"], "later": [{"content": "Fit"}], "last": ["Plot"]})
    assert reading.lines == [Line("Load")]
    assert reading.passed_over == ["[{'content': 'Fit'}]", "['Plot']"]


@pytest.mark.parametrize("empty", [[], (), {"todos": []}, '{"todos": ""}'])
def test_empty(empty):
    assert read_todos(empty).lines == []


@pytest.mark.parametrize(
    ("value", "message"),
    [
        (None, "None is not an item or a list"),
        (7, "7 is not an item or a list"),
        (b"[ ] Load", "is not an item or a list"),
        ({}, "has no text"),
        ({"todos": None}, "has no text"),
        (["Load", None], "Item 2: None is not an item"),
        (["Load", True], "Item 2: The text must be a string"),
        (["Load", "[?] Fit"], "Item 2.*Unknown marker"),
        ([{"id": 2, "content": "", "status": "done"}], "has no text"),
        ([{"id": 2}], "Item 1.*has no text"),
        ([{"id": "two", "status": "done"}], '"two" is not an id'),
        ([{"content": " ", "status": "done"}], "has no text"),
        ([{"content": ["a", "b"], "status": "done"}], "has no text"),
        ({"todo": ["Fit"], "done": ["Load"]}, "Unknown status"),
        ([OBJECTS[0], {"content": "Fit", "status": "meh"}], 'Item 2: Unknown status "meh"'),
        ('{"content": "Load", "content": "Fit"}', 'key "content" twice'),
        ('["Load" "Fit"]', "not valid near"),
        ('[{"content": "C:\\data"}]', "not valid near"),
        ('["Load"; "Fit"]', 'unexpected ";"'),
    ],
)
def test_errors_name_the_cause(value, message):
    with pytest.raises(TodoError, match=message):
        read_todos(value)


@pytest.mark.parametrize("text", [JSON, repr(OBJECTS), json.dumps({"todos": OBJECTS}, indent=2)])
def test_json_cut_anywhere_is_an_error(text):
    for length in range(1, len(text)):
        with pytest.raises(TodoError, match="cut off" if length > 5 else None):
            read_todos(text[:length])
