"""Keeping up with a real table: batches, conclusions and withdrawals; and forks."""

from asyncio import to_thread
from datetime import UTC, datetime
from typing import Annotated, Any

from litestar import Response, Router, post
from litestar.params import FromPath, JSONBody
from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import asdict

from tablescribe.commands.batches import Queued, enter_batch
from tablescribe.commands.draft import Draft
from tablescribe.commands.forks import fork
from tablescribe.commands.moves import keep_up, sent_move
from tablescribe.events.entry import now
from tablescribe.events.errors import Malformed
from tablescribe.events.limits import PAGE, Name, Seq, Title
from tablescribe.games.kit.moves import Ending, Places, Scores
from tablescribe.projections.history import History
from tablescribe.projections.stored import game_list
from tablescribe.projections.stored.writes import write_for
from tablescribe.service.api.answers import Created, OpenedGame, Receipt, created, opening, receipt, receipted
from tablescribe.service.api.bodies import AnyAction, Bots, MoveText, Person, Shape, Signed, Stood
from tablescribe.service.api.dependencies import Caller, WriteAccess
from tablescribe.service.api.documenting import also, notes
from tablescribe.service.api.errors import ProblemDocument, problem_document
from tablescribe.service.api.included import Include, respond_including
from tablescribe.service.auth.access import check_not_replaced
from tablescribe.service.auth.sign_in import signed_in
from tablescribe.service.storage.write_loop import Answer, Decision, Reading

# More moves than this would hold up the event loop.
SHORT_BATCH = 20


class QueuedMove(Shape, frozen=True):
    id: Annotated[str, Meta(min_length=1, max_length=80, description="The sender's own, and unique within the game.")]
    observed: Annotated[datetime | None, Meta(description="When the move was seen at the table.")] = None
    seat: Name | None = None
    action: AnyAction = None
    text: MoveText | None = None
    stood: Stood = False


class Batch(Signed, frozen=True):
    moves: Annotated[list[QueuedMove], Meta(max_length=PAGE)]


class BatchReceipt(Receipt, frozen=True):
    accepted: Annotated[list[str], Meta(description="The ids that are now on record.")]
    refused: Annotated[
        ProblemDocument | None, Meta(description="The first refusal, with that move's `id` and `index`.")
    ]


class Conclusion(Signed, frozen=True):
    reason: Ending
    scores: Annotated[Scores, Meta(description="By seat. By default, the present ones.")] = {}
    places: Annotated[Places, Meta(description="By seat, from 1. By default they follow from the scores.")] = {}
    seat: Annotated[Name | None, Meta(description="Who forfeits.")] = None
    seats: Annotated[list[Name], Meta(min_length=1, max_length=100, description="All who forfeit.")] | UnsetType = UNSET
    won: Annotated[bool, Meta(description="Whether a cooperative table won.")] | UnsetType = UNSET


class ConclusionReceipt(Receipt, frozen=True):
    warnings: Annotated[list[str], Meta(description="What the result counts as, if that may not have been meant.")]


class Withdrawal(Signed, frozen=True):
    seat: Annotated[Name | None, Meta(description="By default, the token's own.")] = None


class NewFork(Shape, frozen=True):
    at: Annotated[Seq | None, Meta(description="The last move to keep; by default, the last in force.")] = None
    title: Title = ""
    person: Person = None
    bots: Bots | UnsetType = UNSET


@post(
    "/batches",
    responses=also(200, BatchReceipt, "Nothing was new."),
    opt=notes(example={"moves": [{"id": "phone-1", "observed": "2026-05-02T10:15:00Z", "text": "ana end"}]}),
)
async def append_batch(
    writer: WriteAccess, id: FromPath[str], data: JSONBody[Batch], include: Include = None
) -> Response[BatchReceipt]:
    """Enter a queue of moves up to the first refusal. Safe to send again."""
    queue = [Queued(item.id, _utc(item.observed), item.seat, item.action, item.text, item.stood) for item in data.moves]

    def command(draft: Draft) -> Answer[BatchReceipt]:
        accepted, problem = enter_batch(draft, queue)
        refused = problem_document(problem) if problem else None
        return Answer(
            BatchReceipt(**asdict(receipt(draft)), accepted=accepted, refused=refused), 201 if draft.entries else 200
        )

    answer = await writer.change_game(id, command, data, long=len(queue) > SHORT_BATCH)
    return await respond_including(include, writer, id, answer, BatchReceipt)


