"""Litestar's side of signing in: the middleware that reads a token, and the guards that ask for one."""

from typing import Any, NoReturn

from litestar.connection import ASGIConnection
from litestar.handlers import BaseRouteHandler, get
from litestar.middleware import AbstractAuthenticationMiddleware, AuthenticationResult

from tablescribe.inputs.errors import Forbidden, Unauthorized
from tablescribe.service.api.query_string import only_value, query_values
from tablescribe.service.auth.access import admin_over
from tablescribe.service.auth.ownership import check_key
from tablescribe.service.auth.roles import NOT_ITS_OWN
from tablescribe.service.auth.tokens import ADMIN, SHARE, VIEWERS, Grant
from tablescribe.service.runtime.services import services_in

Connection = ASGIConnection[Any, None, Grant | None, Any]
# The `opt` key of a handler that answers with server-sent events.
STREAM = "stream"
# The `opt` key of a POST that stores nothing, and is open to all who can read.
FOR_READERS = "for_readers"
_HOW = "send a token as `Authorization: Bearer <token>`"


class SignIn(AbstractAuthenticationMiddleware):
    """Sets `auth` to the caller's grant, or None, and holds them to their limits. Only a read may lack a token."""

    async def authenticate_request(self, connection: Connection) -> AuthenticationResult:
        services = services_in(connection.app.state)
        try:
            grant = _grant(connection)
            if grant and grant.app:
                await services.ledger.ask(check_key, services.ledger.store, grant)
        except Unauthorized as failure:
            _turn_away(connection, failure)
        if grant is not ADMIN:
            services.throttle.requests.take(grant or _address(connection))
            if connection.route_handler.opt.get(STREAM):
                services.throttle.check_streams(services.ledger.bells.readers)
        if not is_read(connection.route_handler):
            if not grant:
                _turn_away(connection, Unauthorized(_HOW))
            if grant.holder == SHARE:
                raise Forbidden("a shared link can only read")
        return AuthenticationResult(user=None, auth=grant)


def is_read(handler: BaseRouteHandler) -> bool:
    return isinstance(handler, get) or FOR_READERS in handler.opt


def _grant(connection: Connection) -> Grant | None:
    keys = services_in(connection.app.state).keys
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    if scheme and scheme.lower() != "bearer":
        raise Unauthorized(_HOW)
    grant = keys.grant(token.strip()) if scheme else None
    if not connection.route_handler.opt.get(STREAM):
        return grant
    # Not by `query_params`, which would keep the query as it was before it is checked.
    if in_url := only_value("token", query_values(connection.scope["query_string"]).get("token", [""])):
        grant = keys.grant(in_url)
        if grant.holder not in VIEWERS:
            raise Forbidden("token: only a viewer's token may go in a URL")
    return grant


def _address(connection: Connection) -> str:
    return connection.client.host if connection.client else ""


def _turn_away(connection: Connection, failure: Unauthorized) -> NoReturn:
    services_in(connection.app.state).throttle.failures.take(_address(connection))
    raise failure


def _is_options(connection: Connection) -> bool:
    """Litestar answers these itself, past the middleware but not past a router's guards."""
    return connection.scope.get("method") == "OPTIONS"


async def signed_in(connection: Connection, _: BaseRouteHandler) -> None:
    """For a read that takes a token. `SignIn` asks every write for one."""
    if not (_is_options(connection) or connection.auth):
        _turn_away(connection, Unauthorized(_HOW))


async def admin_only(connection: Connection, handler: BaseRouteHandler) -> None:
    await signed_in(connection, handler)
    if not _is_options(connection) and connection.auth is not ADMIN:
        raise Forbidden("that takes the admin key")


async def owner_only(connection: Connection, handler: BaseRouteHandler) -> None:
    """The admin, or an application that owns what the path's `id` names. Whether that exists makes no difference."""
    if _is_options(connection) or not (connection.auth and connection.auth.app):
        await admin_only(connection, handler)
    elif "id" in connection.path_params:
        ledger = services_in(connection.app.state).ledger
        if not await admin_over(ledger, connection.auth, connection.path_params["id"]):
            raise Forbidden(NOT_ITS_OWN)
