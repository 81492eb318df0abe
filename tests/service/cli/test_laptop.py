"""What only a Mac or a proxy would show, checked by the settings that prevent it."""

import sqlite3
from contextlib import closing

from tablescribe.events.stores.sqlite import SqliteStore
from tablescribe.service.runtime.server import Server

CADDYS_IDLE_SECONDS = 120


def test_commits_checkpoints_and_backups_ask_for_a_full_flush(tmp_path, monkeypatch):
    flushes, connect = [], sqlite3.connect

    class Watched(sqlite3.Connection):
        def close(self):
            pragmas = ("synchronous", "fullfsync", "checkpoint_fullfsync")
            flushes.append([self.execute(f"pragma {name}").fetchone()[0] for name in pragmas])
            super().close()

    monkeypatch.setattr(sqlite3, "connect", lambda path, **named: connect(path, factory=Watched, **named))
    with closing(SqliteStore(tmp_path / "games.db")) as store:
        store.scrub()
        store.back_up(tmp_path / "backup.db")
    assert flushes == [[2, 1, 1]] * 2


def test_an_idle_connection_is_the_proxys_to_close():
    assert Server(None).config.timeout_keep_alive > CADDYS_IDLE_SECONDS
