"""All that touches Jupyter AI's insides. It has no hooks for plans, so its client is wrapped."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial, wraps
from typing import TYPE_CHECKING, Any

from jupyter_server.serverapp import ServerApp

from .service import Service

if TYPE_CHECKING:
    from .chat import Chat
    from .turn import Turn

# The client's methods that are wrapped, and the arguments that the wrappers read.
_METHODS = {
    "prompt_and_reply": {"session_id", "prompt"},
    "session_update": {"session_id", "update"},
    "request_permission": {"session_id"},
    "write_text_file": {"session_id"},
    "create_terminal": {"session_id"},
    "stop_streaming": {"session_id"},
}
_REFUSAL = "Not run: the user has stepped in from the Todos panel. Wait for their next message."
# Agents give up on a slow MCP call and work on, so a longer wait moves between two prompts.
_SECONDS_IN_A_TOOL_CALL = 10
# The last updates of an answer are handled just after the answer itself.
_SECONDS_FOR_LAST_UPDATES = 0.05
# Agents cut or hide a long result, and would lose the news with it.
_LONGEST_RESULT_WITH_NEWS = 8_000

Original = Callable[..., Awaitable[Any]]


def incompatibility(server: ServerApp) -> str | None:
    """What the installed version lacks, if anything."""
    try:
        from acp.schema import DeniedOutcome, RequestPermissionResponse  # noqa: F401
        from jupyter_ai_acp_client.default_acp_client import JaiAcpClient
        from jupyterlab_chat.models import BaseChatModel

        for name, arguments in _METHODS.items():
            method = getattr(JaiAcpClient, name)
            takes_them = arguments <= inspect.signature(method).parameters.keys()
            if not (takes_them and inspect.iscoroutinefunction(method)):
                return f"JaiAcpClient.{name} has changed"
        chats = server.web_app.settings["chat_manager"]
        _ = chats.observe_chats, chats.get, BaseChatModel.get_id, BaseChatModel.get_path
        _ = JaiAcpClient.__annotations__["_personas_by_session"]
        for app in _notebook_tool_apps(server):
            from fastmcp.exceptions import ToolError  # noqa: F401
            from fastmcp.server.dependencies import get_http_headers  # noqa: F401

            _ = app.mcp_server_instance
    except Exception as error:
        return f"it is not laid out as version 3.2 is ({error!r})"
    return None


def connect(server: ServerApp, service: Service) -> None:
    from jupyter_ai_acp_client.default_acp_client import JaiAcpClient

    hooks = _Hooks(server, service, JaiAcpClient.stop_streaming)
    for name in _METHODS:
        setattr(JaiAcpClient, name, _wrap(getattr(JaiAcpClient, name), getattr(hooks, name)))
    server.web_app.settings["chat_manager"].observe_chats(hooks.chat_changed)


def _notebook_tool_apps(server: ServerApp) -> Any:
    return server.extension_manager.extension_apps.get("jupyter_server_mcp", ())


def _wrap(method: Original, hook: Original) -> Original:
    """The hook gets the client, the original call, and that call's arguments by name."""
    names = list(inspect.signature(method).parameters)[1:]

    @wraps(method)
    async def wrapper(client: Any, *args: Any, **kwargs: Any) -> Any:
        arguments = dict(zip(names, args, strict=False)) | kwargs
        return await hook(client, partial(method, client, **arguments), arguments)

    return wrapper


@dataclass
class _Run:
    chat: "Chat"
    turn: "Turn"
    ids: tuple[str, str]
    """The chat's and the persona's, as notebook tool calls give them."""
    labels: dict[str, tuple[str, str]] = field(default_factory=dict)
    """The name and title of each open tool call."""
    notebook_tools: set[str] = field(default_factory=set)


