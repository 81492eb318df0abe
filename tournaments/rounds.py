"""Pairing and closing rounds."""

import secrets
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from tablescribe.commands.draft import Draft, command
from tablescribe.commands.moves import play
from tablescribe.commands.new_game import Plan, open_game
from tablescribe.events.entry import Author
from tablescribe.events.errors import Conflict, Missing, Problem
from tablescribe.events.sealing import Sealed, sealed_in
from tablescribe.events.types.record import Seating, Unsealed
from tablescribe.events.types.tournament import (
    Method,
    Pairing,
    RoundClosed,
    RoundPaired,
)
from tablescribe.games.kit import dealer
from tablescribe.games.kit.moves import Conclude, Move
from tablescribe.games.kit.turns import listed
from tablescribe.games.registry import ruleset_named
from tablescribe.projections.history import History
from tablescribe.projections.result import Result
from tablescribe.projections.tournaments.standings import standings
from tablescribe.projections.tournaments.tournament import Round, Tournament
from tablescribe.tournaments.draft import TournamentDraft
from tablescribe.tournaments.pairing import Past, Tables, pair


def round_at(tournament: Tournament, number: int) -> Round:
    if not 1 <= number <= len(tournament.rounds):
        raise Missing(f"there is no round {number}")
    return tournament.rounds[number - 1]


@command
def close_round(draft: TournamentDraft, games: Sequence[History], at_time: bool = False) -> None:
    """Close the latest round, whose `games` these are, and unseal their deal. `at_time` ends those still going."""
    playing = [str(table) for table, game in enumerate(games, 1) if not game.position.result]
    number = len(draft.tournament.rounds)
    if playing and not at_time:
        raise Conflict(f"round {number} is still being played at table {listed(playing)}; conclude those games first")
    draft.rest_on(games)
    draft.add(RoundClosed(number))
    for game in games:
        if game.sealed or not game.position.result:
            table = Draft(game, draft.by, draft.time)
            if not game.position.result:
                play(table, Move("", Conclude("time")))
            if game.sealed:
                table.note(Unsealed())
            draft.keep(game, table.history)


@command
def pair_round(
    draft: TournamentDraft,
    results: Mapping[str, Result],
    pack: dict[str, Any],
    method: Method,
    given: Tables,
    byes: list[str],
) -> None:
    tournament, opened, number = draft.tournament, draft.tournament.opened, len(draft.tournament.rounds) + 1
    seats, active = (
        ruleset_named(opened.ruleset).seats,
        [player for player, is_in in tournament.players.items() if is_in],
    )
    if len(active) < seats[0]:
        raise Problem(f"a round needs at least {seats[0]} players, and there are {len(active)}")
    if method == "manual":
        _check_seating(active, given, byes, seats)
    else:
        points = {row.player: row.points for row in standings(tournament, results)}
        past, luck = (
            Past([one.paired for one in tournament.rounds]),
            dealer.Stream(opened.pairing_seed, f"round/{number}"),
        )
        given, byes = pair(
            {player: points[player] for player in active}, opened.table_size, seats[0], past, luck, method == "swiss"
        )
    deal = Sealed(secrets.token_hex(32), secrets.token_hex(32)) if opened.same_deal else Sealed()
    plans = [
        Plan(
            opened.ruleset,
            tuple(table),
            opened.mode,
            deal.seed if opened.mode == "seeded" else None,
            opened.options,
            f"{opened.name[:160]}: round {number}, table {place}",
            pack=pack,
            version=opened.ruleset_version,
            seating=Seating(tournament.id, number, place, opened.same_deal),
            salt=deal.salt or secrets.token_hex(32),
        )
        for place, table in enumerate(given, 1)
    ]
    commitment = dealer.commitment(deal.salt or "", deal.seed) if deal.seed else None
    draft.add(
        RoundPaired(number, method, tuple(Pairing(plan.id, plan.seats) for plan in plans), tuple(byes), commitment),
        deal,
    )
    for plan in plans:
        draft.keep(None, open_game(plan, draft.by, draft.time).done())


def _check_seating(active: Sequence[str], tables: Tables, byes: Sequence[str], seats: range) -> None:
    named = Counter([*byes, *(player for table in tables for player in table)])
    faults = {
        "not in the tournament": [player for player in named if player not in active],
        "seated twice": [player for player, times in named.items() if times > 1],
        "neither seated nor given a bye": [player for player in active if player not in named],
        f"not a table of {seats[0]} to {seats[-1]}": [
            f"table {place}" for place, table in enumerate(tables, 1) if len(table) not in seats
        ],
    }
    for cause, culprits in faults.items():
        if culprits:
            raise Problem(f"tables: {cause}: {listed(culprits[:10])}", field="tables")


def shared_seed(tournament: Tournament, number: int) -> str:
    seed = sealed_in(tournament.rows[round_at(tournament, number).seq - 1]).seed
    if not seed:
        raise Problem("this tournament's tables do not share a deal")
    return seed


def stacked_games(tournament: Tournament, number: int, pack: dict[str, Any], time: str) -> list[History]:
    """A same-deal round's opening as the dealer would deal it, for each size of table in it."""
    seed, opened = shared_seed(tournament, number), tournament.opened
    tables = {len(table.seats): table.seats for table in round_at(tournament, number).paired.tables}
    plans = [
        Plan(opened.ruleset, seats, "seeded", seed, opened.options, pack=pack, version=opened.ruleset_version)
        for seats in tables.values()
    ]
    return [open_game(plan, Author("judge"), time).history for plan in plans]
