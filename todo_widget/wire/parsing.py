"""Checks the browser's messages."""

from dataclasses import replace
from typing import Annotated, Any, TypeVar

from pydantic import Field, TypeAdapter, ValidationError

from ..core.errors import TodoError
from ..core.items import MAX_ITEMS
from ..core.requests import EditRequest
from .to_python import Action, Batch, Request

T = TypeVar("T")
MAX_EDITS = 4 * MAX_ITEMS

_BATCH = TypeAdapter(Batch)
_REQUEST = TypeAdapter(Request)
_EDIT: TypeAdapter[EditRequest] = TypeAdapter(Annotated[EditRequest, Field(discriminator="op")])
_ACTION: TypeAdapter[Action] = TypeAdapter(Annotated[Action, Field(discriminator="op")])


def parse_request(message: dict[str, Any]) -> Request:
    return _parse(_REQUEST, message)


def parse_batch(message: dict[str, Any]) -> tuple[Batch, dict[int, EditRequest], dict[int, str]]:
    """The batch without its edits, and by their places the good edits and the others' faults."""
    batch = _parse(_BATCH, message | {"edits": [], "action": None})
    if message.get("action") is not None:
        batch = replace(batch, action=_parse(_ACTION, message["action"]))
    sent = message.get("edits", [])
    if not isinstance(sent, list) or len(sent) > MAX_EDITS:
        raise TodoError(f"One save takes a list of at most {MAX_EDITS:,} edits.")
    edits, faults = {}, {}
    for place, edit in enumerate(sent):
        try:
            edits[place] = _parse(_EDIT, edit)
        except TodoError as error:
            faults[place] = str(error)
    return batch, edits, faults


def _parse(adapter: TypeAdapter[T], value: object) -> T:
    try:
        return adapter.validate_python(value)
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(map(str, fault["loc"]))
        raise TodoError(f"Python cannot read this message: {where} {fault['msg']}"[:200]) from None
