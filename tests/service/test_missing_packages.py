"""Stored games whose package has gone: what is refused, and all that goes on."""

import json
from types import SimpleNamespace

import pytest

from tablescribe.commands.new_game import Plan
from tablescribe.commands.simulation import simulate
from tablescribe.events.stores import log
from tablescribe.projections.stored import bot_turns
from tablescribe.projections.stored.rebuild import rebuild
from tablescribe.projections.stored.writes import write_for
from tablescribe.replays.checks.verification import verify
from tablescribe.replays.formats.json_record import write_json_record
from tablescribe.replays.formats.text_record import write_text_record
from tablescribe.service.cli.shared import opened_store
from tests.support.club import Club
from tests.support.contracts import SCHEMA
from tests.support.playing import TIME
from tests.support.plugins import packages_in
from tests.support.publishing import content, files_in, publish
from tests.support.serving import Api, cli, running
from tests.support.store_marks import both_stores
from tests.support.streams import everything
from tests.support.tournaments import PAIRS, Event, rule

NEEDS = "a game of pebbles needs the package pebbles-game"
# The later seat wins a tie, which only the package can know.
TIES = """
play = replace(RULESET.play, ties=lambda game: {seat: ord(seat[-1]) for seat in game.seats})
RULESET = replace(RULESET, play=play)
"""
TABLES = ("games", "game_people", "rulings", "bot_turns")


@pytest.fixture
def packages(tmp_path):
    with packages_in(tmp_path / "site") as found:
        found.install(code=TIES)
        yield found


def views(api, stored):
    """What must read the same with and without the package."""
    paths = [
        "games", "games?ruleset=pebbles&name=ruiz", "league", "league?ruleset=pebbles", "rulings?ruleset=pebbles",
        "tournaments", "boxes", f"games/{stored.tied}/result",
        *(f"tournaments/{stored.event}/{path}" for path in ("standings", "statistics", "archive", "players")),
        *(f"games/{game}/{path}" for game in (stored.tied, stored.playing) for path in ("record", "events")),
    ]  # fmt: skip
    return {
        path: api.call("GET", path, status=200).text.replace('"needs":"pebbles-game"', '"needs":null') for path in paths
    }


def rows(store):
    return {table: sorted(store.query(f"select * from {table}"), key=str) for table in TABLES}


@pytest.fixture
def stored(packages, store):
    """A database with all that a game can be part of, after its package was removed."""
    with running(store) as url, Api(url) as api:
        club = Club(api, "Ana Ruiz", "Bo Li")
        api.write("boxes", {"name": "Ours", "ruleset": "pebbles"})
        club.result("2026-01-01", ana=1, bo=2)
        result = {"reason": "time", "scores": {"ana": 3, "bo": 1}}
        tied = club.game("ana", "bo", ruleset="pebbles", mode="table", result=result)
        rule(tied, {"type": "adjustment", "seat": "bo", "points": 2})
        assert tied.read()["winners"] == ["bo"]
        playing = club.game("ana", "bo", ruleset="pebbles", title="Ana Ruiz's first")
        for _ in range(12):
            playing.write("actions", max(playing.read("legal-actions")["actions"], key=lambda one: "craft" in str(one)))
        playing.write("disputes", {"move": 2, "reason": "Too slow"})
        event = Event(api, ["Cy", "Dee", "Eli", "Fay"], ruleset="pebbles", table_size=2, options={"target": 1})
        first, second = event.pair(tables=PAIRS)
        first.finish()
        second.write("actions", second.read("legal-actions")["actions"][0])
        found = SimpleNamespace(club=club, tied=tied.id, playing=playing.id, event=event.id, finished=first.id)
        found.views, found.text = views(api, found), tied.record("text")
    bots = simulate(Plan("pebbles", ("ana", "bo"), seed="bots", bots=("ana", "bo")), TIME, moves=3)
    found.bots = write_for(None, bots)
    packages.remove()
    return found


@pytest.fixture
def api(stored, store):
    with running(store) as url, Api(url) as stored.club.api:
        yield stored.club.api


