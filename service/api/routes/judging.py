"""Settling disputes: notes, holds, rulings, confirmations and the audit."""

from typing import Annotated

from litestar import Response, Router, delete, get, post
from litestar.params import FromPath, JSONBody, PathParameter, QueryParameter
from msgspec import Meta
from msgspec.structs import asdict, replace

from tablescribe.commands import rulings
from tablescribe.commands.draft import Draft
from tablescribe.commands.erasing import strike_note
from tablescribe.commands.moves import sent_move
from tablescribe.commands.reversals import Reversal
from tablescribe.events.types.rulings import Remedy, Ruled
from tablescribe.inputs.errors import Forbidden, Malformed
from tablescribe.inputs.limits import Name, Reason, Seq, Title
from tablescribe.projections.name_bindings import bindings_of
from tablescribe.projections.result_details import place_warnings
from tablescribe.projections.stored.game_list import names_beside, names_in
from tablescribe.replays.checks.audit import Audit, audit_stored
from tablescribe.replays.fixable import Fixes, fixes_now
from tablescribe.service.api.answers import Receipt, receipt, receipted, respond
from tablescribe.service.api.bodies import Attributed, Correction, Reasoned
from tablescribe.service.api.dependencies import Caller, GameAccess, WriteAccess
from tablescribe.service.api.parameters import DryRun
from tablescribe.service.api.requests import ApiRequest
from tablescribe.service.api.schema.documenting import notes
from tablescribe.service.auth.access import Access
from tablescribe.service.runtime.services import services_in
from tablescribe.service.storage import lookups
from tablescribe.service.storage.write_loop import Answer

OnMove = Annotated[Seq | None, Meta(description="The move's seq; by default, the last move in force.")]


class NewDispute(Attributed, frozen=True):
    reason: Reason
    move: OnMove = None


class NewNote(Attributed, frozen=True):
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
        list[Annotated[str, Meta(max_length=500)]],
        Meta(description="For the type `fix`: each as its `@fix` text. A single one may be given as `text`."),
    ] = []


class NewRuling(Attributed, frozen=True):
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
    reversal: Annotated[
        Reversal | None, Meta(description="Given if the ruling that it supersedes had a rewind, amendment or fix.")
    ]
    warnings: Annotated[list[str], Meta(description="What the result counts as, if that may not have been meant.")] = []


@post("/disputes", opt=notes(example={"move": 1, "reason": "A misdeal."}))
async def open_dispute(writer: WriteAccess, id: FromPath[str], data: JSONBody[NewDispute]) -> Response[Receipt]:
    """Dispute a move. Takes a seat or the scribe. The answer's `version` is the dispute's seq."""
    command = receipted(lambda draft: rulings.dispute(draft, data.move, data.reason))
    return respond(await writer.change_game(id, command, data))


@post("/notes", opt=notes(example={"text": "A bold choice."}))
async def add_note(writer: WriteAccess, id: FromPath[str], data: JSONBody[NewNote]) -> Response[Receipt]:
    """Attach a note to a move. Takes any of the game's tokens. A delayed viewer is answered from what they see."""
    game = await Caller(writer.ledger, writer.keys, writer.grant).game(id)
    if not game.access.delay:
        command = receipted(lambda draft: rulings.attach_note(draft, data.move, data.text))
        return respond(await writer.change_game(id, command, data, authorise=_not_a_guest))
    past = game.history

    def on_the_past(draft: Draft) -> Answer[Receipt]:
        Draft(past, draft.by, draft.time).expect(data.expected_version, data.expected_hash)
        rulings.attach_note(draft, rulings.move_at(past, data.move), data.text)
        return Answer(replace(receipt(draft), version=past.version, hash=past.hash))

    return respond(await writer.change_game(id, on_the_past, Attributed(person=data.person), authorise=_not_a_guest))


