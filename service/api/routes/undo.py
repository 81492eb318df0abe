"""Undo and redo, and the consent that they may need."""

from collections.abc import Callable
from typing import Annotated

from litestar import Response, Router, post
from litestar.params import FromPath, JSONBody
from msgspec import Meta
from msgspec.structs import asdict

from tablescribe.commands import undo as commands
from tablescribe.commands.draft import Draft
from tablescribe.inputs.errors import Forbidden, Malformed
from tablescribe.inputs.limits import Name, Prose, Seq
from tablescribe.service.api.answers import Receipt, receipt, written
from tablescribe.service.api.bodies import Attributed
from tablescribe.service.api.dependencies import WriteAccess
from tablescribe.service.api.included import Include, respond_including
from tablescribe.service.api.parameters import Number
from tablescribe.service.api.schema.documenting import also, notes
from tablescribe.service.storage.write_loop import Answer
from tablescribe.service.storage.writer import Writer


class HeadChange(Attributed, frozen=True):
    to: Annotated[Seq | None, Meta(description="The seq of the move that is then the last in force.")] = None
    reason: Prose = ""


class Pending(Receipt, frozen=True):
    """A request that other seats must agree to."""

    request: Annotated[int, Meta(description="The seq to answer.")]
    awaiting: Annotated[tuple[str, ...], Meta(description="The seats that have yet to answer.")]


class Consent(Attributed, frozen=True):
    agree: bool
    seat: Annotated[Name | None, Meta(description="Needed only where a judge answers for a player.")] = None


PENDING = also(202, Pending, "Consent is awaited.")


@post("/undo", responses=PENDING, opt=notes(example={"reason": "wrong pile"}))
async def undo(
    writer: WriteAccess, id: FromPath[str], data: JSONBody[HeadChange], include: Include = None
) -> Response[Receipt]:
    """Take back one player's move with its shows and rolls, or all after `to`."""
    return await _by_consent(writer, id, data, include, lambda draft: commands.undo(draft, data.to, data.reason))


@post("/redo", responses=PENDING, opt=notes(example={}))
async def redo(
    writer: WriteAccess, id: FromPath[str], data: JSONBody[HeadChange], include: Include = None
) -> Response[Receipt]:
    """Restore what was undone, with the authority that the undo took."""
    return await _by_consent(writer, id, data, include, lambda draft: commands.redo(draft, data.to, data.reason))


@post("/undo-requests/{seq:str}", responses=PENDING, opt=notes(example={"agree": True}))
async def answer_undo_request(
    writer: WriteAccess, id: FromPath[str], seq: Number, data: JSONBody[Consent], include: Include = None
) -> Response[Receipt]:
    """Agree to an undo or redo, or refuse it."""

    def command(draft: Draft) -> None:
        by, seat = draft.by, draft.seat_called(data.seat) if data.seat else draft.by.seat
        if by.role == "scribe" or (by.seat and seat != by.seat):
            raise Forbidden("consent is given by each seat itself, or entered for it by a judge")
        if not seat:
            raise Malformed("seat: say for which seat you answer", field="seat")
        commands.answer(draft, seq, seat, data.agree)

    return await _by_consent(writer, id, data, include, command)


async def _by_consent(
    writer: Writer, game: str, data: Attributed, include: str | None, change: Callable[[Draft], None]
) -> Response[Receipt]:
    def command(draft: Draft) -> Answer[Receipt]:
        change(draft)
        request = draft.history.line.request
        if not request:
            return written(draft)
        return Answer(Pending(**asdict(receipt(draft)), request=request.seq, awaiting=request.awaiting), 202)

    answer = await writer.change_game(game, command, data)
    return await respond_including(include, writer, game, answer, Pending if answer.status == 202 else Receipt)


router = Router("/games/{id:str}", tags=["play"], route_handlers=[undo, redo, answer_undo_request])
