"""Where we read a request otherwise than Litestar would: strictly, with hints, and with HEAD for every GET."""

from collections.abc import AsyncGenerator, Iterator
from functools import cache, lru_cache
from typing import Annotated, Any
from urllib.parse import urlencode

import msgspec
from litestar import Request
from litestar.exceptions import InternalServerException
from litestar.exceptions.http_exceptions import RequestEntityTooLarge
from litestar.handlers import HTTPRouteHandler
from litestar.params import QueryParameter
from litestar.types import ASGIApp, Message, Receive, Scope, Send
from litestar.typing import FieldDefinition
from msgspec import Meta

from tablescribe.inputs.decoding import clipped, read_json, read_value
from tablescribe.inputs.errors import Malformed, TooLarge
from tablescribe.inputs.text import known_charset
from tablescribe.service.api.query_string import only_value, query_values
from tablescribe.service.api.schema.documenting import NOTES, Notes
from tablescribe.service.auth.tokens import Grant

# The `opt` key of a function that gives a body's limit from its first bytes.
BODY_LIMIT = "body_limit"
# The `opt` key of a handler that reads no query and ignores any, since links and monitors add their own.
IGNORES_QUERY = "ignores_query"
ApiRequest = Request[None, Grant | None, Any]
_CUT_SHORT = "the body was not received whole"
_COMPRESSIONS = ("gzip", "deflate", "br", "zstd")


class StrictRequest(Request[Any, Any, Any]):
    """A handler's `data` is decoded by our own reader, which converts no type and names the nearest valid word."""

    async def stream(self) -> AsyncGenerator[bytes]:
        limit = self.route_handler.resolve_request_max_body_size() or 0
        by_opening, opening, size = self.route_handler.opt.get(BODY_LIMIT), b"", 0
        try:
            async for part in super().stream():
                opening, size = (opening + part[:1000])[:1000], size + len(part)
                if by_opening and size >= 1000:
                    limit = by_opening(opening)
                if max(size, self.content_length or 0) > limit:
                    raise RequestEntityTooLarge
                yield part
        except RequestEntityTooLarge:
            raise TooLarge(f"this request's body is at most {limit // 1024:,} KiB") from None
        except InternalServerException:
            raise Malformed(_CUT_SHORT) from None
        if size < (self.content_length or 0):
            raise Malformed(_CUT_SHORT)

    async def body(self) -> bytes:
        sent = await super().body()
        return b"{}" if data_shape(self.route_handler) and not sent.strip() else sent

    async def json(self) -> Any:
        sent = await self.body()
        if b"\0" in sent:
            raise Malformed("a JSON body must be UTF-8, but this one has zero bytes, as UTF-16 does")
        try:
            text = sent.decode().removeprefix("\ufeff")
        except UnicodeDecodeError as error:
            line = sent.count(b"\n", 0, error.start) + 1
            raise Malformed(f"a JSON body must be UTF-8, but line {line} is in another encoding", line=line) from None
        return read_json(text, data_shape(self.route_handler))


def labelled_charset(request: ApiRequest) -> str | None:
    """The Content-Type's. Tools write `binary` or `unknown-8bit` there when they cannot tell, and that is no label.

    JSON is UTF-8, whatever label a client puts on it.
    """
    media_type, parameters = request.content_type
    label = None if "json" in media_type else parameters.get("charset")
    return label if label and known_charset(label) else None


def data_shape(handler: HTTPRouteHandler) -> Any:
    data = handler.parsed_fn_signature.parameters.get("data")
    return data.annotation if data else None


async def check_request(request: ApiRequest) -> None:
    await check_query(request)
    if request.method not in ("GET", "OPTIONS"):
        await _check_body(request)


async def _check_body(request: ApiRequest) -> None:
    """Refuse a body that would be misread or passed over, such as a `dry_run` that belongs in the query."""
    handler = request.route_handler
    if request.content_type[0].startswith("multipart/"):
        raise Malformed("send the file or JSON as the body itself, not as a form (with curl, --data-binary @FILE)")
    if request.headers.get("content-encoding") in _COMPRESSIONS:
        raise Malformed("the body is compressed; send it as it is")
    reads_one = data_shape(handler) or handler.opt.get(NOTES, Notes()).file
    if not reads_one and (await request.body()).strip() not in (b"", b"{}", b"null"):
        raise Malformed("this route takes no body, so nothing was done; any parameters go in the query")


async def check_query(request: ApiRequest) -> None:
    """Refuses a parameter that the handler does not take, a wrong value or a repeat. An empty one is left out."""
    query, handler = request.scope["query_string"], request.route_handler
    if query and request.method != "OPTIONS" and not handler.opt.get(IGNORES_QUERY):
        request.scope["query_string"] = _checked_query(handler, query)


@lru_cache(maxsize=64)
def _checked_query(handler: HTTPRouteHandler, query: bytes) -> bytes:
    sent, shape = query_values(query), _query_shape(handler)
    if sent and not shape.__struct_fields__:
        name = clipped(next(iter(sent)))
        raise Malformed(f"{name}: this route takes no query", field=name)
    lists = {marker.name or field.name for field, marker in _query_parameters(handler) if field.is_non_string_sequence}
    given = {
        name: [value for value in values if value] if name in lists else only_value(name, values)
        for name, values in sent.items()
    }
    # An empty `dry_run` must not be taken for a real one.
    given = {name: value for name, value in given.items() if value or name == "dry_run"}
    read = msgspec.to_builtins(read_value(given, shape, strict=False))
    given = {name: value for name, value in given.items() if read[name] is not None}
    return urlencode(given, doseq=True).encode()


@cache
def _query_shape(handler: HTTPRouteHandler) -> type[msgspec.Struct]:
    fields = [
        (field.name, _constrained(field, marker), msgspec.field(default=None, name=marker.name))
        for field, marker in _query_parameters(handler)
    ]
    return msgspec.defstruct("Query", fields, forbid_unknown_fields=True)


def _query_parameters(handler: HTTPRouteHandler) -> Iterator[tuple[FieldDefinition, QueryParameter]]:
    for field in handler.parsed_fn_signature.parameters.values():
        if isinstance(field.kwarg_definition, QueryParameter):
            yield field, field.kwarg_definition


def _constrained(field: FieldDefinition, marker: QueryParameter) -> Any:
    plain = field.inner_types[0].annotation if field.is_optional else field.annotation
    constraints = {name: getattr(marker, name) for name in ("ge", "le", "max_length", "pattern")}
    constrained: Any = Annotated[plain, Meta(**constraints)]
    return constrained | None if field.is_optional else constrained


def answering_head(app: ASGIApp) -> ASGIApp:
    """Litestar would want a second handler for each route. Here a HEAD is a GET that ends with its headers."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        request: Any = scope
        if request.get("method") != "HEAD":
            return await app(scope, receive, send)

        async def send_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                request["method"] = "HEAD"
                await send(message)
                await send({"type": "http.response.body", "body": b"", "more_body": False})

        request["method"] = "GET"
        return await app(scope, receive, send_headers)

    return serve
