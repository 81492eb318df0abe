"""A game's result: reading the sheet, concluding the game or correcting it, and withdrawing a seat."""

from contextlib import suppress
from typing import Annotated

from litestar import Response, Router, get, post
from litestar.params import FromPath, JSONBody
from msgspec import Meta
from msgspec.structs import asdict, replace

from tablescribe.commands.draft import Draft
from tablescribe.commands.moves import enter_move, sent_move
from tablescribe.inputs.errors import Missing
from tablescribe.inputs.limits import Name
from tablescribe.projections.history import Damaged, History
from tablescribe.projections.result import sheet_of
from tablescribe.projections.result_details import ResultDetails, details_of, place_warnings
from tablescribe.projections.sheet import ResultSheet
from tablescribe.projections.tournaments.scoring import Scorer, scorer_of
from tablescribe.service.api.answers import Receipt, receipted, written
from tablescribe.service.api.bodies import Attributed, Conclusion
from tablescribe.service.api.dependencies import GameAccess, WriteAccess
from tablescribe.service.api.included import Include, respond_including
from tablescribe.service.api.parameters import At, DryRun
from tablescribe.service.api.schema.documenting import also, notes
from tablescribe.service.storage.ledger import Ledger
from tablescribe.service.storage.write_loop import Answer


class ConclusionReceipt(Receipt, frozen=True):
    warnings: Annotated[list[str], Meta(description="What the result counts as, if that may not have been meant.")]
    result: ResultDetails


class Withdrawal(Attributed, frozen=True):
    seat: Annotated[Name | None, Meta(description="By default, the token's own.")] = None


@get("/result")
async def get_result(game: GameAccess, at: At = None) -> ResultSheet:
    """Get the result sheet, now or at any version: each seat's score, adjustment, total, status and place."""
    return sheet_of(await game.at(at))


@get("/result/details")
async def get_result_details(game: GameAccess) -> ResultDetails:
    """Get the result sheet with the places, rulings and withdrawals that it rests on, and its tournament points."""
    return details_of(game.history, await _scorer(game.ledger, game.history))


@post(
    "/conclusions",
    responses=also(200, ConclusionReceipt, "A dry run."),
    opt=notes(example={"reason": "time"}),
)
async def conclude_game(
    writer: WriteAccess, id: FromPath[str], data: JSONBody[Conclusion], dry_run: DryRun = False, include: Include = None
) -> Response[ConclusionReceipt]:
    """End a game at any point, or replace its result. Takes the scribe; for a game that is already over, a judge."""
    scorer = await _scorer(writer.ledger, await writer.ledger.history(id, trust_cache=True))

    def command(draft: Draft) -> Answer[ConclusionReceipt]:
        data.enter(draft)
        answer = written(draft)
        receipt = answer.read(Receipt)
        result = replace(details_of(draft.history, scorer), version=receipt.version)
        warnings = _level_warnings(result) + place_warnings(draft.history)
        return Answer(ConclusionReceipt(**asdict(receipt), warnings=warnings, result=result), answer.status)

    answer = await writer.change_game(id, command, data, dry_run=dry_run)
    return await respond_including(include, writer, id, answer, ConclusionReceipt)


def _level_warnings(result: ResultDetails) -> list[str]:
    level = len(result.winners) > 1 and result.won is None and not result.given_places
    if level and not any(line.score for line in result.sheet.seats.values()):
        return ["No score is on record, so the players share the win at 0."]
    return []


async def _scorer(ledger: Ledger, history: History) -> Scorer | None:
    """None unless the game counts in a tournament on this server."""
    if seating := history.opened.seating:
        with suppress(Missing, Damaged):
            tournament = await ledger.tournament(seating.tournament)
            return None if history.opened.game in tournament.retired else scorer_of(tournament)
    return None


@post("/withdrawals", opt=notes(example={"seat": "bo"}))
async def withdraw_seat(
    writer: WriteAccess, id: FromPath[str], data: JSONBody[Withdrawal], include: Include = None
) -> Response[Receipt]:
    """Withdraw a seat while the others play on. Takes that seat or the scribe."""

    def command(draft: Draft) -> None:
        enter_move(draft, sent_move(draft, data.seat or draft.by.seat, {"type": "withdraw"}, None), lenient=False)

    return await respond_including(include, writer, id, await writer.change_game(id, receipted(command), data), Receipt)


router = Router(
    "/games/{id:str}", tags=["table"], route_handlers=[get_result, get_result_details, conclude_game, withdraw_seat]
)
