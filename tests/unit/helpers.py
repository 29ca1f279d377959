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


def write(todo, checklist):
    """A model's whole list, with " / " between its lines."""
    return todo.call("update_todo_list", {"todos": checklist.replace(" / ", "\n")})


def mark(todo, id, status=None, note=None):
    return todo.call("mark_todo", {"id": id, "status": status, "note": note})


def shown(todo):
    return " / ".join(lines(todo))


def waiting(todo, kind, function, *arguments):
    """Starts a call, and returns its future once it waits in that way."""
    future = in_thread(function, *arguments)
    until(lambda: todo.overview().waiting == kind)
    return future
