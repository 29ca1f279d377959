import random

from todo_widget import TodoList
from todo_widget.wire import Channel
from todo_widget.wire.encoding import to_json
from todo_widget.wire.patches import patch_between
from todo_widget.wire.to_browser import Unchanged


def test_a_patch_gives_the_new_items_and_stays_small_whatever_the_change():
    todo, rng = TodoList([f"Check shard {number}" for number in range(500)]), random.Random(1)
    channel = Channel(todo)
    changes = [
        lambda a, b: todo.mark_todo(a, "in_progress"),
        lambda a, b: todo.add_todo(f"Look again at {a}", before=b),
        lambda a, b: todo.user.move(a, before=b),
        lambda a, b: todo.user.delete(a),
    ]
    for change in changes * 5:
        old = channel.state()
        had = old.lists[0].items
        change(*rng.sample([item.id for item in had], 2))
        new = channel.state()
        pieces = patch_between(old, new).items[0]
        runs = [had[it.start : it.end] if isinstance(it, Unchanged) else [it] for it in pieces]
        assert [item for run in runs for item in run] == list(new.lists[0].items)
        assert len(to_json(pieces)) < 500
