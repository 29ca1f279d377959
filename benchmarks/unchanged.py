"""A whole-list write with unchanged texts, by calls that the first release has too."""

import gc
import time
from functools import partial

from todo_widget import TodoList


def checklist(size, wording="Rebuild the index for shard {}", done=0):
    return "\n".join(f"[{'x' if n < done else ' '}] {wording.format(n)}" for n in range(size))


def cpu_ms(call):
    gc.collect()  # Or the call would pay for what earlier ones left behind.
    began = time.process_time()
    call()
    return (time.process_time() - began) * 1000


def write_ms(size, wording="Rebuild the index for shard {}", edited=False):
    """Each write completes one more step."""
    todo = TodoList(checklist(size, wording))
    if edited:
        todo.user.rename(size, "Publish")
        todo.user.delete(size - 1)
    lists = ({"todos": checklist(size, wording, done)} for done in range(1, 10))
    return min(cpu_ms(partial(todo.call, "update_todo_list", todos)) for todos in lists)


def times():
    return {f"{size:,} items": write_ms(size) for size in (20, 200, 2000)} | {
        "20 items, stale after two edits": write_ms(20, edited=True),
        "2,000 items, stale after two edits": write_ms(2000, edited=True),
        "2,000 equal items": write_ms(2000, "Run the tests"),
    }
