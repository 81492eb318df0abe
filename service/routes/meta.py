"""Routes about the service itself."""

from functools import cache
from typing import Any

from msgspec import Struct

from tablescribe.service.calls import AnyCall, Reply, Routes, encode

routes = Routes("service")


class Health(Struct, frozen=True):
    status: str


@routes.get("/health", Health, token="none")
async def get_health(call: AnyCall) -> Reply:
    """Say that the process is up."""
    return Reply(Health("ok"))


@routes.get("/openapi.json", dict[str, Any], token="none")
async def get_schema(call: AnyCall) -> Reply:
    """Get this document."""
    return Reply(_schema())


@cache
def _schema() -> bytes:
    # The schema describes this module's routes too.
    from tablescribe.service.openapi import document

    return encode(document())
