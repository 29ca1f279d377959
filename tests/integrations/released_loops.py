"""Loops of one's own, as the manual of version 0.1.0 printed them. They must keep working."""

from anthropic import Anthropic
from openai import OpenAI

from todo_widget.integrations.conversation import Conversation


def run_openai(todo, prompt):
    client, conversation = OpenAI(), Conversation(todo)
    items = [{"role": "user", "content": prompt}]
    while True:
        if text := conversation.before_turn():
            items.append({"role": "user", "content": text})
        response = client.responses.create(
            model="gpt-5.6-luna",
            instructions=todo.instructions(),
            tools=todo.tool_specs("openai-responses"),
            input=items,
        )
        items += response.output
        conversation.hear(response.output_text)
        calls = [item for item in response.output if item.type == "function_call"]
        for call in calls:
            reply = todo.call(call.name, call.arguments)  # Run your own tools here too.
            items.append({"type": "function_call_output", "call_id": call.call_id, "output": reply})
        if not calls:
            if not (text := conversation.before_finish()):
                return response.output_text
            items.append({"role": "user", "content": text})


def run_anthropic(todo, prompt):
    client, conversation = Anthropic(), Conversation(todo)
    messages = [{"role": "user", "content": prompt}]
    while True:
        if text := conversation.before_turn():
            messages.append({"role": "user", "content": text})
        response = client.messages.create(
            model="claude-sonnet-5-6",
            max_tokens=4096,
            system=todo.instructions(),
            tools=todo.tool_specs("anthropic"),
            messages=messages,
        )
        messages.append({"role": "assistant", "content": response.content})
        said = "".join(block.text for block in response.content if block.type == "text")
        conversation.hear(said)
        replies = [
            {"type": "tool_result", "tool_use_id": b.id, "content": todo.call(b.name, b.input)}
            for b in response.content
            if b.type == "tool_use"
        ]
        if not (content := replies or conversation.before_finish()):
            return said
        messages.append({"role": "user", "content": content})
