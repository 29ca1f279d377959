"""Plans that the assistant writes in prose, and what the settings do with them."""

from functools import partial

from ..core.errors import TodoError
from ..core.items import Line
from ..core.live_list import LiveList
from ..core.matching import match_key
from ..core.merging import writes
from ..core.merging.draft import Write
from ..core.waiting import MayWait
from ..reading import find_plan
from .reader import Reader

_FEWEST_STEPS = 3


class Plans:
    """The caller holds the store's lock for every method but `hear`."""

    def __init__(self, live: LiveList) -> None:
        self._live, self._settings = live, live.store.settings
        self._latest: list[Line] = []
        self._heard_in_task = 0
        self._offered_at: int | None = None

    def hear(self, message: str, reader: Reader) -> MayWait[str]:
        """Returns the text for the model."""
        if not (write := self._live.store.run(self._note, message)):
            return ""
        try:
            result = yield from reader.write(write)
        except TodoError as error:
            return f"Your plan was not made the todo list. {error}"
        return f"Your plan is now the todo list.\n{result}" if result else str(result)

    def _note(self, message: str) -> Write | None:
        """Returns the write that adopts the message's plan, if that is to happen unasked."""
        try:
            plan = find_plan(message) if message and self._settings.enabled else []
        except TodoError:  # Past a limit. Nobody asked for it to be read, so nobody is told.
            return None
        task = self._live.state.task
        if not plan or (task == self._heard_in_task and _keys(plan) == _keys(self._latest)):
            return None
        self._latest, self._heard_in_task = plan, task
        wanted = len(plan) >= _FEWEST_STEPS and self._settings.create and not self._is_listed()
        offers = wanted and self._settings.prompt_to_adopt and not self._settings.auto_adopt
        self._offered_at = self._live.state.next_id if offers else None
        self._live.changed()
        return self._write() if wanted and self._settings.auto_adopt else None

    def adopt(self) -> None:
        if not self._latest:
            raise TodoError('The assistant has written no "Plan:" to adopt.')
        if not (self._settings.enabled and self._settings.create):
            raise TodoError("Making lists is switched off. Use /tasks on and /tasks create on.")
        if self._live.state.shown and self._is_listed():
            raise TodoError("That plan is on the list already. To start it afresh, /tasks clear.")
        self._offered_at = None
        self._live.write_now(self._write(), "user", "The user adopted your plan as the todo list.")

    def dismiss(self) -> None:
        if self.offer():
            self._offered_at = None
            notice = "The user dismissed your plan, so it is not the todo list."
            self._live.change(self._live.state.with_act("notice", notice))

    def offer(self) -> list[str] | None:
        """An offer lapses once the agent has put a plan on the list itself."""
        first, items = self._offered_at, self._live.state.rows.values()
        if first is None or any(item.id >= first and item.added_by == "agent" for item in items):
            return None
        return [line.text for line in self._latest]

    def _write(self) -> Write:
        state = self._live.state
        # After a clear, adopting is the way to start afresh.
        read = state.known if state.shown else state.last_act
        return Write(partial(writes.adopt, lines=self._latest), "adopted a plan", read)

    def _is_listed(self) -> bool:
        """Counts old wordings and deleted items, so that a restated plan undoes no edit."""
        state = self._live.state.with_edits_applied()
        texts = [item.text for item in state.rows.values()]
        for decision in state.decisions.values():
            texts += [*decision.wordings, *([decision.deleted.text] if decision.deleted else [])]
        return set(_keys(self._latest)) <= set(map(match_key, texts))


def _keys(lines: list[Line]) -> list[str]:
    return [match_key(line.text) for line in lines]
