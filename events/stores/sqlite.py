"""The SQLite store: one file in WAL mode, synced on every commit."""

import os
import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import starmap
from pathlib import Path
from typing import Any

from sqlite_utils import Database

from tablescribe.events.chain import Row
from tablescribe.events.stores import migrations
from tablescribe.events.stores.log import Sql, with_their_texts
from tablescribe.events.stores.scrubbing import OWED, Scrubber
from tablescribe.inputs.errors import Conflict, Locked, Malformed, Problem, Unavailable

LOCK_WAIT_MS = 5_000


def _connect(path: Path, wait_seconds: float) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=wait_seconds, check_same_thread=False)
    try:
        # On macOS, a plain sync leaves a commit or a checkpoint in the drive's cache.
        connection.executescript("pragma fullfsync = on; pragma checkpoint_fullfsync = on; pragma synchronous = full")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


class SqliteStore:
    """Each thread has a connection of its own."""

    remote = False

    def __init__(self, path: Path) -> None:
        self.path = path
        self._local = threading.local()
        self._opened: list[Database] = []
        self._scrubber = Scrubber(partial(_connect, path))
        try:
            self._prepare()
        except (sqlite3.Error, OSError) as error:
            self.close()
            raise self._problem(error) from None

    def _prepare(self) -> None:
        if not self.path.exists():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            # The file holds sealed seeds.
            os.close(os.open(self.path, os.O_CREAT, 0o600))
        tables = self._db.table_names()
        if tables and not {"migrations", "entries"} <= set(tables):
            raise Unavailable(f"{self.path} is not a tablescribe database")
        version = self.query("select max(version) from migrations")[0][0] if tables else 0
        migrations.check_version(version, migrations.SQLITE)
        self._db.enable_wal()
        if version < len(migrations.SQLITE):
            with self.transaction() as sql:
                migrations.migrate(sql, migrations.SQLITE)

    @property
    def _db(self) -> Database:
        db: Database | None = getattr(self._local, "db", None)
        if db is None:
            connection = _connect(self.path, LOCK_WAIT_MS / 1000)
            db = self._local.db = Database(connection, execute_plugins=False)
            self._opened.append(db)
            # The same index pages are written again and again, so a longer WAL saves most of the copying back.
            db.execute("pragma wal_autocheckpoint = 8000")
            # A page of the list looks into 50 logs, which in a large store overflows the default cache.
            db.execute("pragma cache_size = -12000")
            # An erased name must not linger in a free page.
            db.execute("pragma secure_delete = on")
        return db

    def query(self, sql: str, values: Sequence[Any] = ()) -> list[Any]:
        try:
            return self._db.conn.execute(sql, values).fetchall()
        except sqlite3.Error as error:
            raise self._problem(error) from None

    def run(self, sql: str, values: Sequence[Any] = ()) -> None:
        self._db.conn.execute(sql, values)

    def run_many(self, sql: str, values: Iterable[Sequence[Any]]) -> None:
        self._db.conn.executemany(sql, values)

    def read(self, stream: str, after: int = 0) -> list[Row]:
        rows = self.query(
            "select seq, cast(body as blob), hash, cast(sealed as blob) from entries"
            " where stream = ? and seq > ? order by seq",
            (stream, after),
        )
        return with_their_texts(self, stream, list(starmap(Row, rows)))

    @contextmanager
    def transaction(self, *, wait: bool = True, alone: bool = False) -> Iterator[Sql]:
        if not self._scrubber.begin_write(LOCK_WAIT_MS / 1000 if wait else 0):
            raise Locked(f"the database {self.path.name} is locked by another writer")
        try:
            connection = self._db.conn
            with connection:
                self._begin(connection, wait)
                yield self
        except sqlite3.Error as error:
            raise self._problem(error) from None
        finally:
            self._scrubber.end_write()

    @contextmanager
    def snapshot(self) -> Iterator[Sql]:
        self.query("begin")
        try:
            yield self
        finally:
            self._db.conn.rollback()

    def take_turns(self, topics: Iterable[str]) -> None:
        """All of SQLite's writers take turns."""

    def guard(self, topic: str, *, alone: bool) -> None:
        """A writer is always alone."""

    def announce(self, topics: Iterable[str]) -> None:
        """A SQLite file has one server, which rings its own readers."""

    def listen(self, ring: Callable[[str | None], None]) -> None:
        """What another program writes reaches a stream at its next heartbeat."""

    def number_arrivals(self) -> None:
        """An entry's key `n` is its number."""

    def owe_scrub(self) -> None:
        self.run(f"pragma user_version = {OWED}")

    def scrub(self, *, at_once: bool = False) -> None:
        self._scrubber.scrub(at_once=at_once)

    def back_up(self, path: Path) -> None:
        """Into an empty file, row for row. A copy of the pages would have the remains of what was erased."""
        try:
            self._db.conn.execute("vacuum into ?", (str(path.absolute()),))
            with path.open("r+b") as written:
                os.fsync(written.fileno())
        except (sqlite3.Error, OSError) as error:
            raise Unavailable(f"the backup failed: {error}") from None

    def _begin(self, connection: sqlite3.Connection, wait: bool) -> None:
        if wait != getattr(self._local, "waits", True):
            connection.execute(f"pragma busy_timeout = {LOCK_WAIT_MS if wait else 0}")
            self._local.waits = wait
        # Database.atomic() would take the write lock only at the first write.
        connection.execute("begin immediate")

    def _problem(self, error: Exception) -> Problem:
        if isinstance(error, sqlite3.IntegrityError):
            return Conflict("another writer came first")
        if isinstance(error, sqlite3.DataError):
            return Malformed("the request holds a value that the database cannot take")
        if getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
            return Locked(f"the database {self.path.name} is locked by another program")
        return Unavailable(f"the database {self.path.name} cannot be used: {error}")

    def close(self) -> None:
        self._scrubber.stop()
        while self._opened:
            self._opened.pop().close()
        self._local = threading.local()
