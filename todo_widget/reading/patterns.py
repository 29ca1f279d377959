"""Regular expressions that are compiled on first use, since a plain checklist needs few of them."""

import re
from typing import cast


class _Pattern:
    def __init__(self, source: str, flags: int) -> None:
        self._arguments = source, flags

    def __getattr__(self, name: str) -> object:
        value = getattr(re.compile(*self._arguments), name)
        setattr(self, name, value)
        return value


def pattern(source: str, flags: int = 0) -> re.Pattern[str]:
    return cast(re.Pattern[str], _Pattern(source, flags))
