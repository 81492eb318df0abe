"""What one finished game is worth to a player, by the version of the scoring that a tournament pins."""

from fractions import Fraction

from msgspec import Struct

from tablescribe.events.types.tournament import Scoring
from tablescribe.games.absent import is_cooperative
from tablescribe.projections.result import Result
from tablescribe.projections.tournaments.tournament import Tournament

WIN, DRAW = Fraction(6), Fraction(3)


class Scorer(Struct, frozen=True):
    version: Scoring
    cooperative: bool

    @property
    def seeds_finals(self) -> bool:
        """Whether the finals are a bracket of seeds, whose games count in no tie-break."""
        return self.version >= 3

    def points(self, result: Result, seat: str) -> Fraction:
        """The share of the table that the seat beat, a tie being half. It averages 3 at a table of any size."""
        forfeited = result.forfeited if self.version > 1 else ()
        if seat in forfeited:
            return Fraction(0)
        if not result.places:
            return DRAW
        if self.cooperative:
            return WIN if self.won(result, seat) else Fraction(0)
        mine = result.places[seat]
        halves = [
            2 if other in forfeited else (place > mine) + (place >= mine)
            for other, place in result.places.items()
            if other != seat
        ]
        return WIN * sum(halves) / (2 * len(halves))

    def won(self, result: Result, seat: str) -> bool:
        """A tie of the whole table is no win, unless the players are one team."""
        if not self.cooperative:
            return seat in result.winners and len(result.winners) < len(result.places)
        if self.version == 1:
            return seat in result.winners
        return bool(result.winners) and seat not in result.forfeited


def scorer_of(tournament: Tournament) -> Scorer:
    return Scorer(tournament.opened.scoring, is_cooperative(tournament.opened))
