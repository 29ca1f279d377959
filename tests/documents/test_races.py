"""Other programs write the file at the worst moment, and ours is killed."""

import os
import random
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

from tests.documents.helpers import (
    SAMPLE,
    agree,
    each_save,
    problem,
    save_by_rename,
    save_in_place,
    statuses,
    ticked,
    until,
)
from todo_widget.documents import files, following, read_document


def no_links(*paths):
    raise PermissionError("Operation not permitted")


@pytest.fixture(params=["this system", "no exchange", "no hard links"])
def each_disk(request, monkeypatch):
    if request.param != "this system":
        monkeypatch.setattr(files, "_exchange", lambda one, other: False)
    if request.param == "no hard links":
        monkeypatch.setattr(os, "link", no_links)


def just_before(monkeypatch, name, act):
    """Acts once, just before the next call of that function of `files`."""
    function = getattr(files, name)

    def act_then_call(*paths):
        monkeypatch.setattr(files, name, function)
        act()
        return function(*paths)

    monkeypatch.setattr(files, name, act_then_call)


def holds(file, data):
    with suppress(FileNotFoundError):
        return file.read_bytes() == data and os.listdir(file.parent) == [file.name]


@each_save
def test_a_save_just_after_our_check_is_kept(file, todo, each_disk, monkeypatch, save):
    just_before(monkeypatch, "_exchange", lambda: save(file, ticked(SAMPLE, "T002") + b"Mine.\n"))
    todo.user.set_status(5, "completed")
    until(lambda: holds(file, ticked(SAMPLE, "T002", "T003") + b"Mine.\n"))


def test_a_file_that_was_saved_after_our_check_is_never_hidden_by_ours(file, monkeypatch):
    def save_and_refuse(one, other):
        save_by_rename(file, b"Mine.")
        return False

    placed, create = [], files._create
    monkeypatch.setattr(files, "_exchange", save_and_refuse)
    monkeypatch.setattr(
        files, "_create", lambda a, b: placed.append(a.read_bytes()) or create(a, b)
    )
    assert not files.SharedFile(file).replace(b"Ours.", expected=SAMPLE)
    assert set(placed) == {b"Mine."} and holds(file, b"Mine.")


def append_last_line(path, data):
    with path.open("ab") as file:
        file.write(data.splitlines(keepends=True)[-1])


@pytest.mark.parametrize("save", [save_by_rename, save_in_place, append_last_line])
def test_a_save_while_the_file_is_aside_is_kept(file, todo, each_disk, monkeypatch, save):
    monkeypatch.setattr(files, "_exchange", lambda one, other: False)
    file.chmod(0o600)
    just_before(monkeypatch, "_create", lambda: save(file, SAMPLE + b"- [ ] T005 Ship\n"))
    todo.user.set_status(5, "completed")
    until(lambda: holds(file, ticked(SAMPLE, "T003") + b"- [ ] T005 Ship\n"))
    assert len(todo.items) == 7 and file.stat().st_mode & 0o777 == 0o600


@each_save
def test_a_file_that_appears_as_we_make_it_is_kept(file, synced, each_disk, monkeypatch, save):
    file.unlink()
    todo = synced(file)
    just_before(monkeypatch, "_create", lambda: save(file, b"- [ ] Load\n\nMine.\n"))
    todo.user.add("Ask Legal")
    until(lambda: holds(file, b"- [ ] Ask Legal\n- [ ] Load\n\nMine.\n"))


def test_a_file_that_a_kill_left_aside_comes_back(file, synced):
    file.rename(file.with_name(".tasks.md.todo-widget-old"))
    assert len(synced(file).items) == 6
    assert holds(file, SAMPLE)


def test_a_writer_that_opened_the_file_before_our_rename_is_heard(file, todo):
    with file.open("ab", buffering=0) as appender:
        todo.user.set_status(5, "completed")
        until(lambda: file.read_bytes() == ticked(SAMPLE, "T003"))
        appender.write(b"- [ ] T005 Ship\n")
    until(lambda: file.read_bytes() == ticked(SAMPLE, "T003") + b"- [ ] T005 Ship\n")
    assert agree(todo, file)


