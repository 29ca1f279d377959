import pytest

from todo_widget.core.errors import TodoError
from todo_widget.core.items import Line, Status
from todo_widget.reading import read_todos

PENDING, ACTIVE, DONE, BLOCKED, SKIPPED = Status
CLEAN = [Line("Load", DONE), Line("Fit", PENDING)]


@pytest.mark.parametrize(
    "text",
    [
        "[x] Load\n[ ] Fit",
        "\ufeff[x] Load\r[ ] Fit\u2028",
        "[ x ]  Load \n\n\n[  ]\tFit",
        "[✓] Load\n[\xa0]\xa0Fit",
        "[✔️] Load\n[_] Fit",
        "[Completed]: Load\n[TODO] Fit",
        "-[x] Load\n-[ ] Fit",
        "• [x] Load\n– [ ] Fit",
        "1. - [x] Load\n1.1 [ ] Fit",
        "a) [x] Load\nb) [ ] Fit",
        "#1 [x] Load\n#2 [ ] Fit",
        "Step 1: [x] Load\nStep 2: [ ] Fit",
        "> - [x] Load\n> - [ ] Fit",
        "## [x] Load\n## [ ] Fit",
        "- **[x] Load**\n- **[ ]** Fit",
        "`[x]` Load\n`[ ]` Fit",
        "\\[x\\] Load\n\\[ \\] Fit",
        "［x］Load\n［\u3000］Fit",
        "✅ Load\n- ⬜ Fit",
        "[x] Load\n        [ ] Fit\n    ",
        '"[x] Load\n[ ] Fit"',
        '"[x] Load\\n[ ] Fit"',
        "'[x] Load\\n[ ] Fit'",
        '"""\n[x] Load\n[ ] Fit\n"""',
        '"[x] Load",\n"[ ] Fit"',
        "“[x] Load\n[ ] Fit”",
        "```markdown\n[x] Load\n[ ] Fit\n```",
        "```markdown\\n[x] Load\\n[ ] Fit\\n```",
        "\\n[x] Load\\n[ ] Fit",
        "[x] Load\\r\\n\\r\\n- [ ] Fit\\n",
        "[x] Load\\\\n[ ] Fit",
        '<parameter name="todos">[x] Load\n[ ] Fit</parameter></invoke>',
        "<todos><![CDATA[[x] Load\n[ ] Fit]]></todos>",
        "<anything>\n[x] Load\n[ ] Fit\n</anything>",
        "| Task | Done |\n|:--|--|\n| Load | [x] |\n| Fit | [ ] |",
        "| Content | Status |\\n|---|---|\\n| Load | ✅ Done |\\n| Fit | Pending |",
    ],
)
def test_reads_like_the_clean_list(text):
    reading = read_todos(text)
    assert (reading.lines, reading.passed_over) == (CLEAN, [])


def test_every_marker():
    lines = read_todos("[] a\n[-] a\n[~] a\n[/] a\n[X] a\n[!] a\n[s] a\n[cancelled] a").lines
    statuses = [PENDING, ACTIVE, ACTIVE, ACTIVE, DONE, BLOCKED, SKIPPED, SKIPPED]
    assert [line.status for line in lines] == statuses


@pytest.mark.parametrize(
    "text",
    [
        "- Load\n* Fit",
        "- Load\n - Fit",
        "1) Load\n(2) Fit",
        "1.Load\n2.Fit",
        "1. Load\n      2. Fit",
        "Step 1: Load\nStep 2 - Fit",
        "1. Load\\n2. Fit",
    ],
)
def test_no_box_gives_no_status(text):
    assert read_todos(text).lines == [Line("Load"), Line("Fit")]


@pytest.mark.parametrize(
    "text",
    [
        "Read C:\\new\\notes.csv",
        "Split on \\n and \\t",
        "Close the </div>",
        "<img src=x onerror=alert(1)>",
        "Explain the [x] marker",
        "[backend] Fix it",
        "2. Second attempt",
        '"Quoted"',
        "Replace &amp; and &#39;",
        "می‌خواهم 👩‍🔬 数据",
    ],
)
def test_text_is_kept(text):
    assert read_todos(f"[ ] {text}").lines == [Line(text, PENDING)]