def test_every_read_works_or_names_the_package(stored, api):
    assert views(api, stored) == stored.views
    assert {game["ruleset"]: game["needs"] for game in api.read("games")["games"]} == {
        "card-game": None,
        "pebbles": "pebbles-game",
    }
    assert (
        api.read(f"games/{stored.playing}")["needs"]
        == api.read(f"tournaments/{stored.event}")["needs"]
        == "pebbles-game"
    )
    assert [one["awaited"] for one in api.read(f"members/{stored.club.ids['ana']}")["games"]] == [False] * 3
    ids = {"games": (stored.tied, stored.playing, stored.finished), "tournaments": (stored.event,)}
    refused = set()
    for path in [path for path, methods in SCHEMA["paths"].items() if "get" in methods and "stream" not in path]:
        for id_ in ids.get(path.split("/{id}")[0].removeprefix("/v1/"), ()) if "{id}" in path else ():
            answer = api.call("GET", path.format(id=id_, seq=2))
            assert "unread" not in answer.text, path
            if answer.status_code == 409:
                assert (answer.json()["package"], NEEDS in answer.json()["detail"]) == ("pebbles-game", True)
                refused.add(path.partition("{id}/")[2])
    assert refused >= {"state", "position", "replay", "legal-actions", "analysis", "audit"}
    game = f"games/{stored.playing}"
    for answer in (
        api.read(f"{game}/record", status=409, format="text"),
        api.read(f"{game}/events", status=409, include="story"),
        api.write(f"{game}/actions", {"text": "ana mine 1"}, status=409),
        api.write(f"{game}/undo", status=409),
        api.write(f"{game}/forks", status=409),
        api.write(f"tournaments/{stored.event}/rounds/1/cancel", {"reason": "Rain", "discard": True}, status=409),
        api.call("POST", "records", status=409, content=stored.text).json(),
        api.call("POST", "records", status=409, content=stored.views[f"games/{stored.tied}/record"]).json(),
    ):
        assert NEEDS in answer["detail"]
    ours = api.open()
    query = {"after": 0, "include": "story,state,position", "kinds": "open,move,turn,finished"}
    frames = {frame.get("game"): frame for _, frame in everything(api, **query)}
    assert frames[ours.id]["state"]["status"] == "playing"
    assert ("state" in frames[stored.playing], frames[stored.tied]["result"]["winners"]) == (False, ["bo"])


@both_stores
def test_a_rebuild_loses_nothing_and_the_bots_keep_their_turn(stored, store, packages):
    log.commit(store, [stored.bots])
    before = rows(store)
    assert len(before["bot_turns"]) == len(before["rulings"]) == 1
    assert rebuild(store)[1] == {}
    assert rows(store) == before
    with running(store) as url, Api(url) as api:
        assert api.read("league") == json.loads(stored.views["league"])
    assert [turn.version for turn in bot_turns.due(store)] == [4]


def test_it_exports_verifies_and_imports_once_the_package_is_back(stored, db, packages, tmp_path):
    out, other = tmp_path / "out", tmp_path / "other.db"
    assert cli("export", "--db", db, "--out", out).returncode == 0
    files = [out / f"{id_}.json" for id_ in (stored.tied, stored.playing, stored.finished, stored.event)]
    reports = [json.loads(line) for line in cli("verify", "--json", *files).stdout.splitlines()]
    assert [(report["ok"], report["needs"]) for report in reports] == [(True, "pebbles-game")] * 4
    assert [reports[1][check] for check in ("chain", "deal", "rules")] == ["ok", "ok", "unchecked"]
    assert NEEDS in cli("verify", files[1]).stdout
    for command in (
        ("replay", files[0]),
        ("analyse", files[2]),
        ("audit", files[0]),
        ("audit", files[3]),
        ("publish", files[3], "--out", tmp_path / "site-out"),
        ("import", files[0], "--db", other),
        ("import", files[3], "--db", other),
        ("export", "--db", db, "--tables", tmp_path / "tables.db"),
    ):
        run = cli(*command)
        assert (run.returncode, NEEDS in run.stderr) == (1, True), command
    assert "Exported 1 of 5 games" in run.stdout
    [ours] = [file for file in out.iterdir() if '"ruleset":"card-game"' in file.read_text()]
    assert cli("publish", ours, "--no-analysis", "--out", tmp_path / "site-out").returncode == 0
    assert cli("copy", db, tmp_path / "copy.db").returncode == 0
    packages.install(code=TIES)
    with opened_store(str(tmp_path / "copy.db")) as store, running(store) as url, Api(url) as api:
        assert views(api, stored) == stored.views
        api.write(f"games/{stored.playing}/actions", api.read(f"games/{stored.playing}/legal-actions")["actions"][0])
    assert cli("import", out, "--db", other).returncode == 0
    assert "Published 1 game" in cli("publish", files[2], "--no-analysis", "--out", tmp_path / "site-out").stdout
    with opened_store(str(other)) as store, running(store) as url, Api(url) as api:
        assert api.read("league") == json.loads(stored.views["league"])
        assert api.read(f"games/{stored.playing}/state")["status"] == "playing"


