"""The floor: a tournament's open calls, and which judge has taken each."""

from asyncio import to_thread
from contextlib import suppress
from typing import Annotated

from litestar import Response, Router, delete, get, post
from litestar.params import FromPath, JSONBody, PathParameter
from msgspec import Meta, Struct

from tablescribe.commands import calls
from tablescribe.commands.draft import Draft
from tablescribe.events.entry import now
from tablescribe.inputs.limits import Name
from tablescribe.projections.calls import OpenCall, calls_of
from tablescribe.projections.history import Damaged
from tablescribe.projections.stored import search_index
from tablescribe.service.api.answers import Receipt, receipt, receipted, respond
from tablescribe.service.api.bodies import Shape
from tablescribe.service.api.dependencies import TournamentAccess, WriteAccess
from tablescribe.service.api.schema.documenting import notes
from tablescribe.service.auth.access import require_official
from tablescribe.service.auth.sign_in import signed_in
from tablescribe.service.storage.write_loop import Answer


class CallList(Struct, frozen=True):
    calls: list[OpenCall]


class NewTaking(Shape, frozen=True):
    judge: Annotated[Name, Meta(description="The judge's name, since judges share a token.")]


@get("/tournaments/{id:str}/calls")
async def list_calls(tournament: TournamentAccess) -> CallList:
    """List the open disputes of all tables, oldest first. Takes the organiser or a judge."""
    require_official(tournament.by)
    ledger, held = tournament.caller.ledger, tournament.log
    found: list[OpenCall] = []
    for game in await to_thread(search_index.disputed_at, ledger.store, held.id):
        # A table that was cancelled or reseated takes no ruling, so its call could never be settled.
        if game in held.places and game not in held.retired:
            with suppress(Damaged):
                found += calls_of(await ledger.history(game), now())
    return CallList(sorted(found, key=lambda call: (call.time, call.table, call.seq)))


@post("/games/{id:str}/takings", opt=notes(example={"judge": "Head judge"}))
async def take_call(writer: WriteAccess, id: FromPath[str], data: JSONBody[NewTaking]) -> Response[Receipt]:
    """Take a table's open calls, until they are settled. It is 409 if someone has them already. Takes a judge."""
    return respond(await writer.change_game(id, receipted(lambda draft: calls.take(draft, data.judge))))


@delete("/games/{id:str}/takings/{seq:int}", status_code=200)
async def hand_back_call(
    writer: WriteAccess,
    id: FromPath[str],
    seq: Annotated[int, PathParameter(ge=1, le=1_000_000, description="The taking's entry in the log.")],
) -> Response[Receipt]:
    """Hand a call back. If that taking has already ended, nothing changes. Takes any judge."""

    def command(draft: Draft) -> Answer[Receipt]:
        calls.hand_back(draft, seq)
        return Answer(receipt(draft), 200)

    return respond(await writer.change_game(id, command))


router = Router("/", tags=["judging"], guards=[signed_in], route_handlers=[list_calls, take_call, hand_back_call])
