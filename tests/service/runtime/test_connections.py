"""Requests that offer an upgrade, and a listener that meets errors."""

import asyncio
import json
import socket
import time
from http.client import HTTPResponse

import pytest
import uvicorn

from tablescribe.service.runtime import server
from tests.support.serving import KEY, PATIENCE_SECONDS, Api, running

OFFERS = [
    "Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMAAABkAAQAoAAAAAIAAAAA",
    "connection: keep-alive, upgrade\r\nUPGRADE: websocket\r\nUpgrade: TLS/1.2",
    "Upgrade: h2c",
]


@pytest.fixture
def wire(api):
    with socket.create_connection(("127.0.0.1", api.base_url.port), PATIENCE_SECONDS) as connection:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        yield connection


def post(path, fields, offer=OFFERS[0], chunked=False):
    """A request's head and its body."""
    body = json.dumps(fields).encode()
    length = "Transfer-Encoding: chunked" if chunked else f"Content-Length: {len(body)}"
    head = f"POST /v1/{path} HTTP/1.1\r\nHost: here\r\nAuthorization: Bearer {KEY}\r\n{offer}\r\n{length}\r\n\r\n"
    return head.encode(), b"%x\r\n%s\r\n0\r\n\r\n" % (len(body), body) if chunked else body


def answer(wire):
    response = HTTPResponse(wire)
    response.begin()
    return response.status, response.read().decode()


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize("offer", OFFERS)
def test_a_body_arrives_with_any_offer_wherever_the_packets_are_cut(api, wire, offer, chunked):
    game = api.open()
    game.move("ana end", "bo end")
    head, body = post(f"games/{game.id}/undo", {"expected_version": 2}, offer, chunked)
    request = head + body
    for cut in (0, 30, len(head) - 1, len(head), len(head) + 5):
        wire.sendall(request[:cut])
        time.sleep(0.01)
        wire.sendall(request[cut:])
        assert answer(wire)[0] == 409
    assert game.version == 3


def test_requests_with_offers_may_come_back_to_back_and_end_the_connection(api, wire):
    game = api.open()
    offers = [*OFFERS, "Connection: upgrade, close\r\nUpgrade: h2c"]
    notes = [post(f"games/{game.id}/notes", {"text": f"note {n}"}, offer, n % 2) for n, offer in enumerate(offers)]
    wire.sendall(b"".join(head + body for head, body in notes))
    with wire.makefile("rb") as answers:
        assert answers.read().count(b"HTTP/1.1 201") == 4
    assert [entry["events"][0]["text"] for entry in game.read("events")["entries"][1:]] == [
        f"note {n}" for n in range(4)
    ]


def test_a_client_with_an_offer_is_told_to_continue(api, wire):
    head, body = post(f"games/{api.open().id}/notes", {"text": "Late."}, OFFERS[0] + "\r\nExpect: 100-continue")
    wire.sendall(head)
    assert wire.recv(100).startswith(b"HTTP/1.1 100")
    wire.sendall(body)
    status, receipt = answer(wire)
    assert (status, "Late." in receipt) == (201, True)


def test_a_body_that_never_comes_is_not_read_as_empty(api, wire):
    game = api.open()
    game.move("ana end")
    wire.sendall(post(f"games/{game.id}/undo", {"expected_version": 1})[0])
    assert game.version == 2
    wire.shutdown(socket.SHUT_WR)
    assert (wire.recv(100), game.version) == (b"", 2)


def test_connect_is_refused(wire):
    wire.sendall(b"CONNECT /health HTTP/1.1\r\nHost: here\r\n\r\n")
    assert answer(wire)[0] == 405


def test_the_server_outlives_errors_in_accept(store, monkeypatch):
    errors = [OSError(64, "The specified network name is no longer available"), ConnectionResetError()]

    class FailingLoop(asyncio.SelectorEventLoop):
        async def sock_accept(self, listener):
            connection, address = await super().sock_accept(listener)
            if errors:
                connection.close()
                raise errors.pop()
            return connection, address

    monkeypatch.setattr(server, "LOOP_DROPS_LISTENER", True)
    monkeypatch.setattr(uvicorn.Config, "get_loop_factory", lambda _: FailingLoop)
    with running(store) as url, Api(url) as api:
        for _ in range(2):
            with socket.create_connection(("127.0.0.1", api.base_url.port), PATIENCE_SECONDS) as phone:
                assert phone.recv(1) == b""
        assert (errors, api.open().move("ana end")["version"]) == ([], 2)
