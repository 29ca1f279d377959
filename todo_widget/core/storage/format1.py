"""Turns the lines of a file of format 1 into today's records."""

import json
import time
from collections import ChainMap, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter

from ..changes import compare
from ..decisions import Decision
from ..history import Delta, Entry
from ..items import Item, Rows, Status
from ..log import Act
from ..records import Origin, Record, record_between
from ..state import State

Json = dict[str, Any]

_ITEM, _RECORD = TypeAdapter(Item), TypeAdapter(Record)
_TABLES = ("moved", "holds", "memories", "untold", "notices", "typed")
_NEW_TASK = ("started a new list", "adopted a plan", "cleared the")


class Migration:
    def __init__(self) -> None:
        self.records: list[Record] = []
        self._lists: dict[int, _List] = defaultdict(_List)

    def read(self, line: bytes) -> Record:
        """The line's subtask and revisions. The rest counts only as it stands at the end."""
        old = json.loads(line)
        record = Record(list=old.get("list", 0))
        if origin := old.get("subtask"):
            record.subtask = Origin(**origin, task=self._lists[origin["parent_list"]].task)
        record.revisions = self._lists[record.list].read(old)
        if record.revisions:
            record.counters = {"task": self._lists[record.list].task}
        record = _checked(record)
        if record.subtask or record.revisions:
            self.records.append(record)
        return record

    def finish(self) -> Iterator[Record]:
        for key, old in self._lists.items():
            before = State.blank()._replace(rows=old.rows, shown=old.rows, task=old.task)
            if (record := record_between(before, old.state(), key, ())) != Record(list=key):
                self.records.append(_checked(record))
                yield self.records[-1]


class _List:
    def __init__(self) -> None:
        self.rows: Rows = {}
        self.task = 1
        self._shown = self._known = self.rows
        self._counters: Json = {}
        self._tables: dict[str, Json] = {name: {} for name in _TABLES}

    def read(self, old: Json) -> tuple[Entry, ...]:
        entries = []
        for entry in old.get("revisions", ()):
            author, action = entry["author"], entry["action"]
            delta = _delta(entry["delta"], self.rows, author == "user")
            replaces_all = len(delta.remove) == len(self.rows) and author == "agent"
            new_task = bool(delta.remove) and (replaces_all or action.startswith(_NEW_TASK))
            self.task += new_task
            self._shown = self.rows = delta.apply(self.rows)
            entries.append(Entry(author, action, entry["at"], delta, entry.get("title"), new_task))
        if "staged" in old:
            known = ChainMap(self._shown, self.rows)  # A staged deletion may be taken back.
            self._shown = _delta(old["staged"], known, True).apply(dict(self._shown))
        if entries or old.get("disclosed"):
            self._known = self._shown
        self._counters |= {
            name: int(old[name]) for name in ("next_id", "follow_ups") if name in old
        }
        for name, table in self._tables.items():
            for key, value in old.get(name, {}).items():
                if value is None:
                    del table[key]
                else:
                    table[key] = value
        return tuple(entries)

    def state(self) -> State:
        tables, now = self._tables, time.time()
        shown, decisions = dict(self._shown), {}
        untold = [Act(0, at=now, **change) for change in tables["untold"].values()]
        for key, memory in (tables["memories"] | tables["typed"]).items():
            id = int(key)
            gone = _item(memory["gone"], None, True) if "gone" in memory else None
            if gone and key in tables["typed"]:
                if memory.get("deleted"):
                    untold.append(Act(0, "delete", now, id, gone.text))
                else:
                    shown[id], gone = gone, None
            if gone or id in shown or id in self.rows:
                decisions[id] = _decision(memory, shown.get(id), gone)
        notices = [
            Act(0, "list" if topic == "list" else "notice", now, text=text)
            for topic, text in tables["notices"].items()
        ]
        # A deletion of format 1 has no status.
        told_later = [replace(a, old="pending") if a.kind == "delete" else a for a in untold]
        state = State.blank().with_acts([*notices, *told_later])
        for act in state.log.values():
            if decision := decisions.get(act.id):
                status_act = act.number if act.kind == "status" else decision.status_act
                decisions[act.id] = replace(decision, act=act.number, status_act=status_act)
        moved = {int(key) for key in tables["moved"]}
        staged = [
            Act.of(change, self._known, now, placed=change.id in moved)
            for change in compare(self._known, shown, moved)
        ]
        applied = state.last_act
        # Staged edits that a text has named are in `untold` or read, and are decided already.
        return state.with_acts(staged)._replace(
            rows=self.rows,
            shown=shown,
            decisions=decisions,
            holds={int(key): True for key in tables["holds"]},
            task=self.task,
            applied=applied,
            sent=applied,
            **self._counters,
        )


def _checked(record: Record) -> Record:
    """The old file is about to be replaced, so what cannot be read back must fail now."""
    return _RECORD.validate_json(_RECORD.dump_json(record, exclude_defaults=True, warnings=False))


def _delta(old: Json, rows: Mapping[int, Item], by_user: bool) -> Delta:
    put = tuple(_item(item, rows.get(item["id"]), by_user) for item in old.get("put", ()))
    return Delta(put, tuple(old.get("remove", ())), tuple(map(tuple, old.get("place", ()))))


def _item(old: Json, before: Item | None, by_user: bool) -> Item:
    """An item had one note, which was that of whoever changed it last."""
    note, item = old.get("note"), _ITEM.validate_python(old)
    if before and note == before.note:
        return replace(item, user_note=before.user_note, agent_note=before.agent_note)
    if by_user and note:
        return replace(item, user_note=note, agent_note=before.agent_note if before else None)
    return replace(item, agent_note=note)


def _decision(memory: Json, item: Item | None, gone: Item | None) -> Decision:
    statuses = tuple(map(Status, memory.get("statuses", ())))
    return Decision(
        wordings=tuple(memory.get("wordings", ())),
        notes=tuple(memory.get("notes", ())),
        status=item.status if item and statuses else None,
        old_statuses=statuses,
        placed="jumps" in memory,
        deleted=gone,
        after=memory.get("after"),
    )
