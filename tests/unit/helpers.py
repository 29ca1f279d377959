import time
from concurrent.futures import Future
from threading import Thread


def texts(todo):
    return [item.text for item in todo.items]


def ids(todo):
    return [item.id for item in todo.items]


def lines(todo):
    return todo.to_markdown().splitlines()


def until(condition):
    deadline = time.monotonic() + 20
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.002)
    return value


def in_thread(function, *arguments):
    future = Future()

    def work():
        try:
            future.set_result(function(*arguments))
        except BaseException as error:
            future.set_exception(error)

    Thread(target=work, daemon=True).start()
    return future


def propose(todo, todos):
    """Starts a write, and returns its future once it waits for approval."""
    future = in_thread(todo.update_todo_list, todos)
    until(lambda: todo.proposal)
    return future


def at_hold(todo, function, *arguments):
    """Starts a write, and returns its future once it waits at a hold."""
    future = in_thread(function, *arguments)
    until(lambda: todo.overview().waiting_on)
    return future
