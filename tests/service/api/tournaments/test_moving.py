"""A tournament goes from one database to another by its archive."""

import json
import shutil
from itertools import islice

import pytest

from tablescribe.events.stores.sqlite import SqliteStore
from tablescribe.projections.stored.rebuild import rebuild
from tests.support.playing import ROOT
from tests.support.serving import Api, cli, running
from tests.support.store_marks import both_stores
from tests.support.streams import watching
from tests.support.tournaments import Event

pytestmark = both_stores


@pytest.fixture
def laptop(tmp_path):
    with running(SqliteStore(tmp_path / "laptop.db")) as url, Api(url) as api:
        yield api


def sent(api, archive, status=201):
    return api.call("POST", "records", status=status, content=json.dumps(archive)).json()


def test_an_archive_is_imported_whole_beside_other_things_and_again_as_it_grows(api, store, laptop):
    other, event = api.open(), Event(laptop, ["Ana", "Bo", "Cy", "Dee"], table_size=2, options={"target": 9})
    path = f"tournaments/{event.id}"
    created = sent(api, event.read("archive"))
    laptop.call("PATCH", f"{path}/players/p1", status=200, json={"name": None})
    first, _ = event.pair()
    api.load(first.record())
    first.write("conclusions", {"reason": "reported", "scores": {first.created["seats"][1]: 9}})
    event.write("rounds/1/close", {"time": True})
    archive = event.read("archive")
    assert (sent(api, archive)["hash"], sent(api, archive, 200)["hash"]) == (archive["hash"],) * 2
    assert "p1" not in archive["names"]
    assert api.read(f"{path}/archive", created["tokens"]["judge"]) == archive
    entries = archive["version"] + sum(game["version"] for game in archive["games"])
    with watching(api, path) as frames:
        assert len({(frame["game"], frame["seq"]) for _, frame in islice(frames, entries)}) == entries
    listed = api.read("games")
    assert (rebuild(store)[1], api.read("games"), other.version) == ({}, listed, 1)
    api.write(f"{path}/rounds")
    assert "this archive lacks" in sent(api, archive, 409)["detail"]


def test_a_sealed_or_altered_archive_imports_nothing(api, laptop):
    event = Event(laptop, "ab", mode="seeded")
    event.pair()
    assert "close it" in sent(api, event.read("archive"), 422)["detail"]
    event.write("rounds/1/close", {"time": True})
    archive = event.read("archive")
    archive["games"][0]["entries"][1]["time"] = "2020-01-01T00:00:00Z"
    assert "round 1, table 1" in sent(api, archive, 422)["detail"]
    assert (api.read("games")["games"], api.read("tournaments")["tournaments"]) == ([], [])


def test_the_first_releases_tournament_is_moved_by_the_command(db, api, tmp_path):
    folder = ROOT / "tests/fixtures/format-1"
    assert "still sealed" in cli("import", folder / "tournament.json", "--db", db).stderr
    with running(SqliteStore(shutil.copy(folder / "games.sqlite", tmp_path / "old.db"))) as url, Api(url) as old:
        path = f"tournaments/{old.read('tournaments')['tournaments'][0]['id']}"
        old.write(f"{path}/rounds/2/close", {"time": True})
        archive = old.read(f"{path}/archive")
    as_first_written = json.dumps({key: part for key, part in archive.items() if key != "pack"})
    assert cli("import", "-", "--db", db, input=as_first_written).stdout.split()[0] == archive["tournament"]
    assert api.read(f"{path}/archive") == archive
