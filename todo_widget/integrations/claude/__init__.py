"""The Claude Agent SDK: `query(prompt=prompt, options=with_todos(options, todo))`."""

from ..extras import needs_extra

with needs_extra("claude"):
    from .options import with_todos

__all__ = ["with_todos"]
