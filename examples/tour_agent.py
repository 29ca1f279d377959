"""The tour's scripted agent. It does whatever the list says next, and notes what it found.

Like a real model, it sends its own copy of the plan again and again, and soon in other words.
"""

import time

from stdlib_study import SKILLS, perform

from todo_widget import Stopped
from todo_widget.integrations.conversation import Conversation

SECONDS_A_STEP = 5
# Each step as it is first planned, and as the agent words it from the third step on.
PLAN = [
    ("Read the standard library's source", "Read the standard library's source (done)"),
    ("Find the biggest modules", "Found the biggest modules"),
    ("Find the longest function", "Find the longest function (in lines)"),
    ("Measure the typical length", "Measure typical length"),
    ("Leave out private functions", "Leave out the private functions (_name)"),
    ("Measure how many have a docstring", "Measure how many have docstrings"),
    ("Find the most common names", "Find most common names (top three)"),
]
MARKS = {"completed": "x", "in_progress": "-"}
_printed = set()


def think():
    """A model would be writing its answer."""
    time.sleep(SECONDS_A_STEP)


def scripted_agent(todo):
    run = Conversation(todo)
    _printed.clear()
    try:
        if not todo.current:
            run.call("task_list_set", {"tasks": own_plan([]).replace("[ ]", "[-]", 1)})
        while take_turn(todo, run):
            pass
    except Stopped as stop:
        print(stop)


def take_turn(todo, run):
    """Returns whether there is more to do."""
    read(run.before_turn())  # Waits during a pause.
    run.hear("")
    read(run.call("update_todo_list", {"todos": own_plan(todo.items)}))
    if not (step := todo.current) or step.status == "blocked":
        return False
    think()
    if objection := run.before_tool():  # The person has just changed this step, or said something.
        read(objection)
        return True
    done = [item.text for item in todo.items if item.status == "completed"]
    messages = [act.text for act in todo.overview().acts if act.kind == "message"]
    finding = perform(step.text, done + messages)
    run.after_tool("study", failed=not finding)
    note = finding or f"This script knows: {', '.join(SKILLS)}."
    status = "completed" if finding else "skipped"
    read(run.call("mark_todo", {"id": step.id, "status": status, "note": note}))
    return bool(todo.current or todo.staged or run.stopped)


def own_plan(items):
    """It has none of the person's edits: only the first steps, and which of them are done."""
    marks = {item.text: MARKS.get(item.status, " ") for item in items}
    reworded = sum(item.finished for item in items) >= 2
    return "\n".join(
        f"[{marks.get(first) or marks.get(later, ' ')}] {later if reworded else first}"
        for first, later in PLAN
    )


def read(text):
    """Prints what the text says about the person, leaving out what was printed before."""
    lines = text.partition("REMINDERS")[0].splitlines()
    new = [line for line in lines if line not in _printed and ("user" in line or line[:1] == "-")]
    _printed.update(new)
    if new:
        print("The agent reads:", *new, sep="\n  ")
