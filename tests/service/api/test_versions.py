"""A game is judged by the version of the rules that it was opened with. In Survival 1, building draws a monster."""

import json
import shutil

import pytest

from tablescribe.events.stores.sqlite import SqliteStore
from tablescribe.replays.checks.verification import verify
from tests.support.histories import rehashed
from tests.support.playing import ROOT, TABLE_RECORD
from tests.support.serving import Api, Game, cli, running
from tests.support.tournaments import Event

FIXTURES = ROOT / "tests/fixtures/format-1"
CASES = ROOT / "tests/games/records/rules"


def version_of(text):
    verified = verify(text.encode())
    return verified.history.opened.ruleset_version, verified.problem is None


def unversioned(text):
    return "".join(line for line in text.splitlines(True) if not line.startswith("version:"))


def test_new_games_take_the_newest_unless_they_name_one(api):
    assert api.read("rulesets/survival")["versions"] == [1, 2]
    assert [api.read("rulesets/survival", **query)["version"] for query in ({}, {"version": 1})] == [2, 1]
    assert [api.open("survival", **named).read()["ruleset_version"] for named in ({}, {"ruleset_version": 1})] == [2, 1]
    unknown = api.write("games", {"ruleset": "survival", "seats": ["a", "b"], "ruleset_version": 3}, status=400)
    assert (unknown["field"], "has 1, 2" in unknown["detail"]) == ("ruleset_version", True)
    api.read("rulesets/survival", status=404, version=3)


@pytest.mark.parametrize("version", [1, 2])
def test_a_game_keeps_its_version_through_amendments_forks_and_records(api, version):
    text = cli("simulate", "survival", "--seed", 1, "--option", "rounds=2", "--ruleset-version", version).stdout
    game, moves = api.load(text), text.partition("\n\n")[2].splitlines()
    game.write("amendments", {"replace": 2, "text": moves[0], "reason": "the same again"})
    assert (game.read("reproduction"), game.read("audit")["rules"], game.record("text")) == (
        {"matches": True},
        "ok",
        text,
    )
    assert Game(api, game.write("forks")).read()["ruleset_version"] == version
    request = {"ruleset": "survival", "seats": ["ana", "bo"], "seed": "1", "options": {"rounds": 2}, "moves": moves}
    again = api.write("reproductions", request | {"ruleset_version": version}, status=200)
    assert (again["ruleset_version"], again["state"]["scores"]) == (version, game.read()["scores"])


def test_a_tournament_keeps_one_version_all_day(api):
    event = Event(api, "ab", ruleset="explorers", ruleset_version=1)
    for number in (1, 2):
        assert [game.read()["ruleset_version"] for game in event.pair()] == [1]
        api.write(f"tournaments/{event.id}/rounds/{number}/close", {"time": True})
    archive = api.read(f"tournaments/{event.id}/archive")
    assert json.loads(cli("verify", "--json", "-", input=json.dumps(archive)).stdout)["ruleset_version"] == 1


def test_a_text_that_names_no_version_is_read_under_the_newest_that_changes_nothing(api):
    assert version_of("ruleset: survival\nseats: ana, bo\n") == (2, True)
    assert version_of(unversioned((CASES / "survival-own-depth.txt").read_text())) == (2, True)
    # Teammates could fight in version 1, so a record of that still holds.
    assert version_of((CASES / "survival-teammates.txt").read_text()) == (2, False)
    assert version_of(unversioned((CASES / "survival-teammates.txt").read_text())) == (1, True)
    assert version_of("ruleset: survival\nseats: ana, bo\nana build 9") == (2, False)


@pytest.mark.parametrize("name", ["explorers", "survival"])
@pytest.mark.parametrize("seed", range(4))
def test_whatever_held_in_the_first_release_comes_to_the_same_result(api, name, seed):
    text = cli("simulate", name, "--seed", seed, "--ruleset-version", 1).stdout
    header, moves = text.split("\n\n")[0], text.split("\n\n")[1].splitlines()
    header = "\n".join(line for line in header.splitlines() if not line.startswith("scores"))
    for count in (3, 12, 40):
        opening = "\n".join([header, *moves[:count]])
        was, now = api.load(opening).read("state"), api.load(unversioned(opening)).read("state")
        request = {"ruleset": name, "seats": ["ana", "bo"], "seed": seed, "moves": moves[:count]}
        again = api.write("reproductions", request, status=200)["state"]
        for key in ("scores", "status", "turn", "points"):
            assert was[key] == now[key] == again[key]


def test_a_title_or_a_seat_may_still_be_called_version():
    assert version_of("Version: the fair copy\n" + TABLE_RECORD) == (1, True)
    assert version_of("ruleset: card-game\nseats: version, bo\nseed: 1\nversion: end") == (1, True)
    for line, cause in (("version: two", "must be a number"), ("version: 9", "no version 9")):
        problem = verify(TABLE_RECORD.replace("mode: table", line).encode()).problem
        assert (problem.facts["line"], cause in problem.message) == (2, True)


def test_the_first_releases_records_verify_by_their_own_rules():
    files = [
        file
        for file in FIXTURES.glob("*.*")
        if file.suffix in (".json", ".txt") and file.stem not in ("expected", "tournament")
    ]
    reports = list(map(json.loads, cli("verify", "--json", *files).stdout.splitlines()))
    assert [report["rules"] for report in reports] == ["ok"] * 8


def test_the_first_releases_games_play_on_by_version_1(tmp_path):
    store = SqliteStore(shutil.copy(FIXTURES / "games.sqlite", tmp_path / "games.db"))
    with running(store) as url, Api(url) as api:
        for listed in api.read("games", status=200)["games"]:
            if listed["status"] == "playing" and not listed["held"]:
                api.write(
                    f"games/{listed['id']}/actions", api.read(f"games/{listed['id']}/legal-actions")["actions"][0]
                )
            audit = api.read(f"games/{listed['id']}/audit")
            assert (listed["ruleset_version"], audit["ruleset_version"], audit["rules"]) == (1, 1, "ok")


def test_a_game_by_rules_that_are_not_installed_opens_but_is_not_played_on(api):
    record = json.loads(api.load(TABLE_RECORD).record())
    del record["receipt"]
    record["entries"][0]["events"][0] |= {"ruleset_version": 99, "game": "f" * 16}
    game = api.load(json.dumps(rehashed(record) | {"id": "f" * 16}))
    assert (game.read("audit")["rules"], game.read("state")["turn"]) == ("unchecked", "ana's 1st turn")
    assert "upgrade" in game.move("ana end", status=422)["detail"]
