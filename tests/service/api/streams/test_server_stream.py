"""The stream of the whole server, and what a tournament's shares with it."""

import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import islice

import pytest

from tablescribe.events.chain import Row
from tablescribe.events.stores import copying, log, migrations
from tablescribe.events.stores.log import Write
from tablescribe.events.stores.sqlite import SqliteStore
from tablescribe.inputs.errors import Conflict
from tablescribe.projections.stored import feed
from tablescribe.projections.stored.rebuild import rebuild
from tablescribe.projections.stored.writes import write_for
from tablescribe.service.api.streams import feed_reader, sse
from tablescribe.service.cli.shared import opened_store
from tests.support.playing import ROOT, TABLE_RECORD
from tests.support.serving import Api, cli, running
from tests.support.store_marks import both_stores, postgres_only, sqlite_only
from tests.support.streams import everything, watching
from tests.support.table_games import new_game
from tests.support.tournaments import Event

pytestmark = both_stores


def places(events):
    return [(frame["game"] or frame["tournament"], frame["seq"]) for _, frame in events]


def test_it_has_every_entry_in_the_order_of_storing_and_nothing_sealed(api):
    game, event = api.open(), Event(api, "ab", mode="seeded", same_deal=True)
    [table] = event.pair()
    game.move("ana end")
    imported = api.load(TABLE_RECORD)
    events = everything(api)
    assert places(events) == [
        (game.id, 1),
        *((event.id, seq) for seq in (1, 2, 3)),
        (table.id, 1),
        (game.id, 2),
        *((imported.id, seq) for seq in range(1, 11)),
    ]
    assert [id_ for id_, _ in events] == list(range(1, 17))
    assert events[4][1] == table.read("events")["entries"][0] | {"game": table.id, "tournament": event.id}
    assert events[0][1] == game.read("events")["entries"][0] | {"game": game.id, "tournament": None}
    assert not {"seed", "salt", "order"} & {key for _, frame in events for one in frame["events"] for key in one}
    assert everything(api, last=9) == events[9:]


def test_it_gives_just_the_finished_games_and_the_disputes(api):
    played, disputed = api.open(options={"target": 1}), api.open()
    disputed.move("ana end")
    disputed.write("disputes", {"move": 2, "reason": "too soon"})
    played.finish()
    (_, dispute), (_, end) = everything(api, kinds="finished,dispute")
    assert (dispute["game"], dispute["kind"], "result" in dispute) == (disputed.id, "dispute", False)
    assert (end["game"], end["seq"]) == (played.id, played.version - 1)
    assert end["result"]["winners"] == played.read()["winners"] != []


def test_ids_outlast_a_restart_a_rebuild_a_backup_and_copies(db, open_store, cluster, tmp_path, monkeypatch):
    monkeypatch.setattr(copying, "BATCH", 4)
    with running(open_store()) as url, Api(url) as api:
        games, event = [api.open() for _ in range(3)], Event(api, "abcd", table_size=2)
        tables = event.pair()
        for game in (*games[::-1], *tables[::-1]):
            game.write("notes", {"text": "n"})
        before = everything(api), everything(api, f"tournaments/{event.id}")
    with open_store().transaction() as sql:
        # As when a node's clock is behind, the feed's order is not that of the entries' times.
        for old, new in ((6, 0), (7, 6), (0, 7)):
            sql.run("update feed set n = ? where n = ?", (new, old))
    swapped = [*before[1][:5], (6, before[1][6][1]), (7, before[1][5][1])]
    backup, elsewhere = str(tmp_path / "backup.db"), cluster.new_url()
    for command in (("rebuild", "--db", db), ("backup", backup, "--db", db), ("copy", backup, elsewhere)):
        assert cli(*command).returncode == 0
    with closing(sqlite3.connect(backup)) as file:
        file.execute("vacuum")
    for place in (db, backup, elsewhere):
        with opened_store(place) as store, running(store) as url, Api(url) as api:
            assert (everything(api), everything(api, f"tournaments/{event.id}")) == (before[0], swapped)
            game = api.open()
            assert places(everything(api, last=len(before[0]))) == [(game.id, 1)]


def test_a_rebuild_mends_a_tournaments_feed(api, store):
    event = Event(api, "ab")
    event.pair()
    before = everything(api, f"tournaments/{event.id}")
    for lost in (2, 4):
        with store.transaction() as sql:
            sql.run("delete from feed where n = ?", (lost,))
        rebuild(store)
        assert everything(api, f"tournaments/{event.id}") == before


def test_the_first_releases_database_has_it_all_and_keeps_its_tournaments_ids(tmp_path):
    file = shutil.copy(ROOT / "tests/fixtures/format-1/games.sqlite", tmp_path / "old.db")
    with closing(sqlite3.connect(file)) as old:
        stored = old.execute("select stream, seq from entries order by rowid").fetchall()
        issued = old.execute("select n, stream, seq, tournament from feed order by n").fetchall()
    with running(store := SqliteStore(file)) as url, Api(url) as api:
        rebuild(store)
        assert places(everything(api)) == stored
        told = everything(api, f"tournaments/{(id_ := issued[0][3])}", last=2)
        assert [(n, frame["game"] or id_, frame["seq"], id_) for n, frame in told] == issued[2:]