def test_a_slow_writer_drops_nothing(file, todo, monkeypatch):
    waits = []
    check = following.Follower._whole_document
    monkeypatch.setattr(following, "_UNFINISHED_SECONDS", 60)
    monkeypatch.setattr(
        following.Follower, "_whole_document", lambda *a: waits.append(1) or check(*a)
    )
    data, half = ticked(SAMPLE, "T002"), SAMPLE.index(b"## Phase 2")
    with file.open("wb", buffering=0) as writer:
        writer.write(data[:half])
        until(lambda: waits)
        todo.user.set_status(6, "completed")
        until(lambda: len(waits) > 1)
        assert len(todo.items) == 6
        writer.write(data[half:])
    until(lambda: file.read_bytes() == ticked(data, "T004"))
    assert [item.id for item in todo.items] == [1, 2, 3, 4, 5, 6]


def test_an_end_that_stays_missing_was_deleted(file, todo, monkeypatch):
    monkeypatch.setattr(following, "_UNFINISHED_SECONDS", 0.1)
    save_in_place(file, SAMPLE[: SAMPLE.index(b"## Phase 2")])
    until(lambda: len(todo.items) == 4)


def test_git_checkout(tmp_path, synced):
    def git(*arguments):
        settings = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
        environment = os.environ | {"GIT_CONFIG_GLOBAL": os.devnull}
        command = ["git", *settings, *arguments]
        subprocess.run(command, cwd=tmp_path, env=environment, check=True, timeout=30)

    file = tmp_path / "plans" / "tasks.md"
    git("init", "-q", "-b", "bare")
    git("commit", "-q", "--allow-empty", "-m", "Start")
    for branch, data in [("one", SAMPLE), ("two", ticked(SAMPLE, "T002"))]:
        git("checkout", "-q", "-b", branch)
        file.parent.mkdir(exist_ok=True)
        file.write_bytes(data)
        git("add", ".")
        git("commit", "-q", "-m", "Plan")
    todo = synced(file)
    git("checkout", "-q", "one")
    until(lambda: statuses(todo)["T002"] == "pending")
    git("checkout", "-q", "bare")  # Takes the folder too.
    until(lambda: "missing" in problem(todo))
    git("checkout", "-q", "two")
    until(lambda: statuses(todo)["T002"] == "completed")
    todo.user.set_status(5, "skipped")
    skipped = ticked(SAMPLE, "T003", mark="s")
    until(lambda: file.read_bytes() == ticked(skipped, "T002"))
    git("checkout", "-q", "--force", "one")
    until(lambda: file.read_bytes() == skipped)


WRITER = """
import itertools, os, sys, time
from todo_widget import TodoList
from todo_widget.documents import following, parsing
for _ in sys.stdin:
    if pid := os.fork():
        os.waitpid(pid, 0)
        print("ended", flush=True)
        continue
    todo = TodoList(sync=sys.argv[1])
    print(os.getpid(), flush=True)
    deadline = time.monotonic() + 20
    for status in itertools.cycle(["completed", "pending"]):
        todo.task_list_update(5, status)
        time.sleep(0.001)
        if time.monotonic() > deadline:
            os._exit(1)
"""


def test_kills_during_our_writes_leave_a_whole_file(file, synced, kills=15):
    rng, versions = random.Random(0), {SAMPLE, ticked(SAMPLE, "T003")}
    command = [sys.executable, "-c", WRITER, file]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
    ) as parent:
        for _ in range(kills):
            parent.stdin.write(b"\n")
            pid = int(parent.stdout.readline())
            try:
                # The draft exists only while a write is under way.
                for _ in range(rng.randint(1, 3)):
                    until(lambda: len(os.listdir(file.parent)) > 1)
            finally:
                os.kill(pid, signal.SIGKILL)
            assert parent.stdout.readline() == b"ended\n"
            assert file.read_bytes() in versions
    assert len(synced(file).items) == len(read_document(file)) == 6
    assert os.listdir(file.parent) == [file.name]
