"""Clearing what was erased out of a SQLite database's files.

`secure_delete` overwrites a row, but not the copy that stayed behind when the row once moved to another page. Only
VACUUM, which writes the whole database anew, is rid of those. The `-wal` file then still has pages as they were.
"""

import sqlite3
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from time import monotonic

# The `user_version` of a database that is yet to be written anew. It is set in the erasure's own transaction.
OWED = 1
# A database of this size is written anew in about half a second. A larger one waits until nobody is writing.
SMALL_BYTES = 32 * 2**20
QUIET_SECONDS = 60.0
# The last half of the work cannot give way to a writer. Past this size that is too long, so it is done only `at_once`.
LARGE_BYTES = 256 * 2**20
# Writers wait while a scrub waits for a reader, so it gives up soon, and tries again.
WAIT_SECONDS, AGAIN_SECONDS = 0.05, 0.25
_SIZE = "select page_count * page_size from pragma_page_count, pragma_page_size"


class Scrubber:
    """It takes turns with the writers, since before SQLite 3.51.3 a checkpoint beside a write can lose commits."""

    def __init__(self, connect: Callable[[float], sqlite3.Connection]) -> None:
        self._connect = connect
        self._turn, self._scrubbing = threading.Lock(), threading.RLock()
        self._wanted = monotonic()
        self._next: threading.Timer | None = None

    def begin_write(self, seconds: float) -> bool:
        """Whether the writer has got its turn. A long scrub gives way to it."""
        self._wanted = monotonic()
        return self._turn.acquire(timeout=seconds)

    def end_write(self) -> None:
        self._turn.release()

    def scrub(self, *, at_once: bool = False) -> None:
        """Do what can be done now, and come back for the rest. It never raises, since the erasure is stored."""
        with self._scrubbing:
            self._cancel()
            again: float | None = AGAIN_SECONDS
            if self._turn.acquire(timeout=AGAIN_SECONDS):
                try:
                    with closing(self._connect(WAIT_SECONDS)) as connection:
                        again = self._scrub(connection, at_once)
                except sqlite3.Error:
                    again = QUIET_SECONDS
                finally:
                    self._turn.release()
            if again:
                self._next = threading.Timer(again, self._scrub_again)
                self._next.daemon = True
                self._next.start()

    def _scrub(self, connection: sqlite3.Connection, at_once: bool) -> float | None:
        """Gives the seconds after which to come back, if anything is left to do."""
        owed = connection.execute("pragma user_version").fetchone() == (OWED,)
        [(size,)] = connection.execute(_SIZE)
        owed = owed and (at_once or size <= LARGE_BYTES)
        if owed:
            # It stays owed if a writer comes, another program has the file, or the disk lacks room for a copy.
            with suppress(sqlite3.OperationalError):
                owed = not self._write_anew(connection, gives_way=not at_once and size > SMALL_BYTES)
        busy, _, _ = connection.execute("pragma wal_checkpoint(truncate)").fetchone()
        return AGAIN_SECONDS if busy else QUIET_SECONDS if owed else None

    def _write_anew(self, connection: sqlite3.Connection, *, gives_way: bool) -> bool:
        wanted = self._wanted
        if gives_way and monotonic() < wanted + QUIET_SECONDS:
            return False
        connection.execute("pragma secure_delete = on")
        connection.set_progress_handler(lambda: gives_way and self._wanted != wanted, 100)
        try:
            connection.execute("vacuum")
        finally:
            connection.set_progress_handler(None, 0)
        connection.execute("pragma user_version = 0")
        return True

    def _scrub_again(self) -> None:
        with self._scrubbing:
            if self._next:
                self.scrub()

    def _cancel(self) -> None:
        if self._next:
            self._next.cancel()
        self._next = None

    def stop(self) -> None:
        # As if a writer had come.
        self._wanted = monotonic()
        with self._scrubbing:
            self._cancel()
