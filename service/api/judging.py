"""Settling disputes: notes, holds, rulings, confirmations and the audit."""

from asyncio import to_thread
from typing import Annotated

from msgspec import Meta

from tablescribe.commands import rulings
from tablescribe.commands.draft import Draft
from tablescribe.events.errors import Malformed
from tablescribe.events.limits import Name, Reason, Seq, Title
from tablescribe.events.types.rulings import Remedy, Ruled
from tablescribe.replays.audit import Audit, audit
from tablescribe.replays.verification import verify_log
from tablescribe.service.api.moves import Reasoned
from tablescribe.service.api.table import Correction
from tablescribe.service.calls import Call, Reply, Routes, Shape
from tablescribe.service.shapes import MoveText, Receipt, Signed
from tablescribe.service.storage.write_loop import change_game, receipt

routes = Routes("judging")


class NewDispute(Signed, frozen=True):
    """`move` is a seq; by default the last move in force."""

    reason: Reason
    move: Seq | None = None


class NewNote(Signed, frozen=True):
    text: Reason
    move: Seq | None = None


class RemedyGiven(Correction, frozen=True, kw_only=True):
    """`seat` goes with a warning, adjustment or forfeit, and `points` with an adjustment.

    A rewind keeps the moves up to `to`; by default, those before the one ruled on. An amendment has its usual fields.
    """

    type: Remedy = "none"
    points: Annotated[int, Meta(ge=-1000, le=1000)] = 0
    to: Seq | None = None


class NewRuling(Signed, frozen=True):
    """`rule` is an id from the rule book, or the name of a rule of the event. `judge` is the judge's name."""

    move: Seq
    rule: Annotated[Title, Meta(min_length=1)]
    reasons: Reason
    judge: Name
    remedy: RemedyGiven = RemedyGiven()
    dispute: Seq | None = None
    supersedes: Seq | None = None


class RulingReceipt(Receipt, frozen=True):
    """`ruling` is its seq, which an appeal `supersedes`. The remedy's entries follow it."""

    ruling: int


class Inquiry(Shape, frozen=True):
    move: Annotated[Seq, Meta(description="Also give the position before this move, and what was legal.")] | None = None
    instead: Annotated[MoveText, Meta(description="Also say whether this would have been legal there.")] | None = None


@routes.post("/v1/games/{id}/disputes", {201: Receipt}, body=NewDispute, example={"move": 1, "reason": "A misdeal."})
async def open_dispute(call: Call[NewDispute, None]) -> Reply:
    """Dispute a move. Takes a seat or the scribe. The answer's `version` is the dispute's seq."""
    return await change_game(call, lambda draft: rulings.dispute(draft, call.body.move, call.body.reason))


@routes.post("/v1/games/{id}/notes", {201: Receipt}, body=NewNote, example={"text": "A bold choice."})
async def add_note(call: Call[NewNote, None]) -> Reply:
    """Attach a note to a move. Takes any of the game's tokens."""
    return await change_game(
        call, lambda draft: rulings.attach_note(draft, call.body.move, call.body.text), viewers=True
    )


@routes.post("/v1/games/{id}/hold", {201: Receipt}, body=Reasoned, example={"reason": "A judge has been called."})
async def hold_game(call: Call[Reasoned, None]) -> Reply:
    """Stop play, for all but judges. Takes a judge."""
    return await change_game(call, lambda draft: rulings.hold(draft, True, call.body.reason))


@routes.post("/v1/games/{id}/resume", {201: Receipt}, body=Reasoned, example={})
async def resume_game(call: Call[Reasoned, None]) -> Reply:
    """Let play go on. Takes a judge."""
    return await change_game(call, lambda draft: rulings.hold(draft, False, call.body.reason))


@routes.post("/v1/games/{id}/confirmations", {201: Receipt}, body=Reasoned, example={})
async def confirm_result(call: Call[Reasoned, None]) -> Reply:
    """Confirm the result, after which only a judge can change it. Takes a judge."""
    return await change_game(call, lambda draft: rulings.confirm(draft, call.body.reason))


@routes.post(
    "/v1/games/{id}/rulings",
    {201: RulingReceipt},
    body=NewRuling,
    example={
        "move": 1,
        "rule": "slow play",
        "reasons": "Told twice.",
        "judge": "Head judge",
        "remedy": {"type": "warning", "seat": "bo"},
    },
)
async def give_ruling(call: Call[NewRuling, None]) -> Reply:
    """Rule on a move, and apply the remedy in the same transaction. Takes a judge."""
    body, remedy = call.body, call.body.remedy
    amends = remedy.type == "amendment"
    if (remedy.to and remedy.type != "rewind") or (
        not amends and (remedy.replace or remedy.insert_after or remedy.delete)
    ):
        raise Malformed(f"remedy: it has fields that do not go with the type '{remedy.type}'", field="remedy")

    def command(draft: Draft) -> Reply:
        seat = None if amends else remedy.seat
        ruling = Ruled(
            body.move,
            body.rule,
            body.reasons,
            body.judge,
            remedy.type,
            seat,
            remedy.points,
            body.dispute,
            body.supersedes,
        )
        amendment = remedy.amendment(draft.history, f"ruling {draft.history.version + 1}") if amends else None
        rulings.rule(draft, ruling, remedy.to, amendment)
        draft.done()
        written = receipt(draft)
        return Reply(RulingReceipt(written.version, written.hash, written.events, draft.base + 1), 201)

    return await change_game(call, command, long=True)


@routes.get("/v1/games/{id}/audit", Audit, query=Inquiry)
async def get_audit(call: Call[None, Inquiry]) -> Reply:
    """Check the record, and list all that a judge would want to know of it."""
    history, _ = await call.game()
    return Reply(await to_thread(lambda: audit(history, verify_log(history), call.query.move, call.query.instead)))