@delete("/notes/{seq:int}", status_code=200)
async def strike_out_note(
    writer: WriteAccess,
    id: FromPath[str],
    seq: Annotated[int, PathParameter(ge=1, le=1_000_000, description="The note's entry in the log.")],
) -> Response[Receipt]:
    """Strike out a note: erase its words and the name typed with them. The log shows that it was struck.

    Takes the scribe or a judge, and a judge for a judge's note.
    """

    def command(draft: Draft) -> Answer[Receipt]:
        strike_note(draft, seq)
        return Answer(receipt(draft), 200)

    return respond(await writer.change_game(id, command))


def _not_a_guest(access: Access) -> None:
    if access.guest:
        raise Forbidden("a note takes a key to this game")


@post("/hold", opt=notes(example={"reason": "A judge has been called."}))
async def hold_game(writer: WriteAccess, id: FromPath[str], data: JSONBody[Reasoned]) -> Response[Receipt]:
    """Stop play, for all but judges. Takes a judge."""
    return respond(await writer.change_game(id, receipted(lambda draft: rulings.hold(draft, True, data.reason)), data))


@post("/resume", opt=notes(example={}))
async def resume_game(writer: WriteAccess, id: FromPath[str], data: JSONBody[Reasoned]) -> Response[Receipt]:
    """Let play go on. Takes a judge."""
    return respond(await writer.change_game(id, receipted(lambda draft: rulings.hold(draft, False, data.reason)), data))


@post("/confirmations", opt=notes(example={}))
async def confirm_result(writer: WriteAccess, id: FromPath[str], data: JSONBody[Reasoned]) -> Response[Receipt]:
    """Confirm the result, after which only a judge can change it. Takes a judge."""
    return respond(await writer.change_game(id, receipted(lambda draft: rulings.confirm(draft, data.reason)), data))


_RULING = {"move": 1, "rule": "slow play", "reasons": "Told twice.", "judge": "Head judge"}


@post("/rulings", opt=notes(example=_RULING | {"remedy": {"type": "warning", "seat": "bo"}}))
async def give_ruling(
    writer: WriteAccess, id: FromPath[str], data: JSONBody[NewRuling], dry_run: DryRun = False
) -> Response[RulingReceipt]:
    """Rule on a move, and apply the remedy in the same transaction. Takes a judge.

    It is also 409 if that move has been ruled on since `expected_version`.
    """
    remedy, amends = data.remedy, data.remedy.type == "amendment"
    if (remedy.text or remedy.action) and remedy.type not in ("amendment", "fix"):
        raise Malformed("remedy.type: a remedy with a move needs the type `amendment` or `fix`", field="remedy.type")
    seat = None if amends else remedy.seat
    ruling = Ruled(
        data.move, data.rule, data.reasons, data.judge, remedy.type, seat, remedy.points, data.dispute, data.supersedes
    )

    def command(draft: Draft) -> Answer[RulingReceipt]:
        rulings.expect_rulings(draft.history, data.move, data.expected_version)
        seq, named = draft.base + 1, replace(ruling, seat=seat and draft.seat_called(seat))
        edits = remedy.read_edits(draft) if amends or remedy.targets() or remedy.edits else ()
        texts = [*remedy.fixes, remedy.text] if remedy.type == "fix" and remedy.text else remedy.fixes
        fixes = [sent_move(draft, None, None, text).move for text in texts]
        reversal = rulings.rule(draft, named, remedy.to, edits, fixes)
        warnings = place_warnings(draft.history) if remedy.points or data.supersedes else []
        return Answer(RulingReceipt(**asdict(receipt(draft)), ruling=seq, reversal=reversal, warnings=warnings))

    return respond(await writer.change_game(id, command, data, dry_run=dry_run))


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
    route_handlers=[
        open_dispute,
        add_note,
        strike_out_note,
        hold_game,
        resume_game,
        confirm_result,
        give_ruling,
        get_audit,
        get_fixes,
    ],
)
