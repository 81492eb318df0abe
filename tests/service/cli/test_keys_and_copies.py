"""A database keeps its admin key, in its copies too."""

import shutil

import pytest

from tablescribe.events.stores.sqlite import SqliteStore
from tablescribe.inputs.errors import Problem
from tablescribe.service.auth.tokens import KEY_VARIABLE
from tablescribe.service.cli import keys
from tablescribe.service.cli.keys import key_file
from tablescribe.service.cli.shared import opened_store
from tests.support.playing import ROOT, TABLE_RECORD
from tests.support.serving import KEY, Api, cli, process, running
from tests.support.store_marks import both_stores
from tests.support.tournaments import Event

pytestmark = both_stores


@pytest.fixture(autouse=True)
def own_keys(monkeypatch, tmp_path):
    monkeypatch.delenv(KEY_VARIABLE, raising=False)
    monkeypatch.setattr(keys, "data_folder", lambda: tmp_path / "data")


def started(db, accept_new=False):
    """The key that a server would start with, and whether it would tell of a change."""
    with opened_store(str(db), create=True) as store:
        return keys.key_to_serve(store, str(db), accept_new=accept_new)


def test_a_lost_or_wrong_key_is_replaced_only_when_the_server_is_told_to(db, store):
    first, changed = started(db)
    assert (changed, started(db), started(db, accept_new=True)) == (False, (first, False), (first, False))
    assert first not in str(store.query("select * from labels"))
    key_file(db).write_text("the key of another database")
    with pytest.raises(Problem, match="holds another one"):
        started(db)
    key_file(db).unlink()
    refused = cli("serve", "--db", db, "--port", 0)
    assert all(way in refused.stderr for way in (str(key_file(db)), KEY_VARIABLE, "--accept-new-key"))
    assert (refused.returncode, key_file(db).exists()) == (1, False)
    second, changed = started(db, accept_new=True)
    assert (second != first, changed, started(db)) == (True, True, (second, False))


def test_the_variable_changes_the_key_and_the_server_says_so(tmp_path):
    started(tmp_path / "club.db")
    with process(tmp_path / "club.db") as server, Api(server.url) as api:
        assert "The admin key has changed" in server.stdout.readline() + server.stdout.readline()
        assert api.open().version == 1
    # The old key is still in its file, and may have been replaced because it got out.
    with pytest.raises(Problem, match="holds another one"):
        started(tmp_path / "club.db")
    assert KEY_VARIABLE in cli("backup", tmp_path / "b.db", "--db", tmp_path / "club.db").stdout
    assert not (tmp_path / "b.db.key").exists()


def test_a_backup_and_a_copy_are_served_under_the_same_key(db, tmp_path):
    (key, _), backup, copy = started(db), tmp_path / "monday.db", tmp_path / "copy.db"
    assert "monday.db.key" in cli("backup", backup, "--db", db).stdout
    assert "copy.db.key" in cli("copy", backup, copy).stdout
    for file in (backup, copy):
        assert (started(file), key_file(str(file)).stat().st_mode & 0o777) == ((key, False), 0o600)


def test_no_copy_overwrites_another_key(db, tmp_path):
    started(db)
    other, _ = started(tmp_path / "other.db")
    assert "holds another admin key" in cli("copy", db, tmp_path / "other.db").stdout
    with pytest.raises(Problem, match="holds another one"):
        started(tmp_path / "other.db")
    (tmp_path / "other.db").unlink()
    assert "never overwrites" in cli("backup", tmp_path / "other.db", "--db", db).stderr
    assert (tmp_path / "other.db.key").read_text().strip() == other


def test_a_key_from_the_environment_is_not_written_down_but_is_asked_for(db, tmp_path, monkeypatch):
    monkeypatch.setenv(KEY_VARIABLE, KEY)
    started(db)
    assert KEY_VARIABLE in cli("backup", tmp_path / "b.db", "--db", db).stdout
    assert (started(tmp_path / "b.db"), list(tmp_path.rglob("*.key"))) == ((KEY, False), [])
    monkeypatch.delenv(KEY_VARIABLE)
    with pytest.raises(Problem, match="is not there"):
        started(tmp_path / "b.db")


@pytest.mark.parametrize("release", ["format-1", "schema-6"])
def test_a_released_database_that_lost_its_key_is_caught(release, tmp_path):
    db = shutil.copy(ROOT / "tests/fixtures" / release / "games.sqlite", tmp_path / "old.db")
    with pytest.raises(Problem, match="is not there"):
        started(db)


@pytest.mark.parametrize("noted", [True, False])
def test_a_database_that_was_only_imported_into_gets_a_key(db, store, tmp_path, noted):
    with running(SqliteStore(tmp_path / "laptop.db")) as url, Api(url) as api:
        event = Event(api, "abc")
        event.pair()
        event.write("rounds/1/close", {"time": True})
    with pytest.raises(Problem, match="is not there"):
        started(tmp_path / "laptop.db")
    cli("export", "--db", tmp_path / "laptop.db", "--out", tmp_path / "out")
    assert cli("import", tmp_path / "out", "-", "--db", db, input=TABLE_RECORD).returncode == 0
    if not noted:
        with store.transaction() as sql:
            sql.run("delete from labels where stream = 'server'")
    assert started(db) == (key_file(db).read_text().strip(), False)
