"""Pairing and closing a tournament's rounds."""

from asyncio import to_thread
from typing import Any

import msgspec
from msgspec import Struct

from tablescribe.commands.peeks import Order, deal_of
from tablescribe.events.errors import Conflict, Malformed
from tablescribe.events.limits import Name
from tablescribe.events.sealing import sealed_in
from tablescribe.events.stores import log
from tablescribe.events.types.record import Peeked
from tablescribe.events.types.tournament import Method
from tablescribe.games.kit.chance import Revealed
from tablescribe.projections.history import Damaged, History
from tablescribe.projections.stored import game_list
from tablescribe.projections.tournaments.tournament import Round, Tournament
from tablescribe.service.api.moves import number_in
from tablescribe.service.api.tournaments import change_tournament, tokens_of
from tablescribe.service.auth.tokens import Tokens
from tablescribe.service.calls import AnyCall, Call, Reply, Routes, Shape
from tablescribe.service.storage.write_loop import plain
from tablescribe.tournaments import rounds
from tablescribe.tournaments.rounds import Desk

routes = Routes("tournaments")


class NewRound(Shape, frozen=True):
    """`tables`, each in playing order, and `byes` seat the round by hand. `round` guards against pairing twice."""

    method: Method | None = None
    tables: list[list[Name]] = []
    byes: list[Name] = []
    round: int | None = None


class SeatedTable(Struct, frozen=True):
    """`scribe` is the table's token for the whole event; `tokens` are this game's own."""

    table: int
    game: str
    seats: tuple[str, ...]
    scribe: str
    tokens: Tokens


class PairedRound(Struct, frozen=True):
    round: int
    tables: list[SeatedTable]
    byes: tuple[str, ...]


class Closing(Shape, frozen=True):
    """`time`: first conclude, on time, the games that are still being played."""

    time: bool = False


class ClosedRound(Struct, frozen=True):
    """`seed` is a same-deal round's."""

    round: int
    seed: str | None


class Stacking(Struct, frozen=True):
    """Each deck's order from the top, and the places at which its cards first come up."""

    table_size: int
    decks: list[Order]
    face_up: list[dict[str, Any]]


class Sheet(Struct, frozen=True):
    round: int
    stackings: list[Stacking]


async def games_of(call: AnyCall, one: Round) -> list[History]:
    return [await call.ledger.history(table.game) for table in one.paired.tables]


async def _pack(call: AnyCall, tournament: Tournament) -> dict[str, Any]:
    if not (document := await call.ledger.ask(log.document, call.ledger.store, tournament.opened.pack)):
        raise Damaged("the tournament's pack is missing", 1)
    return msgspec.json.decode(document, type=dict[str, Any])


@routes.post("/v1/tournaments/{id}/rounds", {201: PairedRound}, body=NewRound, example={"method": "swiss"})
async def pair_round(call: Call[NewRound, None]) -> Reply:
    """Pair the next round and open its games, closing the one before. Swiss by default."""
    body = call.body
    method: Method = body.method or ("manual" if body.tables else "swiss")

    async def command(desk: Desk) -> Reply:
        tournament = desk.tournament
        if (method == "manual") != bool(body.tables) or (body.byes and not body.tables):
            raise Malformed("tables: give them for the method `manual`, and only then", field="tables")
        if body.round not in (None, len(tournament.rounds) + 1):
            raise Conflict(f"the next round is {len(tournament.rounds) + 1}, not {body.round}")
        if tournament.rounds and not tournament.rounds[-1].closed:
            await to_thread(rounds.close_round, desk, await games_of(call, tournament.rounds[-1]))
        results = await call.ledger.ask(game_list.of_tournament, call.ledger.store, tournament.id)
        await to_thread(rounds.pair_round, desk, results, await _pack(call, tournament), method, body.tables, body.byes)
        return Reply({"round": len(desk.tournament.rounds)}, 201)

    number = plain(await change_tournament(call, command))["round"]
    tournament, _ = await call.tournament()
    one, scribes = tournament.rounds[number - 1], tokens_of(call, tournament).tables
    tables = [
        SeatedTable(n, game.opened.game, game.opened.seats, scribes[n - 1], call.services.keys.of_game(game))
        for n, game in enumerate(await games_of(call, one), 1)
    ]
    return Reply(PairedRound(number, tables, one.paired.byes), 201)


@routes.post(
    "/v1/tournaments/{id}/rounds/{n}/close", {201: ClosedRound, 200: ClosedRound}, body=Closing, example={"time": True}
)
async def close_round(call: Call[Closing, None]) -> Reply:
    """Close a round whose games are over, and unseal its deal. Takes the organiser or a judge."""

    async def command(desk: Desk) -> Reply:
        one = rounds.round_at(desk.tournament, number_in(call, "n"))
        if not one.closed:
            await to_thread(rounds.close_round, desk, await games_of(call, one), call.body.time)
        seed = sealed_in(desk.tournament.rows[one.seq - 1]).seed
        return Reply(ClosedRound(one.paired.round, seed), 200 if one.closed else 201)

    return await change_tournament(call, command, judges=True)


@routes.post("/v1/tournaments/{id}/rounds/{n}/sheet", {201: Sheet})
async def make_stacking_sheet(call: AnyCall) -> Reply:
    """Get the order in which to stack real cards for a same-deal round. Takes a judge, and is on the record."""
    stackings: list[Stacking] = []

    async def command(desk: Desk) -> Reply:
        number, pack = number_in(call, "n"), await _pack(call, desk.tournament)
        stackings[:] = map(_stacking, rounds.stacked_games(desk.tournament, number, pack, desk.by, desk.time))
        desk.add(Peeked(f"the stacking sheet of round {number}"))
        return Reply({}, 201)

    # The sheet is sealed, so it is never kept as an answer.
    call.key = None
    await change_tournament(call, command, judges=True)
    return Reply(Sheet(number_in(call, "n"), stackings), 201)


def _stacking(game: History) -> Stacking:
    turned = [event for event in game.entries[0].events if isinstance(event, Revealed)]
    face_up = [{"at": event.at, "deck": event.deck, "index": event.index} for event in turned]
    return Stacking(len(game.opened.seats), deal_of(game).orders, face_up)
