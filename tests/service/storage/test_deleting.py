"""Hiding, restoring and purging, and all that has to follow."""

import json
import sqlite3
from contextlib import closing

import psycopg
import pytest

from tablescribe.club import boxes
from tablescribe.events.stores import copying, log
from tablescribe.events.stores.sqlite import SqliteStore
from tablescribe.inputs.errors import Problem
from tablescribe.projections.stored import bot_turns, feed
from tablescribe.projections.stored.rebuild import rebuild
from tests.support.serving import Api, Game, cli, running
from tests.support.store_marks import both_stores, sqlite_only
from tests.support.streams import watching
from tests.support.tournaments import PAIRS, Event

NAMES = {"ana": "Ana Ruiz", "bo": "Bo Li"}


def delete(api, path, status=200, **query):
    return api.call("DELETE", path, status=status, params=query).json()


def listed(api, **query):
    return [game["id"] for game in api.read("games", **query)["games"]]


def fork_of(game):
    return Game(game.api, game.write("forks"))


def numbers(store):
    return [row for row in feed.after(store, feed.SERVER, 0, 1000) if log.length(store, row[1])]


@both_stores
def test_a_hidden_game_is_nowhere_on_any_node_until_it_is_restored(api, open_store):
    game, other = api.open(names=NAMES, title="Junk"), api.open()
    record, move = game.record(), game.read("legal-actions")["actions"][0]
    with running(open_store()) as url, Api(url) as second:
        there = Game(second, game.created)
        there.read()
        for _ in range(2):
            assert delete(api, f"games/{game.id}") == {"id": game.id, "state": "deleted"}
        assert there.write("actions", move, status=404)["type"] == "urn:tablescribe:deleted"
        there.read(status=404)
        assert (listed(api), listed(api, name="ruiz")) == ([other.id], [])
        [hidden] = api.read("deleted")["deleted"]
        assert (hidden["id"], hidden["title"], hidden["names"]) == (game.id, "Junk", ["Ana Ruiz", "Bo Li"])
        assert rebuild(open_store()) == (2, {})
        game.write("restore", status=200)
        assert json.loads(there.record())["entries"] == json.loads(record)["entries"]
        there.write("actions", move)
    assert (listed(api, name="ruiz"), api.read("deleted")) == ([game.id], {"deleted": []})


@both_stores
def test_a_purged_game_is_gone_on_every_node_and_cannot_be_imported(api, open_store, store):
    game = api.open(mode="table", names=NAMES, title="Junk")
    record = game.record()
    with running(open_store()) as url, Api(url) as second:
        there = Game(second, game.created)
        there.read()
        delete(api, f"games/{game.id}", purge=True)
        there.write("notes", {"text": "late"}, status=410)
        there.read(status=410)
        there.write("restore", status=410)
        second.call("POST", "records", status=410, content=record)
    delete(api, f"games/{game.id}", 410)
    delete(api, "games/0123456789abcdef", 404)
    delete(api, "games/deletions", 404)
    for table in {"entries", *copying.TABLES} - {"purged"}:
        assert game.id not in str([row for row in store.query(f"select * from {table}") if row[0] != log.DELETIONS])


@both_stores
def test_a_tournament_goes_whole_and_its_games_cannot_go_alone(api, store):
    event = Event(api, "abcd")
    tables = event.pair(tables=PAIRS)
    assert event.id in delete(api, f"games/{tables[0].id}", 409)["detail"]
    delete(api, f"tournaments/{event.id}")
    assert (listed(api), api.read("tournaments")["tournaments"]) == ([], [])
    assert [(one["id"], one["title"]) for one in api.read("deleted")["deleted"]] == [(event.id, "Open")]
    tables[0].read(by="scribe", status=404)
    tables[0].write("restore", status=409)
    event.write("players", {"name": "e"}, status=404)
    api.write(f"tournaments/{event.id}/restore", status=200)
    assert len(listed(api)) == 2
    archive = json.dumps(event.read("archive"))
    delete(api, f"tournaments/{event.id}", purge=True)
    event.read(status=410)
    tables[1].read(status=410)
    api.call("POST", "records", status=410, content=archive)
    assert (log.streams(store, hidden=True), store.query("select * from feed")) == ([], [])


