"""What is stored beside the logs: names, results, packs."""

from asyncio import to_thread
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import msgspec

from tablescribe.events.names import SaltedNames
from tablescribe.events.stores import log
from tablescribe.projections.history import Damaged, History
from tablescribe.projections.names import accepted, bindings_of
from tablescribe.projections.stored import game_list
from tablescribe.projections.stored.game_list import Summary
from tablescribe.projections.tournaments.statistics import Figures, players_moves
from tablescribe.projections.tournaments.tournament import Round, Tournament
from tablescribe.service.pacing import paced
from tablescribe.service.storage.ledger import Ledger


async def game_labels(ledger: Ledger, history: History) -> dict[str, Any]:
    return await ledger.ask(game_list.labels_of_game, ledger.store, history.opened)


async def seat_names(ledger: Ledger, history: History) -> dict[str, str]:
    return game_list.names_in(await game_labels(ledger, history))


async def player_names(ledger: Ledger, tournament: Tournament) -> dict[str, str]:
    return game_list.names_in(await _player_labels(ledger, tournament))


async def _player_labels(ledger: Ledger, tournament: Tournament) -> dict[str, Any]:
    return (await ledger.ask_for(len(tournament.players), log.labels, ledger.store, [tournament.id]))[tournament.id]


async def names_for_record(ledger: Ledger, history: History) -> SaltedNames:
    return game_list.names_beside(await game_labels(ledger, history), bindings_of(history))


async def names_for_archive(ledger: Ledger, tournament: Tournament) -> SaltedNames:
    found = game_list.names_beside(await _player_labels(ledger, tournament), tournament.bindings)
    # Someone may have entered since the log was read.
    return accepted(found, tournament.bindings, tournament.players)


async def summaries(ledger: Ledger, tournament: Tournament) -> dict[str, Summary]:
    return await ledger.ask_for(len(tournament.places), game_list.of_tournament, ledger.store, tournament.id)


async def figures(ledger: Ledger, tournament: Tournament) -> list[Figures]:
    async with ledger.lock("figures"):
        return await to_thread(ledger.figures.of, tournament)


async def games(ledger: Ledger, *rounds: Round) -> list[History]:
    return await histories(ledger, [table.game for one in rounds for table in one.paired.tables])


async def games_of_player(ledger: Ledger, tournament: Tournament, player: str) -> list[History]:
    """Less any that cannot be read at all."""
    found = []
    for game, place in tournament.places.items():
        if player in place.seats:
            with suppress(Damaged):
                found.append(await ledger.history(game))
    return found


async def histories(ledger: Ledger, ids: Iterable[str]) -> list[History]:
    return [await ledger.history(game) async for game in paced(ids)]


async def moves_in_play(ledger: Ledger, listed: Iterable[Summary]) -> dict[str, int]:
    """How many players' moves each unfinished game has. The list of games does not change with every move."""
    moves = {}
    async for game in paced(listed):
        if game.status == "playing":
            with suppress(Damaged):
                moves[game.id] = (await ledger.history(game.id)).memo(_move_count) if game.version > 1 else 0
    return moves


def _move_count(history: History) -> int:
    return len(players_moves(history))


async def pack(ledger: Ledger, tournament: Tournament) -> dict[str, Any]:
    document = await ledger.ask(log.document, ledger.store, tournament.opened.pack)
    if not document:
        raise Damaged("the tournament's pack is missing", 1)
    return msgspec.json.decode(document, type=dict[str, Any])
