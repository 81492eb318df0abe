"""Running the app under uvicorn."""

import socket
from contextlib import suppress
from typing import Any

import uvicorn


def run(app: Any, listener: socket.socket) -> None:
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    config = uvicorn.Config(app, access_log=False, log_level="error", server_header=False, ws="none", lifespan="on")
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])
