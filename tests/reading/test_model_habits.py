"""What models send besides a clean list: elisions, odd marks, echoes, ids and examples."""

import subprocess
import sys

import pytest

from todo_widget import TodoList
from todo_widget.core.errors import TodoError
from todo_widget.core.items import Line, Status
from todo_widget.reading import read_todos

PENDING, ACTIVE, DONE, BLOCKED, SKIPPED = Status
THREE = [Line("Load", DONE), Line("Clean", ACTIVE), Line("Fit", PENDING)]
CHECKLIST = "[x] Load\n[-] Clean\n[ ] Fit"


@pytest.mark.parametrize(
    "text",
    [
        "✅ Load\n🔄 Clean\n⏳ Fit",
        "✔️ Load\n🚧 Clean\n○ Fit",
        "1. ✅ Load\n2. ▶️ Clean\n3. ⌛ Fit",
        "[x] Load\n→ [-] Clean\n[ ] Fit",
        "[x] Load\n-> [-] Clean\n=> [ ] Fit",
        "✅ [x] Load\n👉 - [-] Clean\n▶️ [ ] Fit",
        "[x] Load\n[-] Clean ← current\n[ ] Fit <!-- later -->",
        "(x) Load\n(-) Clean\n( ) Fit",
        "1. Load ✅\n2. Clean (in progress)\n3. Fit - pending",
        "- Load [x]\n- Clean: in progress\n- Fit [ ]",
        f"📋 Todo list\n{CHECKLIST}\n🎉 Nearly there!",
    ],
)
def test_marks(text):
    reading = read_todos(text)
    assert (reading.lines, reading.partial) == (THREE, False)


@pytest.mark.parametrize("lead", ["", "- ", "[ ] ", "  "])
@pytest.mark.parametrize(
    "rest",
    [
        "... (rest unchanged)",
        "(the rest is unchanged)",
        "[rest of the list unchanged]",
        "…remaining items unchanged…",
        "All other items remain the same.",
        "... 3 more items",
        "Steps 2-5 unchanged",
        "// ... existing tasks ...",
        "*(other steps as before)*",
        "(reste inchangé)",
        "... 其余不变",
    ],
)
def test_the_rest_is_unchanged(lead, rest):
    reading = read_todos(f"[-] Load\n{lead}{rest}")
    assert (reading.lines, reading.partial) == ([Line("Load", ACTIVE)], True)


@pytest.mark.parametrize(
    "value",
    [
        "...\n[-] Load\n…",
        "[-] Load\n[...]",
        "[-] Load\netc.",
        "[-] Load ... (rest unchanged)",
        "[-] Load (rest unchanged)",
        "[-] Load\n<!-- rest unchanged -->",
        "[-] Load\n# ... rest unchanged",
        "[-] Load\nI have left everything after that unchanged, as agreed.",
        "| Task | Status |\n| Load | doing |\n| ... | ... |",
        ["[-] Load", "..."],
        [{"content": "Load", "status": "doing"}, {"content": "... rest unchanged"}],
    ],
)
def test_other_ways_to_leave_out_the_rest(value):
    reading = read_todos(value)
    assert (reading.lines, reading.partial) == ([Line("Load", ACTIVE)], True)


@pytest.mark.parametrize(
    "text",
    [
        "Keep the other columns unchanged",
        "Remaining tasks",
        "Rename A (others unchanged)",
        "Check the rest",
        "Wait...",
        "Mark it as done",
        "Tick it with [x] when ready",
        "Count `a [ ] b` rows",
    ],
)
def test_steps_that_only_sound_like_more(text):
    reading = read_todos(f"[ ] {text}")
    assert (reading.lines, reading.partial) == ([Line(text, PENDING)], False)


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ("[x] Load [ ] Clean", "several boxes"),
        ("[x] load [x] clean", "several boxes"),
        ("[x] Load[ ] Clean", "several boxes"),
        ("[ ] Plan\n- [x] Load - [ ] Clean", "Line 2.*several boxes"),
        (["[x] Load [ ] Clean"], "several boxes"),
        ("✅ Load ⏳ Clean", "several boxes"),
        ("✅ Load\n🔜 Clean", r'Line 2, "🔜 Clean".*looks like an item.*\[ \] pending'),
        ("❌ Load\n[ ] Clean", "Line 1.*looks like an item"),
        ("[x] Load\n→ Clean", "looks like an item"),
        ("[x] Load\n[- Clean", "looks like an item"),
        ("[x] Load\nTODO: Clean", "looks like an item"),
        ("[x] Load\nClean (pending)", "looks like an item"),
        ("[x] Load\n- **[?]** Clean", "Unknown marker"),
        ("... (rest unchanged)", "No item found"),
        ([{"content": "...", "status": "pending"}], "No item found"),
        ('Added #1-#3.\nStarted #2 "Fit".', "No item found"),
        ('Error: No item #9. The list is:\n#1 "Load" (pending)', "No item found"),
        ('#1 "Load" (pending), #2 "Fit" (pending)', "own line"),
        ("| # | Content | Status |\n| 1 | Load | Pending |\n\n[x] Load", "Send the list once"),
        ([{"id": "a7", "content": "ignored", "status": "done"}], "is not an id"),
    ],
)
def test_refused(value, message):
    with pytest.raises(TodoError, match=message):
        read_todos(value)


