"""LangChain and LangGraph: `create_agent(model, middleware=[TodoMiddleware(todo)])`."""

from ..extras import needs_extra

with needs_extra("langchain"):
    from .middleware import TodoMiddleware

__all__ = ["TodoMiddleware"]
