"""A person who answers from another thread, as the browser does."""

import threading
import time
from contextlib import contextmanager


@contextmanager
def once_waiting(todo, act):
    """Runs `act` as soon as the agent waits. Fails if it never does."""
    over, acted = threading.Event(), []

    def watch():
        deadline = time.monotonic() + 20
        while not any(each.overview().waiting for each in (todo, *todo.subtasks)):
            if over.wait(0.002) or time.monotonic() > deadline:
                return todo.user.stop()
        acted.append(act())

    person = threading.Thread(target=watch)
    person.start()
    try:
        yield
    finally:
        over.set()
        person.join()
    assert acted, "The agent never waited."
