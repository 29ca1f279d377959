"""Lets `todo.approval` stand for `todo.settings.approval`, so that setting it is never ignored."""

from difflib import get_close_matches
from typing import Any

from .core.settings import ALIASES, SETTING_NAMES, Settings
from .core.store import Store


class Configurable:
    _store: Store

    @property
    def settings(self) -> Settings:
        return self._store.settings

    @settings.setter
    def settings(self, settings: Settings) -> None:
        for name, value in settings.trait_values().items():
            setattr(self.settings, name, value)

    def __getattr__(self, name: str) -> Any:
        if name in SETTING_NAMES:
            return getattr(self.settings, name)
        return object.__getattribute__(self, name)

    def __setattr__(self, name: str, value: object) -> None:
        if name in SETTING_NAMES or name in ALIASES:
            setattr(self.settings, name, value)
            return
        if name in ("path", "sync", "preset"):
            raise AttributeError(f"{name} can only be given when the list is made.")
        is_new = name[0] != "_" and not hasattr(type(self), name)
        if is_new and (meant := get_close_matches(name, SETTING_NAMES, n=1, cutoff=0.8)):
            raise AttributeError(f"There is no setting {name!r}. Did you mean {meant[0]!r}?")
        super().__setattr__(name, value)
