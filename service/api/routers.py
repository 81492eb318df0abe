"""The API's routers, put together."""

from litestar import Router
from litestar.types import ControllerRouterHandler

from tablescribe.service.api.dependencies import DEPENDENCIES
from tablescribe.service.api.routes import (
    addresses,
    amendments,
    analysis,
    apps,
    boxes,
    choices,
    clock,
    conclusions,
    deleting,
    floor,
    forgetting,
    games,
    health,
    judging,
    league,
    links,
    member_analysis,
    members,
    moves,
    moving,
    players,
    precedents,
    receipts,
    records,
    replays,
    results,
    retries,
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
    links,
    moves,
    choices,
    undo,
    table,
    conclusions,
    amendments,
    judging,
    precedents,
    floor,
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
    retries,
    boxes,
    deleting,
    forgetting,
    moving,
    member_analysis,
    members,
    league,
    apps,
)


def api_routers() -> list[ControllerRouterHandler]:
    signed = Router(
        "/v1",
        route_handlers=[resource.router for resource in _SIGNED],
        middleware=[SignIn],
        dependencies=DEPENDENCIES,
        security=[{"token": []}],
    )
    return [rulesets.router, receipts.get_key, signed, health.router]
