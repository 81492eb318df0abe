"""From a route to a Litestar handler: sign-in, then the query and body, read strictly."""

import re
from types import AsyncGeneratorType
from typing import Any
from urllib.parse import parse_qsl

import msgspec
from litestar.handlers import HTTPRouteHandler
from litestar.types import ASGIApp, Receive, Scope, Send

from tablescribe.events.chain import digest
from tablescribe.events.decoding import clipped, read_json, read_text, read_value
from tablescribe.events.errors import Forbidden, Malformed, TooLarge, Unauthorized
from tablescribe.events.limits import RECORD_BYTES, REQUEST_BYTES
from tablescribe.service.auth.tokens import ADMIN, Grant
from tablescribe.service.calls import Call, Reply, Route, Services, encode
from tablescribe.service.streaming import send_events

_KEY = re.compile(r"[\x20-\x7e]{1,255}")


def handler_for(route: Route, services: Services) -> HTTPRouteHandler:
    """Litestar routes the request and answers errors, and the handler's own middleware answers all else.

    Its parsing of arguments and its responses would cost as much as judging a move, and its ASGI handlers fail on
    path parameters.
    """

    async def unreached() -> None:
        raise AssertionError

    path, answer = re.sub(r"{(\w+)}", r"{\1:str}", route.path), _answering(route, services)
    return HTTPRouteHandler(path, http_method=route.method, middleware=[lambda app: answer])(unreached)


def _answering(route: Route, services: Services) -> ASGIApp:
    async def handle(scope: Scope, receive: Receive, send: Send) -> None:
        request: Any = scope
        request["operation"] = route.handler.__name__
        headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in request["headers"]}
        grant, query = _admitted(route, services, request, headers)
        data = await _data(route, receive, headers.get("content-length", "").strip()) if route.body else b""
        body = data if route.body in (bytes, None) else _body(route, data)
        key = _key(request, headers, body) if route.stores else None
        reply = await route.handler(Call(services, grant, request["path_params"], body, query, headers, key))
        if isinstance(reply.body, AsyncGeneratorType):
            return await send_events(reply.body, receive, send)
        content = reply.body if isinstance(reply.body, bytes) else encode(reply.body)
        await send({"type": "http.response.start", "status": reply.status, "headers": _headers(reply, len(content))})
        return await send({"type": "http.response.body", "body": content, "more_body": False})

    return handle


def _headers(reply: Reply, length: int) -> list[tuple[bytes, bytes]]:
    media_type = reply.media_type + "; charset=utf-8" * reply.media_type.startswith("text/")
    headers = [(b"content-type", media_type.encode()), (b"content-length", b"%d" % length)]
    for name, value in reply.headers.items():
        headers.append((name.lower().encode(), value.encode()))
    return headers


def _admitted(route: Route, services: Services, scope: Any, headers: dict[str, str]) -> tuple[Grant | None, Any]:
    """The caller and their query, within their limits. A caller with no token is known by their address."""
    if route.token == "none":
        return None, None
    throttle, address = services.throttle, (scope.get("client") or [""])[0]
    try:
        grant, query = _sign_in(services, headers, route.token == "needed"), _query(route, scope["query_string"])
        if token := getattr(query, "token", None):
            grant = services.keys.grant(token)
            if grant.holder != "viewer":
                raise Forbidden("token: only a viewer's token may go in a URL")
    except Unauthorized:
        throttle.failures.take(address)
        raise
    if grant is not ADMIN:
        throttle.requests.take(grant or address)
        if "text/event-stream" in route.other_media:
            throttle.check_streams(services.ledger.bells.readers)
    return grant, query


def _sign_in(services: Services, headers: dict[str, str], needed: bool) -> Grant | None:
    scheme, _, token = headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return services.keys.grant(token.strip())
    if scheme or needed:
        raise Unauthorized("send a token as `Authorization: Bearer <token>`")
    return None


def _query(route: Route, raw: bytes) -> Any:
    if not raw:
        return route.query and route.query()
    given = dict(parse_qsl(raw.decode("latin-1"), keep_blank_values=True))
    if route.query:
        # A flag must say what it means; any other empty value is as good as none.
        given = {name: value for name, value in given.items() if value or name == "dry_run"}
        return read_value(given, route.query, strict=False)
    if given:
        name = clipped(next(iter(given)))
        raise Malformed(f"{name}: this route takes no query", field=name)
    return None


async def _data(route: Route, receive: Receive, declared: str) -> bytes:
    """Refuses a body that is too large as soon as that is known."""
    limit = RECORD_BYTES if route.body is bytes and not route.file else REQUEST_BYTES
    parts: list[bytes] = []
    size, more = 0, True
    while max(size, int(declared) if declared.isdigit() else 0) <= limit:
        if not more:
            return b"".join(parts)
        message: Any = await receive()
        if message["type"] != "http.request":
            raise Malformed("the body was not received whole")
        parts.append(message["body"])
        size, more = size + len(parts[-1]), message.get("more_body", False)
    raise TooLarge(f"this request's body is at most {limit // 1024:,} KiB")


def _body(route: Route, data: bytes) -> Any:
    if not data.strip():
        return read_json(b"{}", route.body)
    # JSON as a Windows shell or editor saved it is still JSON.
    return read_json(data if data.isascii() and b"\0" not in data else read_text(data), route.body)


def _key(scope: Any, headers: dict[str, str], body: Any) -> tuple[str, str] | None:
    if (key := headers.get("idempotency-key")) is None:
        return None
    if not _KEY.fullmatch(key):
        raise Malformed("Idempotency-Key: must be 1 to 255 printable ASCII characters", field="Idempotency-Key")
    try:
        content = body if isinstance(body, bytes) else msgspec.json.encode(body, order="sorted")
    except RecursionError:
        raise Malformed("the JSON is nested too deeply") from None
    return key, digest(b"\n".join((scope["path"].encode(), scope["query_string"], content)))
