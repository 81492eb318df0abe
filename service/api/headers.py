"""The `Vary` and `Allow` headers, of which each layer of Litestar knows only a part."""

from litestar import Litestar
from litestar.exceptions import MethodNotAllowedException, NotFoundException
from litestar.types import ASGIApp, Message, Method, Receive, Scope, Send
from litestar.utils import normalize_path

_METHODS: tuple[Method, ...] = ("GET", "POST", "PUT", "PATCH", "DELETE", "OPTIONS")


def completing_headers(app: Litestar) -> ASGIApp:
    """`Vary` is also on an answer that is not gzipped or has no CORS headers, or a cache would give it to everyone."""
    vary = b"Accept-Encoding, Origin" if app.cors_config else b"Accept-Encoding"

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_whole(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = [
                    (name, _allowed(app, scope["path"]) if name == b"allow" else value)
                    for name, value in message["headers"]
                    if name != b"vary"
                ]
                message["headers"] = [*headers, (b"vary", vary)]
            await send(message)

        await app(scope, receive, send_whole)

    return serve


def _allowed(app: Litestar, path: str) -> bytes:
    methods: list[str] = []
    for method in _METHODS:
        try:
            app.asgi_router.handle_routing(path=normalize_path(path), method=method)
        except (MethodNotAllowedException, NotFoundException):
            continue
        methods += ["GET", "HEAD"] if method == "GET" else [method]
    return ", ".join(methods).encode()
