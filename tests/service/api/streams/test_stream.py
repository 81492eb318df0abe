import socket
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

from tablescribe.projections.history import History
from tablescribe.service.api.streams import sse
from tablescribe.service.auth.rate_limits import Limits
from tablescribe.service.runtime import server
from tablescribe.service.runtime.app import services_for
from tests.support.serving import KEY, Api, process, running, until
from tests.support.store_marks import both_stores, sqlite_only
from tests.support.streams import watching

pytestmark = both_stores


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
    monkeypatch.setattr(sse, "HEARTBEAT_SECONDS", 0.05)
    with api.stream("GET", f"/v1/games/{api.open(public=True).id}/stream") as answer:
        assert ": heartbeat" in islice(answer.iter_lines(), 8)


def test_a_reader_that_takes_nothing_is_dropped(store, monkeypatch):
    monkeypatch.setattr(sse, "PATIENCE_SECONDS", 0.2)
    services, lost = services_for(store, KEY), []
    close = server.HttpProtocol.connection_lost
    monkeypatch.setattr(
        server.HttpProtocol, "connection_lost", lambda self, error: (lost.append(self.client), close(self, error))
    )
    with running(store, services=services) as url, Api(url) as api, socket.socket() as stuck:
        game = api.load("ruleset: survival\nseats: a, b\nseed: 1\n" + '@note "n"\n' * 1500)
        stuck.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stuck.connect(("127.0.0.1", api.base_url.port))
        head = f"GET /v1/games/{game.id}/stream?include=state HTTP/1.1\r\nHost: x\r\n"
        stuck.sendall(f"{head}Authorization: Bearer {KEY}\r\n\r\n".encode())
        assert stuck.recv(12) == b"HTTP/1.1 200"
        until(lambda: stuck.getsockname() in lost and not services.ledger.bells.readers)


def test_after_now_tells_its_place_at_once_and_yields_to_last_event_id(api):
    game = api.open()
    game.move("ana end")
    with watching(api, f"games/{game.id}", query={"after": "now"}) as events:
        assert next(events) == ("2", None)
        game.move("bo end", "ana end")
        assert next(events)[1]["seq"] == 3
    with watching(api, f"games/{game.id}", last=3, query={"after": "now"}) as events:
        assert next(events)[1]["seq"] == 4


def test_a_filtered_stream_moves_its_id_past_what_it_leaves_out(api):
    game = api.open()
    game.move("ana end")
    game.write("notes", {"text": "n"})
    game.move("bo end")
    with watching(api, f"games/{game.id}", query={"kinds": "note, open"}) as events:
        assert [(id_, frame and frame["kind"]) for id_, frame in islice(events, 3)] == [
            ("1", "open"),
            ("3", "note"),
            ("4", None),
        ]


@sqlite_only
def test_a_bad_kind_or_place_is_refused(api):
    game = api.open()
    for path in ("stream", f"games/{game.id}/stream"):
        assert "did you mean 'dispute'" in api.read(path, status=400, kinds="finished,disputes")["detail"]
        assert "expected some of: open, move" in api.read(path, status=400, kinds="move,")["detail"]
        for after in ("soon", "-1", "1.5", "9" * 30):
            assert api.read(path, status=400, after=after)["field"] == "after"
        assert api.read(path, status=409, after=2)["version"] == 1
    assert game.read("stream", status=400, kinds="round-paired")["field"] == "kinds"


def test_finished_is_whatever_ends_a_game_or_changes_how_it_ended(api):
    game = api.open()
    ended = game.write("conclusions", {"reason": "reported", "scores": {"ana": 3, "bo": 1}})["version"] - 1
    game.write("notes", {"text": "n"})
    ruling = {"move": ended, "rule": "game.finished", "reasons": "r", "judge": "J"}
    game.write("rulings", ruling | {"remedy": {"type": "warning", "seat": "bo"}})
    adjusted = game.write("rulings", ruling | {"remedy": {"type": "adjustment", "seat": "bo", "points": 5}})["version"]
    with watching(api, f"games/{game.id}", query={"kinds": "finished"}) as events:
        told = [(frame["seq"], frame["result"]["winners"]) for _, frame in islice(events, 2)]
        assert told == [(ended, ["ana"]), (adjusted, ["bo"])]
        assert next(events, game.write("undo", {"reason": "r"})) == (str(adjusted + 1), None)
        again = game.write("redo", {"reason": "r"})["version"]
        assert next(events)[1]["seq"] == again


@sqlite_only
def test_states_take_one_fold_of_each_game(api, monkeypatch):
    games = api.open(), api.open()
    for _ in range(12):
        for game in games:
            game.move("ana end", "bo end")
    games[0].write("undo")
    states = {(game.id, seq): game.read("state", at=seq) for game in games for seq in range(1, game.version + 1)}
    folds, at = [], History.at
    monkeypatch.setattr(History, "at", lambda self, version: folds.append(version) or at(self, version))
    with watching(api, "", query={"include": "state"}) as events:
        assert {(frame["game"], frame["seq"]): frame["state"] for _, frame in islice(events, len(states))} == states
    assert folds == [1, 1]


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


def test_an_event_source_past_a_limit_is_told_when_to_come_back(store):
    with running(store, services=services_for(store, KEY, Limits(streams=1))) as url, Api(url) as api:
        game = api.open(public=True)
        path = f"games/{game.id}"
        with watching(api, path) as events:
            next(events)
            wait = int(api.call("GET", f"{path}/stream", None, 429).headers["retry-after"])
            answer = api.call("GET", f"{path}/stream", None, 200, {"Accept": sse.MEDIA_TYPE})
    assert (answer.headers["content-type"].split(";")[0], "data:" in answer.text) == (sse.MEDIA_TYPE, False)
    assert answer.text.startswith(f"retry: {wait * 1000}\n")
