"""How the list's texts look inside a framework's messages."""

HEADING = "Note from the todo list:"

RAW_ARGUMENTS = "raw_arguments"
"""The key under which arguments that are not valid JSON get past a framework's own check."""


def paragraphs(*texts: str | None) -> str:
    return "\n\n".join(text for text in texts if text)


def note(text: str) -> str:
    """Headed, so that it passes neither for the user's prompt nor for a tool's own output."""
    return f"{HEADING}\n{text}"
