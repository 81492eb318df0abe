"""A game's tokens, and the link by which it is shared."""

from typing import Literal

from litestar import Response, Router, get, post
from litestar.params import FromPath, JSONBody

from tablescribe.commands.draft import Draft
from tablescribe.events.types.record import TokenReplaced
from tablescribe.inputs.decoding import nearest
from tablescribe.inputs.errors import Forbidden, Malformed
from tablescribe.inputs.limits import Name
from tablescribe.service.api.answers import Share, receipted, respond_with
from tablescribe.service.api.bodies import Shape
from tablescribe.service.api.dependencies import CallerAccess, WriteAccess
from tablescribe.service.api.schema.documenting import notes
from tablescribe.service.auth.access import Access, enter_game
from tablescribe.service.auth.member_links import is_member
from tablescribe.service.auth.sign_in import FOR_READERS, signed_in
from tablescribe.service.auth.tokens import Tokens, seat_holder


class Holder(Shape, frozen=True):
    """Whose token is to be replaced."""

    role: Literal["seat", "scribe", "judge", "viewer", "share"]
    seat: Name | None = None


@get("/games/{id:str}/tokens", guards=[signed_in])
async def get_tokens(caller: CallerAccess, id: FromPath[str]) -> Tokens:
    """Fetch a game's tokens again. Takes the admin key."""
    game = await caller.game(id)
    _hands_out_tokens(game.access)
    return caller.keys.of_game(game.history)


@post("/games/{id:str}/tokens", opt=notes(example={"role": "seat", "seat": "ana"}))
async def replace_token(writer: WriteAccess, id: FromPath[str], data: JSONBody[Holder]) -> Response[Tokens]:
    """Replace one token; the old one stops working. Takes the admin key."""

    def command(draft: Draft) -> None:
        if (data.role == "seat") != (data.seat is not None):
            raise Malformed("seat: give it with the role `seat`, and only then", field="seat")
        seats = draft.history.opened.seats
        if data.seat and data.seat not in seats:
            raise Malformed(f"seat: '{data.seat}' is not a seat{nearest(data.seat, seats)}", field="seat")
        if data.seat in draft.history.opened.bots:
            raise Malformed(f"seat: {data.seat} is a bot, and has no token", field="seat")
        draft.note(TokenReplaced(seat_holder(draft.history, data.seat) if data.seat else data.role))

    answer = await writer.change_game(id, receipted(command), authorise=_hands_out_tokens)
    return respond_with(writer.keys.of_game(await writer.ledger.history(id)), answer)


@post("/games/{id:str}/shares", opt={FOR_READERS: True})
async def share_game(caller: CallerAccess, id: FromPath[str]) -> Share:
    """Get the token for a link to the game. Takes any reader, and ends when it or the caller's token is replaced."""
    # Not the past that a delayed viewer is shown, whose token may have been replaced since.
    history, _ = await enter_game(caller.ledger, id, caller.grant)
    if is_member(caller.grant):
        # Such a link would outlast the member's own.
        raise Forbidden("a member's own link cannot share a game; ask the organiser for a link to it")
    return Share(caller.keys.share_of_game(history, caller.grant))


def _hands_out_tokens(access: Access) -> None:
    if access.by.role not in ("admin", "organiser"):
        raise Forbidden("a game's keys are handed out by whoever has the admin key, or by a tournament's organiser")


router = Router("/", tags=["games"], route_handlers=[get_tokens, replace_token, share_game])
