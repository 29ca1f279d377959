"""Dataclasses as JSON. This is on the way to a first paint, so it does without pydantic."""

import json
from dataclasses import fields
from functools import cache
from typing import Any


def to_json(value: object) -> str:
    """Leaves out each field that holds its default."""
    return json.dumps(value, default=_as_dict, ensure_ascii=False, separators=(",", ":"))


def to_dict(message: object) -> dict[str, Any]:
    """For a transport that makes the JSON itself."""
    plain: dict[str, Any] = json.loads(to_json(message))
    return plain


def _as_dict(value: Any) -> dict[str, Any]:
    return {
        name: held
        for name, default in _defaults(value.__class__)
        if (held := getattr(value, name)) != default
    }


@cache
def _defaults(kind: type) -> list[tuple[str, object]]:
    return [(field.name, field.default) for field in fields(kind)]
