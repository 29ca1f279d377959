"""smolagents: `agent = with_todos(CodeAgent(tools, model), todo)`."""

import ast
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from copy import copy
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar

from ..core.errors import Stopped, TodoError
from ..todo_list import TodoList
from .conversation import Conversation
from .extras import needs_extra
from .notes import RAW_ARGUMENTS, note, paragraphs

with needs_extra("smolagents"):
    from smolagents import ActionStep, ChatMessage, CodeAgent, MessageRole, MultiStepAgent, Tool
    from smolagents.memory import FinalAnswerStep, MemoryStep, ToolCall

AgentT = TypeVar("AgentT", bound=MultiStepAgent)

_ANSWER = "final_answer"
_SAVED_TOOL = """from smolagents import Tool

class SavedTodoTool(Tool):
    name = {name!r}
    description = {description!r}
    inputs = {inputs!r}
    output_type = "string"
    skip_forward_signature_validation = True

    def forward(self, *values, **named):
        return "Error: this agent was loaded without its todo list. Attach one with with_todos."
"""


def with_todos(agent: AgentT, todo: TodoList) -> AgentT:
    """Give `agent` the list's tools and instructions, and let the person steer it."""
    if any(isinstance(tool, _TodoTool) for tool in agent.tools.values()):
        raise TodoError("This agent already has a todo list. Make a new agent to attach another.")
    if isinstance(agent, CodeAgent) and agent.executor_type != "local":
        raise TodoError("The list lives in this process, so it needs executor_type='local'.")
    hooks = _Hooks(agent, todo)
    agent.tools.update(hooks.tools)
    agent.final_answer_checks = [*agent.final_answer_checks, hooks.todo_list]
    # smolagents has no hook before a run, a model call or a tool call.
    _wrap(agent, "initialize_system_prompt", lambda own: paragraphs(own(), todo.instructions()))
    _wrap(agent, "_run_stream", hooks.run)
    _wrap(agent, "_step_stream", hooks.step)
    _wrap(agent, "write_memory_to_messages", hooks.write_memory)
    if isinstance(agent, CodeAgent):
        # The default limit of 30 s would fail any step that waits for the person.
        agent.python_executor.timeout_seconds = agent.executor_kwargs.get("timeout_seconds")
        _wrap(agent.python_executor, "send_tools", hooks.send_tools)
    else:
        _wrap(agent, "process_tool_calls", hooks.process_tool_calls)
        _wrap(agent, "execute_tool_call", hooks.execute_tool_call)
    return agent


def _wrap(owner: object, name: str, wrapper: Callable[..., Any]) -> None:
    setattr(owner, name, partial(wrapper, getattr(owner, name)))


@dataclass
class TodoStep(MemoryStep):  # type: ignore[misc]
    """Something that the list told the model, as it is kept in `agent.memory.steps`."""

    text: str

    def to_messages(self, summary_mode: bool = False) -> list[ChatMessage]:
        # smolagents joins this to the observation before it.
        return [ChatMessage(MessageRole.TOOL_RESPONSE, [{"type": "text", "text": note(self.text)}])]


class _Refused(BaseException):
    """Ends the model's code. Not an `Exception`, which that code could catch."""


