import json
import shutil
import sqlite3
from contextlib import closing

from tablescribe.events.stores import copying
from tablescribe.events.stores.sqlite import SqliteStore
from tablescribe.projections.stored.rebuild import rebuild
from tests.support.playing import ROOT, TABLE_RECORD
from tests.support.publishing import exported
from tests.support.serving import KEY, Api, cli, running
from tests.support.store_marks import both_stores
from tests.support.table_games import rename
from tests.support.tournaments import PAIRS, Event, rule

WARN = {"type": "warning", "seat": "p1"}


def found(api, token=KEY, **query):
    return [one["reasons"] for one in api.read("rulings", token, **query)["rulings"]]


def a_day(api):
    event, alone = Event(api, "abcd"), api.open()
    first, second = event.pair(tables=PAIRS)
    appealed = rule(first, WARN, reasons="a", rule="Slow play")
    rule(second, {"type": "adjustment", "seat": "p3", "points": -2}, reasons="b", rule="card-game.recipe")
    alone.move("ana mine 1")
    rule(alone, {"type": "none"}, reasons="c", rule="slow PLAY", move=2)
    rule(first, WARN, reasons="d", supersedes=appealed)
    return event, first, alone


@both_stores
def test_rulings_are_found_by_each_filter_and_in_pages(api, store):
    event, first, alone = a_day(api)
    members = [api.write("members", {"name": name})["id"] for name in ("Ana", "Bo")]
    event.send("PATCH", "players/p1", 200, json={"member": members[0]})
    api.call("PATCH", f"games/{alone.id}/members", status=200, json={"members": {"ana": members[0]}})
    assert [
        (one["reasons"], one["player"], one["remedy"], one["superseded"], one["text"])
        for one in api.read("rulings")["rulings"]
    ] == [
        ("d", "p1", "warning", False, ""),
        ("c", "ana", "none", False, "ana mine 1"),
        ("b", "p3", "adjustment", False, ""),
        ("a", "p1", "warning", True, ""),
    ]
    assert (found(api, rule="slow play"), found(api, rule="card-game.recipe")) == (["c", "a"], ["b"])
    assert (found(api, tournament=event.id), found(api, player="p3")) == (["d", "b", "a"], ["b"])
    assert [found(api, member=one) for one in members] == [["d", "c", "a"], []]
    assert len(found(api, ruleset="card-game")) == 4
    page = api.read("rulings", limit=3)
    assert (found(api, after=page["next"]), api.read("rulings", limit=4)["next"]) == (["a"], None)
    assert found(api, event.tokens["judge"]) == ["d", "b", "a"]
    assert found(api, first.tokens["judge"]) == ["d", "a"]
    assert found(api, alone.tokens["judge"], tournament=event.id) == []
    kept = store.query("select * from rulings order by time")
    assert "slow" not in str(kept).lower()
    rebuild(store)
    assert store.query("select * from rulings order by time") == kept


@both_stores
def test_what_ifs_and_deleted_games_set_no_precedent(api, store):
    event, _, alone = a_day(api)
    api.write(f"games/{alone.write('forks', {})['id']}/rulings", {"move": 1, "rule": "x", "reasons": "e", "judge": "K"})
    api.call("DELETE", f"tournaments/{event.id}")
    assert found(api) == ["c"]
    api.call("POST", f"tournaments/{event.id}/restore")
    assert found(api) == ["d", "c", "b", "a"]
    api.call("DELETE", f"tournaments/{event.id}?purge=true")
    assert store.query("select game from rulings") == [(alone.id,)]


def test_rulings_come_with_a_copy_and_with_imports(api, store, tmp_path):
    event, _, alone = a_day(api)
    alone.write("conclusions", {"reason": "time"})
    with closing(SqliteStore(tmp_path / "copy.db")) as copy:
        copying.copy(store, copy)
        with running(copy) as url, Api(url) as there:
            assert there.read("rulings") == api.read("rulings")
    with closing(SqliteStore(tmp_path / "new.db")) as new, running(new) as url, Api(url) as there:
        there.load(alone.record())
        there.call("POST", "records", status=201, content=json.dumps(event.read("archive")))
        assert there.read("rulings") == api.read("rulings")


@both_stores
def test_the_rulings_of_an_earlier_release_are_found(db, open_store, tmp_path):
    old = shutil.copy(ROOT / "tests/fixtures/schema-6/games.sqlite", tmp_path / "old.db")
    with closing(sqlite3.connect(old)) as file:
        entries = [(game, json.loads(body)) for game, body in file.execute("select stream, body from entries")]
    given = {(game, one["seq"]): one["events"][0]["rule"] for game, one in entries if one["kind"] == "ruling"}
    assert given
    assert cli("copy", old, db).returncode == 0
    with running(open_store()) as url, Api(url) as api:
        for words in set(given.values()):
            listed = {(one["game"], one["seq"]) for one in api.read("rulings", rule=words)["rulings"]}
            assert listed == {key for key in given if given[key] == words}


def test_rulings_and_disputes_are_in_the_analysts_tables(api, db, tmp_path):
    game = api.open()
    game.move("ana mine 1")
    game.write("disputes", {"reason": "Too slow"}, "bo")
    first = rule(game, {"type": "adjustment", "seat": "ana", "points": -1}, move=2)
    second = rule(game, {"type": "none"}, move=2, supersedes=first)
    game.write("disputes", {"reason": "Again", "move": 1}, "ana")
    exported(db, tmp_path / "tables.db")
    with closing(sqlite3.connect(tmp_path / "tables.db")) as tables:
        assert tables.execute("select seq, seat, points, supersedes, superseded from rulings").fetchall() == [
            (first, "ana", -1, None, 1),
            (second, "ana", 0, first, 0),
        ]
        assert tables.execute("select text, seat, reason, open, ruling from disputes").fetchall() == [
            ("ana mine 1", "bo", "Too slow", 0, first),
            ("", "ana", "Again", 1, None),
        ]
        assert tables.execute("pragma foreign_key_check").fetchall() == []


def test_a_text_record_quotes_no_other_move_for_a_rewind(api):
    game = api.load(TABLE_RECORD + "ana mine 1\nshow pile-1 gold-1\nana mine 2\nshow pile-2 gold-2\n")
    rule(game, {"type": "rewind"}, move=13, rule="card-game.recipe")
    api.load(api.call("GET", f"games/{game.id}/record?format=text", status=200).text)
    told = {(one["text"], one["player"], one["move_lost"]) for one in api.read("rulings")["rulings"]}
    assert told == {("ana mine 2", "ana", False), ("ana mine 2", None, True)}


def test_the_move_is_told_as_it_stood_under_the_names_of_the_moment(api):
    game = api.load(TABLE_RECORD + "ana mine 1\n")
    rule(game, {"type": "rewind"}, move=11)
    game.move("ana mine 2")
    for name, called in (("Ana Ruiz", "Ana Ruiz"), (None, "ana")):
        rename(api, game, {"ana": name})
        assert [one["story"] for one in api.read("rulings")["rulings"]] == [f"{called} mines 2 wood from pile 1."]
