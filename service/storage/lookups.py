"""What is stored beside the logs: names, results, packs, boxes."""

from asyncio import to_thread
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import msgspec

from tablescribe.club import boxes, offers
from tablescribe.club.boxes import Box, LearntFace
from tablescribe.commands.draft import Offering
from tablescribe.events.salted_names import SaltedNames
from tablescribe.events.stores import log
from tablescribe.projections.history import Damaged, History
from tablescribe.projections.name_bindings import accepted, bindings_of
from tablescribe.projections.progress import Progress, progress_of
from tablescribe.projections.stored import game_list
from tablescribe.projections.stored.game_list import Summary
from tablescribe.projections.tournaments.statistics import Figures
from tablescribe.projections.tournaments.tournament import Round, Tournament
from tablescribe.service.storage.figures import read_figures
from tablescribe.service.storage.ledger import Ledger


async def game_labels(ledger: Ledger, history: History) -> dict[str, Any]:
    return await ledger.ask(game_list.labels_of_game, ledger.store, history.opened)


async def seat_names(ledger: Ledger, history: History) -> dict[str, str]:
    return game_list.names_in(await game_labels(ledger, history))


async def player_names(ledger: Ledger, tournament: Tournament, players: Iterable[str] = ()) -> dict[str, str]:
    """No `players` means all."""
    return game_list.names_in(await _player_labels(ledger, tournament, [game_list.NAME + one for one in players]))


async def _player_labels(ledger: Ledger, tournament: Tournament, wanted: Sequence[str] = ()) -> dict[str, Any]:
    return (await to_thread(log.labels, ledger.store, [tournament.id], wanted))[tournament.id]


async def names_for_record(ledger: Ledger, history: History) -> SaltedNames:
    return game_list.names_beside(await game_labels(ledger, history), bindings_of(history))


async def names_for_archive(ledger: Ledger, tournament: Tournament) -> SaltedNames:
    found = game_list.names_beside(await _player_labels(ledger, tournament), tournament.bindings)
    # Someone may have entered since the log was read.
    return accepted(found, tournament.bindings, tournament.players)


async def summaries(ledger: Ledger, tournament: Tournament) -> dict[str, Summary]:
    return await to_thread(game_list.of_tournament, ledger.store, tournament.id)


async def figures(ledger: Ledger, tournament: Tournament) -> list[Figures]:
    async with ledger.lock("figures"):
        known = ledger.figures.get(tournament.id, {})
        found = ledger.figures[tournament.id] = await to_thread(read_figures, ledger.store, tournament, known)
    return list(found.values())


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
    return [await ledger.history(game) for game in ids]


async def progress_in_play(ledger: Ledger, listed: Iterable[Summary]) -> dict[str, Progress]:
    """What has been entered in each unfinished game. The list of games does not change with every move."""
    found, begun = {}, {}
    for game in listed:
        if game.status == "playing" and game.version <= 1:
            found[game.id] = Progress(0, [])
        elif game.status == "playing":
            with suppress(Damaged):
                begun[game.id] = await ledger.history(game.id)
    return found | await to_thread(lambda: {game: history.memo(progress_of) for game, history in begun.items()})


async def box(ledger: Ledger, id_: str) -> Box:
    return await ledger.ask(boxes.box_with_id, ledger.store, id_)


async def box_name(ledger: Ledger, id_: str | None) -> str | None:
    found = await ledger.ask(boxes.find_box, ledger.store, id_) if id_ else None
    return found.name if found else None


async def learnt_faces(ledger: Ledger, id_: str) -> list[LearntFace]:
    """A box that is not here has none."""
    if not (stamp := await ledger.ask(boxes.stamp_of, ledger.store, id_)):
        return []
    if (faces := ledger.faces.get((id_, stamp))) is None:
        faces = ledger.faces[id_, stamp] = await to_thread(boxes.faces_of, ledger.store, id_)
    return faces


async def offering(ledger: Ledger, history: History, *, head_only: bool) -> Offering | None:
    """What adds its box's faces to a game's positions, if they could matter. A move needs them at the `head_only`."""
    opened = history.opened
    if opened.box and opened.mode == "table" and (not head_only or offers.awaits_faces(history)):
        return partial(offers.offering, await learnt_faces(ledger, opened.box))
    return None


async def with_offers(ledger: Ledger, history: History) -> History:
    """A game for reading, in which the faces that its box has learnt are offered."""
    if history.opened.box and offers.awaits_faces(history):
        return offers.with_offers(history, await learnt_faces(ledger, history.opened.box))
    return history


async def pack(ledger: Ledger, tournament: Tournament) -> dict[str, Any]:
    document = await ledger.ask(log.document, ledger.store, tournament.opened.pack)
    if not document:
        raise Damaged("the tournament's pack is missing", 1)
    return msgspec.json.decode(document, type=dict[str, Any])
