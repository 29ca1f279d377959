"""A list as a program or a host uses it. `TodoList` adds the agent's calls."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import ParamSpec, TypeVar

from .agent import texts
from .agent.plans import Plans
from .agent.reader import Reader
from .agent.result import Result
from .configurable import Configurable
from .core.activity import Activity, Cell
from .core.changes import Change
from .core.editing import check_id
from .core.errors import TodoError
from .core.history import Revision, Task
from .core.host import Host
from .core.items import Item, Status, current_item
from .core.live_list import LiveList
from .core.proposals import Proposal
from .core.restoring import restored
from .core.state import Question
from .core.store import Store, atomic
from .core.stored_list import StoredList, Version
from .observable import Computed, Observable
from .overview import Overview, overview_of
from .reading import read_id, write_markdown
from .report import write_report
from .user import Id, User

P = ParamSpec("P")
T = TypeVar("T")


class ListState(Configurable, Observable):
    _problem: str | None = None

    def _attach(
        self, store: Store, stored: StoredList, title: str | None, parent: LiveList | None = None
    ) -> None:
        self._store = store
        live = LiveList(store, stored, parent, title, self._changed)
        self._plans = Plans(live)
        self._user = User(live, self._plans)
        self._methods, self._tools = Reader(live, shared="returned"), Reader(live, shared="read")
        self._live = live  # Last, since it marks the list as built.
        self._changes()

    @Computed
    def items(self) -> tuple[Item, ...]:
        """The list as last updated."""
        return tuple(self._live.state.rows.values())

    @Computed
    def staged(self) -> tuple[Change, ...]:
        """The person's edits that wait for the agent's next write."""
        return tuple(self._live.state.staged)

    @Computed
    def proposal(self) -> Proposal | None:
        """The write that waits for approval."""
        return self._live.proposal

    @Computed
    def question(self) -> Question | None:
        """The question whose answer the agent waits for."""
        self._store.attended = True
        return next(iter(self._live.awaited_questions().values()), None)

    @Computed
    def paused(self) -> bool:
        """Whether the person has pressed Pause."""
        return self._store.paused

    @property
    def current(self) -> Item | None:
        """The first item in progress, else the first unfinished one."""
        return current_item(self.items)

    @property
    @atomic
    def holds(self) -> frozenset[int]:
        return frozenset(self._live.state.held)

    @property
    def title(self) -> str | None:
        return self._live.title

    @property
    def given_title(self) -> str | None:
        """The constructor's, which the agent cannot change."""
        return self._live.given_title

    @property
    def user(self) -> User:
        self._store.attended = True
        return self._user

    @property
    def key(self) -> int:
        """0 for the main list. Subtasks count from 1."""
        return self._live.stored.key

    @property
    def path(self) -> Path | None:
        return self._store.path

    @property
    def ended(self) -> str | None:
        """Why the list takes no more writes."""
        return self._store.ended

    @property
    @atomic
    def revision(self) -> int:
        return len(self._live.stored.history.revisions)

    @property
    @atomic
    def history(self) -> Sequence[Revision]:
        """Oldest first, numbered from 1."""
        return tuple(self._live.stored.history.revisions)

    @property
    @atomic
    def tasks(self) -> Sequence[Task]:
        """Those before the current one, oldest first."""
        return tuple(self._live.stored.history.tasks)

    def to_markdown(self) -> str:
        return write_markdown(self.items)

    @atomic
    def activity(self, id: Id) -> Activity:
        """What was done during a step, of this task or an earlier one."""
        item_id = read_id(id)
        check_id(item_id, self._live.state.next_id)
        return self._live.stored.activity(item_id)

    @atomic
    def report(self, task: int | None = None) -> str:
        """Markdown of the current task, or of the one with that number."""
        state, stored = self._live.state, self._live.stored
        found = Task.of(state, state.shown, 0)
        if task not in (None, state.task):
            if type(task) is not int or not 0 < task <= len(stored.history.tasks):
                raise TodoError(f"There is no task {task!r}. They run from 1 to {state.task}.")
            found = stored.history.tasks[task - 1]
        title = found.title or self.given_title
        return write_report(title, found.items, found.acts, stored.activity)

    @atomic
    def record(
        self,
        tool: str | None = None,
        failed: bool = False,
        cell: Cell | None = None,
        input_tokens: int = 0,
        output_tokens: int = 0,
        ids: Collection[int] | None = None,
    ) -> None:
        """Adds to the activity of the step under way, or of the steps with these `ids`."""
        live = self._live
        if ids is None:
            # A cell that runs between steps is the person's own.
            steps = [i for i in live.under_way if not cell or i.status is Status.IN_PROGRESS]
            ids = [item.id for item in (steps if cell else steps[:1])]
        if cell and not (tool or input_tokens or output_tokens):
            # A notebook names its cell before each write, which must not double the writes.
            known = live.stored.activities
            ids = [id for id in ids if id not in known or cell not in known[id].cells]
        for id in ids:
            activity = live.stored.activity_to_change(id)
            activity.input_tokens += input_tokens
            activity.output_tokens += output_tokens
            if tool:
                activity.add_tool(tool, failed)
            if cell:
                activity.add_cell(cell)
        if ids and cell:
            with suppress(TodoError):
                self._store.commit(live.stored, live.state)
            self._store.changed()

    def apply_staged(self) -> None:
        """Applies the staged edits with no agent. It is still told at its next call."""
        self.user.apply()

    def discard_staged(self) -> None:
        self.user.take_back()

    @atomic
    def restore(self, revision: int) -> Result:
        """Appends a revision equal to an earlier one, and keeps the staged edits."""
        live = self._live
        state = restored(live.state, live.stored.history, revision)
        notice = f"The list was restored to revision {revision}."
        state = state.with_act("list", notice)
        live.change(state, [Version("program", f"restored revision {revision}", state, True)])
        return Result(notice)

    # For hosts

    @atomic
    def overview(self) -> Overview:
        return overview_of(self._live, self.title, self._plans.offer(), self._problem)

    @property
    def problem(self) -> str | None:
        """A host's error, for the view to show."""
        return self._problem

    @problem.setter
    def problem(self, problem: str | None) -> None:
        if problem != self._problem:
            self._problem = problem
            self._store.changed()

    def attach(self, host: Host) -> None:
        self._store.hosts += (host,)

    def detach(self, host: Host) -> None:
        self._store.hosts = tuple(other for other in self._store.hosts if other is not host)

    def atomically(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Does `work` with no other change in between. Observers run afterwards."""
        return self._store.run(work, *args, **kwargs)

    def reaches_workers(self) -> bool:
        """Whether the person's answer can reach a call that waits on a worker thread."""
        return all(host.reaches_workers() for host in self._store.hosts)

    def close(self) -> None:
        """Ends any waits, frees the file, and refuses writes from now on."""
        if self._is_built() and not self._live.stored.origin:
            self._store.end("This todo list is closed.")

    def __repr__(self) -> str:
        if not self._is_built():
            return object.__repr__(self)
        return texts.plain(self._live.state, self.title)

    def _changed(self) -> None:
        self._store.changed()
        self._store.announcements.extend(partial(self.notify_change, c) for c in self._changes())

    def _receive(self) -> None:
        self._store.receive()

    def _is_built(self) -> bool:
        return "_live" in self.__dict__