@pytest.mark.parametrize(
    "echo",
    [
        'Added #1-#3.\nStarted #2 "Clean".',
        'In progress: #2 "Clean".\nNext: #3 "Fit".',
        'The user made these edits on purpose. Follow them:\n- Deleted #4 "Plot".\n- Said "Hi".',
        '- Set #4 "Plot" to skipped.\n- Reworded #3 from "Fix" to "Fit".',
        'Error: There is no item #9. The list is:\n#1 "Load" (pending)\n#2 "Clean" (pending)',
    ],
)
def test_our_reply_beside_the_list_is_no_item(echo):
    assert read_todos(f"{echo}\n{CHECKLIST}").lines == THREE
    assert read_todos(f"{CHECKLIST}\n{echo}").lines == THREE


def test_items_written_as_our_errors_list_them():
    assert read_todos('#4 "Say \\"hi\\"" (completed)\n#7 "Fit" (in_progress)').lines == [
        Line('Say "hi"', DONE, id=4),
        Line("Fit", ACTIVE, id=7),
    ]


@pytest.mark.parametrize("text", ["ignored", "(unchanged)", "...", "N/A", "-", "same"])
def test_a_placeholder_beside_an_id(text):
    assert read_todos([{"id": "2", "content": text, "status": "done"}]).lines == [
        Line(status=DONE, id=2)
    ]
    assert read_todos(f"[x] #2 {text}").lines == [Line(status=DONE, id=2)]


def test_an_id_beside_a_text_is_a_hint():
    lines = read_todos([{"id": 2, "content": "Load"}, {"id": "a7", "content": "Fit"}]).lines
    assert lines == [Line("Load", hint="2"), Line("Fit", hint="a7")]


def test_two_objects_with_one_id_are_one_item():
    twice = [
        {"id": 1, "text": "Load"},
        {"id": 2, "text": "Fit"},
        {"id": 1, "text": "Load it", "done": True},
    ]
    assert read_todos(twice).lines == [Line("Load it", DONE, hint="1"), Line("Fit", hint="2")]


@pytest.mark.parametrize(
    "value",
    [
        [{"id": 0, "text": text} for text in "abc"],
        [{"id": 1, "text": "a", "subtasks": [{"id": 1, "text": "b"}, {"id": 2, "text": "c"}]}],
        [{"id": 1, "text": text, "phase": text} for text in "abc"],
    ],
)
def test_an_id_that_is_merely_reused_joins_nothing(value):
    assert [line.text for line in read_todos(value).lines] == ["a", "b", "c"]


def test_a_table_of_the_model_may_only_count_its_rows():
    lines = read_todos("| # | Task |\n| 1 | Load |\n| 7 | Fit |\n| new | Plot |").lines
    assert lines == [Line("Load", hint="1"), Line("Fit", id=7), Line("Plot")]


def test_both_notes():
    both = [Line("Load", PENDING, "500 rows", user_note="Use March\nand April")]
    text = "[ ] Load\n  500 rows\n  User's note: Use March\n  and April"
    table = "| Content | Status | Note | User's note |\n|Load|todo|500 rows|Use March<br>and April|"
    assert read_todos(text).lines == read_todos(table).lines == both


@pytest.mark.parametrize(
    "aside",
    [
        "```md\n- [ ] An example\n- [?] Another\n```",
        '~~~\n["An example"]\n~~~',
        "<!--\n- [ ] An idea\n-->",
        "<!-- - [ ] An idea -->",
        "- [Guide](https://example.com/guide)",
        "- [X](https://example.com)",
        "- **[P]**: may run beside others",
        "- **[US1]** the story",
        "## Notes\n- Commit often\n---",
    ],
)
def test_what_stands_beside_the_items(aside):
    for text in (f"{aside}\n{CHECKLIST}", f"{CHECKLIST}\n{aside}"):
        reading = read_todos(text)
        assert reading.lines == THREE
        assert reading.passed_over


def test_a_fence_in_a_note_is_kept_there():
    assert read_todos("[ ] Load\n  ```\n  - [ ] x\n  ```\n  - [x] Split").lines == [
        Line("Load", PENDING, "```\n- [ ] x\n```"),
        Line("Split", DONE),
    ]


def test_bold_labels_are_items_in_a_list_with_no_boxes():
    assert read_todos("- **[API]** Fix it\n- Ship").lines == [
        Line("**[API]** Fix it"),
        Line("Ship"),
    ]


@pytest.mark.parametrize(
    "todos",
    ["[x] Load", "[x] Load\n... (rest unchanged)", "[-] Load\n…", "✅ Load\n⏳ Clean\n⏳ Fit"],
)
def test_no_such_write_drops_a_step(todos):
    todo = TodoList("[ ] Load\n[ ] Clean\n[ ] Fit")
    todo.update_todo_list(todos)
    assert [item.text for item in todo.items] == ["Load", "Clean", "Fit"]


def test_real_replies_sent_back_change_nothing():
    todo = TodoList(CHECKLIST + "\n  In a day")
    todo.user.set_note(3, "Use recall ✅")
    todo.user.set_status(1, "pending")
    todo.user.move(3, before=2)
    todo.user.hold(1)
    todo.user.say("Hurry - done")
    replies = [todo.call("task_list_update", {"id": 2, "status": "in_progress"})]
    replies += [
        todo.call("mark_todo", {"id": 9}),
        todo.call("update_todo_list", {"todos": "[?] a"}),
    ]
    before = todo.items
    for reply in replies:
        todo.update_todo_list(f"{reply}\n{todo.to_markdown()}")
        assert todo.items == before
    todo.update_todo_list(todo.reminders())
    assert todo.items == before


@pytest.mark.parametrize("todos", ["[x] Load the data\n- [ ] Fit a model\n", ["Load it", "Fit"]])
def test_a_plain_list_compiles_no_pattern_of_ours(todos):
    code = (
        "import re, todo_widget.reading as reading\n"
        "re.compile = None\n"
        f"print(len(reading.read_todos({todos!r}).lines))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True, timeout=60) == "2\n"
