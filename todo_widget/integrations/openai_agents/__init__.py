"""The OpenAI Agents SDK: `await TodoRunner(todo).run(agent, prompt)`."""

from ..extras import needs_extra

with needs_extra("openai-agents"):
    from .runner import TodoRunner
    from .tools import todo_tools

__all__ = ["TodoRunner", "todo_tools"]
