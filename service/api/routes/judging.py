"""Settling disputes: notes, holds, rulings, confirmations and the audit."""

from typing import Annotated

from litestar import Response, Router, get, post
from litestar.params import FromPath, JSONBody, QueryParameter
from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import asdict, replace

from tablescribe.commands import rulings
from tablescribe.commands.draft import Draft
from tablescribe.commands.moves import sent_move
from tablescribe.events.errors import Forbidden, Malformed
from tablescribe.events.limits import Name, Reason, Seq, Title
from tablescribe.events.types.rulings import Remedy, Ruled
from tablescribe.games.kit.fixes import Fix
from tablescribe.games.kit.moves import AnyMove
from tablescribe.projections.names import bindings_of
from tablescribe.projections.stored.game_list import names_beside, names_in
from tablescribe.replays.audit import Audit, audit_stored
from tablescribe.replays.fixable import Fixes, fixes_now
from tablescribe.service.api.answers import Receipt, receipt, receipted, respond
from tablescribe.service.api.bodies import Correction, Reasoned, Signed
from tablescribe.service.api.dependencies import Caller, GameAccess, WriteAccess
from tablescribe.service.api.documenting import notes
from tablescribe.service.api.requests import ApiRequest
from tablescribe.service.auth.access import Access
from tablescribe.service.auth.sign_in import signed_in
from tablescribe.service.services import services_in
from tablescribe.service.storage import lookups
from tablescribe.service.storage.write_loop import Answer

OnMove = Annotated[Seq | None, Meta(description="The move's seq; by default, the last move in force.")]


class NewDispute(Signed, frozen=True):
    reason: Reason
    move: OnMove = None


class NewNote(Signed, frozen=True):
    text: Reason
    move: OnMove = None


class RemedyGiven(Correction, frozen=True, kw_only=True):
    """`seat` goes with a warning, adjustment or forfeit. An amendment has its usual fields."""

    type: Remedy = "none"
    points: Annotated[int, Meta(ge=-1000, le=1000, description="What an adjustment adds to the seat's score.")] = 0
    to: Annotated[
        Seq | None, Meta(description="The last move that a rewind keeps; by default, the one before the move ruled on.")
    ] = None
    fixes: Annotated[
        list[Annotated[str, Meta(max_length=500)]] | UnsetType,
        Meta(description="For the type `fix`: each as its `@fix` text. A single one may be given as `text`."),
    ] = UNSET

    def read_fixes(self, draft: Draft) -> list[AnyMove]:
        texts: list[str | None] = [*(self.fixes or ())] or [self.text]
        moves = [sent_move(draft, None, self.action, text).move for text in texts if text or self.action]
        if not moves or (self.fixes and self.text) or not all(isinstance(move.action, Fix) for move in moves):
            raise Malformed("remedy.fixes: give one or more moves that begin with `@fix`", field="remedy.fixes")
        return moves


class NewRuling(Signed, frozen=True):
    move: Annotated[Seq, Meta(description="The seq of the move that is ruled on.")]
    rule: Annotated[
        Title, Meta(min_length=1, description="An id from the rule book, or the name of a tournament's own rule.")
    ]
    reasons: Reason
    judge: Annotated[Name, Meta(description="The judge's name.")]
    remedy: RemedyGiven = RemedyGiven()
    dispute: Annotated[
        Seq | None, Meta(description="The seq of the dispute that it settles; by default, all those on its move.")
    ] = None
    supersedes: Annotated[Seq | None, Meta(description="The seq of an earlier ruling that it overturns.")] = None


class RulingReceipt(Receipt, frozen=True):
    ruling: Annotated[int, Meta(description="Its seq, which an appeal `supersedes`. The remedy's entries follow it.")]


@post("/disputes", guards=[signed_in], opt=notes(example={"move": 1, "reason": "A misdeal."}))
async def open_dispute(writer: WriteAccess, id: FromPath[str], data: JSONBody[NewDispute]) -> Response[Receipt]:
    """Dispute a move. Takes a seat or the scribe. The answer's `version` is the dispute's seq."""
    command = receipted(lambda draft: rulings.dispute(draft, data.move, data.reason))
    return respond(await writer.change_game(id, command, data))


