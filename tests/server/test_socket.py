"""The chats' websocket on a real server: who may use it, and what bad input does."""

import copy
import json
import random
from types import SimpleNamespace

import pytest
import requests
from websocket import ABNF, WebSocketBadStatusException

from tests.browser.servers import until
from todo_widget.server.handler import MAX_MESSAGE_BYTES

from .client import PATIENCE, TOKEN, Panel, connect

ROWS = [("Load", "in_progress"), ("Fit", "pending")]
ADD = {"op": "add", "text": "Plot"}
SIGNED_IN = f"Authorization: token {TOKEN}"


@pytest.fixture(scope="module")
def running(serve, tmp_path_factory):
    home = tmp_path_factory.mktemp("server")
    (home / "refused").touch()
    authorizer = "--ServerApp.authorizer_class=tests.server.two_chats.RefusingAuthorizer"
    with serve(home, "tests.server.two_chats", options=[authorizer]) as url:
        yield SimpleNamespace(home=home, url=url)


@pytest.fixture
def server(running):
    """No test may change a.chat's list, or make the server log a failure."""
    yield running
    (running.home / "refused").write_text("")
    with Panel(running.url) as panel:
        assert panel.rows("a.chat") == ROWS
        assert not panel.list("a.chat")["acts"]
    assert "Traceback" not in (running.home / "server.log").read_text()


def http(server, method, route, **options):
    with requests.Session() as session:
        session.trust_env = False
        url = f"{server.url}{route}?token={TOKEN}"
        response = session.request(method, url, timeout=PATIENCE, **options)
    response.raise_for_status()
    return response


def cookie(server):
    cookies = http(server, "GET", "api/me").cookies
    return "Cookie: " + "; ".join(f"{name}={value}" for name, value in cookies.items())


def status_of(url, **options):
    with pytest.raises(WebSocketBadStatusException) as refusal:
        connect(url, **options)
    return refusal.value.status_code


def close_code(panel):
    while (frame := panel.socket.recv_data(control_frame=True))[0] != ABNF.OPCODE_CLOSE:
        pass
    return int.from_bytes(frame[1][:2], "big")


@pytest.mark.parametrize("headers", [[], ["Authorization: token wrong"]], ids=["none", "wrong"])
def test_it_needs_the_token(server, headers):
    assert status_of(f"{server.url}todo-widget/chats", headers=headers) == 403


def test_another_origin_is_refused_even_when_signed_in(server):
    for header in (cookie(server), SIGNED_IN):
        with Panel(server.url, headers=[header]) as panel:
            assert panel.rows("a.chat") == ROWS
        foreign = {"headers": [header], "origin": "http://elsewhere.invalid"}
        assert status_of(f"{server.url}todo-widget/chats", **foreign) == 403


@pytest.mark.parametrize("action", ["read", "write", "execute"])
def test_the_authoriser_is_asked_at_the_start_and_for_each_message(server, action):
    with Panel(server.url) as panel:
        batch = panel.batch("a.chat", [ADD])
        (server.home / "refused").write_text(action)
        assert status_of(f"{server.url}todo-widget/chats") == 403
        panel.send("a.chat", batch)
        assert close_code(panel) == 1008


def test_it_is_only_under_the_base_url(server):
    assert status_of(server.url.replace("/base/", "/todo-widget/chats")) == 404


def test_a_message_past_the_limit_is_refused_by_its_header(server):
    with Panel(server.url) as panel:
        header = b"\x81\xff" + (MAX_MESSAGE_BYTES + 1).to_bytes(8, "big") + bytes(4)
        panel.socket.sock.sendall(header)
        assert close_code(panel) == 1009


def test_broken_messages_change_nothing(server):
    rng = random.Random(0)
    junk = [None, False, -(10**30), 1e308, [[]], {"op": {}}, {"\ud800": "\0"}]
    with Panel(server.url) as panel:
        panel.snapshot("a.chat")
        for text in ["", "{", "null", "[]", '"chat"', "[" * 100_000, "9" * 5_000, '{"chat": []}']:
            panel.socket.send(text)
        for n in range(300):
            panel.socket.send_binary(rng.randbytes(rng.randrange(40)))
            batch = {"type": "batch", "client": f"c{n}", "seq": 1, "key": 0}
            batch["edits"] = [{"op": "rename", "id": 99, "text": "Plot"}]
            request = {"type": "request", "id": f"r{n}", "key": 0}
            request["query"] = {"what": "activity", "id": 1}
            frame = {"chat": panel.keys["a.chat"], "message": rng.choice([batch, request])}
            parts = [frame, batch, request, batch["edits"][0], request["query"]]
            part = rng.choice(parts)
            value = rng.choice([*junk, "\ud800"])
            part[rng.choice(list(part))] = copy.deepcopy(value)
            panel.socket.send(json.dumps(frame))
        assert "Load" in panel.ask("a.chat", what="report")["report"]
        assert panel.snapshot("a.chat")["refusals"]


def test_a_list_is_shared_by_tabs_follows_its_chat_and_goes_with_it(server):
    folder = server.home / "data" / "todo-widget" / "chats"
    with Panel(server.url) as first, Panel(server.url) as second:
        first.act("folder/b.chat", ADD)
        second.sees("folder/b.chat", [*ROWS, ("Plot", "pending")])
        kept = folder / first.keys["folder/b.chat"]

        http(server, "PATCH", "api/contents/folder", json={"path": "moved"})
        http(server, "PATCH", "api/contents/moved/b.chat", json={"path": "moved/c.chat"})
        second.sees("moved/c.chat", [*ROWS, ("Plot", "pending")])
        assert kept.exists()

        http(server, "DELETE", "api/contents/moved/c.chat")
        second.until(lambda: list(second.keys) == ["a.chat"])
        until(lambda: not kept.exists())
