"""What the model was sent, read from the requests that the scripted API received."""

from itertools import pairwise


def _leaves(value):
    if isinstance(value, dict):
        # Clients move cache marks, and turn a text into a block of text, from turn to turn.
        return [
            leaf
            for key, inner in value.items()
            if key not in ("cache_control", "type")
            for leaf in _leaves(inner)
        ]
    if isinstance(value, list):
        return [leaf for inner in value for leaf in _leaves(inner)]
    return [str(value)]


def text(request):
    parts = ("tools", "system", "instructions", "messages", "input")
    return "\n".join(_leaves([request[part] for part in parts if part in request]))


def additions(api):
    """What each request adds to the one before, which must be a prefix of it."""
    added = []
    for before, after in pairwise(["", *map(text, api.requests)]):
        assert after[: len(before)] == before
        added.append(after[len(before) :])
    return added


def reminders(api):
    """How many copies of the list's table each request holds."""
    return [text(request).count("| # | Content | Status") for request in api.requests]


def roles_of(request, part):
    """The role of each message that holds the text `part`."""
    messages = request.get("messages") or request["input"]
    return [m.get("role", "tool") for m in messages if part in "\n".join(_leaves(m))]


def unanswered(request):
    """The ids of tool calls that have no result, or of results with no call: APIs refuse both."""
    messages = request.get("messages") or request["input"]
    calls = [call["id"] for m in messages for call in m.get("tool_calls") or ()]
    calls += [m["call_id"] for m in messages if m.get("type") == "function_call"]
    results = [m["tool_call_id"] for m in messages if m.get("role") == "tool"]
    results += [m["call_id"] for m in messages if m.get("type") == "function_call_output"]
    return set(calls) ^ set(results)