class _Hooks:
    """Runs on the server's event loop, and leaves everything about a list to the worker."""

    def __init__(self, server: ServerApp, service: Service, stop_streaming: Original) -> None:
        self._server, self._service, self._worker = server, service, service.worker
        self._stop_streaming = stop_streaming
        self._runs: dict[tuple[Any, str], _Run] = {}

    async def chat_changed(self, logger: Any, schema_id: str, data: dict[str, Any]) -> None:
        service, id = self._service, data["chat_id"]
        if data["action"] == "opened":
            self._worker.post(lambda: service.chats.open(id, data["path"], create=False))
        elif data["action"] in ("closed", "deleted"):
            # Jupyter AI also says "deleted" of a chat that was moved in a terminal.
            self._worker.post(lambda: service.chats.close(id))

    # Prompts

    async def prompt_and_reply(self, client: Any, original: Original, arguments: Any) -> Any:
        from acp.schema import PromptResponse

        key, prompt = (client, arguments["session_id"]), arguments["prompt"]
        try:
            run = None if key in self._runs else await self._begin(*key)
        except Exception:
            self._server.log.exception("A chat goes on without its todo list.")
            run = None
        if run is None:
            return await original()
        self._runs[key] = run
        try:
            response = PromptResponse(stop_reason="cancelled")
            prompt = await self._worker.run(run.turn.first_prompt, prompt, fallback=prompt)
            while prompt is not None:
                response = await original(prompt=prompt)
                if "attachments" in arguments:
                    original = partial(original, attachments=None)
                await asyncio.sleep(_SECONDS_FOR_LAST_UPDATES)
                answered = response.stop_reason == "end_turn"
                prompt = await self._worker.run(run.turn.follow_up, answered)
            return response
        finally:
            del self._runs[key]
            self._worker.post(run.chat.end_turn, run.turn)

    async def _begin(self, client: Any, session_id: str) -> _Run | None:
        persona = client._personas_by_session[session_id]
        chat_id, path = persona.chat.get_id(), persona.chat.get_path()
        if self._server.web_app.settings["chat_manager"].get(chat_id) is None:
            return None  # A single question through the REST API, which has no chat to show.
        self._guard_notebook_tools()
        loop = asyncio.get_running_loop()

        def cancel_prompt() -> Awaitable[None]:
            stopping: Any = self._stop_streaming(client, session_id)
            return asyncio.wrap_future(asyncio.run_coroutine_threadsafe(stopping, loop))

        def begin() -> _Run | None:
            chat = self._service.chats.open(chat_id, path)
            if chat is None:
                return None
            return _Run(chat, chat.begin_turn(persona, cancel_prompt), (chat_id, persona.id))

        run: _Run | None = await self._worker.run(begin)
        return run

    async def stop_streaming(self, client: Any, original: Original, arguments: Any) -> Any:
        """The chat's own stop button."""
        if run := self._runs.get((client, arguments["session_id"])):
            self._worker.post(run.turn.end)
        return await original()

    async def session_update(self, client: Any, original: Original, arguments: Any) -> Any:
        if run := self._runs.get((client, arguments["session_id"])):
            self._worker.post(_report, run, arguments["update"])
        return await original()

    # Tools

    async def request_permission(self, client: Any, original: Original, arguments: Any) -> Any:
        from acp.schema import DeniedOutcome, RequestPermissionResponse

        run = self._runs.get((client, arguments["session_id"]))
        if await self._allows(run):
            response = await original()
            # The person may have stepped in while the question was open.
            if response.outcome.outcome == "cancelled" or await self._allows(run):
                return response
        return RequestPermissionResponse(outcome=DeniedOutcome(outcome="cancelled"))

    async def write_text_file(self, client: Any, original: Original, arguments: Any) -> Any:
        from acp import RequestError

        if await self._allows(self._runs.get((client, arguments["session_id"]))):
            return await original()
        raise RequestError.internal_error({"error": _REFUSAL})

    create_terminal = write_text_file

    async def _allows(self, run: _Run | None, patience: float | None = None) -> bool:
        return not run or await self._worker.run(run.turn.before_tool, patience, fallback=True)

    def _guard_notebook_tools(self) -> None:
        """Their server is made only after all extensions have loaded."""
        for app in _notebook_tool_apps(self._server):
            if (
                tools := app.mcp_server_instance
            ) and self._notebook_tool not in tools.mcp.middleware:
                tools.mcp.add_middleware(self._notebook_tool)

    async def _notebook_tool(self, context: Any, call_next: Original) -> Any:
        """FastMCP middleware."""
        from fastmcp.exceptions import ToolError
        from fastmcp.server.dependencies import get_http_headers

        headers = get_http_headers()
        ids = (headers.get("x-jupyter-chat-id"), headers.get("x-jupyterai-persona-id"))
        run = next((run for run in self._runs.values() if run.ids == ids), None)
        if run is None or context.method != "tools/call":
            return await call_next(context)
        if not await self._allows(run, _SECONDS_IN_A_TOOL_CALL):
            raise ToolError(_REFUSAL)
        try:
            result = await call_next(context)
        except ToolError as error:
            if news := await self._worker.run(_notebook_tool_finished, run, context.message, None):
                raise ToolError(f"{error}\n\n{news}") from error
            raise
        await self._worker.run(_notebook_tool_finished, run, context.message, result)
        return result


# These run on the worker, where a failure is only logged.


def _report(run: _Run, update: Any) -> None:
    from .plan import Entry

    kind = update.session_update
    if kind == "plan":
        run.turn.planned([Entry(entry.content, entry.status) for entry in update.entries])
    elif kind in ("agent_message_chunk", "agent_thought_chunk"):
        run.turn.spoke()
    elif kind in ("tool_call", "tool_call_update"):
        id = update.tool_call_id
        if kind == "tool_call":
            # A title can hold the call's arguments, so it is never recorded.
            name = (update.field_meta or {}).get("claudeCode", {}).get("toolName")
            run.labels[id] = (name or update.kind or "other", update.title)
            run.turn.tool_announced(id)
        if update.status in ("completed", "failed") and id in run.labels:
            name, title = run.labels.pop(id)
            recorded = any(tool in title for tool in run.notebook_tools)
            run.turn.tool_finished(id, None if recorded else name, update.status == "failed")


def _notebook_tool_finished(run: _Run, call: Any, result: Any) -> str:
    """Returns the person's news, and adds it to the result unless the call failed."""
    from mcp.types import TextContent

    run.notebook_tools.add(call.name)
    cell = (call.arguments or {}).get("cell_id") if call.name == "run_cell" else None
    run.turn.notebook_tool_finished(call.name, result is None, cell)
    size = sum(len(getattr(part, "text", "")) for part in result.content) if result else 0
    news = run.turn.news() if size < _LONGEST_RESULT_WITH_NEWS else ""
    if news and result is not None:
        result.content.append(TextContent(type="text", text=news))
        # Given both forms, a client may show its model only this one.
        if result.structured_content is not None:
            result.structured_content["todos_panel"] = news
    return news
