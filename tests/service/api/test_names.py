"""'They changed the result', by swapping two names: from the cheat to the proof. And a name can still be erased."""

import json
import sqlite3
from contextlib import closing
from hashlib import sha256
from pathlib import Path

from click.testing import CliRunner

from tablescribe.service.cli.files import verify
from tests.support.playing import ROOT
from tests.support.serving import until
from tests.support.table_games import rename
from tests.support.tournaments import Event

NAMES = {"ana": "Ana Ruiz", "bo": "Bo Li"}


def words(file, *flags):
    return CliRunner().invoke(verify, ["-", *flags], input=json.dumps(file)).stdout


def verdict(file):
    return json.loads(words(file, "--json"))


def swapped(file, *parts):
    return file | {part: dict(zip(file[part], reversed(file[part].values()), strict=True)) for part in parts}


def rename_player(api, event, player, name):
    api.call("PATCH", f"tournaments/{event.id}/players/{player}", status=200, json={"name": name})


def won_by_ana(api):
    event = Event(api, ["Ana Ruiz", "Bo Lee"], table_size=2)
    rename_player(api, event, "p2", "Bo Li")
    [game] = event.pair()
    game.write("conclusions", {"reason": "reported", "scores": {"p1": 9, "p2": 1}})
    game.write("confirmations")
    return event, game


def test_names_swapped_after_the_round_show_in_the_archives_verdict_and_the_tables_audit(api):
    event, game = won_by_ana(api)
    assert verdict(event.read("archive"))["renamings"] == []
    for player, name in (("p1", "x"), ("p2", "Ana Ruiz"), ("p1", "Bo Li")):
        rename_player(api, event, player, name)
    archive, audit = event.read("archive"), game.read("audit")
    assert event.read("standings")["standings"][0]["name"] == "Bo Li"
    assert [one["player"] for one in verdict(archive)["renamings"]] == ["p1", "p2", "p1"]
    assert "p2's name was changed after a result" in words(archive)
    assert (len(audit["renamings"]), audit["confirmed"], audit["fault"]) == (3, True, None)
    assert verdict(game.read("record"))["names"] == "ok"


def test_names_swapped_in_a_file_or_in_the_database_fail(api, store):
    event, game = won_by_ana(api)
    for file in (event.read("archive"), game.read("record")):
        assert verdict(file)["names"] == "ok"
        assert verdict(swapped(file, "names"))["names"] == "failed"
        assert not verdict(swapped(file, "names", "salts"))["ok"]
        assert not verdict(swapped(file, "names") | {"salts": {}})["ok"]
        assert not verdict(file | {"names": file["names"] | {"p3": "Cy"}})["ok"]
        assert verdict(file | {"names": {"p2": "Bo Li"}})["ok"]
    with store.transaction() as sql:
        sql.run("update labels set value = '\"Bo Li\"' where name = 'name/p1'")
    assert "the name given for p1" in words(event.read("archive"))


def test_the_audit_holds_the_names_that_the_server_shows_to_the_log(api, store):
    game = api.open(names=NAMES)
    assert game.read("audit")["names"] == "ok"
    own = ["00", sha256(b'["00","ana","Eve"]').hexdigest()]
    [(bos,)] = store.query("select value from labels where name = 'salt/bo'")
    for name, salt, found in (("Bo Li", bos, "failed"), ("Eve", json.dumps(own), "unbound")):
        with store.transaction() as sql:
            sql.run("update labels set value = ? where name = 'name/ana'", (json.dumps(name),))
            sql.run("update labels set value = ? where name = 'salt/ana'", (salt,))
        audit = game.read("audit")
        assert (audit["names"], bool(audit["fault"])) == (found, found == "failed")
        assert verdict(game.read("record"))["ok"] == (found != "failed")


def test_a_game_binds_its_names_in_entry_1_and_a_renaming_outdates_no_move(api):
    game = api.open(names={"ana": "Ana Ruiz"})
    record = game.read("record")
    hashed = sha256(f'["{record["salts"]["ana"]}","ana","Ana Ruiz"]'.encode()).hexdigest()
    assert (game.version, record["entries"][0]["events"][0]["names"]) == (1, {"ana": hashed})
    assert verdict(record | {"names": NAMES})["names"] == "failed"
    for _ in range(2):
        rename(api, game, {"ana": None, "bo": "Bo Li"})
    assert game.write("actions", {"text": "ana mine 1", "expected_version": 1})["version"] == 3
    assert verdict(game.read("record"))["names"] == "ok"
    assert not verdict(game.read("record") | {"names": record["names"], "salts": record["salts"]})["ok"]
    assert verdict(game.read("record", at=1))["ok"]


def test_a_text_records_names_are_bound_and_a_forks_or_an_old_games_are_said_to_be_unbound(api):
    game = api.load('ruleset: card-game\nmode: table\nseats: ana, bo\nnames: ana "Ana Ruiz", bo "Bo Li"\n')
    assert verdict(game.read("record"))["names"] == "ok"
    assert "its names are unbound" in words(api.read(f"games/{game.write('forks')['id']}/record"))
    old = json.loads((ROOT / "tests/fixtures/format-1/tournament.json").read_text())
    assert (verdict(old)["ok"], verdict(old)["names"]) == (True, "unbound")


def left_in(db, *traces):
    files = b"".join(path.read_bytes() for path in Path(db).parent.glob("games.db*")).lower()
    return [trace for trace in traces if trace.lower().encode() in files]


def test_an_erased_name_leaves_nothing_in_the_files_of_a_running_server(api, store, db):
    body = {"ruleset": "card-game", "seats": ["ana", "bo"], "names": NAMES, "seed": "tablescribe"}
    created = api.write("games", body, key="opening")
    path = f"games/{created['id']}"
    api.write(f"{path}/actions", {"text": "Ana Ruiz mine 1"}, key="move")
    api.write(f"{path}/forks")
    traces = ["Ana Ruiz", api.read(f"{path}/record")["salts"]["ana"]]
    assert left_in(db, *traces) == traces
    api.call("PATCH", f"{path}/names", status=200, json={"names": {"ana": None}})
    assert left_in(db, *traces) == []
    assert api.write("games", body, key="opening")["id"] == created["id"]


def test_no_name_of_a_large_tournament_lingers_in_a_page_that_was_split(api, db):
    names = [f"Entrant {number:03} Quill" for number in range(1, 61)]
    event = Event(api, names, table_size=2)
    event.pair()
    for number in range(1, 61):
        rename_player(api, event, f"p{number}", None)
        assert left_in(db, names[number - 1]) == []


def test_a_replaced_name_goes_once_a_reader_is_out_of_the_way(api, db):
    game = api.open(names=NAMES)
    with closing(sqlite3.connect(db)) as reader:
        reader.execute("begin")
        reader.execute("select * from labels").fetchall()
        rename(api, game, {"ana": "Ann"})
        assert left_in(db, "Ana Ruiz")
        game.move("ana mine 1")
    until(lambda: not left_in(db, "Ana Ruiz"))