def test_people_are_renamed_and_forgotten_and_logs_deleted(stored, api, packages):
    playing, before = f"games/{stored.playing}", api.read(f"games/{stored.playing}")
    stored.club.patch(f"members/{stored.club.ids['bo']}", name="Bo Lee")
    stored.club.patch(f"tournaments/{stored.event}/players/p1", name="Cyrus")
    api.call("DELETE", f"members/{stored.club.ids['ana']}", status=200)
    listed = {game["id"]: game for game in api.read("games")["games"]}
    assert (listed[stored.playing]["names"], listed[stored.playing]["title"]) == ({"bo": "Bo Lee"}, "(erased)")
    assert (listed[stored.playing]["scores"], listed[stored.tied]["winners"]) == (before["scores"], ["bo"])
    record = api.call("GET", f"games/{stored.tied}/record").content
    assert (verify(record).problem, b"Ruiz" in record) == (None, False)
    erased = api.call("GET", f"{playing}/record").content
    for path in (playing, f"tournaments/{stored.event}"):
        api.call("DELETE", path, status=200)
        api.call("DELETE", path, status=200, params={"purge": True})
    assert len(api.read("games")["games"]) == 2
    assert api.call("GET", "backup", status=200).content.startswith(b"SQLite")
    packages.install(code=TIES)
    assert [(verify(one).problem, verify(one).checks.rules) for one in (record, erased)] == [(None, "ok")] * 2


@pytest.mark.parametrize("original", ["builders-and-biomes", "card-game", "explorers", "survival"])
def test_any_games_chain_and_deal_are_checked_without_its_package(packages, original):
    packages.install(original=original)
    record = write_json_record(simulate(Plan("pebbles", ("ana", "bo"), seed="any"), TIME), {})
    packages.remove()
    verified = verify(record)
    assert (verified.problem, verified.checks.chain, verified.checks.deal) == (None, "ok", "ok")
    assert write_json_record(verified.history, {}) == record
    assert verify(record.replace(b'"seq":5,', b'"seq":5,"inferred":true,')).checks.chain == "failed"
    top, rest = record.split(b"\n", 1)
    assert "contradicts" in verify(top.replace(b'"status":"finished"', b'"status":"playing"') + rest).problem.message


def test_the_message_says_what_is_wrong_with_the_package(packages):
    packages.install(code="RULESET = replace(RULESET, version=2, earlier=lambda now: [replace(now, version=1)])")
    history = simulate(Plan("pebbles", ("ana", "bo"), seed="any"), TIME, moves=2)
    text, record = write_text_record(history).encode(), write_json_record(history, {})
    for given, cause in (
        ({}, "with version 2 of the rules, and the one here has version 1: upgrade it"),
        ({"source": "import not_there"}, "which failed to load: ModuleNotFoundError"),
        ({"package": "other-game"}, "but the game with that id here is from other-game"),
    ):
        packages.remove()
        packages.install(**given)
        assert cause in verify(text).problem.message
        assert verify(record).history.needs == "pebbles-game"


def test_a_box_says_what_it_needs_and_its_game_and_league_still_go_out(packages, store, tmp_path):
    with running(store) as url, Api(url) as api:
        box = api.write("boxes", {"name": "Ours", "ruleset": "pebbles"})["id"]
        game = api.open("pebbles", mode="table", box=box)
        record = game.record()
        league = api.read("league", ruleset="pebbles")
    packages.remove()
    with running(store) as url, Api(url) as api:
        assert api.call("GET", f"games/{game.id}/record", status=200).text == record
        for path in (f"boxes/{box}", f"boxes/{box}/pack"):
            assert "a box of pebbles needs that game's package" in api.read(path, status=409)["detail"]
    (out := tmp_path / "out").mkdir()
    assert publish(out, league=league).returncode == 0
    assert "pebbles League" in str(content(files_in(out)["index.html"])["leagues"])
