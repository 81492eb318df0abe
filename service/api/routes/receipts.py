"""Signed receipts, and the key that checks them."""

from datetime import UTC, datetime, timedelta
from typing import Annotated

from litestar import Response, Router, get, post
from litestar.params import JSONBody
from msgspec import Meta, Struct

from tablescribe.events.signing import NOTE_BYTES
from tablescribe.events.types.tournament import TOURNAMENT_PREFIX
from tablescribe.inputs.errors import Forbidden, Malformed, Missing
from tablescribe.projections.history import History
from tablescribe.projections.tournaments.tournament import Tournament
from tablescribe.replays.checks.pasted_receipts import find_receipts
from tablescribe.replays.checks.receipts import ReceiptCheck, SignedReceipt, check_receipt, sign_receipt
from tablescribe.service.api.answers import download
from tablescribe.service.api.bodies import Shape
from tablescribe.service.api.dependencies import Caller, CallerAccess, GameAccess, TournamentAccess
from tablescribe.service.api.parameters import At
from tablescribe.service.api.requests import ApiRequest
from tablescribe.service.api.schema.documenting import notes
from tablescribe.service.auth.access import check_not_replaced
from tablescribe.service.runtime.services import services_in

MOST_RECEIPTS = 20
_EXAMPLE = f"tablescribe/example\n1\n{'0' * 64}\n2026-01-01T10:00:00Z\n\n— tablescribe {'A' * 91}=\n"


class ShownReceipts(Shape, frozen=True):
    text: Annotated[str, Meta(max_length=NOTE_BYTES, description="Signed receipts, alone or in an e-mail's text.")]


class ReceiptChecks(Struct, frozen=True):
    receipts: list[ReceiptCheck]


class HostKey(Struct, frozen=True):
    key: Annotated[str, Meta(description="The verifier key of a C2SP signed note: `NAME+ID+BASE64`.")]


@get("/v1/key", tags=["records"])
async def get_key(request: ApiRequest) -> HostKey:
    """Get the public key by which this host's receipts are checked. Takes no token."""
    return HostKey(services_in(request.app.state).keys.public)


@get("/games/{id:str}/receipt", opt=notes(gives={"text/plain": str}))
async def get_receipt(game: GameAccess, at: At = None) -> Response[bytes]:
    """Get the host's signed word on where the game's log stands, as far as the caller may see it."""
    if at and at > game.history.version and game.access.delay:
        # Whether the entry exists is not told, but whoever has its receipt can tell whether it should be in view.
        until, reached = datetime.now(UTC) - timedelta(seconds=game.access.delay + 1), game.history.version
        message = f"at: the game has only reached version {reached}"
        raise Missing(message, field="at", version=reached, until=until.isoformat(timespec="seconds"))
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


@post("/receipt-checks", status_code=200, opt=notes(example={"text": _EXAMPLE}))
async def check_receipts(caller: CallerAccess, data: JSONBody[ShownReceipts]) -> ReceiptChecks:
    """Say of each receipt in a text whether it holds, is forged or is contradicted. Stores nothing."""
    await check_not_replaced(caller.ledger, caller.grant)
    try:
        found = find_receipts(data.text)
    except Malformed:
        raise Malformed(
            "text: it has no whole receipt, which begins with 'tablescribe/' and ends with a signature", field="text"
        ) from None
    if len(found) > MOST_RECEIPTS:
        raise Malformed(f"text: it has {len(found)} receipts; give at most {MOST_RECEIPTS} at once", field="text")
    host = caller.keys.signer.verifier
    return ReceiptChecks([check_receipt(one, await _log_of(caller, one), host) for one in found])


async def _log_of(caller: Caller, receipt: SignedReceipt) -> History | Tournament | None:
    try:
        if receipt.log.startswith(TOURNAMENT_PREFIX):
            return (await caller.tournament(receipt.log)).log
        game = await caller.game(receipt.log)
    except Missing:
        return None
    if game.access.delay and receipt.version > game.history.version:
        raise Forbidden("viewers are kept behind the game, and this receipt is for a later entry; show it to a judge")
    return game.history


def _file(note: str, log: str, version: int) -> Response[bytes]:
    return download(note.encode(), f"receipt-{log}-{version}.txt", "text/plain")


router = Router("/", tags=["records"], route_handlers=[get_receipt, get_tournament_receipt, check_receipts])
