"""One prompt's run: what the main agent and its subagents may do, and what they are told."""

import asyncio
import time

from ...core.items import under_way
from ...core.waiting import STOPPED
from ...todo_list import TodoList
from ..conversation import Conversation
from ..order import NOT_RUN, may_wait
from .mirror import BUILT_IN_TOOLS, WRITING_TOOLS, Mirror
from .transcript import Transcript

SERVER = "todo"
LIST_TOOL_PREFIX = f"mcp__{SERVER}__"
ANSWER_TOOL = "StructuredOutput"

_SUBAGENT_ENDED = "A subagent was ended early because of what the user did. Its job is not done."


class Run:
    def __init__(self, todo: TodoList, transcript: Transcript, mirror: Mirror | None) -> None:
        self.conversation = Conversation(todo, mirror=mirror is not None)
        self.transcript, self.mirror = transcript, mirror
        self.said = ""
        """The model's words that have not been looked at for a plan."""
        self._todo = todo
        self._turn_has_begun = False
        self._requests: list[tuple[float, list[int]]] = []
        """When each request was sent, and the step that was then under way, if any."""
        # Reading tools start side by side, and none may pass one that waits for the person.
        self._lock = asyncio.Lock()

    def is_list_tool(self, name: str) -> bool:
        return name in BUILT_IN_TOOLS if self.mirror else name.startswith(LIST_TOOL_PREFIX)

    async def objection(self, name: str, id: str) -> str:
        """Waits until the main agent's tool may start, or says why it may not."""
        async with self._lock:
            await self._begin_turn()
            if self.is_list_tool(name):
                return STOPPED if self.conversation.stopped else ""
            await self._write_mirror()
            # The CLI runs calls as they are written, so a list call cannot be moved ahead.
            later = await self.transcript.calls_after(id) if may_wait(self._todo) else []
            if any(map(self._writes, later)):
                return NOT_RUN
            if objection := await self.conversation.abefore_tool():
                return objection
            # Once the answer tool has run, the CLI ends whatever the Stop hook says.
            return self.conversation.before_finish() if name == ANSWER_TOOL else ""

    async def before_turn(self, messages: list[str] | None = None) -> str:
        """What to add to the next request. Waits while paused, and raises `Stopped`."""
        self._turn_has_begun = False
        due = await self.conversation.abefore_turn(messages)
        steps = under_way({item.id: item for item in self._todo.overview().items})
        self._requests.append((time.time(), [step.id for step in steps[:1]]))
        return due

    async def after_turn(self) -> None:
        async with self._lock:
            await self._begin_turn()
            await self._write_mirror()
            self.count_tokens(self.transcript)
            self._turn_has_begun = False

    def count_tokens(self, transcript: Transcript) -> None:
        """A turn is on record only later, so it goes to the step that it was asked for."""
        for answered_at, read, written in transcript.new_usage():
            steps = next((ids for at, ids in reversed(self._requests) if at <= answered_at), [])
            self._todo.record(input_tokens=read, output_tokens=written, ids=steps)

    def ended_subagent(self) -> None:
        self.conversation.defer(_SUBAGENT_ENDED)

    async def _begin_turn(self) -> None:
        """A turn's first event shows that the model has read the request."""
        if not self._turn_has_begun:
            self._turn_has_begun = True
            said, self.said = self.said, ""
            await self.conversation.ahear(said)

    async def _write_mirror(self) -> None:
        if self.mirror and (tasks := self.mirror.take()) is not None:
            reply = await self.conversation.acall("update_todo_list", {"todos": tasks})
            self.conversation.defer(reply)

    def _writes(self, name: str) -> bool:
        if self.mirror:
            return name in WRITING_TOOLS
        return self.is_list_tool(name) and not name.endswith("task_list_get")
