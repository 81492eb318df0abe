"""The API's routers, put together."""

from litestar import Router
from litestar.types import ControllerRouterHandler

from tablescribe.service.api.dependencies import DEPENDENCIES
from tablescribe.service.api.requests import check_query
from tablescribe.service.api.routes import (
    addresses,
    amendments,
    analysis,
    clock,
    games,
    health,
    judging,
    moves,
    players,
    receipts,
    records,
    replays,
    results,
    rounds,
    rulesets,
    streams,
    table,
    tournaments,
    undo,
)
from tablescribe.service.auth.sign_in import SignIn

_SIGNED = (
    addresses,
    games,
    moves,
    undo,
    table,
    amendments,
    judging,
    replays,
    analysis,
    records,
    receipts,
    streams,
    tournaments,
    players,
    rounds,
    results,
    clock,
)


def api_routers() -> list[ControllerRouterHandler]:
    signed = Router(
        "/v1",
        route_handlers=[resource.router for resource in _SIGNED],
        middleware=[SignIn],
        before_request=check_query,
        dependencies=DEPENDENCIES,
        security=[{"token": []}],
    )
    return [rulesets.router, receipts.get_key, signed, health.router]
