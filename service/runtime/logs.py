"""One structlog line for each request. Neither headers, query nor body are logged, so no secret is."""

import asyncio
import logging
import random
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from queue import SimpleQueue
from threading import Thread
from typing import Any, TextIO

import structlog
from litestar.types import ASGIApp, Message, Receive, Scope, Send
from structlog.typing import EventDict

from tablescribe.service.runtime.log_writer import Backlog, LogWriter, stamped

CLOSE_SECONDS = 2
# A token pasted into a path by mistake is still a secret, so only the words and ids of our routes are logged.
_SEGMENT = re.compile(
    r"(?<=/)(?!(?:[a-z-]{1,24}(?:\.[a-z]{2,4})?|v1|[0-9]{1,7}|(?:[a-z]-)?[0-9a-f]{8,16})(?:/|$))[^/]+"
)
_GAME = re.compile(r"/v1/games/([0-9a-f]{16})\b")


def _standard_error() -> TextIO:
    """Not sys.stderr itself, if it is a file: a blocked writer would still hold its lock when Python exits."""
    try:
        return open(sys.stderr.fileno(), "w", encoding="utf-8", errors="backslashreplace", closefd=False)
    except OSError:
        return sys.stderr


@contextmanager
def written(out: TextIO | None = None) -> Iterator[None]:
    """Write the log, by default to standard error: readable on a terminal, and JSON otherwise."""
    backlog = Backlog(SimpleQueue())
    backlog.setLevel(logging.WARNING)
    writer = LogWriter(backlog, out or _standard_error())
    writer.start()
    structlog.configure(processors=[structlog.processors.format_exc_info, _as_argument], logger_factory=lambda: backlog)
    # A request's 503 says the same as the pool's own warnings.
    logging.getLogger("psycopg").setLevel(logging.CRITICAL)
    logging.root.addHandler(backlog)
    logging.captureWarnings(True)
    try:
        yield
    finally:
        logging.captureWarnings(False)
        logging.root.removeHandler(backlog)
        # Stopping writes what is left, and so would wait for ever on a paused terminal.
        stopping = Thread(target=writer.stop, daemon=True)
        stopping.start()
        stopping.join(CLOSE_SECONDS)


def _as_argument(_: object, level: str, line: EventDict) -> tuple[tuple[EventDict], dict[str, Any]]:
    return (stamped(level, line),), {}


@lru_cache(maxsize=1024)
def _loggable(path: str) -> tuple[str, str | None]:
    """The path without secrets, and the game that it names."""
    game = _GAME.match(path)
    return _SEGMENT.sub("…", path), game[1] if game else None


def logged(app: ASGIApp, observe: Callable[[str, int, float], None]) -> ASGIApp:
    """Around the whole app, since Litestar's middleware never sees a request for which it has no route."""
    log = structlog.get_logger().bind()

    def record(request: Any, game: str | None, path: str, status: int, seconds: float) -> None:
        handler = request.get("route_handler")
        observe(handler.handler_name if handler else "unknown", status, seconds)
        log.info(
            "request",
            request_id=request["request_id"],
            game=game,
            method=request["method"],
            path=path,
            status=status,
            ms=round(seconds * 1000, 2),
        )

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        request: Any = scope
        if request["type"] != "http":
            return await app(scope, receive, send)
        request_id = request["request_id"] = f"{random.getrandbits(64):016x}"
        (path, game), status, began = _loggable(scope["path"][:200]), 0, time.perf_counter()

        async def send_on(message: Message) -> None:
            nonlocal status, game
            if message["type"] == "http.response.start":
                status, headers = message["status"], list(message["headers"])
                given = dict(headers)
                game = game or _loggable(given.get(b"location", b"").decode())[1]
                headers += [(b"x-request-id", request_id.encode()), (b"x-content-type-options", b"nosniff")]
                message["headers"] = (
                    headers if b"cache-control" in given else [*headers, (b"cache-control", b"no-store")]
                )
            await send(message)

        try:
            return await app(scope, receive, send_on)
        finally:
            # The loop sends the answer first.
            asyncio.get_running_loop().call_soon(record, request, game, path, status, time.perf_counter() - began)

    return serve