class _Hooks:
    """An agent runs one task at a time. Each wrapper first takes the method that it wraps."""

    def __init__(self, agent: MultiStepAgent, todo: TodoList) -> None:
        self.tools = {s["name"]: _TodoTool(s, self._call) for s in todo.tool_specs("anthropic")}
        self._agent, self._todo = agent, todo
        self._conversation: Conversation
        self._running = False
        self._replies: list[str] = []

    def run(self, own: Any, *arguments: Any, **named: Any) -> Iterator[Any]:
        self._conversation, self._running = Conversation(self._todo), True
        try:
            self._conversation.wait_if_paused()
            yield from own(*arguments, **named)
        except Stopped as stop:
            yield FinalAnswerStep(str(stop))
        finally:
            self._running = False
            self._conversation.end()

    def write_memory(self, own: Any, summary_mode: bool = False) -> list[ChatMessage]:
        messages: list[ChatMessage] = own(summary_mode)
        if self._running and summary_mode:  # A planning step's own request.
            self._conversation.wait_if_paused()
        elif self._running and (text := self._conversation.before_turn(_texts(messages))):
            self._agent.memory.steps.append(step := TodoStep(text))
            messages += step.to_messages()
        return messages

    def step(self, own: Any, step: ActionStep) -> Iterator[Any]:
        self._replies, heard = [], False
        try:
            with closing(own(step)) as events:
                for event in events:
                    if isinstance(event, ToolCall) and not heard:
                        heard = True
                        self._hear(step)
                    yield event
                    if isinstance(event, ToolCall) and step.code_action:
                        self._before_code(step, event)
        except _Refused as refusal:
            self._replies.append(str(refusal))
            printed = self._agent.python_executor.state.get("_print_outputs", "")
            step.observations = str(printed)
        finally:
            # A CodeAgent sees only what its code prints, and a failed call hides its siblings.
            if unseen := [r for r in self._replies if r not in (step.observations or "")]:
                step.observations = paragraphs(step.observations, *unseen)

    def send_tools(self, own: Any, tools: dict[str, Any]) -> None:
        def checked(name: str, /, *values: Any, **named: Any) -> Any:
            if refusal := self._conversation.before_tool():
                raise _Refused(refusal)
            return self._recorded(name, partial(tools[name], *values, **named))

        own(tools | {name: partial(checked, name) for name in tools if self._is_work(name)})

    def process_tool_calls(self, own: Any, message: ChatMessage, step: ActionStep) -> Iterator[Any]:
        """smolagents runs a batch on threads, but a single call on this one."""
        ours = [call for call in message.tool_calls if call.function.name in self.tools]
        others = [call for call in message.tool_calls if call.function.name not in self.tools]
        # On ipykernel 6, only this thread can hear the person.
        batches = [others] if others and self._todo.reaches_workers() else [[c] for c in others]
        for batch in [*([call] for call in ours), *batches]:
            part = copy(step)
            part.observations = None
            yield from own(replace(message, tool_calls=batch), part)
            step.tool_calls = [*(step.tool_calls or ()), *part.tool_calls]
            step.observations = paragraphs(step.observations, part.observations)

    def execute_tool_call(self, own: Any, tool_name: str, arguments: Any) -> Any:
        if tool := self.tools.get(tool_name):
            arguments = arguments if isinstance(arguments, dict) else {RAW_ARGUMENTS: arguments}
            with tool.accepting(arguments):
                return own(tool_name, arguments)
        if not self._is_work(tool_name):
            return own(tool_name, arguments)
        if refusal := self._conversation.before_tool():
            self._replies.append(refusal)
            return refusal
        return self._recorded(tool_name, partial(own, tool_name, arguments))

    def todo_list(self, answer: object, memory: object, agent: object) -> bool:
        """The completion gate. The model reads this name: "Check todo_list failed"."""
        if isinstance(answer, str):
            self._conversation.take_plan(answer)
        if text := self._conversation.before_finish():
            raise TodoError(text)
        return True

    def _hear(self, step: ActionStep) -> None:
        said, usage = step.model_output, step.token_usage
        tokens = (usage.input_tokens, usage.output_tokens) if usage else (0, 0)
        self._conversation.hear(said if isinstance(said, str) else "", *tokens)

    def _before_code(self, step: ActionStep, call: ToolCall) -> None:
        if self._code_works(step.code_action) and (refusal := self._conversation.before_tool()):
            step.tool_calls = [call]
            self._agent.python_executor.state["_print_outputs"] = ""
            raise _Refused(refusal)

    def _code_works(self, code: str) -> bool:
        """Plain Python is work too, unless it only calls the list, prints or answers."""
        try:
            tree = ast.parse(code)
        except (SyntaxError, ValueError):
            return False  # The executor reports it, and runs nothing.
        only_calls = all(isinstance(getattr(line, "value", None), ast.Call) for line in tree.body)
        called = {ast.unparse(node.func) for node in ast.walk(tree) if isinstance(node, ast.Call)}
        return not only_calls or any(map(self._is_work, called - {"print"}))

    def _call(self, name: str, arguments: object) -> str:
        call = self._conversation.call if self._running else self._todo.call
        self._replies.append(reply := call(name, arguments))
        return reply

    def _recorded(self, name: str, tool: Callable[[], Any]) -> Any:
        failed = True
        try:
            result, failed = tool(), False
            return result
        finally:
            self._conversation.after_tool(name, failed=failed)

    def _is_work(self, name: str) -> bool:
        return name != _ANSWER and name not in self.tools


class _TodoTool(Tool):  # type: ignore[misc]
    output_type = "string"
    skip_forward_signature_validation = True

    def __init__(self, spec: dict[str, Any], call: Callable[[str, object], str]) -> None:
        super().__init__()
        schema = spec["input_schema"]
        self.name, self.description, self._call = spec["name"], spec["description"], call
        self.inputs = {
            name: {"description": "", **details}
            | ({} if name in schema.get("required", ()) else {"nullable": True})
            for name, details in schema["properties"].items()
        }

    def forward(self, *values: Any, **named: Any) -> str:
        if len(values) > len(self.inputs):
            raise TypeError(f"{self.name} takes only: {', '.join(self.inputs) or 'no arguments'}")
        arguments = dict(zip(self.inputs, values, strict=False)) | named
        return self._call(self.name, arguments)

    @contextmanager
    def accepting(self, arguments: dict[str, Any]) -> Iterator[None]:
        """smolagents would refuse loose arguments, such as `id="#2"`, that our reader takes."""
        inputs = self.inputs
        self.inputs = {name: {"type": "any", "nullable": True} for name in [*inputs, *arguments]}
        try:
            yield
        finally:
            self.inputs = inputs

    def to_dict(self) -> dict[str, Any]:
        """A live list cannot be saved, so a stand-in is, which `with_todos` replaces."""
        code = _SAVED_TOOL.format(name=self.name, description=self.description, inputs=self.inputs)
        return {"name": self.name, "code": code, "requirements": ["smolagents"]}


def _texts(messages: list[ChatMessage]) -> list[str]:
    return [part.get("text", "") for message in messages for part in message.content]
