"""Routes about the service itself."""

from functools import cache
from typing import Any

from msgspec import Struct

from tablescribe.events.errors import Unavailable
from tablescribe.service.calls import AnyCall, Reply, Routes, encode

routes = Routes("service")


class Health(Struct, frozen=True):
    status: str


@routes.get("/health", Health, token="none")
async def get_health(call: AnyCall) -> Reply:
    """Say that the process is up."""
    return Reply(Health("ok"))


@routes.get("/ready", Health, token="none")
async def get_readiness(call: AnyCall) -> Reply:
    """Say whether this node should get requests: its store answers, and it is not stopping."""
    if call.ledger.bells.closing:
        raise Unavailable("this server is stopping")
    await call.ledger.ask(call.ledger.store.query, "select 1 from migrations")
    return Reply(Health("ready"))


@routes.get("/metrics", None, token="none", other_media=("text/plain",))
async def get_metrics(call: AnyCall) -> Reply:
    """Get this node's Prometheus metrics."""
    return Reply(call.services.metrics.text(), media_type="text/plain; version=0.0.4")


@routes.get("/openapi.json", dict[str, Any], token="none")
async def get_schema(call: AnyCall) -> Reply:
    """Get this document."""
    return Reply(_schema())


@cache
def _schema() -> bytes:
    # The schema describes this module's routes too.
    from tablescribe.service.openapi import document

    return encode(document())
