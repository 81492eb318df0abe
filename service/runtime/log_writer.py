"""Writing the log in a thread, since a terminal that is paused, or a pipe that nobody reads, blocks its writer.

The queue holds structlog's dicts, as a `LogRecord` for each request would cost several times as much.
"""

import json
import time
from datetime import UTC, datetime
from logging import WARNING, LogRecord
from logging.handlers import QueueHandler, QueueListener
from queue import SimpleQueue
from typing import Any, TextIO

import msgspec
import structlog
from structlog.typing import EventDict

BACKLOG = 10_000
# Lines are gathered for this long, so that the event loop need not give up the GIL for each of them.
GATHER_SECONDS = 0.02


def stamped(level: str, line: EventDict) -> EventDict:
    line["level"], line["timestamp"] = level, datetime.now(UTC)
    return line


class Backlog(QueueHandler):
    """structlog's logger, and the handler for what libraries log. Lines past the backlog are dropped, and counted."""

    queue: SimpleQueue[Any]
    dropped = 0

    def prepare(self, record: LogRecord) -> EventDict:
        line = {"event": record.getMessage(), "logger": record.name, "exc_info": record.exc_info}
        level = "error" if record.levelno > WARNING else "warning"
        return stamped(level, structlog.processors.format_exc_info(None, level, line))

    def enqueue(self, record: Any) -> None:
        if self.queue.qsize() < BACKLOG:
            self.queue.put(record)
        else:
            self.dropped += 1

    debug = info = warning = error = critical = enqueue


class LogWriter(QueueListener):
    def __init__(self, backlog: Backlog, out: TextIO) -> None:
        super().__init__(backlog.queue)
        self._backlog, self._out, self._lines = backlog, out, list[EventDict]()
        self._render = (
            structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback)
            if out.isatty()
            else structlog.processors.JSONRenderer(_json)
        )

    def handle(self, record: Any) -> None:
        self._lines.append(record)
        if self._backlog.queue.empty():
            self._write()
            time.sleep(GATHER_SECONDS)

    def stop(self) -> None:
        super().stop()
        self._write()

    def _write(self) -> None:
        lines, self._lines, dropped = self._lines, [], self._backlog.dropped
        notice = [stamped("warning", {"event": "log lines dropped", "lines": dropped})] if dropped else []
        try:
            self._out.write("".join([f"{self._render(None, '', line)!s}\n" for line in lines + notice]))
            self._out.flush()
            self._backlog.dropped -= dropped
        except (OSError, ValueError):
            # A full disk may have room again later.
            self._backlog.dropped += len(lines)


def _json(line: EventDict, **options: Any) -> str:
    try:
        return msgspec.json.encode(line).decode()
    except (TypeError, UnicodeEncodeError):
        # Such as half a surrogate pair in the message of an exception.
        return json.dumps(line, default=str)
