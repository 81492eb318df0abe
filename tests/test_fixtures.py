"""What a release stored opens, whole, in every later one. Never make these files again.

Each folder's `expected.json` has what its release answered. The first has no `verdicts`, `audits`, `searches` or
`receipts`, and the first two have no `club`. Only the last has an `application`, and a whole export in `export/`.
"""

import json
import shutil

import pytest

from tablescribe.projections.result import result_of
from tablescribe.projections.stored.rebuild import rebuild
from tablescribe.replays.checks.verification import verify
from tablescribe.replays.formats.text_record import write_text_record
from tablescribe.tournaments.archive import verify_archive
from tests.support.playing import ROOT
from tests.support.serving import Api, cli, running, until
from tests.support.store_marks import both_stores

pytestmark = both_stores


FIXTURES = ROOT / "tests/fixtures"
FOLDERS = ["format-1", "schema-6", "schema-11", "schema-12"]


@pytest.fixture(params=FOLDERS)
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


@pytest.mark.parametrize("folder", FOLDERS[1:], indirect=True)
def test_signatures_and_names_are_still_checked(folder, expected):
    for name, verdicts in expected["verdicts"].items():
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
    standings = api.read(f"tournaments/{expected['tournament']}/standings")["standings"]
    assert [[row["name"], row["points"]] for row in standings] == expected["standings"]


def check_club(api, club):
    member, token = club["own_link"]
    league = api.read("league", token, ruleset="card-game")["standings"]
    assert [[row["name"], row["games"], row["points"], row["rating"]] for row in league] == club["league"]
    assert api.read(f"members/{member}", token)["id"] == member
    assert sorted(face["face"] for face in api.read(f"boxes/{club['box']}")["faces"]) == club["faces"]


def check_deleted(api, club):
    assert api.read(f"games/{club['hidden']}", status=404)["type"] == "urn:tablescribe:deleted"
    api.read(f"games/{club['purged']}", status=410)


def check_application(api, app):
    for kind, things in app["lists"].items():
        assert [[one["id"], one.get("external_id")] for one in api.read(kind, app["key"])[kind]] == things, kind
    assert {entry["by"]["app"] for entry in api.read(f"games/{app['wrote']}/events")["entries"]} == {app["id"]}
    for token in app["ended"]:
        api.read("games", token, 401)


def first_move(api, game):
    entries = api.read(f"{game}/events", include="story")["entries"]
    return next(entry["seq"] for entry in entries if entry["text"] == "ana mine 1")


@pytest.mark.parametrize("folder", FOLDERS[3:], indirect=True)
def test_the_whole_export_gives_back_all_but_what_was_deleted(folder, expected, db, api):
    run = cli("import", folder / "export", "--db", db)
    assert (run.returncode, run.stderr) == (0, "")
    check_games(api, expected)
    check_club(api, expected["club"])
    check_application(api, expected["application"])
    sealed = expected["sealed"]
    assert (
        api.write(f"games/{sealed['id']}/actions", {"text": "ana mine 3"}, sealed["token"])["events"] == sealed["next"]
    )


@pytest.mark.parametrize("folder", FOLDERS[3:], indirect=True)
def test_erased_notes_and_a_ruling_on_an_undone_move_read_as_they_did(folder, expected, old_store):
    text = (folder / "judged.txt").read_text("utf-8")
    assert (text.count('@note "(erased)"'), 'about "bo mine 2"' in text) == (2, True)
    with running(old_store) as url, Api(url) as api:
        assert api.call("GET", f"games/{expected['judged']}/record?format=text", status=200).text == text
    assert write_text_record(verify(text.encode()).history).partition("\n\n")[2] == text.partition("\n\n")[2]


def test_the_database_with_its_tokens_keys_and_seals(folder, expected, old_store):
    with running(old_store) as url, Api(url) as api:
        for _ in range(2):
            check_games(api, expected)
            if "club" in expected:
                check_club(api, expected["club"])
                check_deleted(api, expected["club"])
            if "application" in expected:
                check_application(api, expected["application"])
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
