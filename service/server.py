"""Running the app under uvicorn."""

import socket
from contextlib import suppress
from typing import Any

import uvicorn


class Server(uvicorn.Server):
    def __init__(self, app: Any) -> None:
        super().__init__(
            uvicorn.Config(app, access_log=False, log_level="error", server_header=False, ws="none", lifespan="on")
        )

    def serve_on(self, listener: socket.socket) -> None:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        with suppress(KeyboardInterrupt):
            self.run([listener])

    def stop(self) -> None:
        self.should_exit = True
