"""Accepting connections and reading HTTP from them, where asyncio or uvicorn would lose something."""

import asyncio
import socket
from collections.abc import Callable

import httptools
import structlog
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from tablescribe.service.api.streams.sse import ABORT

# An error that lasts, such as having no sockets left, must not keep the event loop busy.
ACCEPT_PAUSE_SECONDS = 0.05


async def keep_accepting(listener: socket.socket, protocol: Callable[[], asyncio.Protocol]) -> None:
    """Accepts connections until it is cancelled. An error costs only the connection that it came with."""
    loop = asyncio.get_running_loop()
    listener.setblocking(False)
    while True:
        try:
            connection, _ = await loop.sock_accept(listener)
            await loop.connect_accepted_socket(protocol, connection)
        except OSError as error:
            structlog.get_logger().warning("connection not accepted", cause=str(error))
            await asyncio.sleep(ACCEPT_PAUSE_SECONDS)


class HttpProtocol(HttpToolsProtocol):
    """uvicorn's protocol, with a way to abort a connection, and with `Upgrade` ignored.

    httptools ends a request that offers an upgrade at its headers, which would lose its body. Java's client and
    `curl --http2` make that offer by default. Such a request is parsed again, without that header.
    """

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        # ASGI has no way to abort a connection, so each request finds one in its `state`.
        self.app_state = self.app_state | {ABORT: transport.abort}
        super().connection_made(transport)

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        while data:
            try:
                self.parser.feed_data(data)
                return
            except httptools.HttpParserError:
                self.send_400_response("Invalid HTTP request received.")
                return
            except httptools.HttpParserUpgrade as stop:
                if not self._offers_upgrade():
                    return
                data = self._head_without_upgrade() + data[stop.args[0] :]
                self.parser = httptools.HttpRequestParser(self)
                self.parser.set_dangerous_leniencies(lenient_data_after_close=True)

    def on_headers_complete(self) -> None:
        if not self._offers_upgrade():
            super().on_headers_complete()

    def on_message_complete(self) -> None:
        if not self._offers_upgrade():
            super().on_message_complete()

    def _offers_upgrade(self) -> bool:
        """httptools counts a CONNECT as an upgrade too. That has no body, and the app refuses it."""
        return self.parser.should_upgrade() and self.parser.get_method() != b"CONNECT"

    def _head_without_upgrade(self) -> bytes:
        start = b"%s %s HTTP/%s" % (self.parser.get_method(), self.url, self.parser.get_http_version().encode())
        headers = [b"%s: %s" % (name, value) for name, value in self.headers if name != b"upgrade"]
        return b"\r\n".join([start, *headers, b"", b""])
