"""The PostgreSQL store, which any number of servers can share."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import starmap
from typing import Any

import psycopg
from psycopg_pool import ConnectionPool

from tablescribe.events.chain import Row
from tablescribe.events.stores import migrations
from tablescribe.events.stores.log import Sql, with_their_texts
from tablescribe.events.stores.watchdog import Watchdog
from tablescribe.inputs.errors import Conflict, Malformed, Problem, Unavailable

CHANNEL = "tablescribe"
POOL_SIZE = 12
WAIT_SECONDS = 3
_SETTINGS: dict[str, Any] = {
    "autocommit": True,
    "connect_timeout": WAIT_SECONDS,
    "keepalives_idle": 10,
    "tcp_user_timeout": 20_000,
}
# We take a lock and then check the log. At a stricter level, the check would not see what the lock's last holder wrote.
_READ_COMMITTED = "set default_transaction_isolation = 'read committed'"
# A transaction that is alone holds this lock too, which keeps out those that take turns but add no entry.
_ALONE = "0, 0"
_TURN = f"select pg_advisory_xact_lock_shared({_ALONE}), pg_advisory_xact_lock(hashtextextended(?, 0))"


class _Session:
    def __init__(self, connection: psycopg.Connection[Any]) -> None:
        self._connection = connection

    def query(self, sql: str, values: Sequence[Any] = ()) -> list[Any]:
        return self._connection.execute(sql.replace("?", "%s"), values).fetchall()

    def run(self, sql: str, values: Sequence[Any] = ()) -> None:
        self._connection.execute(sql.replace("?", "%s"), values)

    def run_many(self, sql: str, values: Iterable[Sequence[Any]]) -> None:
        self._connection.cursor().executemany(sql.replace("?", "%s"), values)

    def take_turns(self, topics: Iterable[str]) -> None:
        # In one order on every node, so that two groups do not wait for each other.
        for topic in sorted(topics):
            self.run(_TURN, (topic,))

    def guard(self, topic: str, *, alone: bool) -> None:
        self.run(f"select pg_advisory_xact_lock{'' if alone else '_shared'}(hashtextextended(?, 0))", (topic,))

    def announce(self, topics: Iterable[str]) -> None:
        self.run("select pg_notify(?, topic) from unnest(?::text[]) as topic", (CHANNEL, list(topics)))

    def owe_scrub(self) -> None:
        """There is no scrub to owe."""


class PostgresStore:
    remote = True

    def __init__(self, url: str) -> None:
        self._url, self._closed = url, threading.Event()
        with _translated(), psycopg.connect(url, **_SETTINGS) as connection:
            if connection.info.parameter_status("server_encoding") != "UTF8":
                raise Unavailable("the PostgreSQL database must have the encoding UTF8")
            connection.execute(_READ_COMMITTED)
            with connection.transaction():
                # Nodes that start together take turns.
                connection.execute("select pg_advisory_xact_lock(hashtext(%s))", (CHANNEL,))
                migrations.migrate(_Session(connection), migrations.POSTGRES)
        self._pool = ConnectionPool(
            url,
            min_size=1,
            max_size=POOL_SIZE,
            kwargs=_SETTINGS,
            configure=_configure,
            timeout=WAIT_SECONDS,
            reconnect_timeout=WAIT_SECONDS,
            open=True,
        )
        self._watchdog = Watchdog(lambda: psycopg.connect(url, **_SETTINGS), self._closed)

    @contextmanager
    def _connection(self) -> Iterator[psycopg.Connection[Any]]:
        with _translated(), self._watchdog.watching() as call:
            connection = call.connection = self._pool.getconn()
            try:
                yield connection
            finally:
                call.connection, broken = None, connection.broken
                if broken:
                    # After a restart the idle connections are dead too. To check them could be to wait for ever.
                    self._pool.drain()
                self._pool.putconn(connection)

    def query(self, sql: str, values: Sequence[Any] = ()) -> list[Any]:
        with self._connection() as connection:
            return _Session(connection).query(sql, values)

    def read(self, stream: str, after: int = 0) -> list[Row]:
        rows = self.query(
            "select seq, convert_to(body, 'UTF8'), hash, convert_to(sealed, 'UTF8') from entries"
            " where stream = ? and seq > ? order by seq",
            (stream, after),
        )
        return with_their_texts(self, stream, list(starmap(Row, rows)))

    @contextmanager
    def transaction(self, *, wait: bool = True, alone: bool = False) -> Iterator[Sql]:
        with self._connection() as connection, connection.transaction():
            if alone:
                connection.execute(f"select pg_advisory_xact_lock({_ALONE}); lock table entries in exclusive mode")
            yield _Session(connection)

    @contextmanager
    def snapshot(self) -> Iterator[Sql]:
        with self._connection() as connection, connection.transaction():
            connection.execute("set transaction isolation level repeatable read, read only")
            yield _Session(connection)

    def listen(self, ring: Callable[[str | None], None]) -> None:
        threading.Thread(target=self._listen, args=[ring], daemon=True).start()

    def _listen(self, ring: Callable[[str | None], None]) -> None:
        while not self._closed.is_set():
            with suppress(psycopg.Error), psycopg.connect(self._url, **_SETTINGS) as connection:
                connection.execute(f"listen {CHANNEL}")
                ring(None)
                while not self._closed.is_set():
                    for notice in connection.notifies(timeout=1):
                        ring(notice.payload)
            self._closed.wait(0.5)

    def number_arrivals(self) -> None:
        """Readers do this, one at a time, so that no writer waits for another's commit."""
        if not self.query("select 1 from unnumbered limit 1"):
            return
        with self.transaction() as sql:
            sql.take_turns(["arrivals"])
            sql.run(
                "with taken as (delete from unnumbered returning *) insert into arrivals"
                " select (select coalesce(max(n), 0) from arrivals) + row_number() over (order by ticket), stream, seq"
                " from taken"
            )

    def scrub(self, *, at_once: bool = False) -> None:
        """Old rows stay in PostgreSQL's files until it vacuums and reuses them. Its statistics never hold a name."""

    def close(self) -> None:
        self._closed.set()
        self._pool.close()


def _configure(connection: psycopg.Connection[Any]) -> None:
    """An acknowledged write is on disk, whatever the server's default; and a lock is not awaited for ever."""
    connection.execute(
        "select set_config('synchronous_commit', 'on', false) where current_setting('synchronous_commit') = 'off'"
    )
    connection.execute("set lock_timeout = '5s'")
    connection.execute(_READ_COMMITTED)


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except psycopg.Error as error:
        raise _problem(error) from None


def _problem(error: psycopg.Error) -> Problem:
    if isinstance(error, psycopg.errors.UniqueViolation | psycopg.errors.DeadlockDetected):
        return Conflict("another writer came first")
    if isinstance(error, psycopg.DataError):
        return Malformed("the request holds a value that the database cannot take")
    if isinstance(error, psycopg.ProgrammingError) and not error.sqlstate:
        # Its own words would repeat the URL, password and all.
        return Unavailable("the PostgreSQL URL cannot be read")
    return Unavailable(f"the PostgreSQL database cannot be used: {str(error).strip().partition(chr(10))[0]}")
