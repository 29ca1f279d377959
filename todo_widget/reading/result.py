"""What a write was read as."""

from collections import defaultdict

from ..core.errors import TodoError
from ..core.items import MAX_ITEMS, Item, Line, Status
from . import markers, phrases
from .values import read_note, read_status, read_text, shown

TOO_MANY_ITEMS = f"The list is over the limit of {MAX_ITEMS:,} items. Send fewer."


class Reading:
    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.passed_over: list[str] = []
        """Prose that was not read as an item, for the reply to mention."""
        self.partial = False
        """Whether the write said that the rest of the list is unchanged."""

    def add(self, line: Line) -> Line:
        if len(self.lines) == MAX_ITEMS:
            raise TodoError(TOO_MANY_ITEMS)
        self.lines.append(line)
        return line

    def add_text(self, text: str, status: Status | None, section: str | None) -> Line | None:
        """Adds what follows an item's marker, unless it stands for items that were left out."""
        if not markers.is_literal(text := text.strip()):
            if markers.has_inner_box(text):
                raise TodoError(
                    f"{shown(text)} has several boxes on one line. Put each item on its own line, "
                    'or, if this is one item, send it as {"content": "..."}.'
                )
            if id := phrases.id_alone(text):
                return self.add(Line(status=status, section=section, id=id))
            text = phrases.without_pointer(text)
            if text and (step := phrases.before_the_rest(text)) != text:
                self.partial, text = True, step
                if not text:
                    return None
            if status is None:
                text, status = markers.split_trailing_status(text)
        return self.add(Line(read_text(markers.unescape(text)), status, None, section))

    def add_copy(self, item: Item, section: str | None) -> None:
        """Its words are taken as they are. Its id may be from another list."""
        section = read_text(item.section, "section") if item.section else section
        line = Line(read_text(item.text), read_status(item.status), read_note(item.agent_note))
        line.section, line.hint, line.user_note = section, str(item.id), read_note(item.user_note)
        self.add(line)

    def pass_over(self, prose: str) -> None:
        if len(self.passed_over) == MAX_ITEMS:
            raise TodoError(
                f"The call is over the limit of {MAX_ITEMS:,} lines that are not items. "
                'Send only the list, one "[ ] text" a line.'
            )
        self.passed_over.append(prose)
        self.partial = self.partial or phrases.mentions_the_rest(prose)

    def join_equal_hints(self) -> None:
        """Two objects with one id are one item, as the later one has it."""
        groups = defaultdict(list)
        for line in self.lines:
            if line.hint:
                groups[line.section, line.hint].append(line)
        joined = set()
        for first, *later in (group for group in groups.values() if len(group) > 1):
            if len({line.text for line in (first, *later)}) > 2:
                for line in (first, *later):
                    line.hint = None  # This id tells nothing apart.
                continue
            for line in later:
                if line.text != first.text:
                    self.pass_over(first.text)
                first.text, first.status = line.text, line.status or first.status
                first.note = line.note or first.note
                joined.add(id(line))
        self.lines = [line for line in self.lines if id(line) not in joined]
