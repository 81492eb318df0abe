"""Ending the waits for a PostgreSQL that is frozen.

Its kernel still acknowledges all that is sent, so no TCP timeout ends them. A limit on each statement would also end
honest long work, such as a copy. So when a call is slow, a new connection asks whether the database answers at all.
"""

import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

import psycopg
from psycopg import Connection

from tablescribe.inputs.errors import Unavailable

SLOW_SECONDS = 0.5
ANSWER_SECONDS = 3


@dataclass(eq=False, slots=True)
class Call:
    """It has no connection while it waits for one."""

    began: float
    connection: Connection[Any] | None = None


class Watchdog:
    def __init__(self, connect: Callable[[], Connection[Any]], closed: threading.Event) -> None:
        self._connect, self._closed = connect, closed
        self._calls: set[Call] = set()
        self._lock, self._frozen = threading.Lock(), False
        threading.Thread(target=self._watch, daemon=True).start()

    @contextmanager
    def watching(self) -> Iterator[Call]:
        """While the database is frozen, a new call fails at once, so that no queue builds up."""
        self._check()
        with self._lock:
            self._calls.add(call := Call(time.monotonic()))
        try:
            yield call
        except psycopg.OperationalError:
            self._check()
            raise
        finally:
            with self._lock:
                self._calls.remove(call)

    def _check(self) -> None:
        if self._frozen:
            raise Unavailable("the PostgreSQL database does not answer") from None

    def _watch(self) -> None:
        asked = 0.0
        while not self._closed.wait(SLOW_SECONDS):
            now = time.monotonic()
            with self._lock:
                slow = any(now - call.began > SLOW_SECONDS for call in self._calls)
            if self._frozen or (slow and now - asked > ANSWER_SECONDS):
                asked, self._frozen = now, self._is_silent()
            if self._frozen:
                with self._lock:
                    for call in self._calls:
                        if connection := call.connection:
                            _cut(connection)

    def _is_silent(self) -> bool:
        """A refusal, such as "too many clients", is an answer too."""
        began = time.monotonic()
        try:
            with self._connect() as probe:
                # A pooler lets one connect without the database.
                timer = threading.Timer(ANSWER_SECONDS, _cut, [probe])
                timer.daemon = True
                timer.start()
                try:
                    probe.execute("select 1")
                finally:
                    timer.cancel()
        except psycopg.Error as error:
            return isinstance(error, psycopg.errors.ConnectionTimeout) or time.monotonic() - began >= ANSWER_SECONDS
        return False


def _cut(connection: Connection[Any]) -> None:
    """The thread that waits on it gets an error. Closing it from here would not be safe."""
    with suppress(psycopg.Error, OSError):
        borrowed = socket.socket(fileno=connection.fileno())
        try:
            borrowed.shutdown(socket.SHUT_RDWR)
        finally:
            borrowed.detach()
