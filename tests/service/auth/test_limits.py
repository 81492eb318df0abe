import resource
from pathlib import Path

from tablescribe.commands.room import Room
from tablescribe.service.auth.rate_limits import Limits
from tablescribe.service.runtime.app import services_for
from tests.support.playing import TABLE_RECORD
from tests.support.serving import KEY, Api, process, running
from tests.support.streams import watching
from tests.support.tournaments import Event


def test_requests_failures_and_streams_are_limited_but_not_for_the_admin(store):
    with running(store, services=services_for(store, KEY, Limits(3, 2, 1))) as url, Api(url) as api:
        game = api.open()
        answers = [api.call("GET", f"games/{game.id}", game.tokens["ana"]) for _ in range(4)]
        assert ([answer.status_code for answer in answers], int(answers[3].headers["retry-after"]) > 0) == (
            [200, 200, 200, 429],
            True,
        )
        assert [api.call("GET", "games", "wrong").status_code for _ in range(3)] == [401, 401, 429]
        assert [game.version for _ in range(5)] == [1] * 5
        with watching(api, f"games/{game.id}", game.tokens["viewer"]) as first:
            next(first)
            game.read("stream", "bo", 429)
            with watching(api, f"games/{game.id}") as second:
                next(second)


def test_every_limit_refuses_under_a_memory_cap(tmp_path):
    with process(tmp_path / "x.db") as server, Api(server.url) as api:
        game, event = api.open(mode="table"), Event(api)
        resource.prlimit(server.pid, resource.RLIMIT_DATA, (512 * 2**20,) * 2)
        new, mega = {"ruleset": "card-game", "seats": ["a", "b"]}, 31 * 2**20
        record = b'{"format":1,"id":"","version":1,"hash":"","pack":{},"rules":[],"entries":[%s]}'
        for path, sent, status in (
            ("games", {"content": iter([b" " * 2**20] * 100)}, 413),
            ("records", {"content": iter([b" " * 2**20] * 100)}, 413),
            ("records", {"content": b"\n" * mega + b"x"}, 413),
            ("records", {"content": TABLE_RECORD.encode() + b"a " * (mega // 2)}, 413),
            ("records", {"content": TABLE_RECORD.encode() + b"ana end\n" * 60_000}, 413),
            ("records", {"content": record % b",".join([b"1"] * (mega // 2))}, 413),
            ("records", {"content": record % (b'{"events":[%s]}' % b",".join([b"{   }"] * (mega // 6)))}, 422),
            ("records", {"content": record.replace(b"[],", b"[%s]," % b",".join([b"{   }"] * (mega // 6))) % b""}, 413),
            ("games", {"json": new | {"pack": "#" * 50_000}}, 413),
            ("games", {"json": new | {"names": {"a": "x" * 41}}}, 400),
            (f"games/{game.id}/notes", {"json": {"text": "x" * 4001}}, 400),
            (f"games/{game.id}/batches", {"json": {"moves": [{"id": "1"}] * 1001}}, 400),
            (f"tournaments/{event.id}/players", {"json": {"players": list(map(str, range(2001)))}}, 413),
        ):
            api.call("POST", path, status=status, **sent)
        assert int(Path(f"/proc/{server.pid}/status").read_text().partition("VmHWM:")[2].split()[0]) < 300 * 1024
        assert len(api.read("games")["games"]) == 1


def test_a_full_game_takes_no_more_moves_but_can_be_concluded(api, monkeypatch):
    monkeypatch.setattr("tablescribe.commands.room.FOR_PLAY", Room(2, 2**20))
    game = api.open()
    game.move("ana end")
    game.move("bo end", status=413)
    assert game.write("conclusions", {"reason": "time"})["version"] == 4


def test_metrics(api):
    api.open().move("ana end")
    text = api.get("/metrics").text
    assert 'tablescribe_request_seconds_count{operation="append_action",status="201"} 1.0' in text
    assert "tablescribe_entries_total 2.0" in text
