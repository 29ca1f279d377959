"""What holds one agent back: a pause, Stop, a held step, and edits that it has not read."""

from collections.abc import Callable, Collection, Sequence

from ..core.errors import Stopped
from ..core.items import OPEN, Status, under_way
from ..core.live_list import LiveList, Wait
from ..core.log import Act
from ..core.store import atomic
from ..core.waiting import STOPPED, MayWait, wait
from . import texts
from .cursor import Cursor, Shared

Hold = tuple[LiveList, list[int]]


class Guard:
    def __init__(self, live: LiveList, shared: Shared | None, sees_runs: bool) -> None:
        self._live, self._store, self._shared = live, live.store, shared
        self._cursor = Cursor(live, shared)
        self._sees_runs = sees_runs
        self._stops = live.store.stops.count
        self._wanted: set[int] = set()
        """The steps that this turn's calls meant to start."""
        self._halted: str | None = None
        """Why the rest of this turn must not run."""

    @property
    @atomic
    def stopped(self) -> bool:
        """Whether the person pressed Stop during this run."""
        stops = self._store.stops
        if stops.lapsed and not self._sees_runs:
            self._stops = stops.count
        # The list's own methods and tools serve run after run, so they hear of a Stop once.
        if stopped := stops.unheard if self._shared else stops.since(self._stops):
            self._note_stopped()
        return stopped

    @property
    @atomic
    def is_clear(self) -> bool:
        """A quick check that holds before most tools: nothing is unread, and nothing in the way."""
        live, state = self._live, self._live.state
        return (
            self._cursor.read == state.last_act
            and self._stops == self._store.stops.count
            and not (self._store.paused or state.holds or live.parent)
            and not (self._halted or self._wanted or self._cursor.owed)
        )

    @atomic
    def check_stop(self, stops: int) -> None:
        """Raises `Stopped` if Stop was pressed in this run, or since it had been `stops` times."""
        if self.stopped or self._store.stops.since(stops):
            self._note_stopped()
            raise Stopped(STOPPED)
        self._store.stops.at_work.add(self._worker)

    def unpaused(self) -> MayWait[None]:
        """Waits during a pause. Raises `Stopped` after Stop, or if nobody can resume."""
        store = self._store
        self.check_stop(store.stops.count)
        if not store.paused:
            return
        if reason := (yield from self._wait(Wait("pause"), lambda: not store.paused)):
            raise Stopped(f"The user paused the run. {reason}")

    def checkpoint(self, steps: Collection[int] | None = None) -> MayWait[None]:
        """Waits during a pause, and at a held one of `steps`, by default those under way."""
        while True:
            yield from self.unpaused()
            if not (hold := self._store.run(self._hold_in_the_way, steps)):
                return
            if refusal := (yield from self._wait_at(*hold)):
                raise Stopped(refusal)

    def _veto(self) -> str:
        """Why this turn's calls must not run: the model chose them before it read some act."""
        if not self._store.settings.enabled:
            return ""
        if reason := self._halted or self._live.withdrawn():
            return reason
        state, acts = self._live.state, self._cursor.unread()
        decided = [state.decisions.get(id) for id in self._wanted]
        if decided and all(each and (each.deleted or each.is_veto) for each in decided):
            return "The user has ruled out the step that it was for. Go on as the list now stands."
        if not acts:
            return ""
        if any(not act.id for act in acts):
            return "Read the user's words first, then call it again if it is still right."
        if not self._changed_step(acts):
            return ""
        if all(act.kind == "notice" for act in acts):
            return "Its step may be one that the user ruled out. Check that first."
        return "The user has changed the step that it was for. Go on as the list now stands."

    def _changed_step(self, acts: Sequence[Act]) -> bool:
        """Whether the acts changed a step that the model is on, or put another in its place."""
        state = self._live.state
        touched = {act.id for act in acts if _changes_the_work(act)}
        # The list as the model read it, less the steps that it has finished since.
        as_read = {
            id: item
            for id, item in self._cursor.rows.items()
            if id in touched or (id in state.shown and state.shown[id].status in OPEN)
        }
        meant = self._wanted | {item.id for item in under_way(as_read)}
        now = {item.id for item in self._live.under_way}
        edited = any(act.kind not in ("hold", "release") for act in acts)
        replaced = edited and not now <= meant
        return replaced or bool((meant | now) & (touched | state.unsure.keys()))

    def _hold_in_the_way(self, steps: Collection[int] | None = None) -> Hold | None:
        """On a step under way, or on the step that a subtask belongs to."""
        live, settings = self._live, self._store.settings
        if steps is None:
            steps = [item.id for item in live.under_way] if live.state.holds else []
        ids: Collection[int | None] = steps
        while settings.enabled and settings.execute:
            if held := [id for id in live.state.held if id in ids]:
                return live, held
            if not (live.parent and live.stored.origin):
                break
            ids, live = [live.stored.origin.parent_item], live.parent
        return None

    def _wait_at(self, live: LiveList, held: list[int]) -> MayWait[str | None]:
        """Returns the refusal, if the hold is not lifted."""
        items = [live.state.shown[id] for id in held if id in live.state.shown]
        lifted = set(held).isdisjoint
        reason = yield from self._wait(Wait("hold", held), lambda: lifted(live.state.held), live)
        self._live.may_stop |= bool(reason)
        return reason and texts.still_held(items, reason)

    def _wait(
        self, waiting: Wait, over: Callable[[], object], live: LiveList | None = None
    ) -> MayWait[str | None]:
        stops = self._store.stops.count

        def is_over() -> object:
            self.check_stop(stops)
            return over()

        return (yield from wait(live or self._live, waiting, is_over))

    def _note_stopped(self) -> None:
        self._live.may_stop, self._live.in_run = True, False
        stops = self._store.stops
        stops.at_work.discard(self._worker)
        if stops.unheard:
            stops.hear()
            self._live.changed()

    @property
    def _worker(self) -> object:
        """Who is at work. The list's own methods and tools count as one."""
        return self._live if self._shared else self


def _changes_the_work(act: Act) -> bool:
    if act.kind == "status":
        return act.new != Status.IN_PROGRESS
    return act.kind in ("delete", "rename", "note")
