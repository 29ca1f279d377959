"""Carries out the browser's batches, each once and in order."""

from collections import deque
from itertools import islice

from ..core.errors import TodoError
from ..core.requests import EditRequest
from ..todo_list import TodoList
from ..user import User
from . import to_python as sent
from .snapshots import find_list
from .to_browser import Refusal

_CLIENTS_KEPT, _CLIENTS_SHOWN = 10_000, 50
_REFUSALS_SHOWN = 50
_BAD_EDITS_SOUGHT = 20


class Inbox:
    """The caller holds the list's lock."""

    def __init__(self, todo: TodoList) -> None:
        self._todo = todo
        self._received: dict[str, int] = {}
        self.refusals: deque[Refusal] = deque(maxlen=_REFUSALS_SHOWN)

    def received(self) -> dict[str, int]:
        return dict(islice(reversed(self._received.items()), _CLIENTS_SHOWN))

    def is_next(self, client: str, seq: int) -> bool:
        # A client that sends an old batch has missed its confirmation, so it moves into sight.
        self._received[client] = last = self._received.pop(client, 0)
        if len(self._received) > _CLIENTS_KEPT:
            del self._received[next(iter(self._received))]
        return seq == last + 1

    def confirm(self, client: str, seq: int, refusal: Refusal | None) -> None:
        self._received[client] = seq
        if refusal:
            self.refusals.append(refusal)

    def carry_out(
        self, batch: sent.Batch, edits: dict[int, EditRequest], faults: dict[int, str]
    ) -> Refusal | None:
        if edits:
            self._stage(batch.key, list(edits.items()), faults)
        if faults:
            places = sorted(faults)
            message = faults[places[0]]
            return Refusal(client=batch.client, seq=batch.seq, message=message, edits=places)
        try:
            if batch.action:
                _act(find_list(self._todo, batch.key).user, batch.action)
        except TodoError as error:
            said = self._say_instead(batch.action)
            return Refusal(client=batch.client, seq=batch.seq, message=str(error), said=said)
        return None

    def _stage(
        self, key: int, edits: list[tuple[int, EditRequest]], faults: dict[int, str]
    ) -> None:
        """Halves a refused run of edits until the bad ones stand alone."""
        try:
            find_list(self._todo, key).user.edit([edit for _, edit in edits])
        except TodoError as error:
            if len(edits) == 1 or len(faults) >= _BAD_EDITS_SOUGHT:
                faults.update((place, str(error)) for place, _ in edits)
            else:
                self._stage(key, edits[: len(edits) // 2], faults)
                self._stage(key, edits[len(edits) // 2 :], faults)

    def _say_instead(self, action: sent.Action | None) -> bool:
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
                self._todo.user.say(words)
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
        case sent.Paste(_, text, before, section):
            user.paste(text, before=before, section=section)
        case sent.Restore(_, revision):
            user.restore(revision)
