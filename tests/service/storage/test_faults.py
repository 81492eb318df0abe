"""Whatever breaks, an acknowledged entry is kept and no other is half written. KILLS=100 is the long mode."""

import contextlib
import itertools
import json
import os
import random
import resource
import sqlite3
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

import httpx
import pytest

from tablescribe.commands import bot_moves
from tablescribe.events.stores import sqlite
from tablescribe.inputs.errors import Conflict, Unavailable
from tablescribe.service.cli.shared import opened_store
from tests.support.days import a_day, an_evening, assert_whole, content_of, sent
from tests.support.playing import TABLE_RECORD
from tests.support.serving import KEY, Api, Game, cli, process, running, until
from tests.support.store_marks import both_stores, postgres_only, sqlite_only
from tests.support.tournaments import Event, rule

pytestmark = both_stores

KILLS = int(os.environ.get("KILLS", 0))


class Writers:
    """Eight clients play on. Each sends a move again, under its key, until it is acknowledged."""

    def __init__(self, url):
        self.url, self.receipts, self.statuses, self.stopping = url, [], Counter(), threading.Event()

    def send(self, api, path, key, body=None, method=None):
        while not self.stopping.is_set():
            try:
                answer = sent(api, f"{self.url}/v1/{path}", key, body, method or ("POST" if body else "GET"))
            except httpx.TransportError:
                time.sleep(0.05)
                continue
            self.statuses[answer.status_code] += 1
            if answer.status_code != 503:
                return content_of(answer)
            assert "database" in answer.json()["detail"]
            time.sleep(0.05)
        raise InterruptedError

    def write(self, name):
        with Api(self.url) as api, contextlib.suppress(InterruptedError):
            for number in itertools.count():
                game = self.send(api, "games", f"{name}/{number}", {"ruleset": "card-game", "seats": ["a", "b"]})
                version = 1
                while actions := self.send(api, f"games/{game['id']}/legal-actions", "-")["actions"]:
                    move = max(actions, key=lambda item: item["action"]["type"] == "craft")
                    receipt = self.send(api, f"games/{game['id']}/actions", f"{game['id']}/{version}", move)
                    # A retry that was stored twice would skip a version; the last move also unseals.
                    assert receipt["version"] == version + 1 + (receipt["events"][-1]["type"] == "unsealed")
                    version = receipt["version"]
                    self.receipts.append((game["id"], version, receipt["hash"]))

    def wait_for(self, more):
        wanted = len(self.receipts) + more
        for _ in range(3000):
            if len(self.receipts) >= wanted:
                return
            time.sleep(0.01)
        pytest.fail(f"the writers are stuck: {self.statuses}")


@contextmanager
def writing(url):
    writers = Writers(url)
    with ThreadPoolExecutor(8) as pool:
        work = [pool.submit(writers.write, name) for name in range(8)]
        try:
            yield writers
        finally:
            writers.stopping.set()
    for one in work:
        one.result()


def test_hard_kills_under_concurrent_writers(db):
    luck, kills = random.Random(9), KILLS or 3
    with contextlib.ExitStack() as stack:
        writers = None
        for _ in range(kills):
            with process(db) as server:
                writers = writers or stack.enter_context(writing(server.url))
                writers.url = server.url
                writers.wait_for(luck.randrange(10, 80))
                server.kill()
    assert_whole(db, writers.receipts)
    print(f"{kills} kills, {len(writers.receipts)} acknowledged moves, none lost")


@contextmanager
def killing(db, deadly):
    """Gives a `send`. If a request is `deadly`, the server is killed at its first commit, and it is sent again."""
    keys = itertools.count()
    with contextlib.ExitStack() as stack, ThreadPoolExecutor() as pool:
        servers = [stack.enter_context(process(db))]
        api, file = stack.enter_context(Api(servers[0].url)), stack.enter_context(closing(sqlite3.connect(db)))

        def commits():
            return file.execute("pragma data_version").fetchall()

        def send(path, body, method="POST", token=KEY):
            key, first = str(next(keys)), None
            if method != "GET" and deadly(int(key), f"{method} {path}"):
                before = commits()
                sending = pool.submit(sent, api, f"{servers[-1].url}/v1/{path}", key, body, method, token)
                until(lambda: sending.done() or commits() != before, every=0)
                servers[-1].kill()
                first = None if sending.exception() else content_of(sending.result())
                servers.append(stack.enter_context(process(db)))
            answer = content_of(sent(api, f"{servers[-1].url}/v1/{path}", key, body, method, token))
            assert first in (None, answer)
            if method != "GET" and path.startswith("games/") and "events" in answer:
                send.receipts.append((path.split("/")[1], answer["version"], answer["hash"]))
            return answer

        send.receipts = []
        yield send


