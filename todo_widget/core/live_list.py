"""Where the agent's writes and the person's edits to one list meet.

The caller holds the store's lock for every method.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import Literal

from . import editing, proposals
from .activity import Progress
from .changes import compare
from .errors import TodoError
from .history import RevisionAuthor
from .items import Item, Rows, label, quote, under_way
from .merging.draft import Draft, Merged, Rules, Write
from .proposals import Proposal, ProposalEdit
from .requests import EditRequest
from .state import Question, State, without
from .store import Store
from .stored_list import StoredList, Version

WaitKind = Literal["pause", "hold", "approval", "question"]
REPORT_BACK = "Do no more work on it, and report back."


@dataclass(eq=False)
class Wait:
    kind: WaitKind
    ids: Sequence[int] = ()


@dataclass(eq=False)
class Submission:
    """A write, until it is merged, refused in words, or fails."""

    write: Write
    asks: bool = True
    edits: list[ProposalEdit] = field(default_factory=list)
    end: Merged | str | TodoError | None = None


class LiveList:
    def __init__(
        self,
        store: Store,
        stored: StoredList,
        parent: "LiveList | None",
        given_title: str | None,
        on_change: Callable[[], None],
    ) -> None:
        self.store, self.stored, self.parent, self.changed = store, stored, parent, on_change
        self.given_title = given_title
        self.proposal: Proposal | None = None
        self.waits: list[Wait] = []
        self.gave_up: str | None = None
        """Why the last wait ended with no answer."""
        self.may_stop = False
        """The agent was told to stop and ask, so the completion gate lets it."""
        self.guarded = False
        """The agent asks us before it starts each of its own tools."""
        self.in_run = False
        """A reader that sees turns is at work, so only it can say what the model has read."""
        self.run_began = stored.state.last_act
        """The last act before the latest run."""
        self.new_run = bool(stored.state.rows)
        """A run has ended or begun, and no agent has written since."""
        self.replied = 0
        """How far `call()` and `news()` have told the log during that run."""
        self.progress: dict[int, Progress] = {}
        self._proposed: Submission | None = None
        self._proposals = 0
        self._under_way: tuple[object, list[Item]] = (None, [])

    @property
    def state(self) -> State:
        return self.stored.state

    @property
    def title(self) -> str | None:
        return self.state.title or self.given_title

    @property
    def under_way(self) -> list[Item]:
        """Remembered, since it is asked for around each of the agent's tool calls."""
        if self._under_way[0] is not self.state.shown:
            self._under_way = self.state.shown, under_way(self.state.shown)
        return self._under_way[1]

    def withdrawn(self) -> str | None:
        """Why a subtask is over, if it is."""
        origin = self.stored.origin
        while origin:
            parent = self.store.lists[origin.parent_list]
            state, id = parent.state.with_edits_applied(), origin.parent_item
            if not parent.has_parent_of(origin):
                return "The step that this subtask belongs to has left the list."
            if id and id in state.decisions and state.decisions[id].is_veto:
                item = state.rows[id]
                return f"This subtask belongs to {label(item)}, which the user {item.status}."
            origin = parent.origin
        return None

    def change(
        self,
        state: State,
        versions: Sequence[Version] = (),
        edits: list[ProposalEdit] | None = None,
    ) -> None:
        """Commits, and works the open proposal out again on top of it."""
        proposed = self._proposed.write.reserved.values() if self._proposed else ()
        if lost := state.holds.keys() - state.shown.keys() - state.rows.keys() - {*proposed}:
            # With no row, nobody could release them.
            state = state._replace(holds=without(state.holds, lost))
        self.store.commit(self.stored, state, versions)
        if submission := self._proposed:
            submission.edits = submission.edits if edits is None else edits
            try:
                self._propose(submission, self._merge(submission.write))
            except TodoError as error:
                self.finish(submission, error)
        self.changed()

    def edit(self, requests: Sequence[EditRequest]) -> list[int]:
        """Stages all or none. Returns the id of each edited item."""
        gone = self.stored.history.gone
        state, edits = proposals.stage(self.state, requests, gone, self.proposed_rows())
        self.change(state, edits=[*self.proposal_edits(), *edits])
        return [edit.request.id for edit in edits]

    def take_back(self, id: int | None, last: bool) -> None:
        state, edits = self.state, self.proposal_edits()
        matching = [n for n, edit in enumerate(edits) if id in (None, edit.request.id)]
        if last and matching:
            request, after_act = edits.pop(matching[-1])
            # That edit may have changed the proposal alone, and staged nothing.
            if any(act.id == request.id and act.number > after_act for act in state.staged_acts):
                state = editing.take_back(state, request.id, last)
        else:
            state = editing.take_back(state, id, last)
            edits = [] if id is None else self.proposal_edits(but_for={id})
        self.change(state, edits=edits)

    def proposed_rows(self) -> Rows:
        return {item.id: item for item in self.proposal.items} if self.proposal else {}

    def proposal_edits(self, but_for: Collection[int] = ()) -> list[ProposalEdit]:
        edits = self._proposed.edits if self._proposed else []
        return [edit for edit in edits if edit.request.id not in but_for]

    def awaited_questions(self) -> dict[int, Question]:
        ids = {id for wait in self.waits if wait.kind == "question" for id in wait.ids}
        return {id: question for id, question in self.state.questions.items() if id in ids}

    def write_now(
        self, write: Write, author: RevisionAuthor, notice: str = "", rules: Rules | None = None
    ) -> Merged:
        """A write that waits for nothing."""
        merged = self._merge(write, rules or Rules())
        state = merged.state.with_act("list", notice) if notice else merged.state
        self.change(state, _versions(merged, author, write.action))
        return merged

    def submit(self, submission: Submission) -> bool:
        """Merges or proposes a model's write. False while another one waits for approval."""
        if self._proposed:
            return False
        merged = self._merge(submission.write)
        if submission.asks and proposals.needs_approval(self.store.settings.approval, merged):
            self._proposals += 1
            self._propose(submission, merged)
        else:
            versions = _versions(merged, "agent", submission.write.action)
            self.store.commit(self.stored, merged.state, versions)
            submission.end = merged
        self.changed()
        return True

    def approve(self, proposal: int | None, feedback: str | None) -> None:
        submission = self._answered(proposal)
        try:
            merged = self._merge(submission.write)
        except TodoError as error:
            self.finish(submission, error)
            raise
        final = proposals.edited(merged, submission.edits).with_edits_applied()
        versions = _versions(merged, "agent", submission.write.action)
        state = final.with_act("message", feedback) if feedback else final
        self.store.commit(
            self.stored, state, [*versions, Version("user", "edited the proposal", final)]
        )
        merged.report.remark("approved")
        self.finish(submission, merged._replace(state=state))

    def reject(self, proposal: int | None, feedback: str | None) -> None:
        submission = self._answered(proposal)
        state, new = self.state, set(submission.write.reserved.values())
        notice = "The user rejected the update, so it was not made."
        if edited := [
            label(item) + (f" with the note {quote(item.user_note)}" if item.user_note else "")
            for id, item in state.shown.items()
            if id in new
        ]:
            notice += f" They had first changed its new items to: {'; '.join(edited)}."
        notice += f" Their feedback: {quote(feedback)}" if feedback else " Ask them what to change."
        leaving = (new & state.shown.keys()) - state.rows.keys()
        state = state._replace(
            shown=without(state.shown, leaving),
            log={number: act for number, act in state.log.items() if act.id not in leaving},
            holds=without(state.holds, new - state.rows.keys()),
        )
        self.store.commit(self.stored, state.with_act("notice", notice))
        self.may_stop = True
        self.finish(submission, "")

    def finish(self, submission: Submission, end: Merged | str | TodoError) -> None:
        if submission.end is None:
            submission.end = end
        if submission is self._proposed:
            self._proposed = self.proposal = None
            self.changed()

    def rules(self) -> Rules:
        """What binds a model's write. Raises if there may be none."""
        self.store.check_open()
        settings = self.store.settings
        if not settings.enabled:
            raise TodoError("The todo list is switched off. Carry on without it.")
        if reason := self.withdrawn():
            raise TodoError(f"{reason} {REPORT_BACK}")
        return Rules(*(getattr(settings, name) for name in Rules._fields))

    def _answered(self, proposal: int | None) -> Submission:
        self.store.check_open()
        if not self._proposed or proposal not in (None, self._proposals):
            raise TodoError("No such proposal is waiting: it has been answered or withdrawn.")
        return self._proposed

    def _merge(self, write: Write, rules: Rules | None = None) -> Merged:
        rules, wordings = rules or self.rules(), self.stored.history.wordings
        merged = Draft(self.state, write, rules, self.run_began, wordings).merge()
        if merged.state.task == self.state.task:
            return merged
        return merged._replace(state=merged.state._replace(questions=self.awaited_questions()))

    def _propose(self, submission: Submission, merged: Merged) -> None:
        edited = proposals.edited(merged, submission.edits)
        # Its ids are in the view now, so they must never be given out again.
        self.store.commit(self.stored, self.state._replace(next_id=merged.state.next_id))
        changes = tuple(compare(self.state.shown, edited.shown, edited.moved))
        self._proposed, items = submission, tuple(edited.shown.values())
        self.proposal = Proposal(self._proposals, items, changes, tuple(edited.staged))


def _versions(merged: Merged, author: RevisionAuthor, action: str) -> list[Version]:
    return [
        Version("user", "edited the list", merged.before),
        Version(author, action, merged.state),
    ]
