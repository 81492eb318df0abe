"""Running the app under uvicorn."""

import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import uvicorn


class Server(uvicorn.Server):
    def __init__(self, app: Any, end_streams: Callable[[], None] = lambda: None) -> None:
        self._end_streams = end_streams
        super().__init__(
            uvicorn.Config(
                app,
                access_log=False,
                log_level="critical",
                server_header=False,
                ws="none",
                lifespan="on",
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
        # uvicorn waits for open responses before it tells the app, so the streams are ended here.
        self._end_streams()
        await super().shutdown(sockets)