def _utc(time: datetime | None) -> str | None:
    """A time with no zone is taken as UTC."""
    if not time:
        return None
    try:
        return (time.astimezone(UTC) if time.tzinfo else time).replace(tzinfo=None).isoformat() + "Z"
    except OverflowError:
        raise Malformed("observed: that time is out of range", field="observed") from None


@post("/conclusions", opt=notes(example={"reason": "time"}))
async def conclude_game(
    writer: WriteAccess, id: FromPath[str], data: JSONBody[Conclusion], include: Include = None
) -> Response[ConclusionReceipt]:
    """End a game at any point. Takes the scribe; for a game that is already over, a judge."""
    if (data.seat or data.seats) and data.reason != "forfeit":
        field = "seat" if data.seat else "seats"
        raise Malformed(f"{field}: it names who forfeits, so goes only with the reason `forfeit`", field=field)

    def command(draft: Draft) -> Answer[ConclusionReceipt]:
        scores, places = (
            {draft.seat_called(seat): figure for seat, figure in given.items()} for given in (data.scores, data.places)
        )
        action = {
            "type": "conclude",
            "reason": data.reason,
            "scores": scores,
            "places": places,
            "against": data.seat and draft.seat_called(data.seat),
            "seats": list(dict.fromkeys(map(draft.seat_called, data.seats or ()))),
            "won": None if data.won is UNSET else data.won,
        }
        _enter(draft, None, action)
        warnings = _doubts(data) if draft.history.ruleset.cooperative else []
        return Answer(ConclusionReceipt(**asdict(receipt(draft)), warnings=warnings))

    return await respond_including(include, writer, id, await writer.change_game(id, command, data), ConclusionReceipt)


def _doubts(report: Conclusion) -> list[str]:
    """Of a cooperative table's result. Programs have always sent these without `won`, so they cannot be refused."""
    if report.won is not UNSET or report.reason != "reported":
        return []
    if not report.places:
        return ['this counts as a loss; if the table won, a judge concludes it again with "won":true']
    if 1 not in report.places.values():
        return ['this counts as a win; if the table lost, a judge concludes it again with "won":false']
    return []


@post("/withdrawals", opt=notes(example={"seat": "bo"}))
async def withdraw_seat(
    writer: WriteAccess, id: FromPath[str], data: JSONBody[Withdrawal], include: Include = None
) -> Response[Receipt]:
    """Withdraw a seat while the others play on. Takes that seat or the scribe."""

    def command(draft: Draft) -> None:
        _enter(draft, data.seat or draft.by.seat, {"type": "withdraw"})

    return await respond_including(include, writer, id, await writer.change_game(id, receipted(command), data), Receipt)


def _enter(draft: Draft, seat: str | None, action: dict[str, Any]) -> None:
    keep_up(draft, sent_move(draft, seat, action, None), lenient=False)


@post("/forks", opt=notes(example={"at": 1}))
async def fork_game(writer: WriteAccess, id: FromPath[str], data: JSONBody[NewFork]) -> Response[Created]:
    """Start a private what-if game from any move. Takes a token that can read the game."""

    async def load(_: Reading) -> History:
        # A fork rests on no log's end, since later moves of the original change nothing in it.
        await check_not_replaced(writer.ledger, writer.grant)
        return (await Caller(writer.ledger, writer.keys, writer.grant).game(id)).history

    async def decide(history: History) -> Decision[OpenedGame]:
        key, bots = writer.keys.public, data.bots or ()
        forked = await to_thread(fork, history, data.at, data.title, data.person, now(), key, bots)
        write = write_for(None, forked)
        write.labels[forked.opened.game] = await writer.ledger.ask(
            game_list.labels_for_fork, writer.ledger.store, history.opened
        )
        return Decision(opening(forked), write, [forked])

    return await created(writer, await writer.write(load, decide))


router = Router(
    "/games/{id:str}",
    tags=["table"],
    guards=[signed_in],
    route_handlers=[append_batch, conclude_game, withdraw_seat, fork_game],
)
