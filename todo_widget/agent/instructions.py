"""The standing instructions. They depend on the settings alone, so prompt caches hold."""

from ..core.settings import Settings

_WHEN = (
    "Keep a todo list for work with three or more steps or several phases, or when asked, "
    "but never for a quick question."
)
_ALWAYS = "Always write your plan as a todo list."
_HOW = {
    "lean": "Write it with update_todo_list, then call mark_todo as you finish each step.",
    "roo": "Send the whole list with update_todo_list each time a step starts or is finished.",
    "pi": "Write it with task_list_set, and call task_list_update as each task starts or is done.",
}
_FRESH = "A new objective or a finished list gets a fresh list."
_EDITS = "Tool results bring the user's edits and messages: follow them."


def instructions(settings: Settings) -> str:
    if not settings.enabled:
        return ""
    parts = [_ALWAYS if settings.always_plan else _WHEN]
    parts.append(_HOW[settings.toolset] if settings.execute else "Plan only: change no status.")
    parts.append(_FRESH if settings.create else "Add no items: work with those on the list.")
    if words := settings.label_words:
        parts.append(f"Give each item {words[0]} to {words[1]} words.")
    return " ".join([*parts, _EDITS])
