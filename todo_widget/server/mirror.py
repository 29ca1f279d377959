"""Writes one agent's plans to a chat's list."""

from collections import defaultdict

from ..core.errors import TodoError
from ..core.items import MAX_TEXT_LENGTH, OPEN, Line, Status
from ..core.matching import Candidate, match
from ..reading import read_text
from ..todo_list import TodoList
from .plan import Entry, Plan


class Mirror:
    """Lasts as long as the agent's session does, or until another agent takes a turn."""

    def __init__(self, todo: TodoList, plan: Plan, session: object) -> None:
        self.todo, self.session = todo, session
        self._plan = plan
        self._unnamed = {item.id for item in todo.items if item.added_by == "agent"}
        """Items from before this session. Until its plan has named one, it cannot drop it."""
        self._wrote_in_turn = False
        self._lines: list[Line] = []
        self._held: frozenset[int] = frozenset()
        """The items that the last write would have completed, but for a hold."""

    @property
    def lacks_open_steps(self) -> bool:
        return any(item.id in self._unnamed and item.status in OPEN for item in self.todo.items)

    def begin_turn(self) -> None:
        self._wrote_in_turn = False

    def write(self, entries: list[Entry]) -> list[tuple[str, int | None]]:
        """Returns each step that this plan starts, with its id if it is still one to do."""
        entries = [Entry(_label(text), status) for text, status in entries if text.strip()]
        running = {entry.text for entry in self._plan.last if entry.status == Status.IN_PROGRESS}
        between_tasks = not self._wrote_in_turn and self._is_finished()
        entries, new_task = self._plan.take(entries, between_tasks)
        if not entries:
            return []
        self._wrote_in_turn = True
        if new_task:
            self._unnamed, running = set(), set()
        lines = [Line(entry.text, Status(entry.status)) for entry in entries]
        self._lines = self._with_unnamed(lines) if self._unnamed else lines
        written = self._write(new_task)
        to_do = {item.id for item in self.todo.items if item.status in OPEN}
        return [
            (line.text, id if id in to_do else None)
            for line, id in written
            if line.status is Status.IN_PROGRESS and line.text not in running
        ]

    def catch_up(self) -> None:
        """The agent does not send its plan again when a hold is released."""
        if self._held and self._held - self.todo.holds:
            self._write(new_task=False)

    def _write(self, new_task: bool) -> list[tuple[Line, int | None]]:
        self._held = frozenset()
        try:
            ids = self.todo.write_lines(self._lines, new_task=new_task)
        except TodoError as error:
            self.todo.problem = f"The agent's latest plan cannot be shown. {error}"
            return []
        self.todo.problem = None
        written = list(zip(self._lines, ids, strict=True))
        self._held = self.todo.holds & {id for line, id in written if line.status == "completed"}
        return written

    def _is_finished(self) -> bool:
        """The person's additions do not count, since they cross into the next task."""
        return all(item.finished or item.added_by == "user" for item in self.todo.overview().items)

    def _with_unnamed(self, lines: list[Line]) -> list[Line]:
        items = self.todo.items
        candidates = [Candidate(item.id, (item.text,), item.section, item.status) for item in items]
        line_of = {id: index for index, id in match(lines, candidates).ids.items()}
        self._unnamed -= line_of.keys()
        after: dict[int, list[Line]] = defaultdict(list)
        index = -1
        for item in items:
            index = line_of.get(item.id, index)
            if item.id in self._unnamed:
                after[index].append(Line(item.text, id=item.id))
        whole = after[-1]
        for index, line in enumerate(lines):
            whole += [line, *after[index]]
        return whole


def _label(text: str) -> str:
    """The agent cannot be asked for a shorter one."""
    return read_text(text if len(text) <= MAX_TEXT_LENGTH else f"{text[: MAX_TEXT_LENGTH - 1]}…")