@post("/notes", guards=[signed_in], opt=notes(example={"text": "A bold choice."}))
async def add_note(writer: WriteAccess, id: FromPath[str], data: JSONBody[NewNote]) -> Response[Receipt]:
    """Attach a note to a move. Takes any of the game's tokens. A delayed viewer is answered from what they see."""
    game = await Caller(writer.ledger, writer.keys, writer.grant).game(id)
    if not game.access.delay:
        command = receipted(lambda draft: rulings.attach_note(draft, data.move, data.text))
        return respond(await writer.change_game(id, command, data, authorise=_not_a_guest))
    past = game.history

    def on_the_past(draft: Draft) -> Answer[Receipt]:
        Draft(past, draft.by, draft.time).expect(data.expected_version)
        rulings.attach_note(draft, rulings.move_at(past, data.move), data.text)
        return Answer(replace(receipt(draft), version=past.version, hash=past.hash))

    return respond(await writer.change_game(id, on_the_past, Signed(person=data.person), authorise=_not_a_guest))


def _not_a_guest(access: Access) -> None:
    if access.guest:
        raise Forbidden("a note takes a key to this game")


@post("/hold", guards=[signed_in], opt=notes(example={"reason": "A judge has been called."}))
async def hold_game(writer: WriteAccess, id: FromPath[str], data: JSONBody[Reasoned]) -> Response[Receipt]:
    """Stop play, for all but judges. Takes a judge."""
    return respond(await writer.change_game(id, receipted(lambda draft: rulings.hold(draft, True, data.reason)), data))


@post("/resume", guards=[signed_in], opt=notes(example={}))
async def resume_game(writer: WriteAccess, id: FromPath[str], data: JSONBody[Reasoned]) -> Response[Receipt]:
    """Let play go on. Takes a judge."""
    return respond(await writer.change_game(id, receipted(lambda draft: rulings.hold(draft, False, data.reason)), data))


@post("/confirmations", guards=[signed_in], opt=notes(example={}))
async def confirm_result(writer: WriteAccess, id: FromPath[str], data: JSONBody[Reasoned]) -> Response[Receipt]:
    """Confirm the result, after which only a judge can change it. Takes a judge."""
    return respond(await writer.change_game(id, receipted(lambda draft: rulings.confirm(draft, data.reason)), data))


_RULING = {"move": 1, "rule": "slow play", "reasons": "Told twice.", "judge": "Head judge"}


@post("/rulings", guards=[signed_in], opt=notes(example=_RULING | {"remedy": {"type": "warning", "seat": "bo"}}))
async def give_ruling(writer: WriteAccess, id: FromPath[str], data: JSONBody[NewRuling]) -> Response[RulingReceipt]:
    """Rule on a move, and apply the remedy in the same transaction. Takes a judge."""
    remedy, amends = data.remedy, data.remedy.type == "amendment"
    fixing = remedy.type == "fix"
    if (
        (remedy.to and remedy.type != "rewind")
        or (remedy.fixes and not fixing)
        or (not amends and (remedy.targets() or remedy.edits))
    ):
        raise Malformed(f"remedy: it has fields that do not go with the type '{remedy.type}'", field="remedy")
    seat = None if amends else remedy.seat
    ruling = Ruled(
        data.move, data.rule, data.reasons, data.judge, remedy.type, seat, remedy.points, data.dispute, data.supersedes
    )

    def command(draft: Draft) -> Answer[RulingReceipt]:
        seq, named = draft.base + 1, replace(ruling, seat=seat and draft.seat_called(seat))
        edits, fixes = remedy.read_edits(draft) if amends else (), remedy.read_fixes(draft) if fixing else ()
        rulings.rule(draft, named, remedy.to, edits, fixes)
        return Answer(RulingReceipt(**asdict(receipt(draft)), ruling=seq))

    return respond(await writer.change_game(id, command, data, long=True))


@get("/audit")
async def get_audit(
    request: ApiRequest,
    game: GameAccess,
    move: Annotated[
        int | None,
        QueryParameter(ge=1, le=1_000_000, description="Also give the position before this move, and what was legal."),
    ] = None,
    instead: Annotated[
        str | None, QueryParameter(max_length=2000, description="Also say whether this would have been legal there.")
    ] = None,
) -> Audit:
    """Check the record, and list all that a judge would want to know of it."""
    history, labels = game.history, await lookups.game_labels(game.ledger, game.history)
    names, workers = names_beside(labels, bindings_of(history)), services_in(request.app.state).workers
    return await workers.json(audit_stored, history, names, names_in(labels), move, instead)


@get("/fixes")
async def get_fixes(game: GameAccess) -> Fixes:
    """List what a fix can change now. A fix itself is sent as a move, by the scribe or a judge."""
    return fixes_now(game.history)


router = Router(
    "/games/{id:str}",
    tags=["judging"],
    route_handlers=[open_dispute, add_note, hold_game, resume_game, confirm_result, give_ruling, get_audit, get_fixes],
)
