"""Settings and presets."""

import json
import os
import re
from pathlib import Path
from typing import Any

from traitlets import Bool, Enum, Float, HasTraits, Int, TraitError, Tuple, validate

from .errors import TodoError

PRESETS: dict[str, dict[str, Any]] = {
    "roo": {"toolset": "roo", "approval": "always"},
    "pi": {"toolset": "pi", "label_words": (3, 15), "max_follow_ups": 2},
    "plan": {"always_plan": True, "approval": "structure", "execute": False},
    "chat": {"enabled": False},
}


class Settings(HasTraits):
    """Checked at each write, so a change also binds tools that were handed out earlier."""

    enabled = Bool(True)
    create = Bool(True)
    execute = Bool(True)
    always_plan = Bool(False)
    auto_adopt = Bool(False)
    prompt_to_adopt = Bool(True)
    show_widget = Bool(True)
    new_task_require_todos = Bool(False)
    prevent_completion_with_open_todos = Bool(False)
    toolset = Enum(["lean", "roo", "pi"], "lean")
    approval = Enum(["never", "structure", "always"], "never")
    approval_timeout = Float(600, min=1e-9, allow_none=True)
    window = Int(8, min=1)
    label_words = Tuple(Int(), Int(), default_value=None, allow_none=True)
    max_follow_ups = Int(None, min=0, allow_none=True)

    def __init__(self, **values: Any) -> None:
        super().__init__()
        for name, value in values.items():
            setattr(self, name, value)

    def __setattr__(self, name: str, value: object) -> None:
        if name not in ALIASES and name[0] != "_" and not hasattr(Settings, name):
            raise TodoError(f"There is no setting {name!r}. They are: {', '.join(SETTING_NAMES)}.")
        try:
            super().__setattr__(ALIASES.get(name, name), value)
        except TraitError as error:
            raise TodoError(f"Bad setting {name}. {error}") from None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Settings) and self.trait_values() == other.trait_values()

    def __repr__(self) -> str:
        return f"Settings({', '.join(f'{k}={v!r}' for k, v in self.trait_values().items())})"

    @validate("label_words")
    def _fewest_first(self, change: Any) -> Any:
        if change.value is not None and not 1 <= change.value[0] <= change.value[1]:
            raise TraitError("Give the fewest and the most words, such as (3, 15).")
        return change.value

    @classmethod
    def from_presets(cls, path: str | os.PathLike[str], name: str) -> "Settings":
        """The `taskTracker` settings of one preset in Pi's presets.json."""
        try:
            presets = json.loads(Path(path).expanduser().read_bytes())
        except (OSError, ValueError) as error:
            raise TodoError(f"Cannot read the presets in {path}: {error}") from error
        if not isinstance(presets, dict) or not isinstance(presets.get(name), dict):
            names = ", ".join(presets) if isinstance(presets, dict) and presets else "none"
            raise TodoError(f"{path} has no preset object named {name!r}. Its presets: {names}.")
        tracker = presets[name].get("taskTracker", True)
        values = {"enabled": tracker} if isinstance(tracker, bool) else tracker
        if not isinstance(values, dict):
            raise TodoError(f"taskTracker of {name!r} in {path} must be true, false or an object.")
        return cls(**values)


SETTING_NAMES = Settings.class_trait_names()
ALIASES = {
    re.sub("_(.)", lambda letter: letter[1].upper(), name): name for name in SETTING_NAMES
} | {
    "todoListEnabled": "enabled",
    "roo-cline.newTaskRequireTodos": "new_task_require_todos",
    "roo-cline.preventCompletionWithOpenTodos": "prevent_completion_with_open_todos",
}


def make_settings(preset: str | Settings | None, overrides: dict[str, Any]) -> Settings:
    if unknown := sorted(overrides.keys() - SETTING_NAMES - ALIASES.keys()):
        raise TypeError(
            f"Unknown keyword {unknown[0]!r}. The settings are: {', '.join(SETTING_NAMES)}."
        )
    if isinstance(preset, Settings):
        return Settings(**preset.trait_values() | overrides)
    if preset is not None and preset not in PRESETS:
        raise TodoError(f"Unknown preset {preset!r}. The presets are: {', '.join(PRESETS)}.")
    return Settings(**(PRESETS[preset] if preset else {}) | overrides)
