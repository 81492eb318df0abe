"""Downloading everything, and restoring it into an empty server."""

from contextlib import closing
from pathlib import Path

import pytest

from tablescribe.events.stores import copying
from tablescribe.events.stores.sqlite import SqliteStore
from tablescribe.inputs.errors import Unavailable
from tablescribe.service.auth import key_note
from tablescribe.service.runtime.app import services_for
from tablescribe.service.storage import moving
from tests.support.serving import KEY, Api, Game, running
from tests.support.store_marks import both_stores
from tests.support.tournaments import PAIRS, Event


@pytest.fixture
def old(tmp_path):
    with closing(SqliteStore(tmp_path / "old.db")) as store, running(store) as url, Api(url) as api:
        key_note.note_key(store, KEY)
        yield api


def download(api):
    return api.call("GET", "backup", status=200).content


@both_stores
def test_everything_moves_in_and_out_again(old, api, tmp_path):
    mia = old.write("members", {"name": "Mia Kvalø"})["id"]
    old.write("boxes", {"name": "Ours", "ruleset": "card-game"})
    game, hidden, purged = old.open(members={"ana": mia}, title="Tuesday"), old.open(), old.open()
    Event(old, "abcd").pair(tables=PAIRS)
    old.call("DELETE", f"games/{hidden.id}", status=200)
    old.call("DELETE", f"games/{purged.id}?purge=true", status=200)
    restored = api.call("POST", "restore", status=200, content=download(old)).json()
    assert restored == {"games": 3, "tournaments": 1, "same_key": True}
    with closing(SqliteStore(tmp_path / "third.db")) as store, running(store) as url, Api(url) as third:
        third.call("POST", "restore", status=200, content=download(api))
        for path in ("games", "tournaments", "members", f"members/{mia}", "boxes", "deleted"):
            assert third.read(path) == api.read(path) == old.read(path)
        Game(third, purged.created).read(status=410)
        Game(third, game.created).write("actions", game.read("legal-actions")["actions"][0], "judge")
    assert "already has games" in api.call("POST", "restore", status=409, content=download(old)).json()["detail"]


def test_under_another_key_the_links_end_and_the_server_keeps_its_own(old, store):
    game, key = old.open(), "another-admin-key-for-tests"
    with running(store, services=services_for(store, key)) as url, Api(url) as api:
        assert not api.call("POST", "restore", key, 200, content=download(old)).json()["same_key"]
        Game(api, game.created).read(by="judge", status=401)
        Game(api, game.created).read(by=key)
    assert not key_note.is_a_change(store, key)


def test_what_is_no_whole_backup_is_refused(old, api, store):
    old.open()
    whole = download(old)
    for data in (b"", b"{}", whole[:50], whole[: len(whole) // 2], whole[:-4096]):
        assert "backup" in api.call("POST", "restore", status=400, content=data).json()["detail"]
    assert copying.contents(store) is None


@both_stores
def test_a_restore_that_fails_at_its_end_stores_nothing(old, store, tmp_path, monkeypatch):
    def fail(*_):
        raise Unavailable("the disk is full")

    old.open()
    (file := tmp_path / "sent.db").write_bytes(download(old))
    monkeypatch.setattr(moving.log, "set_label", fail)
    with pytest.raises(Unavailable):
        moving.restore(store, file, KEY)
    assert copying.contents(store) is None


def test_the_last_releases_database_is_restored(api):
    file = Path(__file__).parents[2] / "fixtures" / "schema-6" / "games.sqlite"
    assert api.call("POST", "restore", status=200, content=file.read_bytes()).json()["games"] == len(
        api.read("games")["games"]
    )
