"""The tools. One definition of each gives its callable, its specs and its MCP form."""

from collections.abc import Callable, Mapping
from inspect import Parameter, Signature
from typing import Annotated, Any, Literal, NamedTuple

from ..core.errors import TodoError
from ..core.settings import Settings

SpecFormat = Literal["openai", "openai-responses", "anthropic"]

_TYPES: dict[str, Any] = {"string": str, "integer": int, "array": list[str]}


class Argument(NamedTuple):
    name: str
    type: str
    description: str
    required: bool = True
    choices: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    """Other names under which models send it."""
    explain: bool = True
    """False where the name says enough, since a spec is sent with every request."""

    def schema(self) -> dict[str, Any]:
        schema: dict[str, Any] = {"type": self.type}
        if self.type == "array":
            schema["items"] = {"type": "string"}
        if self.choices:
            return schema | {"enum": list(self.choices)}
        return schema | {"description": self.description} if self.explain else schema

    def strict_schema(self) -> dict[str, Any]:
        """OpenAI's strict mode requires every argument, so an optional one takes null."""
        schema = self.schema()
        if self.required:
            return schema
        choices = {"enum": [*self.choices, None]} if self.choices else {}
        return schema | {"type": [self.type, "null"]} | choices

    def parameter(self) -> Parameter:
        from pydantic import PlainSerializer, SkipValidation

        # Frameworks still show the model the type, but leave the checking to our reader.
        # The serializer keeps LangChain from warning about a value of another type.
        as_given = PlainSerializer(lambda value: value)
        annotation: Any = Annotated[_TYPES[self.type], SkipValidation, as_given]
        default = Parameter.empty if self.required else None
        return Parameter(
            self.name, Parameter.POSITIONAL_OR_KEYWORD, default=default, annotation=annotation
        )


class Tool(NamedTuple):
    name: str
    description: str
    arguments: tuple[Argument, ...] = ()

    def spec(self, format: SpecFormat) -> dict[str, Any]:
        schema = {
            "type": "object",
            "properties": {argument.name: argument.schema() for argument in self.arguments},
            "required": [argument.name for argument in self.arguments if argument.required],
        }
        named = {"name": self.name, "description": self.description}
        if format == "openai":
            strict = {argument.name: argument.strict_schema() for argument in self.arguments}
            closed = schema | {"properties": strict, "required": list(strict)}
            parameters = closed | {"additionalProperties": False}
            return {
                "type": "function",
                "function": {**named, "parameters": parameters, "strict": True},
            }
        if format == "openai-responses":
            return {"type": "function", **named, "parameters": schema, "strict": False}
        return named | {"input_schema": schema}

    def function(self, call: Callable[[str, object], str]) -> Callable[..., str]:
        """A plain function with type hints and a Google docstring, as frameworks take them."""
        names = [argument.name for argument in self.arguments]

        def tool(*values: object, **named: object) -> str:
            if len(values) > len(names):
                return f"Error: too many arguments. {self._usage()}"
            return call(self.name, dict(zip(names, values, strict=False)) | named)

        parameters = [argument.parameter() for argument in self.arguments]
        docs = "".join(f"\n    {a.name}: {a.description}" for a in self.arguments)
        tool.__name__ = tool.__qualname__ = self.name
        tool.__doc__ = self.description + (f"\n\nArgs:{docs}" if docs else "")
        tool.__annotations__ = {p.name: p.annotation for p in parameters} | {"return": str}
        tool.__signature__ = Signature(parameters, return_annotation=str)  # type: ignore[attr-defined]
        return tool

    def values(self, given: Mapping[str, object]) -> list[object]:
        """The arguments in their order, with `None` for each optional one that is absent."""
        left = {name: value for name, value in given.items() if value is not None}
        values = []
        for argument in self.arguments:
            name = next((n for n in (argument.name, *argument.aliases) if n in left), None)
            if name is None and argument.required:
                raise TodoError(f"The argument {argument.name} is missing. {self._usage()}")
            values.append(left.pop(name) if name else None)
        # Ignoring a misspelt "status" would complete an item that was meant to be blocked.
        if unknown := [name for name in left if name not in _COMMENTARY]:
            raise TodoError(f"There is no argument {str(unknown[0])[:50]!r}. {self._usage()}")
        return values

    def _usage(self) -> str:
        names = [a.name + ("" if a.required else " (optional)") for a in self.arguments]
        return f"{self.name} takes: {', '.join(names) or 'no arguments'}."


_COMMENTARY = ("explanation", "activeForm", "reason", "reasoning", "thought")
_ID_ALIASES = ("task_id", "taskId", "todo_id", "ids")
_ID = Argument("id", "integer", "The item's id.", aliases=_ID_ALIASES, explain=False)
_TITLE = Argument("title", "string", "A short name for the list.", required=False, explain=False)
_NOTE = Argument("note", "string", "A short result or reason.", required=False, aliases=("reason",))
_TASKS = Argument("tasks", "array", "The tasks, in order.", aliases=("todos", "items"))
_STATUSES = ("pending", "in_progress", "completed", "blocked", "skipped")
_PI_STATUSES = ("pending", "in_progress", "done", "blocked", "skipped")

_ALL = (
    Tool(
        "update_todo_list",
        "Write the whole todo list. Begin a reworded item with its #id.",
        (
            Argument(
                "todos",
                "string",
                "One item a line: [ ] pending, [-] in progress, [x] completed, [!] blocked, "
                "[s] skipped.",
                aliases=("plan", "tasks", "items"),
            ),
            _TITLE,
        ),
    ),
    Tool(
        "mark_todo",
        "Complete an item and start the next, or give it another status.",
        (
            _ID,
            Argument("status", "string", f"One of: {', '.join(_STATUSES)}.", False, _STATUSES),
            _NOTE,
        ),
    ),
    Tool(
        "add_todo",
        "Add one item, last or before an id.",
        (
            Argument("text", "string", "The item.", aliases=("content", "todo"), explain=False),
            Argument("before", "integer", "An item's id.", required=False, explain=False),
        ),
    ),
    Tool(
        "ask_user",
        "Ask the user, and wait for the answer.",
        (
            Argument("question", "string", "The question.", aliases=("text",), explain=False),
            Argument("options", "array", "Answers to offer.", False, (), ("choices",), False),
        ),
    ),
    Tool("task_list_set", "Start a new task list, replacing the old one.", (_TASKS, _TITLE)),
    Tool(
        "task_list_add",
        "Add follow-up tasks for the same objective.",
        (
            _TASKS,
            Argument(
                "sectionTitle", "string", "A heading for them.", False, aliases=("section_title",)
            ),
        ),
    ),
    Tool(
        "task_list_update",
        "Change the status of one task.",
        (
            _ID,
            Argument("status", "string", f"One of: {', '.join(_PI_STATUSES)}.", True, _PI_STATUSES),
            _NOTE,
        ),
    ),
    Tool("task_list_get", "Read the task list, with its ids and the user's edits."),
    Tool(
        "task_list_clear",
        "Clear a list that no longer applies.",
        (Argument("reason", "string", "Why it no longer applies.", required=False),),
    ),
)
TOOLS = {tool.name: tool for tool in _ALL}
_TOOLSETS = {"lean": _ALL[:4], "roo": _ALL[:1], "pi": _ALL[4:]}


def offered(settings: Settings) -> tuple[Tool, ...]:
    return _TOOLSETS[settings.toolset] if settings.enabled else ()
