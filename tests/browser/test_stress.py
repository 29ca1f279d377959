"""Floods, reloads and dropped connections end with the right list in Python and in the page."""

import random
import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from .busy import release, start_working
from .panel.sidebar import Sidebar
from .person import Person, show_list, texts


@pytest.mark.parametrize(
    "noise", ["pass", "print(number, flush=number % 2 == 0)"], ids=["alone", "amid prints"]
)
def test_ten_thousand_updates_end_with_the_right_view(notebook, noise):
    person = show_list(notebook)
    cell = notebook.start(
        "for number in range(1, 10_001):\n"
        "    todo.mark_todo(1 + number % 3, 'in_progress', note=f'Update {number}.')\n"
        f"    {noise}\n"
        "todo.mark_todo(1)"
    )
    notebook.wait(cell)
    person.sees("Update 9999.", "Update 10000.", "Update 9998.")
    expect(person.row("Load")).to_have_attribute("data-status", "completed")
    notebook.wait_for_text(0, "| 1 | Load | Completed | Update 9999. |")


# It resends the list as it read it a turn ago, with each step worded anew.
REWORDING_AGENT = """
import itertools, os
replies, known = [], [item.text for item in todo.items]
for ending in itertools.cycle([" (in detail)", "", " (quickly)", ""]):
    last_turn = os.path.exists("released")
    stale, known = known, [item.text.split(" (")[0] for item in todo.items] or known
    todos = "\\n".join(f"[ ] {text}{ending}" for text in stale)
    replies.append(todo.call("update_todo_list", {"todos": todos}))
    if last_turn:
        break
    time.sleep(0.3)
"""

# Through the views' own text boxes, but without a round trip to the test for each key.
TYPE_IN_BOTH = """
// A view draws in a microtask, so each `await` sees the result.
const fire = async (element, event) => element.dispatchEvent(event);
const type = async (view, label, text) => {
    const field = view.querySelector(`[aria-label='${label}']`);
    field.value = text;
    await fire(field, new Event("input", { bubbles: true }));
    return field;
};
const views = [panel.node, document.querySelector(".jp-Todos")];
for (const [index, text] of arg.entries()) {
    if (index % 100 === 50) kernel._ws?.close(4000);
    const view = views[index % 2];
    const [verb, , id] = text.split(" ");
    const label = { Check: "New todo", Mind: "Message the agent", Audit: "Text" }[verb];
    if (verb === "Tick" || verb === "Audit") {
        await type(view, "Find", `#${id}`);
        const [part, click] = label ? [".tw-body", "dblclick"] : [".tw-circle", "click"];
        await fire(view.querySelector(`[data-id='${id}'] ${part}`), new Event(click));
        await type(view, "Find", "");
    }
    const enter = new KeyboardEvent("keydown", { key: "Enter", bubbles: true });
    if (label) await fire(await type(view, label, text), enter);
    await new Promise((resolve) => setTimeout(resolve));
}
for (const view of views) await type(view, "New todo", "Half typed");
"""


@pytest.mark.timeout(360)
def test_a_thousand_edits_from_the_cell_and_the_sidebar_each_apply_once(open_notebook):
    notebook = open_notebook(reuse=False)
    sidebar = Sidebar(notebook)
    tables = [f"Verify table {id}" for id in range(1, 301)]
    people = [show_list(notebook, tables), sidebar.open().person()]
    fields = [person.view.get_by_role("textbox", name="New todo") for person in people]
    for field in fields:
        field.fill("Half typed")
    start_working(notebook, REWORDING_AGENT)
    ticked, reworded = range(1, 101), range(101, 201)
    typed = [f"Tick shard {id}" for id in ticked] + [f"Audit shard {id}" for id in reworded]
    typed += [f"{'Check' if number % 8 else 'Mind'} shard {number}" for number in range(800)]
    random.Random(1).shuffle(typed)

    # Each reload comes just after a dropped websocket, so it finds edits still on their way.
    for start, end in [(0, 255), (255, 610), (610, 1000)]:
        if start:
            notebook.reload()
            sidebar.open()
        for field in fields:
            expect(field).to_have_value("Half typed")
        notebook.js(TYPE_IN_BOTH, typed[start:end])
    added = [text for text in typed if text.startswith("Check")]
    for person in people:
        expect(person.view).to_contain_text(f"{len(ticked)}/{len(added) + len(tables):,}")
        expect(person.view).not_to_contain_text("On its way")
    release(notebook)

    tables[100:200] = [f"Audit shard {id}" for id in reworded]
    assert sorted(text.split(" (")[0] for text in texts(notebook)) == sorted(tables + added)
    assert set(tables[100:200]) < set(texts(notebook))
    assert notebook.value("[item.id for item in todo.items if item.finished]") == list(ticked)
    kinds = Counter(notebook.value("[act.kind for act in todo.overview().acts]"))
    assert [kinds[kind] for kind in ("status", "rename", "message", "add")] == [100, 100, 100, 700]
    told = re.findall(r"(?:Check|Mind|Audit) shard \d+", " ".join(notebook.value("replies")))
    assert set(told) == {text for text in typed if not text.startswith("Tick")}


def test_fifty_widgets_each_get_their_own_updates_and_edits(notebook):
    notebook.run(
        "import time\nfrom todo_widget import TodoWidget\n"
        "lists = [TodoWidget([f'Step {n}'], title=f'List {n}') for n in range(50)]"
    )
    # JupyterLab draws 50 outputs a cell, and a widget makes two.
    notebook.run("display(*lists[:25])")
    notebook.run("display(*lists[25:])")
    cell = notebook.start(
        "for turn in range(20):\n"
        "    for n, todo in enumerate(lists):\n"
        "        todo.mark_todo(1, 'in_progress', note=f'Turn {turn} of list {n}.')\n"
        "    time.sleep(0.05)\n"
        "while not (lists[0].staged and lists[49].staged): time.sleep(0.01)"
    )
    expect(notebook.page.locator(".tw-root li")).to_contain_text(
        [f"Turn 19 of list {n}." for n in range(50)]
    )
    for n in (0, 49):
        Person(notebook.page.locator(".jp-OutputArea-child:has(.tw-root)").nth(n)).add(f"For {n}")
    notebook.wait(cell)

    staged = notebook.value("[[change.text for change in todo.staged] for todo in lists]")
    assert staged == [["For 0"], *[[]] * 48, ["For 49"]]


def test_a_long_list_is_patched_and_a_view_that_misses_a_patch_recovers(notebook):
    person = show_list(notebook, [f"Check shard {number}" for number in range(300)])
    people = [person, Sidebar(notebook).open().person()]
    people[1].row("Check shard 0").wait_for()
    # From here on no whole snapshot leaves Python, so only patches can change the views.
    notebook.run(
        "while any(it.name == 'todo-widget' for it in threading.enumerate()): time.sleep(0.01)\n"
        "publisher = todo._host.publisher; show, publisher._show = publisher._show, len\n"
        "todo.mark_todo(1, note='By a patch'); todo.add_todo('Added', before=3)\n"
        "todo.user.move(6, before=2); todo.user.delete(4); todo.apply_staged()"
    )
    rows = ["By a patch", "shard 5", "shard 1", "Added", "shard 2", "shard 4"]
    for each in people:
        expect(each.view.locator(".tw-row")).to_contain_text(rows)
        expect(each.view.locator(".tw-row", has_text="shard 3")).to_have_count(0)

    notebook.run("publisher._show, publisher._send = show, len; todo.mark_todo(2, note='Whole')")
    for each in people:
        expect(each.view).to_contain_text("Whole")
