"""Routes about the service itself."""

import asyncio

from litestar import Router, get
from msgspec import Struct

from tablescribe.inputs.errors import Unavailable
from tablescribe.service.api.requests import IGNORES_QUERY, ApiRequest
from tablescribe.service.api.schema.documenting import notes
from tablescribe.service.runtime.services import services_in

READY_SECONDS = 3


class Health(Struct, frozen=True):
    status: str


@get("/health")
async def get_health() -> Health:
    """Say that the process is up."""
    return Health("ok")


@get("/ready")
async def get_readiness(request: ApiRequest) -> Health:
    """Say whether this node should get requests: its store answers, and it is not stopping."""
    ledger = services_in(request.app.state).ledger
    if ledger.bells.closing:
        raise Unavailable("this server is stopping")
    try:
        async with asyncio.timeout(READY_SECONDS):
            await ledger.ask(ledger.store.query, "select 1 from migrations")
    except TimeoutError:
        raise Unavailable(f"the database did not answer within {READY_SECONDS} seconds") from None
    return Health("ready")


@get("/metrics", media_type="text/plain; version=0.0.4", opt=notes(gives={"text/plain": str}))
async def get_metrics(request: ApiRequest) -> bytes:
    """Get this node's Prometheus metrics."""
    return services_in(request.app.state).metrics.text()


router = Router(
    "/", tags=["service"], opt={IGNORES_QUERY: True}, route_handlers=[get_health, get_readiness, get_metrics]
)
