"""Each call of a bare list, at sizes ten times apart."""

import subprocess
import sys
from itertools import pairwise

from todo_widget import TodoList
from todo_widget.reading import read_todos

from .report import median_ms, table

SIZES = [100, 1000, 10_000]


def distinct(size):
    return [f"Rebuild the Zürich index for shard {n}, then verify it" for n in range(size)]


def checklist(texts):
    """Half done, so that finding the next item has some way to go."""
    marks = ["x"] * (len(texts) // 2) + ["-"] + [" "] * len(texts)
    return "\n".join(f"[{mark}] {text}" for mark, text in zip(marks, texts, strict=False))


def cases(size):
    """By name: what to prepare, and what to time."""
    texts, equal, current = distinct(size), ["Run the tests"] * size, size // 2 + 1
    whole, backwards, same = checklist(texts), checklist(texts[::-1]), checklist(equal)

    def made(todos=texts):
        return lambda: TodoList(todos)

    def edited():
        todo = TodoList(whole)
        for id in range(1, size, size // 10):
            todo.user.rename(id, f"Mine {id}")
            todo.user.move(id + 1)
            todo.user.delete(id + 2)
        return todo

    def rewritten():
        todo = TodoList(whole)
        todo.update_todo_list(backwards)
        return todo

    return {
        "read a checklist": (lambda: whole, read_todos),
        "first write": (TodoList, lambda todo: todo.update_todo_list(whole)),
        "whole-list write": (made(), lambda todo: todo.update_todo_list(whole)),
        "all texts equal": (made(equal), lambda todo: todo.update_todo_list(same)),
        "order reversed": (made(), lambda todo: todo.update_todo_list(backwards)),
        "stale, after 30 edits": (edited, lambda todo: todo.update_todo_list(whole)),
        "`mark_todo`": (made(whole), lambda todo: todo.mark_todo(current)),
        "the same by `call`": (made(whole), lambda t: t.call("mark_todo", f'{{"id":{current}}}')),
        "`user.rename`": (made(), lambda todo: todo.user.rename(current, "Mine")),
        "`news`, with none": (made(), TodoList.news),
        "`reminders`": (made(whole), TodoList.reminders),
        "`to_markdown`": (made(whole), TodoList.to_markdown),
        "`restore`": (rewritten, lambda todo: todo.restore(1)),
    }


def import_ms(before, statement):
    code = f"import time; {before}; t = time.time(); {statement}; print(time.time() - t)"
    return min(float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(5)) * 1e3


def main():
    times = {}
    for size in SIZES:
        for name, (prepare, call) in cases(size).items():
            times.setdefault(name, []).append(median_ms(call, prepare))
    table(
        ["ms", *(f"{size:,} items" for size in SIZES), "worst growth for 10x"],
        [[name, *ms, f"{max(b / a for a, b in pairwise(ms)):.1f}x"] for name, ms in times.items()],
    )
    table(
        ["import", "ms"],
        [
            ["`TodoList`", import_ms("pass", "import todo_widget")],
            [
                "`TodoWidget`, after anywidget",
                import_ms("import anywidget", "from todo_widget import TodoWidget"),
            ],
        ],
    )
