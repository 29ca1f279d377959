"""Restarts, running a cell again, the magics, and what a closed widget leaves behind."""

from playwright.sync_api import expect

from .person import PLAN, Person, show_list, texts
from .servers import until


def test_a_staged_edit_and_a_hold_outlive_a_kernel_restart(notebook):
    person = show_list(notebook, path="plan.jsonl")
    notebook.run("todo.mark_todo(1)")
    person.rename("Fit", "Fit a tree")
    person.hold("Report")
    expect(person.row("Report")).to_contain_text("Held")
    expect(person.view).not_to_contain_text("On its way")

    notebook.restart()
    notebook.run(0)

    expect(person.row("Fit a tree")).to_contain_text("Staged")
    expect(person.row("Report")).to_contain_text("Held")
    reply = notebook.value(
        "todo.call('update_todo_list', {'todos': '[x] Load\\n[-] Fit\\n[ ] Report'})"
    )
    assert 'Reworded #2 from "Fit" to "Fit a tree"' in reply
    assert texts(notebook) == ["Load", "Fit a tree", "Report"]


def test_a_newer_widget_takes_the_file_over_and_the_old_view_says_so(notebook):
    old = show_list(notebook, path="plan.jsonl")
    cell = notebook.start("old, todo = todo, TodoWidget(path='plan.jsonl'); todo")
    expect(old.view).to_contain_text("A newer list has taken over plan.jsonl")
    new = Person(notebook.cell(cell))
    new.add("Plot")
    expect(new.row("Plot")).to_contain_text("Staged")
    assert "taken over" in notebook.value("old.call('mark_todo', {'id': 1})")


def test_the_magics_command_the_newest_list(notebook):
    assert "no open todo list" in notebook.wait(notebook.start("%load_ext todo_widget\n%tasks"))
    notebook.wait_until_idle()
    person = show_list(notebook)
    assert "| 1 | Load | In Progress |" in notebook.run("%tasks status")
    assert "| 1 | Load | In Progress |" in notebook.run("%todos")

    notebook.run("%tasks off\n%tasks create off")
    assert notebook.value("[todo.tools(), todo.settings.create]") == [[], False]
    notebook.run("%tasks on\n%todos create on")
    assert notebook.value("[len(todo.tools()), todo.settings.create]") == [4, True]

    notebook.run("%tasks clear")
    person.sees()
    notebook.run("todo.hear('Plan:\\n1. Read it\\n2. Test it\\n3. Ship it')\n%tasks adopt")
    person.sees("Read it", "Test it", "Ship it")
    assert "The commands are: status" in notebook.wait(notebook.start("%tasks fly"))


LEFT_BEHIND = f"""
import gc, threading, time, tracemalloc, weakref
import comm
from IPython.display import clear_output
from todo_widget import TodoWidget

def settled():
    while any(thread.name == "todo-widget" for thread in threading.enumerate()):
        time.sleep(0.01)
    gc.collect()
    return {{
        "threads": threading.active_count(),
        "comms": len(comm.get_comm_manager().comms),
        "hooks": sum(map(len, get_ipython().events.callbacks.values())),
        "widgets": len(made),
    }}

def make_and_close(count):
    for number in range(count):
        todo = TodoWidget({PLAN!r})
        made.add(todo)
        if number % 100 == 0:
            made.add(todo.summary())
            display(todo)
            clear_output()
        todo.mark_todo(1)
        todo.close()

made = weakref.WeakSet()
make_and_close(1)
before = settled()
tracemalloc.start()
make_and_close(200)
after = settled()
"""


def test_two_hundred_closed_widgets_leave_no_thread_comm_hook_or_memory(notebook):
    notebook.run(LEFT_BEHIND, timeout=150)
    before, after, grown = notebook.value("before, after, tracemalloc.get_traced_memory()[0]")
    assert after == before
    assert after["widgets"] == 0
    # One widget holds over 10 KB.
    assert grown < 1_000_000
    person = show_list(notebook)
    person.add("Plot")
    expect(person.row("Plot")).to_contain_text("Staged")


def test_an_idle_widget_has_no_thread(notebook):
    person = show_list(notebook)
    person.add("Plot")
    expect(person.row("Plot")).to_contain_text("Staged")
    until(lambda: "todo-widget" not in notebook.value("[t.name for t in threading.enumerate()]"))
