"""What a release stored opens, whole, in every later one. Never make these files again."""

import json
import shutil

import pytest

from tablescribe.events.stores.sqlite import SqliteStore
from tablescribe.projections.result import result_of
from tablescribe.projections.stored.rebuild import rebuild
from tablescribe.replays.verification import verify
from tablescribe.tournaments.archive import verify_archive
from tests.playing import ROOT
from tests.serving import Api, running

FOLDER = ROOT / "tests/fixtures/format-1"
EXPECTED = json.loads((FOLDER / "expected.json").read_text())


@pytest.mark.parametrize("name", ["card-game", "explorers", "builders-and-biomes", "survival"])
def test_records(name):
    for suffix in ("json", "txt"):
        verified = verify((FOLDER / f"{name}.{suffix}").read_bytes())
        assert (verified.problem, result_of(verified.history).scores) == (None, EXPECTED["records"][name])


def test_the_archive():
    assert verify_archive((FOLDER / "tournament.json").read_text())[0].id == EXPECTED["tournament"]


def test_the_database_with_its_tokens_keys_and_seals(tmp_path):
    store = SqliteStore(shutil.copy(FOLDER / "games.sqlite", tmp_path / "games.db"))
    with running(store) as url, Api(url) as api:
        for _ in range(2):
            listed = {game["id"]: game for game in api.read("games")["games"]}
            assert set(listed) == set(EXPECTED["games"])
            for game, expected in EXPECTED["games"].items():
                found = api.read(f"games/{game}") | api.read(f"games/{game}/state")
                assert {key: found[key] for key in expected} == expected
                assert (listed[game]["scores"], api.read(f"games/{game}/audit")["fault"]) == (expected["scores"], None)
            standings = api.read(f"tournaments/{EXPECTED['tournament']}/standings")["standings"]
            assert [[row["name"], row["points"]] for row in standings] == EXPECTED["standings"]
            assert rebuild(store)[1] == {}
        path, token = f"games/{EXPECTED['sealed']['id']}/actions", EXPECTED["sealed"]["token"]
        assert api.write(path, {"text": "ana mine 1"}, token, key="first")["version"] == 2
        assert api.write(path, {"text": "ana mine 3"}, token)["events"] == EXPECTED["sealed"]["next"]
