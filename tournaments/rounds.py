"""Running a tournament: each step gives its new log and the games that it opens or changes."""

import secrets
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from tablescribe.commands.draft import Draft
from tablescribe.commands.moves import play
from tablescribe.commands.new_game import Plan, open_game
from tablescribe.events.chain import Row, canonical, digest, link
from tablescribe.events.entry import Author, Entry
from tablescribe.events.errors import Conflict, Malformed, Missing, Problem, TooLarge
from tablescribe.events.limits import ENTRIES, PLAYERS
from tablescribe.events.sealing import Sealed, sealed_in
from tablescribe.events.stores.log import Write
from tablescribe.events.types.record import FORMAT, Seating, Unsealed
from tablescribe.events.types.tournament import (
    TOURNAMENT_KINDS,
    Dropped,
    Entered,
    Method,
    Pairing,
    RoundClosed,
    RoundPaired,
    TournamentEvent,
    TournamentOpened,
)
from tablescribe.games.kit import dealer
from tablescribe.games.kit.moves import Conclude, Move
from tablescribe.games.kit.turns import listed
from tablescribe.games.registry import ruleset_named
from tablescribe.projections.history import History
from tablescribe.projections.result import Result
from tablescribe.projections.stored import feed
from tablescribe.projections.stored.writes import write_for
from tablescribe.projections.tournaments.standings import standings
from tablescribe.projections.tournaments.tournament import Round, Tournament, extended
from tablescribe.tournaments.pairing import Past, Tables, pair


class Desk:
    """What a `Draft` is to a game. `write` gathers all that is to be stored, in one transaction."""

    def __init__(self, tournament: Tournament, by: Author, time: str) -> None:
        self.tournament, self.by, self.time = tournament, by, time
        self.write = Write()
        self.games: list[History] = []

    def add(self, event: TournamentEvent, sealed: Sealed | None = None) -> None:
        before, seq = self.tournament, self.tournament.version + 1
        if seq > ENTRIES:
            raise TooLarge(f"a tournament holds at most {ENTRIES:,} entries")
        body = canonical(Entry(seq, TOURNAMENT_KINDS[type(event)], self.time, self.by, None, None, (event,)))
        row = Row(seq, body, link(before.hash, body), sealed.stored() if sealed else None)
        self.tournament = extended(before if before.rows else None, [row])
        self.write.merge(Write({before.id: [row]}, statements=feed.statements(before.id, before.id, [seq])))

    def keep(self, before: History | None, after: History) -> None:
        self.write.merge(write_for(before, after))
        self.games.append(after)


def open_tournament(name: str, plan: Plan, table_size: int, same_deal: bool, delay: int, by: Author, time: str) -> Desk:
    """`plan` is that of each game; its seed is the one for pairing."""
    seats = ruleset_named(plan.ruleset).seats
    if table_size not in seats:
        raise Malformed(f"table_size: {plan.ruleset} is for {seats[0]} to {seats[-1]} players", field="table_size")
    # A trial game checks the options and the pack. Its seats are none that an option could name.
    trial = msgspec.structs.replace(plan, seats=tuple(f"{plan.id}-{seat}" for seat in range(table_size)), seed=None)
    game = open_game(trial, by, time).history
    opened = TournamentOpened(
        tournament=f"t-{plan.id}",
        format=FORMAT,
        name=name,
        ruleset=plan.ruleset,
        mode=plan.mode,
        table_size=table_size,
        same_deal=same_deal,
        options=game.opened.options,
        pack=digest(game.documents.pack),
        pairing_seed=plan.seed or secrets.token_hex(16),
        delay=delay,
    )
    desk = Desk(Tournament(opened), by, time)
    desk.write.documents.append(game.documents.pack)
    desk.add(opened)
    return desk


def enter(desk: Desk, count: int) -> tuple[str, ...]:
    already = len(desk.tournament.players)
    if not count:
        raise Malformed("there are no players in this")
    if already + count > PLAYERS:
        raise TooLarge(f"a tournament has at most {PLAYERS:,} players")
    players = tuple(f"p{number}" for number in range(already + 1, already + count + 1))
    desk.add(Entered(players))
    return players


def set_dropped(desk: Desk, player: str, dropped: bool) -> None:
    if desk.tournament.players[player] == dropped:
        desk.add(Dropped(player) if dropped else Entered((player,)))


def round_at(tournament: Tournament, number: int) -> Round:
    if not 1 <= number <= len(tournament.rounds):
        raise Missing(f"there is no round {number}")
    return tournament.rounds[number - 1]


def close_round(desk: Desk, games: Sequence[History], at_time: bool = False) -> None:
    """Close the latest round, whose `games` these are, and unseal their deal. `at_time` ends those still going."""
    playing = [str(table) for table, game in enumerate(games, 1) if not game.position.result]
    number = len(desk.tournament.rounds)
    if playing and not at_time:
        raise Conflict(f"round {number} is still being played at table {listed(playing)}; conclude those games first")
    desk.add(RoundClosed(number))
    for game in games:
        if game.sealed or not game.position.result:
            draft = Draft(game, desk.by, desk.time)
            if not game.position.result:
                play(draft, Move("", Conclude("time")))
            if game.sealed:
                draft.note(Unsealed())
            desk.keep(game, draft.history)


def pair_round(
    desk: Desk, results: Mapping[str, Result], pack: dict[str, Any], method: Method, given: Tables, byes: list[str]
) -> None:
    tournament, opened, number = desk.tournament, desk.tournament.opened, len(desk.tournament.rounds) + 1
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
            seating=Seating(tournament.id, number, place, opened.same_deal),
            salt=deal.salt or secrets.token_hex(32),
        )
        for place, table in enumerate(given, 1)
    ]
    commitment = dealer.commitment(deal.salt or "", deal.seed) if deal.seed else None
    desk.add(
        RoundPaired(number, method, tuple(Pairing(plan.id, plan.seats) for plan in plans), tuple(byes), commitment),
        deal,
    )
    for plan in plans:
        desk.keep(None, open_game(plan, desk.by, desk.time).done())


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


def stacked_games(tournament: Tournament, number: int, pack: dict[str, Any], by: Author, time: str) -> list[History]:
    """A same-deal round's opening as the dealer would deal it, for each size of table in it."""
    one, opened = round_at(tournament, number), tournament.opened
    if not (seed := sealed_in(tournament.rows[one.seq - 1]).seed):
        raise Problem("this tournament's tables do not share a deal")
    tables = {len(table.seats): table.seats for table in one.paired.tables}
    return [
        open_game(Plan(opened.ruleset, seats, "seeded", seed, opened.options, pack=pack), by, time).history
        for seats in tables.values()
    ]
