"""Where the list's texts go in LangChain's messages."""

from collections.abc import Collection, Sequence
from typing import Any, TypeVar

from langchain_core.messages import (
    AIMessage,
    AnyMessage,
    BaseMessage,
    HumanMessage,
    RemoveMessage,
    ToolCall,
    ToolMessage,
)
from langgraph.graph.message import REMOVE_ALL_MESSAGES

from ...core.items import quote
from ..notes import RAW_ARGUMENTS, note, paragraphs

M = TypeVar("M", bound=BaseMessage)

_SOURCE = {"lc_source": "todo_list"}  # As LangChain marks its own summaries.
_MOST_QUOTED = 1000


def last_turn(messages: Sequence[AnyMessage]) -> tuple[AIMessage, list[ToolCall]]:
    """The model's last message, and those of its calls that have no reply yet."""
    answered = set()
    for message in reversed(messages):
        if isinstance(message, AIMessage):
            return message, [call for call in message.tool_calls if call["id"] not in answered]
        if isinstance(message, ToolMessage):
            answered.add(message.tool_call_id)
    return AIMessage(""), []


def texts(messages: Sequence[AnyMessage]) -> list[str]:
    # `text` makes a copy, and a message may hold a long list.
    return [m.content if isinstance(m.content, str) else m.text for m in messages]


def with_note(messages: Sequence[AnyMessage], text: str) -> list[Any]:
    """The update that adds `text` to `messages`, of which the last has not been sent yet."""
    last = messages[-1] if messages else None
    if isinstance(last, ToolMessage):
        return [extended(last, note(text))]
    # Other middleware, such as the tool selector, takes the last human message for the question.
    if last and _is_prompt(last):
        ours = HumanMessage(note(text), additional_kwargs=dict(_SOURCE))
        return [RemoveMessage(REMOVE_ALL_MESSAGES), *messages[:-1], ours, last]
    prompt = next((m.text for m in reversed(messages) if _is_prompt(m)), "")
    request = prompt and f"The user's request was: {quote(prompt[:_MOST_QUOTED])}"
    return [HumanMessage(paragraphs(note(text), request), additional_kwargs=dict(_SOURCE))]


def accept_broken_calls(message: AIMessage, names: Collection[str]) -> None:
    """LangChain would end the run at broken JSON. This way it is reviewed, then answered."""
    for call in [call for call in message.invalid_tool_calls if call["name"] in names]:
        message.invalid_tool_calls.remove(call)
        name, arguments = call["name"] or "", {RAW_ARGUMENTS: call["args"]}
        message.tool_calls.append(
            ToolCall(name=name, args=arguments, id=call["id"], type="tool_call")
        )


def _is_prompt(message: AnyMessage) -> bool:
    return isinstance(message, HumanMessage) and "lc_source" not in message.additional_kwargs


def extended(message: M, text: str) -> M:
    old = message.content
    block = {"type": "text", "text": f"\n\n{text}"}
    new = paragraphs(old, text) if isinstance(old, str) else [*old, block]
    return message.model_copy(update={"content": new})
