"""Steers one turn of an agent that keeps its own plan and cannot be spoken to while it works.

Words reach such an agent only in a prompt or a notebook tool's result. So to keep it from a step,
its prompt is cancelled, which also ends the rest of that answer, and a follow-up says why.
"""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, TypeVar

from ..core.activity import Cell
from ..core.errors import Stopped
from ..core.items import quote
from ..integrations.conversation import Conversation
from ..integrations.notes import paragraphs
from .mirror import Mirror
from .plan import Entry

T = TypeVar("T")

HEADING = "[From the user's Todos panel, which shows your plan]"
GO_ON = (
    "The panel interrupted you, and calls that had not started did not run. The user has not "
    "cancelled the task: go on with it as it now stands."
)
OBJECTION = "The user has closed or deleted the step {}. Do not work on it."
KEEP_IN_STEP = "Update your own todo list to match. The numbers here are not your tool's ids."
REPEAT_TEXTS = "When you next update a step in your own todo list, give its text again too."

# A plan comes through the agent's adapter, so the tool call after it can overtake it.
_SECONDS_FOR_A_LATE_PLAN = 0.1
# Long enough for a check that does not wait for the person.
_SECONDS_FOR_A_CHECK = 0.05


class Turn:
    """From a chat message to the agent's last answer, with any follow-ups between."""

    def __init__(self, mirror: Mirror, cancel_prompt: Callable[[], Awaitable[None]]) -> None:
        self._mirror, self._todo = mirror, mirror.todo
        self._cancel_prompt = cancel_prompt
        self._conversation = Conversation(self._todo, mirror=True, guards=False)
        self._tasks: set[asyncio.Task[Any]] = set()
        self._check: asyncio.Task[str] | None = None
        """The latest check before a tool. Calls that come while it waits share it."""
        self._cancelling: asyncio.Future[None] | None = None
        self._prompt: object | None = None
        """Stands for the prompt that the agent is answering."""
        self._unread = False
        self._objections: list[str] = []
        self._open_calls: set[str] = set()
        self._checked = False
        """Whether a check has let a tool through since the last one finished."""
        self._ended = False

    # Prompts

    async def first_prompt(self, prompt: str) -> str | None:
        """The chat message with what is due. Waits while paused. None if the turn was stopped."""
        if prompt.startswith("/"):  # A command would take our words for its arguments.
            self._prompt = object()
            return prompt
        news = await self._news_for_prompt()
        if self._mirror.lacks_open_steps:
            news = paragraphs(news, self._conversation.reminder(), REPEAT_TEXTS)
        return None if self._ended else paragraphs(prompt, self._tell(news))

    async def follow_up(self, answered: bool) -> str | None:
        """The next prompt, or None to end. `answered` is false if the agent gave up."""
        self._prompt = None
        self._open_calls.clear()
        if self._cancelling:
            await asyncio.wait([each for each in (self._cancelling, self._check) if each])
        elif answered and not self._ended:
            self._answered()
            if not self._conversation.before_finish():
                return None
        else:
            return None
        if self._ended or self._conversation.stopped:
            return None
        reasons = [*self._objections, GO_ON] if self._cancelling else []
        self._cancelling, self._check, self._objections = None, None, []
        # A new conversation repeats all that is unread, since a cancelled answer may have lost it.
        self._conversation = Conversation(self._todo, mirror=True, guards=False)
        news = await self._news_for_prompt()
        return None if self._ended else self._tell(paragraphs(news, *reasons)) or None

    async def _news_for_prompt(self) -> str:
        """What to say at the start of a prompt, once any pause is over."""
        task = self._start(self._conversation.await_if_paused())
        await asyncio.wait([task])
        if task.cancelled() or isinstance(task.exception(), Stopped):
            self._ended = True
            return ""
        self._prompt = object()
        task.result()
        # An agent whose plan nobody has touched knows it, and is told nothing.
        overview = self._todo.overview()
        is_edited = any(act.id for act in overview.acts)
        differs = is_edited and not all(item.finished for item in overview.items)
        return self._conversation.due() if differs else self._conversation.news()

    def _tell(self, news: str) -> str:
        if not news:
            return ""
        self._unread = True
        self._todo.apply_staged()  # The next plan, which would apply them, may be far off.
        return f"{HEADING}\n{news}\n\n{KEEP_IN_STEP}"

    # What the agent reports

    def spoke(self) -> None:
        """With no call open, this is a new answer, so the model has read all that it was sent."""
        if self._unread and not (self._open_calls or self._cancelling or self._ended):
            self._answered()

    def _answered(self) -> None:
        self._unread = False
        self._conversation.hear("")

    def planned(self, entries: list[Entry]) -> None:
        self.spoke()
        started = self._mirror.write(entries)
        self._conversation.wrote_elsewhere()
        holds = self._todo.holds
        for text, id in started:
            if id is None:
                self._objections.append(OBJECTION.format(quote(text)))
            elif id in holds and not self._ended:
                # Unlike the check before a tool, this also waits at a step taken out of order.
                start = {"id": id, "status": "in_progress"}
                self._check = self._start(self._conversation.acall("mark_todo", start))
                self._interrupt()
        if started and not self._cancelling:
            self._check_unasked()

    def tool_announced(self, id: str) -> None:
        self.spoke()
        self._open_calls.add(id)

    def tool_finished(self, id: str, name: str | None, failed: bool) -> None:
        """`name` is None for a notebook tool, which `notebook_tool_finished` has recorded."""
        self._open_calls.discard(id)
        if self._cancelling or self._ended:
            return
        if name:
            self._conversation.after_tool(name, failed)
        checked, self._checked = self._checked, False
        if not checked:
            self._check_unasked()

    # Tools

    async def before_tool(self, patience: float | None = None) -> bool:
        """Whether a tool may run. A wait longer than `patience` goes on between two prompts."""
        if self._late_plan_matters():
            await asyncio.sleep(_SECONDS_FOR_A_LATE_PLAN)
        self._checked = await self._allows(patience)
        return self._checked

    def notebook_tool_finished(self, name: str, failed: bool, cell: str | None) -> None:
        self._conversation.after_tool(name, failed)
        if cell and not failed:
            self._todo.record(cell=Cell(cell, None))

    def news(self) -> str:
        """The text to add to a notebook tool's result."""
        # With another call open, this one may be a subagent's, whose results the agent never sees.
        if len(self._open_calls) > 1 or self._cancelling or self._ended:
            return ""
        return self._tell(self._conversation.news())

    def _check_unasked(self) -> None:
        """Interrupts the agent if its next tool may not run, since that tool may ask nobody."""
        self._start(self._allows(_SECONDS_FOR_A_CHECK))

    def _late_plan_matters(self) -> bool:
        """Whether a plan could start a step that the person has held, ruled out or just changed."""
        now = self._todo.overview()
        return bool(now.holds) or any(
            act.kind in ("status", "delete") or act.number > now.read for act in now.acts
        )

    async def _allows(self, patience: float | None) -> bool:
        prompt = self._prompt
        if prompt and not self._must_interrupt():
            if not self._check or self._check.done():
                self._check = self._start(self._conversation.abefore_tool())
            done, _ = await asyncio.wait([self._check], timeout=patience)
            if prompt is not self._prompt:
                return False
            if done and not self._must_interrupt():
                return True
        if cancelling := self._interrupt():
            await asyncio.wait([cancelling])
        return False

    def _must_interrupt(self) -> bool:
        check = self._check
        vetoed = check and check.done() and (check.cancelled() or check.result())
        return bool(self._ended or self._cancelling or self._objections or vetoed)

    def _interrupt(self) -> asyncio.Future[None] | None:
        # Again each time, since an agent can miss a cancellation that overtakes its prompt.
        if self._prompt:
            self._cancelling = asyncio.ensure_future(self._cancel_prompt())
        return self._cancelling

    # The end

    def list_changed(self) -> None:
        if self._conversation.stopped and not self._ended:
            self.stop()

    def stop(self) -> None:
        self._interrupt()
        self.end()

    def end(self) -> None:
        self._ended = True
        self._conversation.end()
        for task in self._tasks:
            task.cancel()

    def _start(self, work: Coroutine[Any, Any, T]) -> "asyncio.Task[T]":
        task = asyncio.create_task(work)
        if self._ended:
            task.cancel()
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task
