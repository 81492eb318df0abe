"""Pairing and closing a tournament's rounds."""

from asyncio import to_thread
from typing import Annotated

from litestar import Response, Router, post
from litestar.params import FromPath, JSONBody
from msgspec import Meta, Struct

from tablescribe.commands.peeks import Order, deal_of
from tablescribe.events.entry import now
from tablescribe.events.errors import Conflict, Malformed
from tablescribe.events.limits import Name
from tablescribe.events.sealing import sealed_in
from tablescribe.events.types.record import Peeked
from tablescribe.events.types.tournament import Method
from tablescribe.games.kit.chance import Revealed
from tablescribe.projections.history import History
from tablescribe.service.api.answers import (
    respond,
    respond_with,
)
from tablescribe.service.api.bodies import (
    Shape,
)
from tablescribe.service.api.dependencies import WriteAccess
from tablescribe.service.api.documenting import also, notes
from tablescribe.service.api.parameters import Number
from tablescribe.service.auth.access import (
    require_official,
    require_organiser,
)
from tablescribe.service.auth.sign_in import signed_in
from tablescribe.service.auth.tokens import Tokens
from tablescribe.service.storage import lookups
from tablescribe.service.storage.write_loop import Answer
from tablescribe.tournaments import rounds
from tablescribe.tournaments.draft import TournamentDraft


class NewRound(Shape, frozen=True):
    method: Annotated[Method | None, Meta(description="By default `swiss`, or `manual` if there are `tables`.")] = None
    tables: Annotated[
        list[list[Name]], Meta(description="Seats the round by hand: each table's players, in playing order.")
    ] = []
    byes: Annotated[list[Name], Meta(description="The players who sit it out.")] = []
    round: Annotated[
        int | None, Meta(description="The number that the round should get. It guards against pairing twice.")
    ] = None


class SeatedTable(Struct, frozen=True):
    table: Annotated[int, Meta(description="Its number, from 1.")]
    game: Annotated[str, Meta(description="The id of its game.")]
    seats: tuple[str, ...]
    scribe: Annotated[str, Meta(description="The table's token for the whole tournament.")]
    tokens: Annotated[Tokens, Meta(description="This game's own tokens.")]


class PairedRound(Struct, frozen=True):
    round: int
    tables: list[SeatedTable]
    byes: Annotated[tuple[str, ...], Meta(description="The players who sit it out, and score a win.")]


class Closing(Shape, frozen=True):
    time: Annotated[bool, Meta(description="First conclude, on time, the games that are still being played.")] = False


class ClosedRound(Struct, frozen=True):
    round: int
    seed: Annotated[str | None, Meta(description="The seed of a same-deal round's deal.")]


class FaceUp(Struct, frozen=True):
    """A card that is turned up in the setup."""

    at: Annotated[str, Meta(description="Its place on the table.")]
    deck: str
    index: Annotated[int, Meta(description="Its place in the deck; 0 is the top.")]


class Stacking(Struct, frozen=True):
    """How to stack the cards for tables of one size."""

    table_size: int
    decks: Annotated[list[Order], Meta(description="Each deck's order, from the top.")]
    face_up: list[FaceUp]


class Sheet(Struct, frozen=True):
    round: int
    stackings: list[Stacking]


class _Numbered(Struct, frozen=True):
    round: int


@post("/", opt=notes(example={"method": "swiss"}))
async def pair_round(writer: WriteAccess, id: FromPath[str], data: JSONBody[NewRound]) -> Response[PairedRound]:
    """Pair the next round and open its games, closing the one before. Swiss by default."""
    ledger = writer.ledger
    method: Method = data.method or ("manual" if data.tables else "swiss")

    async def command(draft: TournamentDraft) -> Answer[_Numbered]:
        tournament, number = draft.tournament, len(draft.tournament.rounds) + 1
        if (method == "manual") != bool(data.tables) or (data.byes and not data.tables):
            raise Malformed("tables: give them for the method `manual`, and only then", field="tables")
        if data.round not in (None, number):
            raise Conflict(f"the next round is {number}, not {data.round}")
        if tournament.rounds and not tournament.rounds[-1].closed:
            await to_thread(rounds.close_round, draft, await lookups.games(ledger, tournament.rounds[-1]))
        results, pack = await lookups.summaries(ledger, tournament), await lookups.pack(ledger, tournament)
        await to_thread(rounds.pair_round, draft, results, pack, method, data.tables, data.byes)
        return Answer(_Numbered(number))

    answer = await writer.change_tournament(id, command, require_organiser, whole_round=True)
    tournament = await ledger.tournament(id)
    one, scribes = tournament.rounds[answer.read(_Numbered).round - 1], writer.keys.of_tournament(tournament).tables
    tables = [
        SeatedTable(n, game.opened.game, game.opened.seats, scribes[n - 1], writer.keys.of_game(game))
        for n, game in enumerate(await lookups.games(ledger, one), 1)
    ]
    return respond_with(PairedRound(one.paired.round, tables, one.paired.byes), answer)


@post("/{n:str}/close", responses=also(200, ClosedRound, "It was closed already."), opt=notes(example={"time": True}))
async def close_round(
    writer: WriteAccess, id: FromPath[str], n: Number, data: JSONBody[Closing]
) -> Response[ClosedRound]:
    """Close a round whose games are over, and unseal its deal. Takes the organiser or a judge."""

    async def command(draft: TournamentDraft) -> Answer[ClosedRound]:
        one = rounds.round_at(draft.tournament, n)
        if not one.closed:
            await to_thread(rounds.close_round, draft, await lookups.games(writer.ledger, one), data.time)
        return Answer(ClosedRound(n, sealed_in(draft.tournament.rows[one.seq - 1]).seed), 200 if one.closed else 201)

    return respond(await writer.change_tournament(id, command, require_official, whole_round=True))


@post("/{n:str}/sheet")
async def make_stacking_sheet(writer: WriteAccess, id: FromPath[str], n: Number) -> Response[Sheet]:
    """Get the order in which to stack real cards for a same-deal round. Takes a judge, and is on the record."""

    async def command(draft: TournamentDraft) -> Answer[None]:
        rounds.shared_seed(draft.tournament, n)
        draft.add(Peeked(f"the stacking sheet of round {n}"))
        return Answer(None)

    answer = await writer.change_tournament(id, command, require_official)
    tournament = await writer.ledger.tournament(id)
    games = rounds.stacked_games(tournament, n, await lookups.pack(writer.ledger, tournament), now())
    return respond_with(Sheet(n, list(map(_stacking, games))), answer)


def _stacking(game: History) -> Stacking:
    face_up = [
        FaceUp(event.at, event.deck, event.index) for event in game.entries[0].events if isinstance(event, Revealed)
    ]
    return Stacking(len(game.opened.seats), deal_of(game).orders, face_up)


router = Router(
    "/tournaments/{id:str}/rounds",
    tags=["tournaments"],
    guards=[signed_in],
    route_handlers=[pair_round, close_round, make_stacking_sheet],
)
