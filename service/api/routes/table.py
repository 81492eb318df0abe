"""Keeping up with a real table: batches; and forks."""

from asyncio import to_thread
from datetime import UTC, datetime
from typing import Annotated

from litestar import Response, Router, post
from litestar.params import FromPath, JSONBody
from msgspec import UNSET, Meta
from msgspec.structs import asdict

from tablescribe.commands.batches import Queued, enter_batch
from tablescribe.commands.draft import Draft
from tablescribe.commands.forks import fork
from tablescribe.events.entry import now
from tablescribe.events.stores import owners
from tablescribe.inputs.errors import Malformed
from tablescribe.inputs.limits import PAGE, Name, Seq, Title
from tablescribe.projections.history import History
from tablescribe.projections.stored import game_list
from tablescribe.projections.stored.writes import write_for
from tablescribe.service.api.answers import Created, OpenedGame, Receipt, created, opening, receipt
from tablescribe.service.api.bodies import AnyAction, Attributed, Bots, Label, Level, MoveText, Person, Shape, Stood
from tablescribe.service.api.dependencies import Caller, WriteAccess
from tablescribe.service.api.errors import ProblemDocument, problem_document
from tablescribe.service.api.included import Include, respond_including
from tablescribe.service.api.schema.documenting import also, notes
from tablescribe.service.auth.access import check_not_replaced
from tablescribe.service.auth.fair_play import OVERSEEN, check_bots_in_fork
from tablescribe.service.auth.ownership import owner_for
from tablescribe.service.storage.write_loop import Answer, Decision, Reading


class QueuedMove(Shape, frozen=True):
    id: Annotated[str, Meta(min_length=1, max_length=80, description="The sender's own, and unique within the game.")]
    observed: Annotated[datetime | None, Meta(description="When the move was seen at the table.")] = None
    seat: Name | None = None
    action: AnyAction = None
    text: MoveText | None = None
    label: Label = UNSET
    stood: Stood = False


class Batch(Attributed, frozen=True):
    moves: Annotated[list[QueuedMove], Meta(max_length=PAGE)]


class BatchReceipt(Receipt, frozen=True):
    accepted: Annotated[list[str], Meta(description="The ids that are now on record.")]
    refused: Annotated[
        ProblemDocument | None, Meta(description="The first refusal, with that move's `id` and `index`.")
    ]


class NewFork(Shape, frozen=True):
    at: Annotated[Seq | None, Meta(description="The last move to keep; by default, the last in force.")] = None
    title: Title = ""
    person: Person = None
    bots: Bots = ()
    bot_level: Level = UNSET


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

    answer = await writer.change_game(id, command, data, move=queue[0] if len(queue) == 1 else None)
    return await respond_including(include, writer, id, answer, BatchReceipt)


def _utc(time: datetime | None) -> str | None:
    """A time with no zone is taken as UTC."""
    if not time:
        return None
    try:
        return (time.astimezone(UTC) if time.tzinfo else time).replace(tzinfo=None).isoformat() + "Z"
    except OverflowError:
        raise Malformed("observed: that time is out of range", field="observed") from None


@post("/forks", opt=notes(example={"at": 1}))
async def fork_game(writer: WriteAccess, id: FromPath[str], data: JSONBody[NewFork]) -> Response[Created]:
    """Start a private what-if game from any move. Takes a token that can read the game.

    While the game is in play, `bots` takes a judge.
    """

    async def load(_: Reading) -> tuple[History, list[str]]:
        # A fork rests on no log's end, since later moves of the original change nothing in it.
        await check_not_replaced(writer.ledger, writer.grant)
        game = await Caller(writer.ledger, writer.keys, writer.grant).game(id)
        return game.history, await check_bots_in_fork(writer.ledger, game.history, game.access.by) if data.bots else []

    async def decide(loaded: tuple[History, list[str]]) -> Decision[OpenedGame]:
        history, overseen = loaded
        ledger, key, app = writer.ledger, writer.keys.public, writer.grant.app
        level = data.bot_level or None
        forked = await to_thread(fork, history, data.at, data.title, data.person, now(), key, data.bots, app, level)
        write, owner = write_for(None, forked), await ledger.ask(owner_for, ledger.store, writer.grant)
        write.merge(owners.owning(ledger.store, owner, "game", forked.opened.game))
        labels = await ledger.ask(game_list.labels_for_fork, ledger.store, history.opened)
        write.labels[forked.opened.game] = labels | ({OVERSEEN: overseen} if overseen else {})
        return Decision(opening(forked), write, [forked])

    return await created(writer, await writer.write(load, decide))


router = Router(
    "/games/{id:str}",
    tags=["table"],
    route_handlers=[append_batch, fork_game],
)
