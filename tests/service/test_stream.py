import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import islice

from tablescribe.service import streaming
from tablescribe.service.app import services_for
from tests.serving import KEY, Api, process, running, until


@contextmanager
def watching(api, path, token=KEY, last=None, query=None):
    """Gives each event as its id and its data."""
    headers = ({"Authorization": f"Bearer {token}"} if token else {}) | ({"Last-Event-ID": str(last)} if last else {})
    with api.stream("GET", f"/v1/{path}/stream", headers=headers, params=query) as answer:
        assert (answer.status_code, answer.headers["content-type"]) == (200, "text/event-stream")
        lines = (line for line in answer.iter_lines() if line.startswith(("id: ", "data: ")))
        yield ((line[4:], json.loads(next(lines)[6:])) for line in lines)


def test_each_entry_arrives_once_and_in_order_through_reconnects_and_concurrent_writes(api):
    game, got = api.open(), []

    def write():
        for _ in range(20):
            game.write("notes", {"text": "n"})

    with ThreadPoolExecutor() as pool:
        writers = [pool.submit(write) for _ in range(3)]
        writers.append(pool.submit(lambda: (game.move("ana end"), game.write("undo"))))
        while len(got) < 63:
            with watching(api, f"games/{game.id}", last=got and got[-1][0]) as events:
                got += islice(events, min(7, 63 - len(got)))
    assert [writer.exception() for writer in writers] == [None] * 4
    assert got == [(str(entry["seq"]), entry) for entry in game.read("events")["entries"]]


def test_a_viewers_token_may_go_in_the_url_and_replacing_it_closes_the_stream(api):
    game = api.open()
    game.read(f"stream?token={game.tokens['judge']}", None, 403)
    game.move("ana end", "bo end")
    with watching(
        api, f"games/{game.id}", None, query={"include": "story,state", "after": 1, "token": game.tokens["viewer"]}
    ) as events:
        (_, second), (_, third) = islice(events, 2)
        assert (second["story"], second["state"], third["state"]) == (
            "ana ends the turn. It is bo's turn.",
            game.read("state", at=2),
            game.read("state"),
        )
        game.write("tokens", {"role": "viewer"})
        assert list(events) == []


def test_a_quiet_stream_has_heartbeats(api, monkeypatch):
    monkeypatch.setattr(streaming, "HEARTBEAT_SECONDS", 0.05)
    with api.stream("GET", f"/v1/games/{api.open(public=True).id}/stream") as answer:
        assert ": heartbeat" in islice(answer.iter_lines(), 8)


def test_a_reader_that_takes_nothing_is_dropped(store, monkeypatch):
    monkeypatch.setattr(streaming, "PATIENCE_SECONDS", 0.2)
    services = services_for(store, KEY)
    with running(store, services=services) as url, Api(url) as api, socket.socket() as stuck:
        game = api.load("ruleset: survival\nseats: a, b\nseed: 1\n" + '@note "n"\n' * 1500)
        stuck.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stuck.connect(("127.0.0.1", api.base_url.port))
        head = f"GET /v1/games/{game.id}/stream?include=state HTTP/1.1\r\nHost: x\r\n"
        stuck.sendall(f"{head}Authorization: Bearer {KEY}\r\n\r\n".encode())
        assert stuck.recv(12) == b"HTTP/1.1 200"
        until(lambda: not services.ledger.bells.readers)


def test_open_streams_end_cleanly_at_shutdown(tmp_path):
    with (
        process(tmp_path / "x.db") as server,
        Api(server.url) as api,
        watching(api, f"games/{api.open().id}") as events,
    ):
        next(events)
        server.terminate()
        assert list(events) == []
        assert server.wait() == 0
