"""A scripted stand-in for a model, served on loopback in OpenAI's and Anthropic's formats.

The example notebooks use it when there is no API key, and the tests always do. It is no
model: it answers each request with the next turn of a script.
"""

import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from uuid import uuid4


@dataclass
class Call:
    name: str
    arguments: dict | str  # Text is sent as it is, valid JSON or not.
    id: str = field(default_factory=lambda: f"call_{uuid4().hex}")

    @property
    def json(self):
        return self.arguments if isinstance(self.arguments, str) else json.dumps(self.arguments)


@dataclass
class Turn:
    """What the model says. A turn without calls is a final answer."""

    text: str = ""
    calls: list[Call] = field(default_factory=list)
    input_tokens: int = 1


def call(name, /, **arguments):
    return Turn(calls=[Call(name, arguments)])


class ScriptedAPI(ThreadingHTTPServer):
    """Serves `script`, an iterator of turns, and keeps the requests."""

    def __init__(self, script=()):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script = iter(script)
        self.requests = []
        self.url = f"http://127.0.0.1:{self.server_port}"
        # What points the official clients, and so every framework, at this server.
        self.environment = {
            "OPENAI_BASE_URL": f"{self.url}/v1",
            "OPENAI_API_KEY": "scripted",
            "OPENAI_AGENTS_DISABLE_TRACING": "1",
            "LANGSMITH_TRACING": "false",
            "HF_HUB_DISABLE_TELEMETRY": "1",
            "ANTHROPIC_BASE_URL": self.url,
            "ANTHROPIC_API_KEY": "scripted",
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        }
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def answer(self, request):
        self.requests.append(request)
        return _in_dialect(next(self.script), request)


def _in_dialect(turn, request):
    """Fit a turn to the agent that asks, so that one script drives them all."""
    offered = [tool.get("function", tool).get("name", "") for tool in request.get("tools", [])]
    writes_code = not offered and "</code>" in str(request.get("messages"))
    calls = turn.calls
    if not calls and (writes_code or "final_answer" in offered):
        calls = [Call("final_answer", {"answer": turn.text})]
    if writes_code:
        code = "".join(f"{c.name}(**{c.arguments!r})\n" for c in calls)
        return Turn(f"{turn.text}\n<code>\n{code}")
    full_names = {name.rpartition("__")[2]: name for name in offered}  # MCP adds a prefix.
    calls = [Call(full_names.get(c.name, c.name), c.arguments) for c in calls]
    return Turn(turn.text, calls, turn.input_tokens)


def _chat_completion(turn):
    message = {"role": "assistant", "content": turn.text or None}
    if turn.calls:
        message["tool_calls"] = [
            {"id": c.id, "type": "function", "function": {"name": c.name, "arguments": c.json}}
            for c in turn.calls
        ]
    reason = "tool_calls" if turn.calls else "stop"
    return {
        "object": "chat.completion",
        "created": 1,
        "choices": [{"index": 0, "message": message, "finish_reason": reason}],
        "usage": {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2},
    }


def _response(turn):
    text = {"type": "output_text", "text": turn.text, "annotations": []}
    said = {"type": "message", "id": f"msg_{uuid4().hex}", "role": "assistant", "content": [text]}
    calls = [
        {"type": "function_call", "call_id": c.id, "name": c.name, "arguments": c.json}
        for c in turn.calls
    ]
    output = [item | {"status": "completed"} for item in [said] * bool(turn.text) + calls]
    usage = {
        "input_tokens": turn.input_tokens,
        "input_tokens_details": {"cached_tokens": 0, "cache_write_tokens": 0},
        "output_tokens": 1,
        "output_tokens_details": {"reasoning_tokens": 0},
        "total_tokens": turn.input_tokens + 1,
    }
    return {
        "object": "response",
        "created_at": 1,
        "status": "completed",
        "output": output,
        "usage": usage,
    }


def _response_events(response):
    yield {"type": "response.completed", "sequence_number": 0, "response": response}


def _message(turn):
    said = [{"type": "text", "text": turn.text}] * bool(turn.text)
    calls = [
        {"type": "tool_use", "id": c.id, "name": c.name, "input": c.arguments} for c in turn.calls
    ]
    return {
        "type": "message",
        "role": "assistant",
        "content": said + calls,
        "stop_reason": "tool_use" if calls else "end_turn",
        "usage": {"input_tokens": turn.input_tokens, "output_tokens": 1},
    }


def _message_events(message):
    yield {"type": "message_start", "message": message | {"content": [], "stop_reason": None}}
    for index, block in enumerate(message["content"]):
        if block["type"] == "text":
            empty, delta = {"text": ""}, {"type": "text_delta", "text": block["text"]}
        else:
            arguments = Call(block["name"], block["input"]).json
            empty, delta = {"input": {}}, {"type": "input_json_delta", "partial_json": arguments}
        yield {"type": "content_block_start", "index": index, "content_block": block | empty}
        yield {"type": "content_block_delta", "index": index, "delta": delta}
        yield {"type": "content_block_stop", "index": index}
    delta = {"stop_reason": message["stop_reason"]}
    yield {"type": "message_delta", "delta": delta, "usage": message["usage"]}
    yield {"type": "message_stop"}


_ROUTES = {
    "/v1/chat/completions": (_chat_completion, None),
    "/v1/responses": (_response, _response_events),
    "/v1/messages": (_message, _message_events),
}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        route = _ROUTES.get(self.path.partition("?")[0])
        if route is None:
            return self.send_error(404)
        whole, events = route
        try:
            turn = self.server.answer(request)
        except Exception as error:
            # Clients retry a dropped connection or a 500, but not a 400.
            return self.send_error(400, explain=f"The script ended or failed: {error!r}")
        body = whole(turn) | {"id": f"id_{uuid4().hex}", "model": request["model"]}
        if request.get("stream"):
            kind = "text/event-stream"
            text = "".join(f"event: {e['type']}\ndata: {json.dumps(e)}\n\n" for e in events(body))
        else:
            kind, text = "application/json", json.dumps(body)
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *arguments):
        """Keep requests out of the notebook's output."""
