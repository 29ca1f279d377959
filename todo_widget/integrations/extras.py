"""Turns a failed import of an optional package into the line that installs it."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """For `with`, around the imports of the packages that `extra` installs."""
    try:
        yield
    except ImportError as error:
        raise type(error)(
            f"{error}. This needs todo-widget's {extra!r} extra. "
            f'In a clone of todo-widget, run: pip install ".[{extra}]"',
            name=error.name,
        ) from error
