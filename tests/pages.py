"""The Python examples of a Markdown page, run as a notebook would run them."""

import ast
import asyncio
import inspect
import re
import threading


def examples(page):
    return re.findall(r"(?ms)^```python\n(.*?)^```", page.read_text("utf-8"))


def run_examples(page):
    """Runs them in order and in one namespace, closes their lists, and returns the names."""
    names, threads = {}, set(threading.enumerate())
    for example in examples(page):
        result = eval(compile(example, page.name, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT), names)
        if inspect.iscoroutine(result):
            asyncio.run(result)
    for thread in set(threading.enumerate()) - threads:
        if not thread.daemon:
            thread.join(1)
    for value in names.values():
        if hasattr(type(value), "update_todo_list"):
            value.close()
    return names
