"""Where other devices reach the server, for the links and codes that are made on its own machine."""

from asyncio import to_thread
from typing import Annotated

from litestar import Router, get
from msgspec import Meta, Struct

from tablescribe.service.api.requests import ApiRequest
from tablescribe.service.auth.access import check_not_replaced
from tablescribe.service.auth.sign_in import signed_in
from tablescribe.service.runtime.services import services_in


class Addresses(Struct, frozen=True):
    addresses: Annotated[
        list[str], Meta(description="Such as `http://192.168.1.20:8000`, the likeliest first. Empty if there is none.")
    ]


@get("/addresses", guards=[signed_in])
async def get_addresses(request: ApiRequest) -> Addresses:
    """Say where other devices on the network can reach this server. Takes any valid token."""
    services = services_in(request.app.state)
    await check_not_replaced(services.ledger, request.auth)
    return Addresses(await to_thread(services.addresses))


router = Router("/", tags=["service"], route_handlers=[get_addresses])
