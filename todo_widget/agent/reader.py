"""One agent's dealings with a list: its calls, its waits, and what it is told."""

from collections.abc import Collection, Sequence
from functools import partial

from ..core.errors import Stopped, TodoError
from ..core.live_list import REPORT_BACK, LiveList, Submission, Wait
from ..core.log import Act
from ..core.merging.draft import Merged, Write
from ..core.merging.report import Report
from ..core.merging.writes import carry_on
from ..core.state import Question, State
from ..core.store import atomic
from ..core.waiting import MayWait, arun, run
from ..reading import read_arguments
from . import calls, texts
from .cursor import Shared
from .guard import Guard
from .result import Result
from .tools import TOOLS, offered


class Reader(Guard):
    """Has its own place in the log. What it is sent counts as read only at `confirm`."""

    def __init__(
        self,
        live: LiveList,
        tools: Collection[str] | None = None,
        shared: Shared | None = None,
        sees_runs: bool = False,
    ) -> None:
        """`tools` are those that replies may name, by default all that the settings offer."""
        super().__init__(live, shared, sees_runs)
        self._tools = tools
        self._guards = self._has_written = False
        self._told_withdrawn: str | None = None

    @atomic
    def begin_run(self, *, guards: bool = False) -> None:
        """`guards` promises that `objection` is asked before each of the agent's own tools."""
        stops, parent = self._store.stops, self._live.parent
        self._stops, self._guards, self._halted = stops.count, guards, None
        self._has_written = False
        if self._sees_runs:
            stops.at_work.add(self)
        if parent and parent.in_run and stops.unheard:
            self._stops -= 1  # A subagent belongs to the run that started it.
            return
        if self._shared or not self._live.in_run:  # Or else this is part of a run under way.
            self._live.new_run = True
        self._live.may_stop, self._live.run_began = False, self._live.state.last_act
        self._live.in_run, self._live.replied = guards and not self._shared, 0
        if stops.status or self._live.guarded != guards:
            stops.begin_work()
            self._live.guarded = guards
            self._live.changed()

    @atomic
    def end_run(self) -> None:
        self._live.in_run = False
        self._store.stops.at_work.discard(self)

    @atomic
    def continue_run(self) -> None:
        """The run goes on after all, since its framework has caught the error that ended it."""
        self._live.in_run = self._guards
        self._store.stops.at_work.add(self)

    @atomic
    def claim_replies(self) -> None:
        """What `todo.call()` has replied during this run went to this reader's model."""
        self._cursor.claim_replies()

    @atomic
    def news(self) -> str:
        if not self._store.settings.enabled:
            return ""
        news, withdrawn = self._cursor.send(texts.news), self._live.withdrawn()
        if withdrawn == self._told_withdrawn or not withdrawn:
            return news
        self._told_withdrawn = withdrawn
        return _lines(news, f"{withdrawn} {REPORT_BACK}")

    @atomic
    def table(self) -> str:
        text_of = partial(texts.reminders, title=self._live.title)
        # A method's table is mostly thrown away, so its next write still names the acts.
        return self._cursor.send(text_of, self._shared != "returned", self._live.state.applied)

    @atomic
    def confirm(self) -> None:
        """The model has read all that it was sent, and a new turn begins."""
        self._cursor.confirm()
        self._wanted, self._halted = set(), None

    @atomic
    def rewind(self) -> None:
        """What was sent since `confirm` may not have arrived, and is sent again."""
        self._cursor.rewind()

    @atomic
    def has_unread(self) -> bool:
        return bool(texts.news(self._live.state, self._cursor.unread_with_owed()))

    def call(self, name: str, arguments: object = None) -> str:
        return run(self._call(name, arguments))

    async def acall(self, name: str, arguments: object = None) -> str:
        return await arun(self._call(name, arguments))

    def write(self, write: Write) -> MayWait[Result]:
        """Through any pause, approval and holds, to the reply."""
        report, applied = Report(), self._live.state.applied
        try:
            yield from self.unpaused()
            refusal = yield from self.carry_out(write, report)
            yield from self.unpaused()  # The person may have paused during a wait.
        except Stopped as stop:
            refusal = self._end_turn(stop)
        return self._store.run(self._reply, report, refusal, applied)

    def carry_out(self, write: Write, report: Report, *, leads: bool = True) -> MayWait[str | None]:
        """Returns why it was not accepted. A write that `leads` to a held step waits there."""
        asks = True
        while True:
            merged = yield from self._submit(Submission(write, asks))
            if isinstance(merged, str):
                return merged
            self._live.new_run, self._has_written = False, True
            report.then(merged.report)
            self._wanted |= merged.report.wanted
            hold = (self._live, list(report.deferred)) if report.deferred else None
            if not (hold := hold or (self._store.run(self._hold_in_the_way) if leads else None)):
                return None
            if refusal := (yield from self._wait_at(*hold)):
                return f"Your changes to other steps were saved. {refusal}"
            if hold[0] is self._live:
                report.remark(
                    "released",
                    *(merged.state.rows[id] for id in hold[1] if id in merged.state.rows),
                )
            yield from self.unpaused()
            write, asks = Write(partial(carry_on, earlier=merged), write.action), False

    def ask(self, text: str, options: tuple[str, ...]) -> MayWait[Result]:
        live = self._live
        try:
            yield from self.unpaused()
            id = self._store.run(self._put_question, text, options)
            waiting = Wait("question", [id])
            reason = yield from self._wait(waiting, lambda: id not in live.state.questions)
            refusal = reason and f"{reason} Put your question in your answer, and end your turn."
            yield from self.unpaused()
        except Stopped as stop:
            refusal = self._end_turn(stop)
        self._halted = refusal
        return Result(_lines(self.news(), refusal) or "The user has answered.", not refusal)

    def objection(self) -> MayWait[str]:
        """Waits like `checkpoint`. Then why a tool of the agent's own must not start, or ""."""
        try:
            yield from self.unpaused()
            if not (veto := self._store.run(self._veto)):
                yield from self.checkpoint()
                veto = self._store.run(self._veto)
        except Stopped as stop:
            self._halted = veto = self._end_turn(stop)
        return veto and _lines(f"This call was not run. {veto}", self.news())

    def _call(self, name: str, arguments: object) -> MayWait[str]:
        try:
            if not isinstance(name, str) or name not in TOOLS:
                known = ", ".join(self._tool_names()) or "none"
                raise TodoError(
                    f"There is no tool {str(name)[:80]!r}. The todo tools are: {known}."
                )
            values = TOOLS[name].values(read_arguments(arguments))
            if self._meets_old_stop():
                return texts.OLD_STOP
            if name == "ask_user":
                return str((yield from self.ask(*calls.question(*values))))
            if name != "task_list_get":
                return str((yield from self.write(calls.WRITES[name](*values))))
            yield from self.unpaused()
            return self.table()
        except Stopped as stop:
            return self._end_turn(stop)
        except TodoError as error:
            # The error may show the list, so taking a staged edit back must now be told too.
            self._store.run(self._cursor.send, lambda state, acts: "", counts=False)
            return f"Error: {error}"

    @atomic
    def _meets_old_stop(self) -> bool:
        """Where runs cannot be seen, only the model knows whether that Stop was for this run."""
        if self._sees_runs or not self._store.stops.is_old or not self.stopped:
            return False
        self._stops = self._store.stops.count
        return True

    def _submit(self, submission: Submission) -> MayWait[Merged | str]:
        live, store = self._live, self._store
        submission.write.read = store.run(self._at_work)
        # A notebook's cell begins a run too, but not for an agent that is in the middle of one.
        submission.write.opens_run = live.new_run and not (self._sees_runs and self._has_written)
        reason = None
        try:
            if not store.run(live.submit, submission):
                reason = yield from self._wait(Wait("approval"), partial(live.submit, submission))
            if not reason and submission.end is None:
                reason = yield from self._wait(Wait("approval"), lambda: submission.end is not None)
            store.run(live.finish, submission, f"{reason} This update was not made. {texts.ASK}")
        except BaseException:
            store.run(live.finish, submission, "The call was cancelled.")
            raise
        if isinstance(submission.end, TodoError):
            raise submission.end
        assert submission.end is not None
        return submission.end

    def _at_work(self) -> int:
        self._live.guarded = self._guards or (self._live.guarded and self._shared == "returned")
        for host in self._store.hosts:
            host.agent_worked()
        return self._cursor.read

    def _reply(self, report: Report, refusal: str | None, applied: int) -> Result:
        live, stops = self._live, self._store.stops
        self._halted = refusal or self._halted
        # A rejection has no words of its own, and the agent may work on after it.
        if not self._sees_runs and (refusal or (refusal is None and not live.under_way)):
            stops.at_work.discard(self._worker)
        if refusal is None and (live.may_stop or live.gave_up or stops.lapsed):
            live.may_stop, live.gave_up = False, None
            if not (self._sees_runs or stops.unheard):
                stops.begin_work()
            live.changed()
        for item in live.under_way if live.state.unsure else ():
            if item.id in live.state.unsure and not item.started_at:
                report.remark("unsure", item)

        def text_of(state: State, acts: Sequence[Act]) -> str:
            end = texts.next_step(state, report.started) if refusal is None else refusal
            reply = texts.reply(report, state, self._tool_names())
            # The reply itself names the doubts that this write met.
            named = report.remarks.get("unsure", ())
            others = [act for act in acts if not (act.kind == "notice" and act.id in named)]
            return _lines(texts.news(state, others), reply, end)

        return Result(self._cursor.send(text_of, applied=applied), refusal is None)

    def _put_question(self, text: str, options: tuple[str, ...]) -> int:
        live = self._live
        live.rules()
        self._at_work()
        id = live.state.last_act + 1
        questions = live.awaited_questions() | {id: Question(id, text, options)}
        live.change(live.state._replace(questions=questions, last_act=id))
        return id

    def _end_turn(self, stop: Stopped) -> str:
        return f"{stop} {texts.END_TURN}"

    def _tool_names(self) -> Collection[str]:
        if self._tools is not None:
            return self._tools
        return [tool.name for tool in offered(self._store.settings)]


def _lines(*texts: str | None) -> str:
    return "\n".join(filter(None, texts))
