"""What the person has decided about each item of the current task."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from .items import OPEN, Item, Status
from .log import Act
from .matching import match_key


@dataclass(frozen=True, slots=True)
class Decision:
    """Even an empty one keeps the agent from dropping the item."""

    act: int = 0
    """The number of the latest act on the item."""
    wordings: tuple[str, ...] = ()
    """The texts that they replaced."""
    notes: tuple[str, ...] = ()
    """The notes that they replaced or removed."""
    status: Status | None = None
    status_act: int = 0
    old_statuses: tuple[Status, ...] = ()
    """Those that a stale list may still carry."""
    stale_list: int = 0
    """A checksum of the last list whose status for the item was refused."""
    placed: bool = False
    deleted: Item | None = None
    after: int | None = None
    """The item that the deleted one followed."""
    next_id: int = 0
    """The items from this id on came after the latest act. 0 if that is not known."""
    until_read: bool = False
    """It is from an earlier task, and ends once the model has read the act."""

    @property
    def is_veto(self) -> bool:
        """Whether they skipped, blocked or completed the item."""
        return self.status is not None and self.status not in OPEN

    @property
    def rules_out(self) -> bool:
        """Whether they do not want the step done as the agent wrote it."""
        if self.deleted:  # Deleting a completed step only tidies the list.
            return self.deleted.status is not Status.COMPLETED
        return self.is_veto or bool(self.wordings)

    def without_status(self) -> "Decision":
        return replace(self, status=None, status_act=0, old_statuses=(), stale_list=0)


Decisions = dict[int, Decision]


def decide(decisions: Decisions, acts: Sequence[Act], next_id: int = 0) -> Decisions:
    decisions = dict(decisions)
    for act in acts:
        earlier = decisions.get(act.id, Decision())
        decisions[act.id] = _with(replace(earlier, act=act.number, next_id=next_id), act)
    # A step that was deleted and typed again must not take its old line's status or place.
    if added := [act for act in acts if act.kind == "add"]:
        deleted = {match_key(d.deleted.text): d.deleted for d in decisions.values() if d.deleted}
        for act in added:
            if (old := deleted.get(match_key(act.text))) and not decisions[act.id].status:
                decisions[act.id] = replace(
                    decisions[act.id],
                    status=Status.PENDING,
                    status_act=act.number,
                    old_statuses=(old.status,) if old.finished else (),
                    placed=True,
                )
    return decisions


def _with(decision: Decision, act: Act) -> Decision:
    old = act.old or ""
    if act.kind in ("add", "move"):
        placed = decision.placed or act.placed or act.kind == "move"
        return replace(decision, placed=placed, deleted=None, after=None, until_read=False)
    if act.kind == "delete":
        item = Item(act.id, act.text, Status(old), section=act.section)
        return replace(decision, deleted=item, after=act.after)
    if act.kind == "rename":
        return replace(decision, wordings=(*decision.wordings, old))
    if act.kind in ("note", "agent_note") and old:
        return replace(decision, notes=(*decision.notes, old))
    if act.kind == "status":
        status = Status(act.new)
        stale = tuple(sorted({*decision.old_statuses, Status(old)} - {status}))
        return replace(decision, status=status, status_act=act.number, old_statuses=stale)
    return decision
