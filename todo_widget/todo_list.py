"""The public list. Each method hands its work to `core` or `agent`."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, get_args

from .agent import calls, texts
from .agent.instructions import instructions
from .agent.reader import Reader
from .agent.result import Result
from .agent.step import Step, checkpoint
from .agent.tools import SpecFormat, offered
from .commands import run_command
from .core import mirrors
from .core.errors import TodoError
from .core.items import Line, Status, current_item
from .core.merging import writes
from .core.merging.draft import Write
from .core.records import Origin
from .core.settings import Settings, make_settings
from .core.store import Store, atomic
from .core.waiting import arun, run
from .list_state import ListState
from .reading import read_id, read_text, read_todos
from .user import Id

if TYPE_CHECKING:
    from .integrations.mcp import Server

T = TypeVar("T")
PathLike = str | os.PathLike[str]


class TodoList(ListState):
    """An agent's todo list that a person can edit. Every call is atomic and thread-safe.

    Args:
        todos: The first items, in any form that `update_todo_list` takes, or a Markdown `Path`.
        title: The heading, unless the agent gives its list one.
        path: A file that keeps every change. If it has some, the list resumes from them.
        sync: A Markdown file that is kept in step with the list, both ways.
        preset: "roo", "pi", "plan", "chat", or a `Settings` to start from.
        **settings: Any field of `Settings`.
    """

    def __init__(
        self,
        todos: object = None,
        *,
        title: str | None = None,
        path: PathLike | None = None,
        sync: PathLike | None = None,
        preset: str | Settings | None = None,
        **settings: Any,
    ) -> None:
        # All input is read first, so that a typo cannot take the file from a working list.
        checked = make_settings(preset, settings)
        seed, title = _read_seed(todos), calls.optional_text(title, "title")
        if sync is not None:
            from .documents import check_readable, follow

            check_readable(Path(sync).expanduser())
        store = Store(checked, None if path is None else Path(path).expanduser().resolve())
        try:
            self._attach(store, store.lists[0], title)
            self._seed(seed)
            if sync is not None:
                follow(self, Path(sync).expanduser().resolve())
        except BaseException:
            store.end("The list could not be opened.")
            raise

    # The agent's writes

    def update_todo_list(self, todos: object, title: str | None = None) -> Result:
        """Replaces the list with a checklist, and keeps the person's edits."""
        return self._write(calls.update_todo_list(todos, title))

    def mark_todo(
        self, id: Id | Sequence[Id], status: Status | str = "completed", note: str | None = None
    ) -> Result:
        """Sets a status. If that leaves no item in progress, starts the first pending one."""
        return self._write(calls.mark_todo(id, status, note))

    def add_todo(self, text: str, before: Id | None = None) -> Result:
        return self._write(calls.add_todo(text, before))

    def ask_user(self, question: str, options: Sequence[str] | None = None) -> Result:
        """Waits for the person's answer."""
        return run(self._methods.ask(*calls.question(question, options)))

    def task_list_set(self, tasks: object, title: str | None = None) -> Result:
        """Starts a new task."""
        return self._write(calls.task_list_set(tasks, title))

    def task_list_add(self, tasks: object, section_title: str | None = None) -> Result:
        return self._write(calls.task_list_add(tasks, section_title))

    def task_list_update(self, id: Id, status: Status | str, note: str | None = None) -> Result:
        """Changes only this item."""
        return self._write(calls.task_list_update(id, status, note))

    def task_list_clear(self, reason: str | None = None) -> Result:
        return self._write(calls.task_list_clear(reason))

    def adopt(self, text: str) -> Result:
        """Starts a new task from the `Plan:` in an assistant's message."""
        return self._write(calls.adopt(text))

    def hear(self, message: str | None, reader: Reader | None = None) -> str:
        """Adopts, offers or ignores an assistant message's plan. Returns text for the model."""
        return run(self._plans.hear(message or "", reader or self._tools))

    async def ahear(self, message: str | None, reader: Reader | None = None) -> str:
        return await arun(self._plans.hear(message or "", reader or self._tools))

    @atomic
    def write_lines(self, lines: Sequence[Line], *, new_task: bool = False) -> list[int | None]:
        """A whole list that its agent has written elsewhere. It never waits, and has no reply.

        Returns each line's id, or `None` for a line that was left out.
        """
        return mirrors.write_lines(self._live, lines, new_task)

    @atomic
    def write_file_lines(
        self, lines: Sequence[Line], *, read: int, seen: Collection[int], is_first: bool
    ) -> list[int | None]:
        """As `write_lines`, for a synced file, whose writer gets no replies.

        Args:
            read: The last of the person's acts that the writer is known to have seen.
            seen: The items whose line has a newer status than the person's open one.
            is_first: The file as it was found, which no setting may alter.
        """
        return mirrors.write_file_lines(self._live, lines, read, seen, is_first)

    # Plain Python

    def step(self, id: Id) -> Step:
        """For `with` or `async with`: in progress on entry, then completed or blocked.

        A text names the unfinished step that has it, or a new one.
        """
        return Step(self._live, self._methods, calls.id_or_text(id))

    def track(self, values: Iterable[T], step: Id) -> Iterator[T]:
        """Yields the values as one step, with a count and the time left."""
        return self.step(step).track(values)

    def checkpoint(self) -> None:
        """Waits during a pause and at a held step. Raises `Stopped` if the work must end."""
        run(checkpoint(self._live, self._methods))

    async def acheckpoint(self) -> None:
        await arun(checkpoint(self._live, self._methods))

    # The agent's reads

    def task_list_get(self) -> Result:
        return Result(self._methods.table())

    def instructions(self) -> str:
        return instructions(self.settings)

    def reminders(self) -> str:
        """The whole list as a table, for a run's start and after compaction."""
        return self._methods.table() if self.settings.enabled else ""

    def news(self) -> str:
        """What the person did since a model was last told, else ""."""
        return self._tools.news()

    @atomic
    def check_completion(self) -> Result:
        """Whether the agent may finish."""
        settings, live = self.settings, self._live
        at_work = settings.enabled and settings.execute and not live.may_stop
        if settings.prevent_completion_with_open_todos and at_work and not live.withdrawn():
            return texts.gate(live.state)
        return Result("You may finish.")

    # Wiring

    def tools(self) -> list[Callable[..., str]]:
        return [tool.function(self.call) for tool in offered(self.settings)]

    def tool_specs(self, format: SpecFormat = "openai") -> list[dict[str, Any]]:
        if format not in get_args(SpecFormat):
            raise TodoError(f"Unknown format {format!r}. Use {', '.join(get_args(SpecFormat))}.")
        return [tool.spec(format) for tool in offered(self.settings)]

    def call(self, name: str, arguments: object = None) -> str:
        """Runs any tool. Bad input comes back as text that starts with "Error:"."""
        return self._tools.call(name, arguments)

    async def acall(self, name: str, arguments: object = None) -> str:
        return await self._tools.acall(name, arguments)

    @atomic
    def reader(self, tools: Collection[str] | None = None, *, sees_runs: bool = True) -> Reader:
        """The calls of one agent, which is told each act whoever else is.

        Without `sees_runs`, its caller cannot tell where one run ends and the next begins.
        """
        return Reader(self._live, tools, sees_runs=sees_runs)

    def begin_run(self) -> None:
        """New work begins, so an earlier Stop no longer applies."""
        self._methods.begin_run(guards=self._live.guarded)

    def serve_mcp(self, port: int = 0) -> "Server":
        """Offers the tools to MCP clients on this machine, until the list is closed."""
        from .integrations.mcp import serve

        self._store.check_open()
        return serve(self, port=port)

    # Subtasks

    @property
    @atomic
    def subtasks(self) -> tuple["TodoList", ...]:
        """Those of the items that are on the list."""
        return tuple(map(self._subtask, self._live.stored.current_subtasks()))

    @atomic
    def subtask(self, title: str, todos: object = None, parent: Id | None = None) -> "TodoList":
        """A list of its own, shown under `parent` (by default, the current item).

        After a resume, the call that made a subtask gets that one back.
        """
        title, seed = read_text(title, "title"), _read_seed(todos)
        if self.settings.new_task_require_todos and not seed:
            raise TodoError("A subtask needs a todo list (new_task_require_todos). Pass its todos.")
        state, id = self._live.state, None if parent is None else read_id(parent)
        if id is not None and id not in state.shown:
            raise TodoError(f"There is no item #{id} to put the subtask under.")
        if (key := self._store.claim_subtask(self._live.stored, title, id)) is None:
            id = id or (item.id if (item := current_item(state.shown.values())) else None)
            key = self._store.add_subtask(Origin(title, self._live.stored.key, id, state.task))
        subtask = self._subtask(key)
        subtask._seed(seed)
        return subtask

    # The whole list

    def command(self, line: str) -> Result:
        """Runs `/tasks status`, `adopt`, `clear`, `on`, `off`, `create on` or `create off`."""
        return self.atomically(run_command, self, line)

    @atomic
    def compact(self) -> str:
        """Clears a finished list, keeps an unfinished one, and returns the reminder."""
        state = self._live.state
        if self.settings.enabled and state.shown and current_item(state.shown.values()) is None:
            write = Write(writes.clear, "cleared the finished list", state.known)
            self._live.write_now(write, "program")
        return self.reminders()

    @cached_property
    def _subtasks(self) -> dict[int, "TodoList"]:
        return {}

    def _subtask(self, key: int) -> "TodoList":
        if key not in self._subtasks:
            stored, subtask = self._store.lists[key], TodoList.__new__(TodoList)
            title = stored.origin.title if stored.origin else None
            subtask._attach(self._store, stored, title, self._live)
            self._subtasks[key] = subtask
        return self._subtasks[key]

    @atomic
    def _seed(self, lines: list[Line]) -> None:
        if lines and self._live.state.next_id == 1:
            write = Write(partial(writes.seed, lines=lines), "made the list")
            self._live.write_now(write, "program")

    def _write(self, write: Write) -> Result:
        return run(self._methods.write(write))


def _read_seed(todos: object) -> list[Line]:
    if isinstance(todos, os.PathLike):
        from .documents import read_document

        return read_document(Path(todos).expanduser())
    lines = [] if todos is None else read_todos(todos).lines
    writes.need_texts(lines)
    return lines
