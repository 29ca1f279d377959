import pytest

from todo_widget import TodoError, TodoList
from todo_widget.core.items import Line, Status
from todo_widget.reading import find_plan

STEPS = ["Load data", "Fit model", "Plot it"]
NUMBERED = "1. Load data\n2. Fit model\n3. Plot it"
BULLETED = "- Load data\n- Fit model\n- Plot it"


def texts(message):
    return [line.text for line in find_plan(message)]


@pytest.mark.parametrize("steps", [NUMBERED, BULLETED])
@pytest.mark.parametrize(
    "title",
    [
        "Plan:",
        "PLAN:",
        "Plan",
        "**Plan:**",
        "**Plan**:",
        "**Plan**",
        "__Plan:__",
        "*Plan:*",
        "## Plan",
        "### **Plan:**",
        "# 📋 Implementation Plan",
        "## Plan: churn model",
        "## Plan for the churn model",
        "Plan: build a churn model",
        "Plan (revised):",
        "Plan of action:",
        "Updated plan:",
        "Here's my plan:",
        "Here’s the plan.",
        "Sure! Here is a step-by-step plan to get there:",
        "I looked at the data, and my plan is as follows:",
        "I came up with a plan:",
        "I plan to:",
        "<plan>",
        "## Plan\n\nI will do the following:",
        "## Plan\n### Goal\n- Predict churn\n### Steps",
        "Plan:\n```",
    ],
)
def test_titles(title, steps):
    assert find_plan(f"Let me think.\n\n{title}\n{steps}\n\nShall I go on?") == [
        Line(text) for text in STEPS
    ]


@pytest.mark.parametrize(
    "steps",
    [
        "1) Load data\n\n2) Fit model\n\n3) Plot it",
        "1. Load data\n1. Fit model\n1. Plot it",
        "  1. Load data\r\n  2. Fit model\r\n  3. Plot it\r\n",
        "• Load data\n• Fit model\n• Plot it",
        "- [ ] Load data\n  - [ ] Fit model\n- [ ] Plot it",
        "Step 1: Load data\nStep 2: Fit model\nStep 3: Plot it",
        "**Step 1:** Load data\n**Step 2:** Fit model\n**Step 3:** Plot it",
        "**1. Load data**\n- quickly\n\n**2. Fit model**\nWith care.\n\n**3. Plot it**",
        "### Step 1: Load data\n\n1. Open\n2. Read\n### Step 2: Fit model\n### Step 3: Plot it",
        "1. **Load data**\n2. **Fit** model\n3. **Plot it:**",
        "1. Load data\n\nThis is slow.\n\n2. Fit model\n- linear\n3. Plot it",
    ],
)
def test_forms_of_steps(steps):
    assert texts(f"Plan:\n{steps}") == STEPS


def test_steps_on_the_title_line():
    assert texts("Plan: 1. Load data 2. Fit model 3. Plot it") == STEPS
    assert texts("Plan: (1) Load data, (2) Fit model, (3) Plot it") == STEPS
    assert texts("Plan: 1. Load data\n2. Fit model\n3. Plot it") == STEPS


@pytest.mark.parametrize("steps", [NUMBERED, BULLETED])
@pytest.mark.parametrize(
    "after",
    [
        "\n\nRisks:\n- Leaks\n- Drift",
        "\nRisks:\n1. Leaks\n2. Drift",
        "\n\n**Open questions**\n- Which year?",
        "\n\n### Notes\n1. Leaks",
        "\n\nRisks of this plan:\n- Leaks",
        "\n\nWhy this plan works:\n- It is short",
        "\n\n---\n\nFiles:\n  - a.py",
        "\n\nDoes this plan look right?\n1. Yes\n2. No",
        "\n\nPlan: 3 to add, 0 to change.",
    ],
)
def test_what_follows_is_left_out(steps, after):
    assert find_plan(f"## Plan\n{steps}{after}") == [Line(text) for text in STEPS]


def test_a_list_of_another_kind_ends_the_plan():
    assert find_plan(f"Plan:\n{NUMBERED}\n\n- Leaks") == [Line(text) for text in STEPS]
    assert texts(f"Plan:\n{NUMBERED}\n\n1. Leaks") == STEPS


def test_the_last_plan_wins():
    assert texts(f"Plan:\n1. Old\n2. Older\n\nOn second thought, a new plan:\n{NUMBERED}") == STEPS


def test_details_become_notes():
    message = (
        "Plan:\n1. **Load data**: from the CSV\n   - drop nulls\n     - all of them\n"
        "2. [x] Write the test plan:\n   Test plan:\n   - unit\n3. **Plot** - residuals of 2**n"
    )
    assert find_plan(message) == [
        Line("Load data", note="from the CSV\n- drop nulls\n  - all of them"),
        Line("Write the test plan", Status.COMPLETED, "Test plan:\n- unit"),
        Line("Plot - residuals of 2**n"),
    ]


@pytest.mark.parametrize(
    "form", ["## Plan\n### {}\n{}\n### {}\n{}", "Plan:\n**{}**\n{}\n\n**{}**\n{}"]
)
def test_phases_become_sections(form):
    message = form.format("Phase 1", "1. Load\n2. Clean", "Phase 2", "1. Fit") + "\n### Risks\n1. X"
    assert [(line.text, line.section) for line in find_plan(message)] == [
        ("Load", "Phase 1"),
        ("Clean", "Phase 1"),
        ("Fit", "Phase 2"),
    ]


@pytest.mark.parametrize(
    "message",
    [
        "",
        "Plan:",
        NUMBERED,
        f"The planets:\n{BULLETED}",
        f"The Pro plan includes:\n{BULLETED}",
        f"I followed the plan.\n{BULLETED}",
        f"Plan: none needed.\n\nWhat I did:\n{BULLETED}",
        f"## Plan\nNothing to do.\n## Results\n{BULLETED}",
    ],
)
def test_no_plan(message):
    assert find_plan(message) == []


@pytest.mark.parametrize(
    ("steps", "limit"),
    [
        ("- " + "x" * 2001, "2,000 characters"),
        ("- a\n" * 10_001, "10,000 items"),
        ("\n" * 50_001, "50,000 lines"),
    ],
    ids=["text", "items", "lines"],
)
def test_a_plan_past_a_limit_names_it(steps, limit):
    with pytest.raises(TodoError, match=limit):
        TodoList().adopt(f"Plan:\n{steps}")
    assert TodoList(preset="pi").hear(f"Plan:\n{steps}") == ""


def test_odd_brackets_stay_text():
    assert texts("Plan:\n1. [?] Load\n2. [api] Fix") == ["[?] Load", "[api] Fix"]
