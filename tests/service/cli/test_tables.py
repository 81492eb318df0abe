import json
import re
import shutil
import sqlite3
from contextlib import closing

import pytest
from sqlite_utils import Database

from tablescribe.commands.new_game import Plan
from tablescribe.commands.simulation import simulate
from tablescribe.events.stores import log
from tablescribe.games.registry import rulesets
from tablescribe.projections.stored.writes import write_for
from tablescribe.service.cli import tables
from tests.support.analyses import RECORD
from tests.support.playing import ROOT, TIME
from tests.support.publishing import exported
from tests.support.serving import Game, cli
from tests.support.tournaments import Event

FIXTURES = ROOT / "tests/fixtures/format-1"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "tables.db"


@pytest.fixture
def old(tmp_path):
    return shutil.copy(FIXTURES / "games.sqlite", tmp_path / "old.db")


def rows(file, sql, *values):
    with closing(sqlite3.connect(file)) as connection, connection:
        return connection.execute(sql, values).fetchall()


def unanalysed(db, file, *games, code=0):
    return exported(db, file, *games, "--analyse", 0, code=code)


def test_every_game_gives_tables_whose_keys_hold(tmp_path, file):
    cli("import", *(FIXTURES / f"{name}.json" for name in rulesets()), "--db", tmp_path / "club.db")
    exported(tmp_path / "club.db", file)
    for name, scores in json.loads((FIXTURES / "expected.json").read_text())["records"].items():
        assert (
            dict(rows(file, "select seat, score from seats join games on id = game where ruleset = ?", name)) == scores
        )
    assert (rows(file, "pragma foreign_key_check"), rows(file, "pragma integrity_check")) == ([], [("ok",)])
    with closing(Database(file)) as db:
        assert {table.name: (table.pks, {key.other_table for key in table.foreign_keys}) for table in db.tables} == {
            "games": (["id"], set()),
            "seats": (["game", "seat"], {"games"}),
            "moves": (["game", "seq"], {"games", "seats"}),
            "events": (["game", "seq", "number"], {"games", "seats", "moves"}),
            "rulings": (["game", "seq"], {"games", "seats"}),
            "disputes": (["game", "seq"], {"games", "seats", "rulings"}),
        }
        assert all(table.strict and (table.count or table.name in ("rulings", "disputes")) for table in db.tables)
        documented = set(re.findall(r"`(\w+)`", (ROOT / "docs/tables.md").read_text()))
        assert {column.name for table in db.tables for column in table.columns} <= documented


def test_only_moves_in_force_and_nothing_sealed_or_erased(api, db, file):
    game = api.open(seed="a-secret-seed", names={"ana": "Ana Ruiz", "bo": "=Bo; drop table seats"})
    game.move("ana mine 1", "ana mine 2")
    game.write("undo", {"reason": "a mistap"})
    game.move("ana end")
    exported(db, file)
    assert b"Ana Ruiz" in file.read_bytes()
    bound = json.loads(game.record())["entries"][0]["events"][0]["names"]["ana"]
    api.call("PATCH", f"games/{game.id}/names", status=200, json={"names": {"ana": None}})
    exported(db, file)
    assert rows(file, "select number, seq, seat, type, text from moves order by number") == [
        (0, 1, None, "setup", ""),
        (1, 2, "ana", "mine", "ana mine 1"),
        (2, 5, "ana", "end", "ana end"),
    ]
    assert rows(file, "select status, moves, undone from games") == [("playing", 2, 1)]
    assert rows(file, "select seat, number, name, place, won from seats order by number") == [
        ("ana", 1, None, None, None),
        ("bo", 2, "=Bo; drop table seats", None, None),
    ]
    entries = json.loads(game.record())["entries"]
    turned = [(event["card"],) for seq in (1, 2, 5) for event in entries[seq - 1]["events"] if "index" in event]
    sql = "select json_extract(data, '$.card') from events where type = 'revealed' order by seq, number"
    assert rows(file, sql) == turned
    for secret in ("a-secret-seed", '"order"', '"salt"', "Ana Ruiz", bound):
        assert secret.encode() not in file.read_bytes()


def test_a_shared_deal_stays_out_until_its_round_closes(api, db, file):
    event = Event(api, ["Zoë", "Yan", "Xi"], mode="seeded", same_deal=True)
    [game] = event.pair()
    fork, between = (Game(api, game.write("forks", {})) for _ in range(2))
    later = Game(api, between.write("forks", {}))
    api.call("DELETE", f"games/{between.id}?purge=true", status=200)
    game.write("conclusions", {"reason": "time"})
    assert exported(db, file).stderr.count("the round is still open") == 3
    assert [rows(file, f"select * from {table}") for table in ("games", "seats", "moves", "events")] == [[]] * 4
    event.write("rounds/1/close")
    exported(db, file)
    assert set(rows(file, "select id, tournament, fork_of from games")) == {
        (game.id, event.id, None),
        (fork.id, None, game.id),
        (later.id, None, between.id),
    }
    assert rows(file, "select name from seats where game = ? order by name", game.id) == [("Xi",), ("Yan",), ("Zoë",)]