@sqlite_only
def test_hard_kills_throughout_a_tournaments_day(db):
    deadly = random.Random(9).sample(range(28), min(28, KILLS or 1))
    with killing(db, lambda number, _: number in deadly) as send:
        event, _ = a_day(send)
        assert cli("verify", "-", input=json.dumps(send(f"{event}/archive", None, "GET"))).returncode == 0
        # Two tables were cancelled and two reseated. Then there are two more, a fork, an import and a cut game.
        assert len(send("games", None, "GET")["games"]) == 9
    assert_whole(db, send.receipts)


@sqlite_only
def test_hard_kills_while_a_club_forgets_and_purges_leave_no_trace(db):
    """The long mode kills at every write of the evening."""
    with killing(db, lambda _, request: KILLS or "DELETE members" in request or "purge" in request) as send:
        an_evening(send)
        stored = b"".join(file.read_bytes() for file in Path(db).parent.glob("games.db*")).lower()
        # A short word would now and then turn up in the encrypted answers.
        words = b"kvalsund", b"rude remark", b"a trial run", b"bo li"
        assert [word for word in words if word in stored] == [b"bo li"]
    assert_whole(db, send.receipts)


def test_a_backup_under_load_restores_whole(db, tmp_path):
    with process(db) as server, writing(server.url) as writers:
        writers.wait_for(100)
        before = writers.receipts[:]
        assert cli("backup", tmp_path / "backup.db", "--db", db).returncode == 0
    assert "never overwrites" in cli("backup", tmp_path / "backup.db", "--db", db).stderr
    assert_whole(tmp_path / "backup.db", before)


@postgres_only
def test_postgres_crashes_under_load(db, cluster):
    with process(db) as server, Api(server.url) as api, writing(server.url) as writers:
        writers.wait_for(50)
        cluster.crash()
        try:
            assert (api.read("/ready", None, 503)["status"], api.read("/health", None)["status"]) == (503, "ok")
        finally:
            cluster.start()
        writers.wait_for(100)
        api.read("/ready", None)
    assert writers.statuses[503]
    assert_whole(db, writers.receipts)


@sqlite_only
def test_copy_there_and_back_keeps_every_row(db, api, store, cluster, tmp_path, monkeypatch):
    # A bot that finds no move stays awaited.
    monkeypatch.setattr(bot_moves, "choose", lambda *_: None)
    api.open(bots=["ana"])
    game = api.open(names={"ana": "Ana"})
    game.move("ana mine 1", key="k")
    rule(Event(api, "abc").pair()[0], {"type": "none"})
    box = api.write("boxes", {"name": "Ours", "ruleset": "card-game"})["id"]
    with store.transaction() as sql:
        sql.run("insert into sightings values (?, ?, 'deck', 'face', 1, 1, null)", (box, game.id))
        sql.run("insert into rulings_unread values (?)", (game.id,))
    api.open(members={"bo": api.write("members", {"name": "Bo"})["id"]}, external_id="ours")
    api.write("apps", {"name": "Chat bot"})
    api.call("DELETE", f"games/{api.open().id}", status=200)
    api.call("DELETE", f"games/{api.open().id}?purge=true", status=200)
    url, back = cluster.new_url(), tmp_path / "back.db"
    assert [cli("copy", *ends).returncode for ends in ((db, url), (url, back))] == [0, 0]
    assert "already has games" in cli("copy", db, url).stderr
    with opened_store(str(back)) as copied:
        for (table,) in store.query("select name from sqlite_master where type = 'table'"):
            if table.startswith("league_") or table == "member_games":
                continue  # A copy works out its own league.
            assert sorted(copied.query(f"select * from {table}")) == sorted(store.query(f"select * from {table}")) != []


