"""What to tell a model during one run, and when. The integrations only carry these texts."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager

from ..agent.reader import Reader
from ..core.items import OPEN
from ..core.waiting import MayWait, arun, run
from ..todo_list import TodoList
from .in_sight import ListInSight
from .notes import RAW_ARGUMENTS, paragraphs

TURNS_BEFORE_NUDGE = 10
MAX_REFUSALS = 3
NUDGE = "The todo list has not changed for a while. If you have finished a step, mark it."
_MIRRORED = (
    "The user sees your todo list. Tool results bring their edits and messages: follow them."
)


class Conversation:
    """One run of one agent. Each text that it returns is to be appended, unless it is empty."""

    def __init__(self, todo: TodoList, *, mirror: bool = False, guards: bool = True) -> None:
        """With `mirror`, the agent keeps a todo tool of its own, and replies name none of ours.

        Without `guards`, some of its tools start unasked, and the view says so.
        """
        self.todo, self.mirror = todo, mirror
        self._tools = [] if mirror else [spec["name"] for spec in todo.tool_specs("anthropic")]
        self._reader = todo.reader(self._tools)
        self._reader.begin_run(guards=guards)
        self._ended = False
        self._unanswered = False
        """A request has gone out, and the model has not answered it."""
        self._calls_elsewhere = False
        """The model has answered, and none of its calls has come through here since."""
        self._deferred: list[str] = []
        self._sight = ListInSight()
        self._revision = 0
        self._has_items = False
        self._idle_turns = 0
        self._settled: set[int] = set()
        """The items that were no longer open at some refusal of the completion gate."""
        self._refusals = 0
        self._notice_writes()

    @property
    def stopped(self) -> bool:
        """Whether the person has pressed Stop since this run began."""
        return self._reader.stopped

    def start_mirroring(self) -> None:
        """For an agent whose own todo tool is seen only once its run has begun."""
        self.mirror = True
        self._tools.clear()

    def instructions(self) -> str:
        return _MIRRORED if self.mirror and self.todo.settings.enabled else self.todo.instructions()

    def wait_if_paused(self) -> None:
        """The wait of `before_turn` alone. Raises `Stopped` after Stop."""
        run(self._unpaused())

    async def await_if_paused(self) -> None:
        await arun(self._unpaused())

    def checkpoint(self) -> None:
        """The waits of `before_tool` alone. Raises `Stopped` if they end unanswered."""
        run(self._reader.checkpoint())

    def before_turn(
        self, messages: Sequence[str] | None = None, replies: Collection[str] | None = None
    ) -> str:
        """The person's acts, the whole list and `NUDGE`, whichever are due.

        Waits during a pause, and raises `Stopped` after Stop. Given the texts of the messages that
        the model is about to read, it notices when compaction has taken the list out of them.
        Given neither those nor `replies` (the last turn's tool results), it assumes that the
        model gets whatever `todo.call()` has replied since the last turn.
        """
        return run(self._before_turn(messages, replies))

    async def abefore_turn(
        self, messages: Sequence[str] | None = None, replies: Collection[str] | None = None
    ) -> str:
        return await arun(self._before_turn(messages, replies))

    def hear(self, message: str | None, input_tokens: int = 0, output_tokens: int = 0) -> None:
        """The model has answered, so it has read all that it was sent."""
        self._answered(input_tokens, output_tokens)
        if message:
            self.take_plan(message)

    async def ahear(
        self, message: str | None, input_tokens: int = 0, output_tokens: int = 0
    ) -> None:
        self._answered(input_tokens, output_tokens)
        if message:
            self.defer(await self.todo.ahear(message, self._reader))

    def take_plan(self, text: str | None) -> None:
        """Adopts or offers any plan in `text`. `hear` does this for the message itself."""
        self.defer(self.todo.hear(text, self._reader))

    def wrote_elsewhere(self) -> None:
        """The model's own list came through `write_lines`, so it knows the step under way."""
        if not self._reader.has_unread():
            self._reader.news()
            self._reader.confirm()

    def call(self, name: str, arguments: object = None) -> str:
        """Runs one of the list's tools. A turn's list calls go before its other calls."""
        return self._calling().call(name, _as_sent(arguments))

    async def acall(self, name: str, arguments: object = None) -> str:
        return await self._calling().acall(name, _as_sent(arguments))

    def before_tool(self) -> str:
        """Waits during a pause or at a held step. Then "" to run the tool, or else its result."""
        return "" if self._calling().is_clear else run(self._reader.objection())

    async def abefore_tool(self) -> str:
        return "" if self._calling().is_clear else await arun(self._reader.objection())

    def after_tool(self, name: str, failed: bool = False) -> None:
        self.todo.record(name, failed)

    def news(self) -> str:
        """The person's acts that have not been sent yet."""
        return self._reader.news()

    def due(self, messages: Sequence[str] | None = None) -> str:
        """The text of `before_turn`, without its wait."""
        # Acts come first, since some frameworks cut a long message short.
        return self._with_deferred(self.news(), self.reminder(messages), self._nudge())

    def resend(self) -> None:
        """The person's acts that were sent since the last answer did not reach the model."""
        self._reader.rewind()

    def before_finish(self, *, gate: bool = True) -> str:
        """Why the model must go on: the person said something unread, or the completion gate."""
        if self.stopped:
            return ""
        # The replies to calls that came with the answer are unread too.
        if not self._deferred:
            self._reader.rewind()
        reason = paragraphs(self.news(), self._refusal() if gate else None)
        unread = self.todo.settings.enabled and self._reader.has_unread()
        if reason or unread:
            self._calls_elsewhere = False
            return self._with_deferred(reason)
        self._reader.end_run()
        return ""

    def end(self) -> None:
        """For a run that ends without `before_finish`, as at an error. A retry may still go on."""
        self._ended = True
        self._reader.end_run()

    @contextmanager
    def ending_at_error(self) -> Iterator[None]:
        """Spans a hook, in a framework that has none for a failed or cancelled run."""
        try:
            yield
        except BaseException:
            self.end()
            raise

    def defer(self, text: str) -> None:
        """Keep a text for the next turn, without causing one."""
        self._deferred += filter(None, [text])

    def reminder(self, messages: Sequence[str] | None = None) -> str:
        """The whole list, at the start and whenever `messages` no longer hold it."""
        self._notice_writes()
        if not (self._has_items or self.todo.staged):
            self._sight.saw_no_list(messages)
            return ""
        if self._sight.holds(messages):
            return ""
        reminder = self._reader.table() if self.todo.settings.enabled else ""
        self._sight.sent(reminder)
        return reminder

    def _calling(self) -> Reader:
        self._go_on()
        self._calls_elsewhere = False
        return self._reader

    def _go_on(self) -> None:
        if self._ended:
            self._ended = False
            self._reader.continue_run()

    def _unpaused(self) -> MayWait[None]:
        self._go_on()
        return self._reader.unpaused()

    def _before_turn(
        self, messages: Sequence[str] | None, replies: Collection[str] | None
    ) -> MayWait[str]:
        yield from self._unpaused()
        if self._unanswered:  # The last request failed.
            self._reader.rewind()
        elif self._calls_elsewhere and messages is None and replies is None:
            self._reader.claim_replies()
        self._unanswered = True
        return self.due(messages)

    def _answered(self, input_tokens: int, output_tokens: int) -> None:
        self._reader.confirm()
        self._unanswered, self._calls_elsewhere = False, True
        self._idle_turns += 1
        if input_tokens or output_tokens:
            self.todo.record(input_tokens=input_tokens, output_tokens=output_tokens)

    def _with_deferred(self, *texts: str) -> str:
        deferred, self._deferred = self._deferred, []
        return paragraphs(*deferred, *texts)

    def _notice_writes(self) -> None:
        """Reading `items` at every turn would take time in proportion to the list."""
        if (revision := self.todo.revision) != self._revision:
            self._revision, self._has_items, self._idle_turns = revision, bool(self.todo.items), 0

    def _nudge(self) -> str:
        if self._idle_turns < TURNS_BEFORE_NUDGE:
            return ""
        self._idle_turns = 0
        may_mark = self.todo.settings.enabled and self.todo.settings.execute
        return NUDGE if may_mark and any(item.status in OPEN for item in self.todo.items) else ""

    def _refusal(self) -> str:
        verdict = self.todo.check_completion()
        if verdict.accepted:
            return ""
        # An item counts as progress only once, or a model could toggle it for ever.
        settled = {item.id for item in self.todo.items if item.status not in OPEN}
        if not settled <= self._settled:
            self._settled |= settled
            self._refusals = 0
        self._refusals += 1
        return str(verdict) if self._refusals <= MAX_REFUSALS else ""


def _as_sent(arguments: object) -> object:
    return arguments.get(RAW_ARGUMENTS, arguments) if isinstance(arguments, dict) else arguments
