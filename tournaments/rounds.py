"""Pairing and closing rounds."""

import secrets
from collections.abc import Mapping, Sequence
from typing import Any

from tablescribe.commands.draft import Draft, command
from tablescribe.commands.moves import play
from tablescribe.commands.new_game import Plan, open_game
from tablescribe.events.entry import Author
from tablescribe.events.sealing import Sealed, sealed_in
from tablescribe.events.types.record import Seating, Unsealed
from tablescribe.events.types.sentences import listed
from tablescribe.events.types.tournament import Pairing, RoundClosed, RoundPaired
from tablescribe.games.kit.chance import dealer
from tablescribe.games.kit.moves import Conclude, Move
from tablescribe.inputs.errors import Conflict, Missing, Problem
from tablescribe.projections.history import History
from tablescribe.projections.result import Result
from tablescribe.projections.tournaments.clock import clock_of, with_extra_time
from tablescribe.projections.tournaments.tournament import Round, Tournament
from tablescribe.tournaments.draft import TournamentDraft
from tablescribe.tournaments.seating import Seated, Wishes, seat_round

_ON_TIME = Move("", Conclude("time"))


def round_at(tournament: Tournament, number: int) -> Round:
    if not 1 <= number <= len(tournament.rounds):
        raise Missing(f"there is no round {number}")
    return tournament.rounds[number - 1]


def is_settled(game: History) -> bool:
    """Whether closing its round adds nothing to it."""
    return bool(game.position.result) and not game.sealed


@command
def call_time(draft: TournamentDraft, games: Sequence[History]) -> list[int]:
    """End the latest round's games, but for those with extra time left, whose tables are returned.

    If there are none, the round closes. `games` are as for `close_round`.
    """
    tournament = draft.tournament
    playing = {tournament.places[game.opened.game].table: game for game in games if not game.position.result}
    spared = with_extra_time(clock_of(tournament, tournament.rounds[-1], draft.time)) & playing.keys()
    if not spared:
        close_round(draft, games, at_time=True)
        return []
    draft.rest_on(games)
    for number, game in playing.items():
        if number not in spared:
            table = Draft(game, draft.by, draft.time)
            play(table, _ON_TIME)
            draft.keep(game, table.done())
    return sorted(spared)


@command
def close_round(draft: TournamentDraft, games: Sequence[History], at_time: bool = False) -> None:
    """Close the latest round, whose `games` these are, and unseal their deal. `at_time` ends those still going.

    The games that swaps replaced are among them, since they may share the deal. One that `is_settled` may be left
    out, if the draft rests on it.
    """
    playing = sorted(draft.tournament.places[game.opened.game].table for game in games if not game.position.result)
    number = len(draft.tournament.rounds)
    if playing and not at_time:
        tables = listed(list(map(str, playing)))
        raise Conflict(f"round {number} is still being played at table {tables}; conclude those games first")
    draft.rest_on(games)
    draft.add(RoundClosed(number))
    for game in games:
        if not is_settled(game):
            table = Draft(game, draft.by, draft.time)
            if not game.position.result:
                play(table, _ON_TIME)
            if game.sealed:
                table.note(Unsealed())
            draft.keep(game, table.history)


@command
def pair_round(draft: TournamentDraft, results: Mapping[str, Result], pack: dict[str, Any], wishes: Wishes) -> Seated:
    tournament, number = draft.tournament, len(draft.tournament.rounds) + 1
    seated = seat_round(tournament, results, wishes)
    deal = Sealed(secrets.token_hex(32), secrets.token_hex(32)) if tournament.opened.same_deal else Sealed()
    plans = [table_plan(tournament, number, place, table, pack, deal) for place, table in enumerate(seated.tables, 1)]
    commitment = dealer.commitment(deal.salt or "", deal.seed) if deal.seed else None
    pairings = tuple(Pairing(plan.id, plan.seats) for plan in plans)
    paired = RoundPaired(
        number, seated.method, pairings, tuple(seated.byes), commitment, wishes.top, wishes.minutes, seated.seeds
    )
    draft.add(paired, deal)
    for plan in plans:
        draft.keep(None, open_game(plan, draft.by, draft.time).done())
    return seated


def table_plan(
    tournament: Tournament, number: int, table: int, seats: Sequence[str], pack: dict[str, Any], deal: Sealed
) -> Plan:
    opened = tournament.opened
    return Plan(
        opened.ruleset,
        tuple(seats),
        opened.mode,
        deal.seed if opened.mode == "seeded" else None,
        opened.options,
        f"{opened.name[:160]}: round {number}, table {table}",
        pack=pack,
        version=opened.ruleset_version,
        key=opened.key,
        seating=Seating(tournament.id, number, table, opened.same_deal),
        cut=opened.cut,
        box=opened.box,
        played_on=tournament.played_on,
        drawn=True,
        names=tournament.name_hashes(seats),
        salt=deal.salt or secrets.token_hex(32),
    )


def shared_seed(tournament: Tournament, one: Round) -> str:
    seed = sealed_in(tournament.rows[one.seq - 1]).seed
    if not seed:
        raise Problem("this tournament's tables do not share a deal")
    return seed


def stacked_games(tournament: Tournament, one: Round, pack: dict[str, Any], time: str) -> list[History]:
    """A same-deal round's opening as the dealer would deal it, for each size of table in it."""
    seed, opened = shared_seed(tournament, one), tournament.opened
    tables = {len(table.seats): table.seats for table in one.paired.tables}
    plans = [
        Plan(opened.ruleset, seats, "seeded", seed, opened.options, pack=pack, version=opened.ruleset_version)
        for seats in tables.values()
    ]
    return [open_game(plan, Author("judge"), time).history for plan in plans]
