"""`with todo.step(...)` and `todo.track(...)`, for work done in plain Python."""

import logging
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import replace
from operator import length_hint
from types import TracebackType
from typing import TypeVar

from ..core.activity import Progress
from ..core.errors import Stopped, TodoError
from ..core.items import MAX_TEXT_LENGTH, OPEN, Item, Status, label
from ..core.live_list import LiveList
from ..core.merging import writes
from ..core.merging.draft import Draft, Write
from ..core.merging.report import Report
from ..core.waiting import MayWait, arun, run
from ..reading import read_note
from . import texts
from .reader import Reader

T = TypeVar("T")

_log = logging.getLogger("todo_widget")
_running: ContextVar[tuple["Step", ...]] = ContextVar("steps", default=())
_SHOW_EVERY, _LOG_EVERY = 0.1, 5
_MOST_UNTIMED = 100


class Step:
    def __init__(self, live: LiveList, reader: Reader, name: int | str) -> None:
        self._live, self._reader, self._name = live, reader, name
        self._id = self._stops = 0

    def __enter__(self) -> Item:
        return self._entered(run(self._start()))

    async def __aenter__(self) -> Item:
        return self._entered(await arun(self._start()))

    def __exit__(
        self, kind: object, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        run(self._finish(error))

    async def __aexit__(
        self, kind: object, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        await arun(self._finish(error))

    def track(self, values: Iterable[T]) -> Iterator[T]:
        live, store = self._live, self._live.store
        item, total = run(self._start()), length_hint(values) or None
        done = due = 0
        began = shown = logged = time.monotonic()
        seen = -1
        try:
            for value in values:
                # The clock is read only now and then, but any act of the person's is met at once.
                if done >= due or store.changes != seen:
                    now = time.monotonic()
                    # Some hosts deliver an act only when asked, so time alone is a reason too.
                    if store.changes != seen or now - shown >= _SHOW_EVERY:
                        seen = store.changes
                        run(self._reader.checkpoint([item.id]))
                        self.check()
                        _check_running_steps()
                        began += time.monotonic() - now
                        now = time.monotonic()
                    pace = (now - began) / done if done else _SHOW_EVERY
                    due = done + min(_MOST_UNTIMED, int(_SHOW_EVERY / 10 / (pace or 1e-9)))
                    if now - shown >= _SHOW_EVERY or not done:
                        left = pace * (total - done) if total and 0 < done < total else None
                        shown = now
                        store.run(self._show, Progress(done, total, left))
                    if now - logged >= _LOG_EVERY:
                        logged = now
                        _log.info("%s: %d of %s", label(item), done, total or "?")
                yield value
                done += 1
        except BaseException as error:
            # A generator cannot tell `break` from an error in the loop, so neither completes it.
            early = f"The loop ended early, after {done}{f' of {total}' if total else ''}."
            self._fail(error, early if isinstance(error, GeneratorExit) else None)
            raise
        else:
            run(self._finish(None))
        finally:
            live.progress.pop(item.id, None)

    def check(self) -> None:
        """Raises `Stopped` if the person has pressed Stop or ruled the step out since it began."""
        self._reader.check_stop(self._stops)
        if reason := self._live.withdrawn():
            raise Stopped(reason)
        item = self._live.state.shown.get(self._id)
        if item is None or item.status not in OPEN:
            state = self._live.state.with_edits_applied()
            if (decision := state.decisions.get(self._id)) and (decision.is_veto or not item):
                raise Stopped(f"The user {item.status if item else 'deleted'} step #{self._id}.")

    def _entered(self, item: Item) -> Item:
        _running.set((*_running.get(), self))
        return item

    def _show(self, progress: Progress) -> None:
        self._live.progress[self._id] = progress
        self._live.changed()

    def _start(self) -> MayWait[Item]:
        self._stops = self._live.store.stops.count
        yield from self._reader.checkpoint(())
        report = Report()
        write = Write(self._begin, "started a step")
        refusal = yield from self._reader.carry_out(write, report, leads=False)
        state = self._live.state
        item = state.shown.get(self._id)
        if refusal is not None or not item or item.status is not Status.IN_PROGRESS:
            why = refusal or self._reader.table().partition("REMINDERS")[0]
            why = f"{texts.reply(report, state, ())}\n{why}".strip()
            raise TodoError(f"Step #{self._id} did not start.\n{why}")
        _log.info("Started %s", label(item))
        return item

    def _begin(self, draft: Draft) -> None:
        if not draft.rows:  # A list that was cleared before this run rules nothing out.
            draft.decisions = {
                id: d for id, d in draft.decisions.items() if d.act > draft.run_began
            }
        self._id = id = self._name if isinstance(self._name, int) else _find(draft, self._name)
        if not (item := draft.find(id)):
            return
        # Unlike a model's old list, this really does a reopened step. A retry clears the error.
        if (decision := draft.decisions.get(id)) and not decision.is_veto:
            draft.decisions[id] = decision.without_status()
        if item.status is Status.BLOCKED and not draft.is_vetoed(id):
            draft.rows[id] = replace(item, agent_note=None)
        writes.mark(draft, [id], Status.IN_PROGRESS, None, advance=False)
        draft.report.fixed = True
        if id in draft.holds and not draft.is_vetoed(id):
            draft.report.deferred[id] = Status.IN_PROGRESS

    def _finish(self, error: BaseException | None) -> MayWait[None]:
        _running.set(tuple(step for step in _running.get() if step is not self))
        if error is not None:
            return self._fail(error, None)
        write = self._mark(Status.COMPLETED, None, "completed")
        yield from self._reader.carry_out(write, Report(), leads=False)
        _log.info("Finished step #%d", self._id)

    def _fail(self, error: BaseException, why: str | None) -> None:
        note = why or f"{type(error).__name__}: {error}".removesuffix(": ")
        _log.info("Step #%d did not finish. %s", self._id, note)
        # A failure is a fact, which needs no approval, and our own error must not hide it.
        with suppress(TodoError):
            if isinstance(error, Stopped):
                write = self._mark(Status.PENDING, None, "stopped")
            else:
                write = self._mark(Status.BLOCKED, read_note(note[:MAX_TEXT_LENGTH]), "failed")
            self._live.store.run(self._live.write_now, write, "agent")

    def _mark(self, status: Status, note: str | None, verb: str) -> Write:
        def mark(draft: Draft) -> None:
            if self._id in draft.rows:  # An agent that ran inside the block may have dropped it.
                writes.mark(draft, [self._id], status, note, advance=False)

        return Write(mark, f"{verb} #{self._id}")


def checkpoint(live: LiveList, reader: Reader) -> MayWait[None]:
    yield from reader.checkpoint()
    if reason := live.store.run(live.withdrawn):
        raise Stopped(reason)
    _check_running_steps()


def _check_running_steps() -> None:
    for step in _running.get():
        step.check()


def _find(draft: Draft, text: str) -> int:
    """The unfinished step with this text, else one that the person ruled out, else a new one."""
    ids = writes.with_text(draft, text)
    unfinished = [id for id in ids if id in draft.rows and not draft.rows[id].finished]
    ruled_out = [
        id
        for id in ids
        if draft.is_vetoed(id) or ((item := draft.deleted(id)) and not item.finished)
    ]
    if found := unfinished or ruled_out:
        return found[0]
    last = next(reversed(draft.rows.values()), None)
    return draft.add(0, text, last.section if last else None)
