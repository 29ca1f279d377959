"""What was done during a step: names and counts, never arguments or outputs."""

from dataclasses import dataclass, field, replace

MAX_NAMES = 50
"""Of cells, and of tools. The oldest cells give way, and further tools are counted together."""
OTHER_TOOLS = "(other tools)"
_MAX_NAME_LENGTH = 100


@dataclass(frozen=True, slots=True)
class Cell:
    id: str | None = None
    count: int | None = None
    """Its execution count."""


@dataclass(frozen=True, slots=True)
class ToolUse:
    calls: int = 0
    failed: int = 0


@dataclass(slots=True)
class Activity:
    """Times are in seconds."""

    cells: tuple[Cell, ...] = ()
    tools: dict[str, ToolUse] = field(default_factory=dict)
    input_tokens: int = 0
    output_tokens: int = 0
    worked: float = 0
    waited: float = 0

    def add_tool(self, name: str, failed: bool) -> None:
        name = name[:_MAX_NAME_LENGTH].encode(errors="replace").decode()
        if name not in self.tools and len(self.tools) >= MAX_NAMES:
            name = OTHER_TOOLS
        use = self.tools.get(name) or ToolUse()
        self.tools[name] = ToolUse(use.calls + 1, use.failed + failed)

    def add_cell(self, cell: Cell) -> None:
        others = [old for old in self.cells if old != cell and not (cell.id and old.id == cell.id)]
        self.cells = (*others, cell)[-MAX_NAMES:]

    def copy(self, in_progress_for: float) -> "Activity":
        return replace(self, tools=dict(self.tools), worked=max(0, in_progress_for - self.waited))


@dataclass(frozen=True, slots=True)
class Progress:
    done: int
    total: int | None = None
    seconds_left: float | None = None