@sqlite_only
def test_a_cache_is_not_trusted_past_a_restored_store(db, api, tmp_path):
    game = api.open()
    cli("backup", tmp_path / "early.db", "--db", db)
    game.move("ana end", "bo end")
    with closing(sqlite3.connect(tmp_path / "early.db")) as early, closing(sqlite3.connect(db)) as live:
        early.backup(live)
    assert game.move("ana mine 1")["version"] == 2


def test_a_full_disk_is_an_error_and_no_acknowledgement(tmp_path):
    with process(db := tmp_path / "full.db") as server, Api(server.url) as api:
        game, receipts = api.open(), []
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (600_000, resource.RLIM_INFINITY))
        while (answer := api.call("POST", f"games/{game.id}/notes", json={"text": "x" * 4000})).status_code == 201:
            receipts.append((game.id, answer.json()["version"], answer.json()["hash"]))
        assert (answer.status_code, "disk" in answer.json()["detail"], game.version) == (503, True, receipts[-1][1])
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        assert game.move("ana end")["version"] == receipts[-1][1] + 1
    assert_whole(db, receipts)


@sqlite_only
def test_a_locked_file_refuses_writes_and_still_serves_reads(db, api, monkeypatch):
    monkeypatch.setattr(sqlite, "LOCK_WAIT_MS", 50)
    game = api.open()
    with closing(sqlite3.connect(db)) as other:
        other.execute("begin immediate")
        assert ("locked" in game.move("ana end", status=503)["detail"], game.version) == (True, 1)
    game.move("ana end")


@sqlite_only
def test_a_read_only_file(db, api, monkeypatch):
    game, connect = api.open(), sqlite3.connect
    # File modes do not bind root, so the file is opened as SQLite opens one that it may not write.
    monkeypatch.setattr(sqlite3, "connect", lambda path, **named: connect(f"file:{path}?mode=ro", uri=True, **named))
    with opened_store(db) as store, running(store) as url, Api(url) as game.api:
        assert ("readonly" in game.move("ana end", status=503)["detail"], game.version) == (True, 1)


def test_a_row_damaged_on_disk_harms_only_its_own_game(db, open_store):
    with running(store := open_store()) as url, Api(url) as api:
        game, other = api.load(TABLE_RECORD), api.open()
    with pytest.raises((Unavailable, Conflict)), store.transaction() as sql:
        sql.run("delete from entries")
    with store.transaction() as sql:
        sql.run("drop trigger entries_append_only on entries" if store.remote else "drop trigger entries_no_update")
        sql.run("update entries set body = replace(body, 'iron-2', 'iron-3') where stream = ? and seq = 3", (game.id,))
    with running(open_store()) as url, Api(url) as api:
        game.api = other.api = api
        assert (game.read("state")["version"], game.move("show pile-2 tnt", status=409)["seq"]) == (2, 3)
        assert [game.read(path, status=409)["seq"] for path in ("slip", "record")] == [3, 3]
        assert (game.read("reproduction")["seq"], "entry 3" in game.read("events")["damaged"]) == (3, True)
        assert cli("verify", "-", input=json.dumps(game.read("record", at=2))).returncode == 0
        other.move("ana end")
        assert f"{game.id} is damaged: entry 3" in cli("rebuild", "--db", db).stderr
        assert [one["id"] for one in api.read("games")["games"] if one["damaged"]] == [game.id]


def test_a_move_on_a_stale_cache_is_judged_by_the_store(api, open_store):
    game = api.open()
    with running(open_store()) as url, Api(url) as other_node:
        elsewhere = Game(other_node, game.created)
        elsewhere.move("ana end", by="ana")
        assert game.move("ana end", by="ana", status=422)["rule"]["id"] == "card-game.turn"
        elsewhere.move("bo end", by="bo")
        assert game.move("ana end", by="ana")["version"] == 4
        elsewhere.write("tokens", {"role": "seat", "seat": "bo"})
        game.move("bo end", by="bo", status=401)
