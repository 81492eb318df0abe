"""A tournament with no service or games: its log, and results that are simply stated."""

from msgspec.structs import replace

from tablescribe.events.entry import Author
from tablescribe.events.types.record import FORMAT
from tablescribe.events.types.tournament import (
    Dropped,
    Entered,
    Pairing,
    Reseated,
    Reseating,
    RoundCancelled,
    RoundPaired,
    TournamentOpened,
)
from tablescribe.projections.result import Result
from tablescribe.projections.tournaments.standings import standings
from tablescribe.projections.tournaments.tournament import Tournament
from tablescribe.tournaments.draft import TournamentDraft
from tablescribe.tournaments.seating import Wishes, seat_round
from tests.support.playing import TIME

VOID = Result("finished", {}, (), {}, "void", "result-only")


def result(scores, forfeited=()):
    """The highest score wins, and whoever forfeited comes last."""
    merit = {seat: (seat not in forfeited, score) for seat, score in scores.items()}
    places = {seat: 1 + sum(other > mine for other in merit.values()) for seat, mine in merit.items()}
    winners = tuple(seat for seat in scores if places[seat] == 1 and seat not in forfeited)
    return Result("finished", scores, winners, places, "reported", "result-only", forfeited=tuple(forfeited))


def team(seats, won):
    return replace(result(dict.fromkeys(seats, 0)), winners=tuple(seats) if won else ())


class Day:
    def __init__(self, players, size=2, scoring=3, ruleset="card-game"):
        opened = TournamentOpened("t-0", FORMAT, "Open", ruleset, "table", size, False, {}, "", "s", 0, scoring=scoring)
        self.draft, self.results = TournamentDraft(Tournament(opened), Author("judge"), TIME), {}
        self.draft.add(opened)
        self.draft.add(Entered(tuple(players)))

    @property
    def tournament(self):
        return self.draft.tournament

    def preview(self, **wishes):
        return seat_round(self.tournament, self.results, Wishes(**wishes))

    def pair(self, **wishes):
        seated, version = self.preview(**wishes), self.tournament.version
        tables = tuple(Pairing(f"{version}-{n}", tuple(seats)) for n, seats in enumerate(seated.tables))
        number, top = len(self.tournament.rounds) + 1, wishes.get("top", 0)
        self.draft.add(RoundPaired(number, seated.method, tables, tuple(seated.byes), top=top, seeds=seated.seeds))
        return seated

    def record(self, seats, outcome, round=0):
        """In the latest round, unless another is given."""
        [table] = [table for table in self.tournament.rounds[round - 1].paired.tables if set(table.seats) == set(seats)]
        self.results[table.game] = outcome

    def report(self, *tables, round=0):
        for scores in tables:
            self.record(scores, result(scores), round)

    def play(self, *tables, byes=()):
        """A round that is seated by hand, from each table's scores."""
        self.pair(tables=[list(scores) for scores in tables], byes=list(byes))
        self.report(*tables)

    def finish(self, *orders):
        """Each table's players, from its winner down."""
        self.report(*({seat: 50 - place for place, seat in enumerate(order)} for order in orders))

    def reseat(self, table, seats):
        seating = Reseating(f"{self.tournament.version}-again", tuple(seats), table)
        self.draft.add(Reseated(len(self.tournament.rounds), (seating,), ()))

    def cancel(self):
        self.draft.add(RoundCancelled(len(self.tournament.rounds), "a mistake"))

    def drop(self, player):
        self.draft.add(Dropped(player))

    def column(self, name, upto=None):
        return {row.player: getattr(row, name) for row in standings(self.tournament, self.results, upto)}

    def order(self, upto=None):
        return "".join(self.column("rank", upto))
