import hashlib
import sqlite3

import pytest

from tablescribe.events.chain import Row, canonical, link
from tablescribe.events.stores import log
from tablescribe.events.stores.log import Write
from tablescribe.events.stores.sqlite import SqliteStore
from tablescribe.inputs.errors import Conflict, Unavailable
from tests.support.store_marks import both_stores

pytestmark = both_stores


def rows(*seqs):
    return [Row(seq, b'{"n":%d}' % seq, f"hash{seq}") for seq in seqs]


def test_canonical_json_sorts_keys_as_rfc_8785_does():
    # The keys of the RFC's section 3.2.3, in the order that it gives.
    keys = ["\r", "1", "\u0080", "\u00f6", "\u20ac", "\U0001f600", "\ufb33"]
    expected = '{"\\r":0,"1":0,"\u0080":0,"\u00f6":0,"\u20ac":0,"\U0001f600":0,"\ufb33":0}'
    assert canonical(dict.fromkeys(reversed(keys), 0)) == expected.encode()
    assert canonical(["\x0f\n/\x7f"]) == b'["\\u000f\\n/\x7f"]'


def test_a_hash_covers_the_previous_hash_and_the_entry():
    assert link("ab", b"{}") == hashlib.sha256(b"ab{}").hexdigest()


def test_rows_come_back_in_order_after_reopening(open_store):
    log.commit(open_store(), [Write({"a": rows(1, 2, 3)}), Write({"b": rows(1)})])
    assert open_store().read("a", after=1) == rows(2, 3)


def test_a_taken_seq_stores_nothing_of_its_transaction(store):
    log.commit(store, [Write({"a": rows(1)})])
    with pytest.raises(Conflict):
        log.commit(store, [Write({"b": rows(1), "a": rows(1)}, labels={"b": {"x": 1}})])
    assert (log.streams(store), log.labels(store, ["b"])) == (["a"], {"b": {}})


@pytest.mark.parametrize(
    "sql",
    [
        "update entries set body = ''",
        "delete from entries",
        "insert or replace into entries values ('a', 1, '', '', null, null)",
        "insert or replace into entries (rowid, stream, seq, body, hash) values (1, 'b', 1, '', '')",
    ],
)
def test_sqlite_itself_refuses_to_change_an_entry(tmp_path, sql):
    store = SqliteStore(tmp_path / "x.db")
    log.commit(store, [Write({"a": rows(1)})])
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        sqlite3.connect(store.path).execute(sql)


def test_sqlite_is_durable_and_private(tmp_path):
    store = SqliteStore(tmp_path / "x.db")
    assert (store.query("pragma journal_mode"), store.query("pragma synchronous")) == ([("wal",)], [(2,)])
    assert store.path.stat().st_mode & 0o777 == 0o600


def test_a_database_from_a_newer_version_is_refused(open_store):
    with open_store().transaction() as sql:
        sql.run("insert into migrations values (99)")
    with pytest.raises(Unavailable, match="newer tablescribe"):
        open_store()


def test_other_files_are_refused_and_left_alone(tmp_path):
    (tmp_path / "notes.txt").write_text("not a database, but long enough to have a header" * 5)
    sqlite3.connect(tmp_path / "other.db").execute("create table pets (name)")
    for name, cause in (("notes.txt", "not a database"), ("other.db", "not a tablescribe database")):
        before = (tmp_path / name).read_bytes()
        with pytest.raises(Unavailable, match=cause):
            SqliteStore(tmp_path / name)
        assert (tmp_path / name).read_bytes() == before
