"""Signed receipts, and the key that checks them."""

from typing import Annotated

from litestar import Response, Router, get
from msgspec import Meta, Struct

from tablescribe.events.errors import Missing
from tablescribe.replays.receipts import sign_receipt
from tablescribe.service.api.answers import download
from tablescribe.service.api.dependencies import GameAccess, TournamentAccess
from tablescribe.service.api.documenting import notes
from tablescribe.service.api.parameters import At
from tablescribe.service.api.requests import ApiRequest, check_query
from tablescribe.service.services import services_in


class HostKey(Struct, frozen=True):
    key: Annotated[str, Meta(description="The verifier key of a C2SP signed note: `NAME+ID+BASE64`.")]


@get("/v1/key", tags=["records"], before_request=check_query)
async def get_key(request: ApiRequest) -> HostKey:
    """Get the public key by which this host's receipts are checked. Takes no token."""
    return HostKey(services_in(request.app.state).keys.public)


@get("/games/{id:str}/receipt", opt=notes(gives={"text/plain": str}))
async def get_receipt(game: GameAccess, at: At = None) -> Response[bytes]:
    """Get the host's signed word on where the game's log stands, as far as the caller may see it."""
    history = await game.at(at)
    if history.damage and not at:
        raise history.damage
    return _file(sign_receipt(game.signer, history), history.opened.game, history.version)


@get("/tournaments/{id:str}/receipt", opt=notes(gives={"text/plain": str}))
async def get_tournament_receipt(tournament: TournamentAccess, at: At = None) -> Response[bytes]:
    """Get the host's signed word on where the tournament's own log stands. Each game has a receipt of its own."""
    log = tournament.log
    if at and at > log.version:
        raise Missing(f"at: the tournament has only reached version {log.version}", field="at", version=log.version)
    return _file(sign_receipt(tournament.caller.keys.signer, log, at), log.id, at or log.version)


def _file(note: str, log: str, version: int) -> Response[bytes]:
    return download(note.encode(), f"receipt-{log}-{version}.txt", "text/plain")


router = Router("/", tags=["records"], route_handlers=[get_receipt, get_tournament_receipt])
