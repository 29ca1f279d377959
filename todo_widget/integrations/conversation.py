"""What to tell a model during one run, and when. The integrations only carry these texts."""

from collections.abc import Collection, Sequence

from ..agent.reader import Reader
from ..core.items import OPEN
from ..core.waiting import Steps, arun, run
from ..todo_list import TodoList
from .notes import paragraphs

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
        self._unanswered = False
        self._calls_elsewhere = False
        """The model has answered, and none of its calls has come through here since."""
        self._deferred: list[str] = []
        self._introduced = False
        self._before_list: set[str] = set()
        self._showing_list: set[str] = set()
        self._revision = todo.revision
        self._idle_turns = 0
        self._settled: set[int] = set()
        self._refusals = 0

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
        """For a request that can carry none of our texts. Raises `Stopped` after Stop."""
        run(self._reader.unpaused())

    async def await_if_paused(self) -> None:
        await arun(self._reader.unpaused())

    def checkpoint(self) -> None:
        """The waits of `before_tool` alone. Raises `Stopped` if they end unanswered."""
        run(self._reader.checkpoint())

    def before_turn(
        self, messages: Sequence[str] | None = None, replies: Collection[str] | None = None
    ) -> str:
        """The person's acts, the reminder and the nudge, whichever are due.

        Waits during a pause, and raises `Stopped` after Stop. Given the texts of the messages that
        the model is about to read, it notices when compaction has taken the list out of them.
        With no argument, what `todo.call()` has replied since the last turn counts as this run's.
        """
        return run(self._before_turn(messages, replies))

    async def abefore_turn(
        self, messages: Sequence[str] | None = None, replies: Collection[str] | None = None
    ) -> str:
        return await arun(self._before_turn(messages, replies))

    def hear(self, message: str | None, input_tokens: int = 0, output_tokens: int = 0) -> None:
        """The model has answered, so it has read all that it was sent."""
        self._answered(input_tokens, output_tokens)
        self.take_plan(message)

    async def ahear(
        self, message: str | None, input_tokens: int = 0, output_tokens: int = 0
    ) -> None:
        self._answered(input_tokens, output_tokens)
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
        return self._calling().call(name, arguments)

    async def acall(self, name: str, arguments: object = None) -> str:
        return await self._calling().acall(name, arguments)

    def before_tool(self) -> str:
        """Waits during a pause or at a held step. Then "" to run the tool, or else its result."""
        return run(self._calling().objection())

    async def abefore_tool(self) -> str:
        return await arun(self._calling().objection())

    def after_tool(self, name: str, failed: bool = False) -> None:
        self.todo.record(name, failed)

    def news(self) -> str:
        """The person's acts that have not been sent yet."""
        return self._reader.news()

    def due(self, messages: Sequence[str] | None = None) -> str:
        """The text of `before_turn`, without its wait."""
        # Acts come first, since some frameworks cut a long message short.
        return self._with_deferred(self.news(), self.reminder(messages), self._nudge())

    def before_finish(self) -> str:
        """Why the model must go on: the person said something unread, or the completion gate."""
        if self.stopped:
            return ""
        # The replies to calls that came with the answer are unread too.
        if not self._deferred:
            self._reader.rewind()
        reason = paragraphs(self.news(), self._refusal())
        unread = self.todo.settings.enabled and self._reader.has_unread()
        if reason or unread:
            self._calls_elsewhere = False
            return self._with_deferred(reason)
        self._reader.end_run()
        return ""

    def defer(self, text: str) -> None:
        """Keep a text for the next turn, without causing one."""
        self._deferred += filter(None, [text])

    def reminder(self, messages: Sequence[str] | None = None) -> str:
        """The whole list, at the start and whenever `messages` no longer hold it."""
        introduced, self._introduced = self._introduced, True
        if not (self.todo.items or self.todo.staged):
            self._before_list, self._showing_list = set(messages or self._before_list), set()
            return ""
        if introduced and (messages is None or self._holds_list(messages)):
            return ""
        reminder = self._reader.table() if self.todo.settings.enabled else ""
        # Its first lines find it again even if it is cut short.
        self._showing_list = {reminder[:1000].strip()}
        return reminder

    def _calling(self) -> Reader:
        self._calls_elsewhere = False
        return self._reader

    def _before_turn(
        self, messages: Sequence[str] | None, replies: Collection[str] | None
    ) -> Steps[str]:
        yield from self._reader.unpaused()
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

    def _holds_list(self, messages: Sequence[str]) -> bool:
        if self._showing_list:
            return all(any(text in message for message in messages) for text in self._showing_list)
        # The list is new since the last turn, so it is in the messages that came since then,
        # unless that same turn was compacted.
        self._showing_list = set(messages) - self._before_list
        # A tool result may have been given a note since.
        changed = self._before_list - set(messages)
        kept = all(any(message.startswith(old) for message in messages) for old in changed)
        return bool(self._showing_list) and kept

    def _nudge(self) -> str:
        if self._revision != self.todo.revision:
            self._revision, self._idle_turns = self.todo.revision, 0
        if self._idle_turns < TURNS_BEFORE_NUDGE:
            return ""
        self._idle_turns = 0
        may_mark = self.todo.settings.enabled and self.todo.settings.execute
        return NUDGE if may_mark and any(item.status in OPEN for item in self.todo.items) else ""

    def _refusal(self) -> str:
        verdict = self.todo.check_completion()
        if verdict.accepted:
            return ""
        # Only an item's first settling is progress, or a model could toggle one for ever.
        settled = {item.id for item in self.todo.items if item.status not in OPEN}
        if not settled <= self._settled:
            self._settled |= settled
            self._refusals = 0
        self._refusals += 1
        return str(verdict) if self._refusals <= MAX_REFUSALS else ""
