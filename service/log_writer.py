"""Writing the log in a thread, since a terminal that is paused, or a pipe that nobody reads, blocks its writer."""

import json
import threading
from collections import deque
from datetime import UTC, datetime
from typing import Any, TextIO

import msgspec
import structlog
from structlog.typing import EventDict

BACKLOG = 10_000
# Lines are gathered for this long, so that the event loop need not give up the GIL for each of them.
GATHER_SECONDS = 0.1
CLOSE_SECONDS = 2


class LogWriter:
    """A structlog logger that never waits. A line that finds the backlog full is dropped, and counted."""

    def __init__(self, out: TextIO) -> None:
        self._out = out
        self._render = (
            structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback)
            if out.isatty()
            else structlog.processors.JSONRenderer(_json)
        )
        self._backlog: deque[EventDict] = deque()
        self._dropped, self._counting = 0, threading.Lock()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="log", daemon=True)
        self._thread.start()

    def msg(self, line: EventDict) -> None:
        if len(self._backlog) < BACKLOG:
            self._backlog.append(line)
        else:
            self._drop(1)

    debug = info = warning = error = critical = msg

    def close(self) -> None:
        """Write what is left, unless nobody takes it."""
        self._closing.set()
        self._thread.join(CLOSE_SECONDS)

    def _drop(self, lines: int) -> None:
        with self._counting:
            self._dropped += lines

    def _run(self) -> None:
        while not self._closing.wait(GATHER_SECONDS):
            self._write()
        self._write()

    def _write(self) -> None:
        with self._counting:
            dropped, self._dropped = self._dropped, 0
        lines = [self._backlog.popleft() for _ in range(len(self._backlog))]
        at_stake = len(lines) + dropped
        if not at_stake:
            return
        if dropped:
            lines.append({"event": "log lines dropped", "lines": dropped, "level": "warning", "timestamp": now()})
        try:
            self._out.write("".join([f"{self._render(None, '', line)!s}\n" for line in lines]))
            self._out.flush()
        except (OSError, ValueError):
            # A full disk may have room again later.
            self._drop(at_stake)


def now() -> datetime:
    return datetime.now(UTC)


def _json(line: EventDict, **options: Any) -> str:
    try:
        return msgspec.json.encode(line).decode()
    except (TypeError, UnicodeEncodeError):
        # Such as half a surrogate pair in the message of an exception.
        return json.dumps(line, default=str)
