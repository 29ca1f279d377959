"""Files of format 1 from random sessions, and the check that they open whole.

`record` runs under the last code that wrote that format, so it uses only calls that both have.
"""

import random
import re
from contextlib import suppress
from pathlib import Path

from todo_widget import Status, TodoError, TodoList


def record_many(count, folder):
    return [record(seed, Path(folder) / f"old-{seed}.jsonl") for seed in range(count)]


def record(seed, path):
    """Plays a session, and returns its file with what the same code finds on opening it."""
    chance = random.Random(seed)
    stale = [f"[ ] Load t{n}" for n in range(5)]
    todo = TodoList("\n".join(["## Data", *stale]), path=path, approval_timeout=1e-6)
    todo.observe(lambda change: _answer(todo, change, chance), "proposal")
    for n in range(5, chance.randrange(6, 30)):
        with suppress(TodoError):
            (_edit if chance.random() < 0.6 else _work)(todo, chance, n, stale)
    todo.close()
    session = {"file": path.read_text("utf-8"), "stale": "\n".join(stale)}
    return session | {"found": open_and_look(path, session["stale"])}


def open_and_look(path, stale):
    todo = TodoList(path=path, approval_timeout=1e-6)
    found = {
        "title": todo.title,
        "items": _items(todo),
        "staged": sorted({change.id for change in todo.staged if change.kind != "move"}),
        "history": [
            [r.author, r.action, r.at, r.title, sorted({c.id for c in r.changes})]
            for r in todo.history
        ],
    }
    subtasks, holds, news = todo.subtasks, todo.holds, todo.news()
    todo.apply_staged()
    listed = {item.id for item in todo.items}
    told = {int(id) for id in re.findall(r"(?m)^- \D*#(\d+)", news)}
    # Today a subtask, a hold and the news of a move leave the list with their item.
    found |= {
        "edited": _items(todo),
        "subtasks": {
            sub.title: [_items(sub), len(sub.staged)]
            for sub in subtasks
            if int(sub.title.rpartition("#")[2]) in listed
        },
        "holds": sorted(item.id for item in todo.items if item.id in holds and not item.finished),
        "told": [sorted(told & listed), sorted(re.findall(r"Deleted #\d+|Feedback \d+", news))],
    }
    # Over a finished list it would begin a new task, which today inherits no deletion.
    is_open = any(item.added_by == "agent" and not item.finished for item in todo.items)
    reply = todo.call("update_todo_list", {"todos": stale}) if is_open else ""
    found["left out"] = sorted(re.findall(r"#\d+", " ".join(re.findall(r"Left out #.*", reply))))
    found["wordings"] = [item.text for item in todo.items if item.text.startswith("Mine")]
    todo.close()
    return found


def losses(session, path):
    """The parts that today's code does not find as the old code did."""
    path.write_text(session["file"], "utf-8")
    old, new = session["found"], open_and_look(path, session["stale"])
    # Today a finished step in the person's words is kept too.
    if set(old["wordings"]) <= set(new["wordings"]):
        new["wordings"] = old["wordings"]
    return {part: (old[part], new[part]) for part in old if old[part] != new[part]}


def _items(todo):
    fields = ("id", "text", "status", "note", "section", "added_by", "started_at", "finished_at")
    return [[getattr(item, field) for field in fields] for item in todo.items]


def _edit(todo, chance, n, stale=None):
    items = todo.proposal.items if todo.proposal else todo.items
    id, other = (chance.choice(items).id if items else 1 for _ in range(2))
    method, *arguments = chance.choice(
        [
            ("add", f"Added t{n}", chance.choice([None, other])),
            ("rename", id, f"Mine t{n}"),
            ("set_status", id, chance.choice(list(Status))),
            ("set_note", id, chance.choice([f"Note {n}", None])),
            ("move", id, other),
            *[(method, id) for method in ("delete", "delete", "hold", "release", "take_back")],
        ]
    )
    getattr(todo.user, method)(*arguments)


def _work(todo, chance, n, stale):
    id = chance.choice(todo.items).id if todo.items else 1
    todo.approval = chance.choice(["never", "never", "always"])
    kind = chance.choice(["write"] * 4 + ["mark"] * 3 + ["read", "apply", "subtask", "new", "undo"])
    if kind == "write":
        stale[chance.randrange(len(stale))] = f"[{chance.choice(' -x')}] Load t{n}"
        if chance.random() < 0.5:
            todo.update_todo_list("\n".join(stale))
        else:
            todo.call("update_todo_list", {"todos": "\n".join(stale)})
    elif kind == "mark":
        todo.call("mark_todo", {"id": id, "note": f"Result {n}"})
    elif kind == "read":
        chance.choice([todo.news, todo.reminders])()
    elif kind == "apply":
        todo.apply_staged()
    elif kind == "subtask":
        subtask = todo.subtask(f"Subtask {n} of #{id}", "[-] Axes\n[ ] Labels", parent=id)
        subtask.user.rename(1, "Scales")
    elif kind == "new":
        stale[:] = [f"[ ] Load t{n}_{k}" for k in range(3)]
        todo.task_list_set("\n".join(stale), title=f"Task {n}")
    else:
        todo.user.restore(chance.randint(1, todo.revision))


def _answer(todo, change, chance):
    if change.new and not change.old:
        with suppress(TodoError):
            _edit(todo, chance, chance.randrange(100, 10_000))
        feedback = f"Feedback {chance.randrange(99)}"
        with suppress(TodoError):
            chance.choice([todo.user.approve, lambda: todo.user.reject(feedback), todo.news])()
