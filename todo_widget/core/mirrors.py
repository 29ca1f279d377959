"""Whole lists that are kept elsewhere: in an agent's own todo tool, or in a file.

Such a write never waits and gets no reply. The caller holds the store's lock.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

from .items import Line
from .live_list import LiveList
from .merging.draft import Draft, Rules, Write
from .merging.whole_list import merge_list


def write_lines(live: LiveList, lines: Sequence[Line], new_task: bool) -> list[int | None]:
    def change(draft: Draft) -> None:
        merge_list(draft, lines, "task" if new_task else "exact")

    write = Write(change, "updated the list", live.state.known, opens_run=live.new_run)
    ids = _write(live, write, live.rules(), len(lines))
    live.new_run = False
    return ids


def write_file_lines(
    live: LiveList, lines: Sequence[Line], read: int, seen: Collection[int], is_first: bool
) -> list[int | None]:
    """Texts and sections are taken to the letter, and a note of "" removes the agent's."""

    def change(draft: Draft) -> None:
        draft.verbatim = True
        for id in seen:
            if id in draft.decisions and not draft.is_vetoed(id):
                draft.decisions[id] = draft.decisions[id].without_status()
        merge_list(draft, lines, "exact")
        for index, id in draft.report.written.items():
            line, item = lines[index], draft.rows[id]
            if line.note == "" and item.agent_note:
                item = replace(item, agent_note=None)
            if line.user_note and id not in draft.state.rows:
                item = replace(item, user_note=line.user_note)
            draft.rows[id] = item

    write = Write(change, "updated the file", max(read, live.state.known))
    return _write(live, write, Rules() if is_first else live.rules(), len(lines))


def _write(live: LiveList, write: Write, rules: Rules, count: int) -> list[int | None]:
    # Its writer could not be asked to reword a line.
    written = live.write_now(write, "agent", rules=rules._replace(label_words=None)).report.written
    return [written.get(index) for index in range(count)]
