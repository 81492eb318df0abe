"""Keeping up with a real table: batches, conclusions, withdrawals, amendments and forks."""

from asyncio import to_thread
from datetime import UTC, datetime
from typing import Annotated, Any

from msgspec import Meta, Struct

from tablescribe.commands import amendments
from tablescribe.commands.batches import Queued, enter_batch
from tablescribe.commands.draft import Draft
from tablescribe.commands.forks import fork
from tablescribe.commands.moves import play, sent_move
from tablescribe.events.entry import now
from tablescribe.events.errors import Malformed
from tablescribe.events.limits import PAGE, Name, Reason, Seq, Title
from tablescribe.games.kit.moves import Ending, Places, Scores
from tablescribe.games.kit.notation import typed_move, write_move
from tablescribe.projections.history import History
from tablescribe.projections.state import State, state_of
from tablescribe.projections.stored.writes import write_for
from tablescribe.service.api.games import Created, opened_reply, own_scope, with_tokens
from tablescribe.service.calls import Call, Reply, Routes, Shape
from tablescribe.service.problems import ProblemDocument, problem_document
from tablescribe.service.shapes import AnyAction, MoveText, Receipt, Signed
from tablescribe.service.storage.write_loop import Prepared, change_game, receipt, write_once

routes = Routes("table")


class QueuedMove(Shape, frozen=True):
    """`id` is the sender's own, and unique within the game. `observed` is when the move was seen at the table."""

    id: Annotated[str, Meta(min_length=1, max_length=80)]
    observed: datetime | None = None
    seat: Name | None = None
    action: AnyAction = None
    text: MoveText | None = None
    stood: bool = False


class Batch(Signed, frozen=True):
    moves: Annotated[list[QueuedMove], Meta(max_length=PAGE)]


class BatchReceipt(Receipt, frozen=True):
    """`accepted` lists the ids on record. `refused` is the first refusal, with that move's `id` and `index`."""

    accepted: list[str]
    refused: ProblemDocument | None


class Conclusion(Signed, frozen=True):
    """`seat` is who forfeits. By default the scores are the present ones, and the places follow from them."""

    reason: Ending
    scores: Scores = {}
    places: Places = {}
    seat: Name | None = None


class Withdrawal(Signed, frozen=True):
    seat: Name | None = None


class Correction(Shape, frozen=True, kw_only=True):
    """One of `replace`, `insert_after` and `delete`, and but for `delete` a move."""

    replace: Seq | None = None
    insert_after: Seq | None = None
    delete: Seq | None = None
    seat: Name | None = None
    action: AnyAction = None
    text: MoveText | None = None
    stood: bool = False

    def amendment(self, history: History, reason: str) -> amendments.Amendment:
        ways: dict[amendments.How, int | None] = {
            "replace": self.replace,
            "insert_after": self.insert_after,
            "delete": self.delete,
        }
        given = [(how, seq) for how, seq in ways.items() if seq]
        if len(given) != 1 or (self.delete and (self.text or self.action)):
            raise Malformed("give one of `replace` or `insert_after` with a move, or `delete` without", field="replace")
        written = None if self.delete else sent_move(history, self.seat, self.action, self.text, self.stood)
        return amendments.Amendment(*given[0], written, reason)


class NewAmendment(Correction, frozen=True, kw_only=True):
    reason: Reason
    person: Name | None = None
    expected_version: Seq | None = None


class Previewing(Shape, frozen=True):
    dry_run: Annotated[bool, Meta(description="Only preview it.")] = False


class Rejudged(Struct, frozen=True):
    replaces: int | None
    text: str
    story: str


class Preview(Struct, frozen=True):
    """In a sealed game a preview stops at the first unseen card: it is then not `complete`, and has no `state`."""

    complete: bool
    moves: list[Rejudged]
    state: State | None


class NewFork(Shape, frozen=True):
    """`at` is the last move to keep; by default the head."""

    at: Seq | None = None
    title: Title = ""
    person: Name | None = None