def test_a_link_is_not_a_box():
    assert read_todos("- [Docs](docs.md) need work").lines == [Line("[Docs](docs.md) need work")]


def test_notes():
    text = (
        "- [ ] Clean\n  keep ids\n\n  - a detail\n      deeper\n"
        "- [ ] Fit\n  - [x] Split\n    80/20\n  - Scale\n  [see the docs]\n- [ ] Plot\n\t{'a': 1}"
    )
    assert read_todos(text).lines == [
        Line("Clean", PENDING, "keep ids\n\n- a detail\n    deeper"),
        Line("Fit", PENDING, "[see the docs]"),
        Line("Split", DONE, "80/20"),
        Line("Scale"),
        Line("Plot", PENDING, "{'a': 1}"),
    ]


def test_a_note_after_a_literal_break():
    lines = read_todos("[ ] Load\\n  from C:\\new\\n[ ] Fit").lines
    assert lines == [Line("Load", PENDING, "from C:\\new"), Line("Fit", PENDING)]


@pytest.mark.parametrize("prose", ["<todo text='Fit'/>", "<Deploy it>", '("Fit" is optional)'])
def test_what_only_looks_like_a_wrapper_is_reported(prose):
    assert read_todos(f"[ ] Load\n{prose}").passed_over == [prose]


def test_sections():
    reading = read_todos("[ ] a\n# Data\n[ ] b\n**Model:**\n[ ] c\n---\n[ ] d\n### C#\n[ ] e")
    assert [line.section for line in reading.lines] == [None, "Data", "Model", None, "C#"]
    assert reading.passed_over == []


def test_whatever_is_not_an_item_is_reported():
    reading = read_todos("My plan:\n```\n[ ] Load\nFit it\n[ ] Plot\n```\n| a | b |\n## Deploy")
    assert [line.text for line in reading.lines] == ["Load", "Plot"]
    assert reading.passed_over == ["My plan:", "Fit it", "| a | b |", "## Deploy"]


def test_the_reminders_table():
    reading = read_todos(
        "REMINDERS\n\n| # | Content | Status | Note | Section |\n|---|---|---|---|---|\n"
        "| 4 | a \\| b \\<i> C:\\\\ | In Progress (held) | one<br>\\<br> | Data |\n"
        "| 7 | Content | Pending | | |\n\n- Deleted #5"
    )
    assert reading.lines == [
        Line("a | b <i> C:\\", ACTIVE, "one\n<br>", "Data", id=4),
        Line("Content", PENDING, id=7),
    ]
    assert reading.passed_over == ["REMINDERS", "- Deleted #5"]


@pytest.mark.parametrize("empty", ["", " \n", "[]", '""', "```json\n[]\n```", "<todos></todos>"])
def test_empty(empty):
    assert read_todos(empty).lines == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Load\nFit", 'No item found in "Load"'),
        ("null", 'No item found in "null"'),
        ("## Load", "No item found"),
        ("- content: Load\n  status: done", "Line 2.*YAML is not read"),
        ("---", "No item found"),
        ("[ ] Load\n[?] Fit", r'Line 2, "\[\?\] Fit": Unknown marker "\[\?\]".*\[x\] completed'),
        ("[ ] Load\n  - [?] Fit", "Line 2.*Unknown marker"),
        ("- [banana] Load", "Unknown marker.*banana"),
        ("[ ] Load\n[ ]", "Line 2.*text is empty"),
        ("[x] Load, [ ] Fit", "several boxes on one line"),
        ("[x] Load [-] Fit [ ] Plot", "several boxes on one line"),
        ("| Task | Status |\n| a | b | Done |", "Line 2.*more cells"),
        ("| Task | Status |\n| a | Meh |", 'Line 2.*Unknown status "Meh"'),
    ],
)
def test_errors_name_the_cause(text, message):
    with pytest.raises(TodoError, match=message):
        read_todos(text)
