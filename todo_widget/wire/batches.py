"""Carries out a batch of the browser's. The caller holds the list's lock."""

from typing import Any

from ..core.errors import TodoError
from ..core.requests import EditRequest
from ..todo_list import TodoList
from ..user import User
from . import to_python as sent
from .parsing import parse_batch
from .snapshots import find_list
from .to_browser import Refusal

_BAD_EDITS_SOUGHT = 20


def carry_out(todo: TodoList, message: dict[str, Any]) -> Refusal | None:
    batch, edits, faults = parse_batch(message)
    if edits:
        _stage(todo, batch.key, list(edits.items()), faults)
    if faults:
        places = sorted(faults)
        return Refusal(client=batch.client, seq=batch.seq, message=faults[places[0]], edits=places)
    try:
        if batch.action:
            _act(find_list(todo, batch.key).user, batch.action)
    except TodoError as error:
        said = _say_instead(todo, batch.action)
        return Refusal(client=batch.client, seq=batch.seq, message=str(error), said=said)
    return None


def _stage(
    todo: TodoList, key: int, edits: list[tuple[int, EditRequest]], faults: dict[int, str]
) -> None:
    """Halves a refused run of edits until the bad ones stand alone."""
    try:
        find_list(todo, key).user.edit([edit for _, edit in edits])
    except TodoError as error:
        if len(edits) == 1 or len(faults) >= _BAD_EDITS_SOUGHT:
            faults.update((place, str(error)) for place, _ in edits)
        else:
            _stage(todo, key, edits[: len(edits) // 2], faults)
            _stage(todo, key, edits[len(edits) // 2 :], faults)


def _say_instead(todo: TodoList, action: sent.Action | None) -> bool:
    """Words that came too late for their question, step or subtask still reach the agent."""
    match action:
        case sent.Say(text=text):
            words = text
        case sent.Answer(text=text):
            words = f"About your earlier question: {text}"
        case sent.ReplyToStep(id=id, text=text) | sent.Redo(id=id, comment=str(text)) if text:
            words = f"About #{id}: {text}"
        case sent.Verdict(feedback=str(text)) if text:
            words = f"About the update that you proposed earlier: {text}"
        case _:
            return False
    try:
        if text.strip():
            todo.user.say(words)
    except TodoError:
        return False
    return bool(text.strip())


def _act(user: User, action: sent.Action) -> None:
    match action:
        case sent.PlainAction(op):
            getattr(user, op)()
        case sent.HoldAction(op, id):
            (user.hold if op == "hold" else user.release)(id)
        case sent.Verdict(op, proposal, feedback):
            (user.approve if op == "approve" else user.reject)(feedback, proposal=proposal)
        case sent.Say(_, text):
            user.say(text)
        case sent.Answer(_, question, text):
            user.answer(text, question=question)
        case sent.ReplyToStep(_, id, text):
            user.reply(id, text)
        case sent.Redo(_, id, comment):
            user.redo(id, comment)
        case sent.TakeBack(_, item, last):
            user.take_back(item, last=last)
        case sent.Restore(_, revision):
            user.restore(revision)
