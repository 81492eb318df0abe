"""Finding out what became of a write whose answer was lost."""

from typing import Annotated

from litestar import Router, post
from litestar.params import JSONBody
from msgspec import Meta, Struct

from tablescribe.service.api.bodies import Shape
from tablescribe.service.api.dependencies import KEY_PATTERN, CallerAccess
from tablescribe.service.api.schema.documenting import notes
from tablescribe.service.auth.access import check_not_replaced
from tablescribe.service.storage.idempotency import caller_of
from tablescribe.service.storage.write_loop import settle


class LostWrite(Shape, frozen=True):
    key: Annotated[str, Meta(pattern=KEY_PATTERN, description="The `Idempotency-Key` that the write was sent with.")]


class SettledWrite(Struct, frozen=True):
    accepted: Annotated[bool, Meta(description="If false, the write was refused or had not come, and never counts.")]


@post("/lost-writes", status_code=200, opt=notes(example={"key": "first-card"}))
async def settle_lost_write(caller: CallerAccess, data: JSONBody[LostWrite]) -> SettledWrite:
    """Say whether a write of this token's was accepted. One that is still on its way is refused when it comes."""
    assert caller.grant
    await check_not_replaced(caller.ledger, caller.grant)
    return SettledWrite(await settle(caller.ledger, caller_of(caller.grant), data.key))


router = Router("/", tags=["service"], route_handlers=[settle_lost_write])
