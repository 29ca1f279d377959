"""How the list's texts look inside a framework's messages."""

HEADING = "Note from the todo list:"

UNREAD = "unread_arguments"
"""Carries arguments that are not valid JSON past a framework's own check, to our reader."""


def paragraphs(*texts: str | None) -> str:
    return "\n\n".join(text for text in texts if text)


def note(text: str) -> str:
    """Headed, so that it passes neither for the user's prompt nor for a tool's own output."""
    return f"{HEADING}\n{text}"
