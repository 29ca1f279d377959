import os
import time
from pathlib import Path

import pytest

from todo_widget.documents import read_document

SAMPLE = Path(__file__).with_name("tasks.md").read_bytes()


def until(condition, seconds=15):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "The wait timed out."
        time.sleep(0.005)


def ticked(data, *names, mark="x"):
    for name in names:
        assert f"[ ] {name} ".encode() in data
        data = data.replace(f"[ ] {name} ".encode(), f"[{mark}] {name} ".encode())
    return data


def save_by_rename(path, data):
    draft = path.with_suffix(".new")
    draft.write_bytes(data)
    os.replace(draft, path)


def save_in_place(path, data):
    path.write_bytes(data)


each_save = pytest.mark.parametrize("save", [save_by_rename, save_in_place])


def problem(todo):
    return todo.overview().problem or ""


def statuses(todo):
    return {item.text.split()[0]: item.status for item in todo.items}


def agree(todo, path):
    in_file = [(line.text, line.status, line.user_note) for line in read_document(path)]
    return in_file == [(item.text, item.status, item.user_note) for item in todo.items]