@routes.post(
    "/v1/games/{id}/batches",
    {201: BatchReceipt, 200: BatchReceipt},
    body=Batch,
    example={"moves": [{"id": "phone-1", "observed": "2026-05-02T10:15:00Z", "text": "ana end"}]},
)
async def append_batch(call: Call[Batch, None]) -> Reply:
    """Enter a queue of moves up to the first refusal. Safe to send again; answers 200 if nothing was new."""
    queue = [
        Queued(item.id, _utc(item.observed), item.seat, item.action, item.text, item.stood) for item in call.body.moves
    ]

    def command(draft: Draft) -> Reply:
        accepted, problem = enter_batch(draft, queue)
        draft.done()
        written, refused = receipt(draft), problem and problem_document(problem)
        body = {"version": written.version, "hash": written.hash, "events": written.events}
        return Reply(body | {"accepted": accepted, "refused": refused}, 201 if draft.entries else 200)

    return await change_game(call, command, long=True)


def _utc(time: datetime | None) -> str | None:
    """A time with no zone is taken as UTC."""
    if not time:
        return None
    try:
        return (time.astimezone(UTC) if time.tzinfo else time).replace(tzinfo=None).isoformat() + "Z"
    except OverflowError:
        raise Malformed("observed: that time is out of range", field="observed") from None


@routes.post("/v1/games/{id}/conclusions", {201: Receipt}, body=Conclusion, example={"reason": "time"})
async def conclude_game(call: Call[Conclusion, None]) -> Reply:
    """End a game at any point. Takes the scribe; for a game that is already over, a judge."""
    body = call.body
    if body.seat and body.reason != "forfeit":
        raise Malformed("seat: it names who forfeits, so goes only with the reason `forfeit`", field="seat")
    action = {
        "type": "conclude",
        "reason": body.reason,
        "scores": body.scores,
        "places": body.places,
        "against": body.seat,
    }
    return await change_game(call, lambda draft: _enter(draft, None, action))


@routes.post("/v1/games/{id}/withdrawals", {201: Receipt}, body=Withdrawal, example={"seat": "bo"})
async def withdraw_seat(call: Call[Withdrawal, None]) -> Reply:
    """Withdraw a seat while the others play on. Takes that seat or the scribe."""
    return await change_game(call, lambda draft: _enter(draft, call.body.seat or draft.by.seat, {"type": "withdraw"}))


def _enter(draft: Draft, seat: str | None, action: dict[str, Any]) -> None:
    play(draft, typed_move(draft.history.ruleset, draft.history.opened.seats, seat, action))


@routes.post(
    "/v1/games/{id}/amendments",
    {201: Receipt, 200: Preview},
    body=NewAmendment,
    query=Previewing,
    example={"replace": 2, "text": "ana end", "reason": "mistyped"},
)
async def amend_game(call: Call[NewAmendment, Previewing]) -> Reply:
    """Correct a move, and judge every later one again. Takes the scribe; in a sealed game, a judge."""
    if call.query.dry_run:
        call.key = None

    def command(draft: Draft) -> Reply | None:
        amendment = call.body.amendment(draft.history, call.body.reason)
        if not call.query.dry_run:
            amendments.amend(draft, amendment)
            return None
        judged, complete = amendments.preview(draft, amendment)
        moves = [
            Rejudged(seq, write_move(one.move), " ".join(event.story() for event in one.events)) for seq, one in judged
        ]
        scratch = Draft(draft.history, draft.by, draft.time)
        if complete:
            amendments.amend(scratch, amendment)
        return Reply(Preview(complete, moves, state_of(scratch.history) if complete else None))

    return await change_game(call, command, long=True)


@routes.post("/v1/games/{id}/forks", {201: Created}, body=NewFork, example={"at": 1})
async def fork_game(call: Call[NewFork, None]) -> Reply:
    """Start a private what-if game from any move. Takes a token that can read the game."""
    await own_scope(call)
    (history, _), body = await call.game(), call.body

    async def prepare() -> Prepared:
        forked = await to_thread(fork, history, body.at, body.title, body.person, now())
        return write_for(None, forked), opened_reply(forked, 201, []), [forked]

    return await with_tokens(call, await write_once(call, prepare))