@postgres_only
def test_an_earlier_postgres_databases_entries_go_by_time_and_each_log_in_order(db, open_store, monkeypatch):
    def rows(*times):
        return [Row(seq, b'{"time":"%s"}' % time, "", None) for seq, time in enumerate(times, 1)]

    with monkeypatch.context() as earlier:
        earlier.setattr(migrations, "POSTGRES", migrations.POSTGRES[:4])
        logs = {"a": rows(b"2", b"5", b"1"), "b": [*rows(b"3"), Row(2, b"damaged", "", None)], "t-1": rows(b"2")}
        log.commit(open_store(), [Write(logs)])
    log.commit(store := open_store(), [Write({"c": rows(b"0")})])
    order = [("t-1", 1), ("a", 1), ("b", 1), ("b", 2), ("a", 2), ("a", 3), ("c", 1)]
    assert feed.after(store, feed.SERVER, 0, 9) == [(n, *place) for n, place in enumerate(order, 1)]


@postgres_only
def test_a_slow_transaction_holds_nothing_up_and_is_not_missed_on_either_node(db, open_store, monkeypatch):
    monkeypatch.setattr(sse, "HEARTBEAT_SECONDS", 3600)
    with (
        running(open_store()) as first,
        running(open_store()) as second,
        Api(first) as one,
        Api(second) as other,
        watching(other, "") as events,
    ):
        late = new_game()
        with open_store().transaction() as slow:
            log._apply(slow, [write_for(None, late)])
            # A refused write leaves a gap in the sequence.
            with pytest.raises(Conflict):
                log.commit(open_store(), [Write({"a": [Row(1, b"{}", "", None)] * 2})])
            # Other seats, since two writes that bring the same new name to the search's index do take turns.
            game = one.open("survival", seats=("cy", "dee"))
            got = [next(events)]
        got.append(next(events))
        assert ([id_ for id_, _ in got], places(got)) == (["1", "2"], [(game.id, 1), (late.opened.game, 1)])
        assert places(everything(one, last=1)) == [(late.opened.game, 1)]


@postgres_only
def test_a_copy_has_what_is_committed_just_before_its_snapshot(store, tmp_path, monkeypatch):
    number = store.number_arrivals
    log.commit(store, [write_for(None, new_game())])
    monkeypatch.setattr(store, "number_arrivals", lambda: (number(), log.commit(store, [write_for(None, new_game())])))
    assert copying.copy(store, target := SqliteStore(tmp_path / "copy.db")) == 2
    assert feed.after(target, feed.SERVER, 0, 2) == feed.after(store, feed.SERVER, 0, 2)


@postgres_only
def test_two_nodes_agree_on_the_order_while_both_write_and_read(open_store):
    def write(api):
        game = api.open()
        for _ in range(14):
            game.write("notes", {"text": "n"})

    def read(api):
        with watching(api, "") as events:
            return list(islice(events, 60))

    with (
        running(open_store()) as first,
        running(open_store()) as second,
        Api(first) as one,
        Api(second) as other,
        ThreadPoolExecutor(6) as pool,
    ):
        reading = pool.map(read, (one, other))
        list(pool.map(write, (one, other) * 2))
        here, there = reading
    assert here == there
    assert [id_ for id_, _ in here] == [str(n) for n in range(1, 61)]
    for game in {game for game, _ in places(here)}:
        assert [seq for id_, seq in places(here) if id_ == game] == list(range(1, 16))


@sqlite_only
def test_a_damaged_log_is_passed_over(store):
    with running(store) as url, Api(url) as api:
        first, second, event, whole = api.open(), api.open(), Event(api), api.open()
        second.move("ana end")
    with store.transaction() as sql:
        sql.run("drop trigger entries_no_update")
        harm = "update entries set body = '{}' where stream = ? and seq = ?"
        sql.run_many(harm, [(first.id, 1), (second.id, 2), (event.id, 1)])
    with running(store) as url, Api(url) as api:
        assert places(everything(api)) == [(second.id, 1), (whole.id, 1)]


def test_a_tournaments_entries_are_told_with_the_names_of_the_moment(api):
    event = Event(api, ["Ana Ruiz", "Bo Lee", "Cy"], table_size=2)
    event.pair(tables=[["p1", "p2"]], byes=["p3"])
    event.send("PATCH", "players/p3", 200, json={"dropped": True})
    event.send("PATCH", "players/p2", 200, json={"name": None})
    for path in ("", f"tournaments/{event.id}"):
        assert [frame["story"] for _, frame in everything(api, path, include="story") if not frame["game"]] == [
            "Open opens.",
            "Ana Ruiz, Player 2 and Cy enter.",
            "Round 1 is paired. Table 1 seats Ana Ruiz and Player 2. Sitting out: Cy.",
            "Cy drops.",
            "The name of Player 2 is erased.",
        ]


@sqlite_only
def test_a_delayed_viewers_now_is_behind_and_a_filter_does_not_run_ahead(api, monkeypatch):
    event = Event(api, "ab", delay=600)
    event.pair()
    shown = everything(api, path := f"tournaments/{event.id}")[1][1]["time"]
    monkeypatch.setattr(feed_reader, "seconds_until", lambda time, _: 600 if time > shown else 0)
    for query in ({"after": "now"}, {"kinds": "finished"}):
        with watching(api, path, event.tokens["viewer"], query=query) as events:
            assert next(events) == ("2", None)