@both_stores
def test_streams_keep_their_numbers_and_tell_of_a_deletion(api, store, tmp_path):
    first, middle, last = api.open(), api.open(), api.open()
    with watching(api, "", query={"after": 3}) as events:
        delete(api, f"games/{last.id}")
        assert next(events) == ("4", {"state": "deleted", "game": last.id, "tournament": None})
        delete(api, f"games/{last.id}", purge=True)
        delete(api, f"games/{first.id}", purge=True)
        assert [(number, data["state"]) for number, data in (next(events), next(events))] == [
            ("5", "purged"),
            ("6", "purged"),
        ]
    new = api.open()
    expected = [(2, middle.id, 1), *((n + 3, log.DELETIONS, n) for n in (1, 2, 3)), (7, new.id, 1)]
    with closing(SqliteStore(tmp_path / "copy.db")) as copy:
        copying.copy(store, copy)
        assert numbers(copy) == numbers(store) == expected


def test_a_copy_into_postgres_keeps_the_gaps(api, store, cluster):
    first, _ = api.open(), api.open()
    delete(api, f"games/{first.id}", purge=True)
    url = cluster.new_url()
    assert cli("copy", store.path, url).returncode == 0
    with psycopg.connect(url) as copy:
        assert copy.execute("select * from arrivals order by n").fetchall() == numbers(store)
        with pytest.raises(psycopg.Error, match="append-only"):
            copy.execute("insert into entries values (%s, 1, '', '')", (first.id,))


def test_a_games_own_stream_tells_of_its_deletion_and_ends(api):
    game = api.open(public=True)
    with api.stream("GET", f"/v1/games/{game.id}/stream?after=1") as answer:
        delete(api, f"games/{game.id}")
        *_, name, data, _ = answer.iter_lines()
    assert (name, json.loads(data[6:])["state"]) == ("event: deletion", "deleted")


@both_stores
def test_forks_keep_their_names_and_an_erasure_still_reaches_them(api, store):
    first = api.open(names=NAMES)
    second = fork_of(first)
    api.call("PATCH", f"games/{second.id}/names", status=200, json={"names": {"bo": "Cy Okafor"}})
    third = fork_of(second)
    fourth = fork_of(third)
    delete(api, f"games/{second.id}", purge=True)
    assert third.read()["names"] == fourth.read()["names"] == {"ana": "Ana Ruiz", "bo": "Cy Okafor"}
    rebuild(store)
    delete(api, f"games/{fourth.id}")
    api.call("PATCH", f"games/{first.id}/names", status=200, json={"names": {"ana": None}})
    assert "ruiz" not in str(store.query("select * from game_people"))
    fourth.write("restore", status=200)
    delete(api, f"games/{first.id}", purge=True)
    assert fourth.read()["names"] == {"bo": "Cy Okafor"}
    third.write("actions", third.read("legal-actions")["actions"][0])


@both_stores
@pytest.mark.parametrize(
    "sql",
    [
        "delete from entries",
        "delete from entries where stream = 'deletions'",
        "update entries set body = ''",
        "delete from purged",
        "update purged set stream = 'other'",
        "insert into purged values ('deletions', '')",
        "insert into entries (stream, seq, body, hash) select stream, 1, '', '' from purged",
    ],
)
def test_a_purge_opens_no_other_way_to_change_a_log(api, store, sql):
    kept, purged = api.open(), api.open()
    delete(api, f"games/{kept.id}")
    delete(api, f"games/{purged.id}", purge=True)
    with pytest.raises(Problem), store.transaction() as writing:
        writing.run(sql)
    assert store.query("select count(*) from entries") == [(3,)]


