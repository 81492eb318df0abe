"""Running the app under uvicorn."""

import asyncio
import gc
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import uvicorn

from tablescribe.service.runtime.connections import HttpProtocol, keep_accepting

# A proxy must be the one to close an idle connection: if we do so just as it sends a request, it answers 502.
# Caddy keeps one for two minutes.
KEEP_ALIVE_SECONDS = 130
# Windows' event loop closes a listener for good if one client drops while it connects (CPython issue 93821).
# Its other loop cannot have more than 512 sockets, so there we accept connections ourselves.
LOOP_DROPS_LISTENER = sys.platform == "win32"


class Server(uvicorn.Server):
    def __init__(self, app: Any, end_streams: Callable[[], None] = lambda: None) -> None:
        self._end_streams = end_streams
        self._accepting: list[asyncio.Task[None]] = []
        super().__init__(
            uvicorn.Config(
                app,
                access_log=False,
                log_level="critical",
                server_header=False,
                http=HttpProtocol,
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

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        if sockets and LOOP_DROPS_LISTENER:
            await super().startup([])
            protocol = partial(HttpProtocol, self.config, self.server_state, self.lifespan.state)
            self._accepting = [asyncio.create_task(keep_accepting(listener, protocol)) for listener in sockets]
        else:
            await super().startup(sockets)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # uvicorn waits for open responses before it tells the app, so streams and long jobs are ended here.
        self._end_streams()
        for task in self._accepting:
            task.cancel()
        await asyncio.gather(*self._accepting, return_exceptions=True)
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
