"""What a release stored opens, whole, in every later one. Never make these files again.

Each folder's `expected.json` has what its release answered. The first has no `verdicts`, `audits`, `searches` or
`receipts`.
"""

import json
import shutil

import pytest

from tablescribe.projections.result import result_of
from tablescribe.projections.stored.rebuild import rebuild
from tablescribe.replays.verification import verify
from tablescribe.tournaments.archive import verify_archive
from tests.playing import ROOT
from tests.serving import Api, cli, running, until

FIXTURES = ROOT / "tests/fixtures"


@pytest.fixture(params=["format-1", "schema-6"])
def folder(request):
    return FIXTURES / request.param


@pytest.fixture
def expected(folder):
    return json.loads((folder / "expected.json").read_bytes())


@pytest.fixture
def old_store(folder, db, open_store, tmp_path):
    """SQLite opens the file itself, and PostgreSQL gets it by `copy`, as a user's would."""
    if db.startswith("postgres"):
        assert cli("copy", shutil.copy(folder / "games.sqlite", tmp_path / "old.db"), db).returncode == 0
    else:
        shutil.copy(folder / "games.sqlite", db)
    return open_store()


def has(found, wanted):
    assert {key: found[key] for key in wanted} == wanted


def test_records(folder, expected):
    for name, scores in expected["records"].items():
        for suffix in ("json", "txt"):
            verified = verify((folder / f"{name}.{suffix}").read_bytes())
            assert (verified.problem, result_of(verified.history).scores) == (None, scores), f"{name}.{suffix}"


def test_the_archive(folder, expected):
    assert verify_archive((folder / "tournament.json").read_text("utf-8"))[0].id == expected["tournament"]


def test_signatures_and_names_are_still_checked():
    folder = FIXTURES / "schema-6"
    for name, verdicts in json.loads((folder / "expected.json").read_bytes())["verdicts"].items():
        kept = [f"--receipt={file}" for file in folder.glob(f"{name}.receipt")]
        has(json.loads(cli("verify", "--json", folder / f"{name}.json", *kept).stdout), {"ok": True} | verdicts)


def check_games(api, expected):
    listed = {game["id"]: game for game in api.read("games")["games"]}
    assert set(listed) == set(expected["games"])
    for game, wanted in expected["games"].items():
        summary, state = api.read(f"games/{game}"), api.read(f"games/{game}/state")
        has(summary, wanted)
        has(state, {key: wanted[key] for key in ("status", "scores", "winners")})
        audit = api.read(f"games/{game}/audit")
        assert (listed[game]["scores"], audit["fault"]) == (wanted["scores"], None)
        for part, items in expected.get("audits", {}).get(game, {}).items():
            assert [[item["seq"], item["in_force"]] for item in audit[part]] == items, part
    for query, games in expected.get("searches", {}).items():
        assert [game["id"] for game in api.read(f"games?{query}")["games"]] == games, query


def first_move(api, game):
    entries = api.read(f"{game}/events", include="story")["entries"]
    return next(entry["seq"] for entry in entries if entry["text"] == "ana mine 1")


def test_the_database_with_its_tokens_keys_and_seals(folder, expected, old_store):
    with running(old_store) as url, Api(url) as api:
        for _ in range(2):
            check_games(api, expected)
            standings = api.read(f"tournaments/{expected['tournament']}/standings")["standings"]
            assert [[row["name"], row["points"]] for row in standings] == expected["standings"]
            assert rebuild(old_store)[1] == {}
        for file, path in expected.get("receipts", {}).items():
            assert api.call("GET", path, status=200).text == (folder / file).read_text("utf-8")

        sealed = expected["sealed"]
        game, token, stored = f"games/{sealed['id']}", sealed["token"], expected["games"][sealed["id"]]
        again = api.write(f"{game}/actions", {"text": "ana mine 1"}, token, key="first")
        assert (again["version"], api.read(game)["version"]) == (first_move(api, game), stored["version"])
        moved = api.write(f"{game}/actions", {"text": "ana mine 3"}, token)
        assert moved["events"] == sealed["next"]
        if stored.get("bots"):
            assert until(lambda: api.read(f"{game}/events", after=moved["version"])["entries"])[0]["bot"]