def test_a_delayed_table_stays_out_until_it_is_over(api, db, file):
    [game] = Event(api, ["Zoë", "Yan", "Xi"], delay=600).pair()
    assert "Exported 0 of 1" in exported(db, file).stdout
    game.write("conclusions", {"reason": "time"})
    assert "Exported 1 of 1" in exported(db, file).stdout


def test_a_damaged_game_is_named_and_the_rest_are_written(old, file):
    [(game,)] = rows(old, "select id from games where tournament is null and status = 'finished' limit 1")
    unanalysed(old, file)
    whole = set(rows(file, "select id from games"))
    rows(old, "drop trigger entries_no_update")
    rows(old, "update entries set body = replace(body, 'move', 'mave') where stream = ? and seq = 3", game)
    assert f"{game}: not exported: entry 3" in unanalysed(old, file, code=1).stderr
    assert set(rows(file, "select id from games")) == whole - {(game,)}


def test_no_other_file_is_replaced(old, file, tmp_path):
    unanalysed(old, file)
    rows(file, "create view mine as select 1")
    (tmp_path / "notes.db").write_text("my notes")
    (tmp_path / "link.db").symlink_to(old)
    shutil.copy(old, tmp_path / "other.db")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for name in ("old.db", "old.db-wal", "link.db", "other.db", "notes.db", "tables.db", ".", "no/such.db"):
        assert "Error: " in unanalysed(old, tmp_path / name, code=1).stderr
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_failure_leaves_the_earlier_file(old, file, tmp_path, monkeypatch):
    unanalysed(old, file)
    [(game,)] = rows(file, "select id from games limit 1")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    monkeypatch.setattr(tables, "ROWS_AT_ONCE", 2)
    assert "there is no game 'typo'" in unanalysed(old, file, game, "typo", code=1).stderr
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
    unanalysed(old, file, game, game)
    assert rows(file, "select id from games") == [(game,)]


def test_the_answers_in_the_docs(store, db, file):
    plans = [Plan("card-game", ("ana", "bo", "cy"), seed=str(seed), bots=("cy",)) for seed in range(4)]
    games = [simulate(plan, TIME) for plan in plans]
    log.commit(store, [write_for(None, game) for game in [*games, simulate(Plan("card-game", ("a", "b")), TIME, 5)]])
    unanalysed(db, file)
    seat, length, crafts = re.findall(r'(?s)--table "(.*?)"', (ROOT / "docs/tables.md").read_text())
    wins = [sum(seat in game.position.result.winners for game in games) for seat in ("ana", "bo", "cy")]
    assert [row[2:] for row in rows(file, seat)] == [(n, 4, 25 * won) for n, won in enumerate(wins, 1)]
    moves = [sum(bool(entry.seat) for entry in game.entries) for game in games]
    assert rows(file, length) == [("card-game", 3, 4, min(moves), sum(moves) / 4, max(moves))]
    crafted = sum(row.body.count(b'"type":"crafted"') for game in games for row in game.rows)
    assert sum(row[1] for row in rows(file, crafts.replace("limit 5", ""))) == crafted
    assert rows(file, "select distinct seat from seats where bot") == [("cy",)]
    assert set(rows(file, "select bots, bot_level from games")) == {(1, "hard"), (0, None)}


def test_the_latest_finished_games_get_the_accuracy_and_luck_of_their_analysis(api, db, file):
    older, newer = api.load(RECORD), api.load(RECORD)
    api.open().move("ana mine 1")
    api.open(mode="table", result={"reason": "time"})
    analysis = newer.read("analysis")
    figures = {(seat, one["accuracy"], one["luck"], analysis["luck"][seat]) for seat, one in analysis["seats"].items()}

    def analysed(*option):
        told = cli("export", "--db", db, "--tables", file, *option).stdout
        found = rows(file, "select game, seat, accuracy, luck, luck_in_words from seats where luck is not null")
        assert {row[1:] for row in found} <= figures
        return {row[0] for row in found}, "for all, give --analyse 2" in told

    assert analysed() == ({older.id, newer.id}, False)
    assert analysed("--analyse", 1) == ({newer.id}, True)
    assert analysed("--analyse", 0) == (set(), False)
    assert "only with --tables" in cli("export", newer.id, "--db", db, "--analyse", 1).stderr