@sqlite_only
def test_exports_leave_a_hidden_game_out_and_a_backup_keeps_it(api, db, tmp_path):
    game, other = api.open(), api.open()
    delete(api, f"games/{game.id}")
    cli("export", "--db", db, "--out", tmp_path / "all")
    assert [file.stem for file in (tmp_path / "all").iterdir()] == [other.id]
    assert "Exported 1 of 1" in cli("export", "--db", db, "--tables", tmp_path / "tables.db").stdout
    assert "was deleted" in cli("export", "--db", db, game.id).stderr
    cli("backup", tmp_path / "backup.db", "--db", db)
    with closing(SqliteStore(tmp_path / "backup.db")) as backup, running(backup) as url, Api(url) as restored:
        Game(restored, game.created).write("restore", status=200)
        assert len(listed(restored)) == 2


@pytest.mark.parametrize("purge", [False, True])
def test_an_export_is_not_made_again_beside_the_files_of_what_was_deleted(api, db, tmp_path, purge):
    game, _ = api.open(), api.open()
    export, file = ("export", "--db", db, "--out", tmp_path / "all"), tmp_path / "all" / f"{game.id}.json"
    cli(*export)
    delete(api, f"games/{game.id}", purge=purge)
    refused = cli(*export)
    assert (refused.returncode, refused.stderr.split()[-1], file.exists()) == (1, file.name, True)
    file.unlink()
    assert "Exported 1 of 1" in cli(*export).stdout


def test_a_deleted_box_and_a_last_external_id_are_not_left_in_an_export(api, db, tmp_path):
    box = api.write("boxes", {"name": "Mia's", "ruleset": "card-game"})["id"]
    game, export = api.open(external_id="mia"), ("export", "--db", db, "--out", tmp_path / "all")
    assert [cli(*export).returncode for _ in range(2)] == [0, 0]
    api.call("DELETE", f"boxes/{box}", status=200)
    delete(api, f"games/{game.id}", purge=True)
    assert set(cli(*export).stderr.split()[-3:]) == {f"{box}.json", f"{game.id}.json", "owners.json"}


def test_a_later_table_is_not_imported_into_a_deleted_tournament(api, tmp_path):
    event = Event(api, "ab")
    archive = json.dumps(event.read("archive"))
    record = event.pair()[0].record()
    with closing(SqliteStore(tmp_path / "other.db")) as store, running(store) as url, Api(url) as there:
        there.call("POST", "records", status=201, content=archive)
        for purge, status in ((False, 404), (True, 410)):
            delete(there, f"tournaments/{event.id}", purge=purge)
            there.call("POST", "records", status=status, content=record)
            assert "was deleted" in cli("import", "-", "--db", tmp_path / "other.db", input=record).stderr
        assert listed(there) == []


@sqlite_only
def test_bots_and_boxes_follow(api, db, store):
    box = api.write("boxes", {"name": "Ours", "ruleset": "builders-and-biomes"})["id"]
    game = api.open()
    with closing(sqlite3.connect(db)) as connection, connection:
        connection.execute("insert into sightings values (?, ?, 'deck', 'face', 1, 1, null)", (box, game.id))
        connection.execute("insert into bot_turns values (?, 0)", (game.id,))

    def following():
        return len(boxes.faces_of(store, box)), len(bot_turns.due(store))

    stamp = boxes.stamp_of(store, box)
    delete(api, f"games/{game.id}")
    assert (following(), boxes.stamp_of(store, box) != stamp) == ((0, 0), True)
    game.write("restore", status=200)
    assert following() == (1, 1)


def test_the_admin_erases_a_name_in_a_hidden_game(api, store):
    game = api.open(names=NAMES)
    delete(api, f"games/{game.id}")
    api.call("PATCH", f"games/{game.id}/names", game.tokens["judge"], 404, json={"names": {"ana": None}})
    api.call("PATCH", f"games/{game.id}/names", status=200, json={"names": {"ana": None}})
    assert listed(api) == []
    game.write("restore", status=200)
    assert game.read()["names"] == {"bo": "Bo Li"}


@pytest.mark.parametrize("purge", [False, True])
def test_deleting_a_fork_between_gives_no_advice_on_a_game_in_play(api, purge):
    between = fork_of(api.open())
    last = fork_of(between)
    delete(api, f"games/{between.id}", purge=purge)
    last.read("analysis", "judge", 403)
