"""Running the app under uvicorn."""

import asyncio
import gc
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import uvicorn
from uvicorn.protocols.http.auto import AutoHTTPProtocol

from tablescribe.service.streaming import ABORT

# A proxy must be the one to close an idle connection: if we do so just as it sends a request, it answers 502.
# Caddy keeps one for two minutes.
KEEP_ALIVE_SECONDS = 130


class _Abortable(AutoHTTPProtocol):  # type: ignore[misc, valid-type]
    """ASGI has no way to abort a connection, so each request finds one in its `state`."""

    app_state: dict[str, Any]

    def connection_made(self, transport: asyncio.Transport) -> None:
        self.app_state = self.app_state | {ABORT: transport.abort}
        super().connection_made(transport)


class Server(uvicorn.Server):
    def __init__(self, app: Any, end_streams: Callable[[], None] = lambda: None) -> None:
        self._end_streams = end_streams
        super().__init__(
            uvicorn.Config(
                app,
                access_log=False,
                log_level="critical",
                server_header=False,
                http=_Abortable,
                ws="none",
                lifespan="on",
                timeout_keep_alive=KEEP_ALIVE_SECONDS,
                timeout_graceful_shutdown=3,
            )
        )

    def serve_on(self, listener: socket.socket) -> None:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        with suppress(KeyboardInterrupt):
            self.run([listener])

    def stop(self) -> None:
        self.should_exit = True

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # uvicorn waits for open responses before it tells the app, so streams and long jobs are ended here.
        self._end_streams()
        await super().shutdown(sockets)


def tune_process() -> None:
    # A thread at long work hands the GIL back this soon, each time that the event loop wants it.
    sys.setswitchinterval(0.0005)
    # uvicorn raises a signal again once it has stopped; as an exception, it lets the store close first.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Cached games are many small objects without cycles, so full collections can be rare.
    gc.freeze()
    gc.set_threshold(10_000, 10, 20)
    if sys.platform != "win32":
        import resource

        # Each stream is an open file.
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 10_000)), hard))
