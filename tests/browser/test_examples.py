"""The example notebooks do what their text promises."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from .busy import release
from .kernels import ROOT
from .person import Person
from .servers import until

EXAMPLES = ROOT / "examples"
# The agent thinks until the test lets it go on, so no test races it.
SLOW_THINKER = """
import os, time, tour_agent
def think():
    open("thinking", "w").close()
    while not os.path.exists("released"): time.sleep(0.01)
tour_agent.think = think
"""
# With a key, an example would call a real model.
NO_KEY_AND_NO_DELAY = """
import os, agent_demo
agent_demo.SECONDS_A_STEP = 0
for name in [name for name in os.environ if name.endswith("_API_KEY")]: del os.environ[name]
"""


@pytest.fixture
def run_example(open_notebook):
    def run(name, setup=SLOW_THINKER, **options):
        notebook = open_notebook(EXAMPLES / f"{name}.ipynb", **options)
        for module in EXAMPLES.glob("*.py"):
            shutil.copy(module, notebook.path.parent)
        notebook.value(f"exec({setup!r}, {{}})")
        notebook.js("app.commands.execute('notebook:run-all-cells')")
        return notebook

    return run


@pytest.fixture
def tour(run_example):
    """The agent is thinking about its first step."""
    notebook = run_example("tour")
    until((notebook.path.parent / "thinking").exists)
    return notebook, Person(notebook.cell(1))


def findings(notebook):
    """By id, once the cells have ended."""
    return dict(notebook.value("[(item.id, item.agent_note) for item in todo.items]"))


def counted(finding):
    return re.search(r"\d,\d{3}", finding)[0]


def test_edits_hold_against_the_rewording_agent_and_change_what_it_does(tour):
    notebook, person = tour
    person.press("Edit")
    rows = person.view.get_by_role("listitem")
    rows.nth(6).get_by_role("combobox", name="Status").select_option("skipped")
    rows.nth(4).get_by_role("textbox", name="Text").press("Alt+ArrowUp")
    rows.nth(2).get_by_role("button", name="Delete").click()
    person.view.get_by_role("textbox", name="New todo").fill("Find the most common arguments")
    person.press("Save")
    expect(person.row("most common arguments")).to_contain_text("Staged")
    release(notebook)

    found = findings(notebook)
    assert list(found) == [1, 2, 5, 4, 6, 7, 8]
    assert notebook.value("todo.items[3].text") == "Measure typical length"
    assert found[7] is None
    assert re.match(r"\w+ \(\d+\), ", found[8])
    # As planned, the length would have been measured with the private functions still in.
    assert counted(found[4]) == counted(found[5]) != counted(found[1])
    assert found[4].startswith("The median")
    assert "The agent reads" in notebook.text(1)
    assert notebook.value("[item.text for item in demo.items]")[1:] == ["Fit a linear model"]


def test_a_pause_and_a_message_change_what_the_agent_does(tour):
    notebook, person = tour
    person.press("Pause")
    expect(person.view).to_contain_text("Pausing")
    person.view.get_by_role("textbox", name="Message the agent").fill("Use the mean")
    person.press("Send")
    expect(person.view.locator(".tw-sent")).to_contain_text("Staged")
    release(notebook)
    expect(person.view).to_contain_text("Paused")
    expect(person.view).to_contain_text("0/7")
    person.press("Resume")
    assert findings(notebook)[4].startswith("The mean")
    assert "Use the mean" in notebook.text(1)


def test_a_stopped_tour_goes_on_and_a_finished_one_starts_clean(tour):
    notebook, person = tour
    person.press("Stop")
    expect(person.view).to_contain_text("Stopping")
    person.add("Find the most common arguments")
    expect(person.row("most common arguments")).to_contain_text("Staged")
    release(notebook)
    assert not any(findings(notebook).values())
    notebook.run(1)
    assert list(filter(findings(notebook).get, range(1, 20))) == list(range(1, 9))

    person.add("Include the packages")
    expect(person.row("Include the packages")).to_contain_text("Staged")
    (notebook.path.parent / "released").unlink()
    notebook.start(1)
    expect(person.view).to_contain_text("0/8")
    expect(person.view.locator(".tw-note:visible")).to_have_count(0)
    release(notebook)
    assert all(findings(notebook).values())


def test_save_is_in_sight_on_a_small_screen(run_example):
    notebook = run_example("tour", viewport={"width": 1280, "height": 800})
    person = Person(notebook.cell(1))
    expect(person.view).to_contain_text("0/7")
    notebook.js("panel.content.outerNode.scrollTop = 0")
    person.press("Edit")
    expect(person.button("Save")).to_be_in_viewport(ratio=1)


def test_the_plan_is_edited_and_approved_and_its_expensive_step_held(run_example):
    notebook = run_example("approval")
    release(notebook)
    person = Person(notebook.cell(2))
    expect(person.button("Approve")).to_be_visible()
    person.press("Edit")
    person.view.get_by_role("listitem").nth(1).get_by_role("button", name="Delete").click()
    person.press("Save")
    person.hold("Include the packages")
    person.press("Approve")
    person.press("Leave out the private ones")
    expect(person.row("Include the packages")).to_contain_text("Waiting")
    expect(person.view).to_contain_text("2/4")
    person.press("Continue")

    found = findings(notebook)
    assert list(found) == [1, 3, 4, 5]
    assert all(found.values())
    assert found[1] == notebook.value("perform('Read', ['private'])")


def test_a_finished_step_leads_to_its_cell_and_can_be_sent_back(run_example):
    notebook = run_example("review", setup="")
    assert "have a docstring" in findings(notebook)[3]
    cells = "[[cell.id for cell in todo.activity(id).cells] for id in (1, 2, 3)]"
    assert notebook.value(cells) == [["review-4"], ["review-5"], ["review-6"]]

    notebook.page.get_by_role("tab", name="Todos").click()
    person = Person(notebook.page.get_by_role("region", name="Todos", exact=True))
    person.row("Read the whole").locator(".tw-text").click()
    person.view.get_by_role("button", name="Go to cell").click()
    expect(notebook.cell(3)).to_be_in_viewport()
    person.row("Read the whole").hover()
    person.row("Read the whole").get_by_role("button", name="Redo").click()
    comment = person.view.get_by_role("textbox", name="Comment")
    comment.fill("Read the packages too")
    comment.press("Enter")
    until(lambda: notebook.value("len(todo.staged)"))
    assert "Read the packages too" in notebook.run(7)


@pytest.mark.parametrize("name", sorted(path.stem for path in EXAMPLES.glob("agent_*.ipynb")))
def test_a_frameworks_agent_works_through_its_list(run_example, name):
    notebook = run_example(name, setup=NO_KEY_AND_NO_DELAY)
    assert list(findings(notebook).values()) == ["216.4 ms", "110.0 ms", "256.5 ms", "870 ms"]
    assert "(Scripted answer)" in notebook.text(4)
    expect(Person(notebook.cell(4)).view).to_contain_text("4/4")
