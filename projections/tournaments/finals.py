"""The finals under scoring 3: the seeds, how each table finished, and how far each finalist got."""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction

from msgspec import Struct

from tablescribe.events.types.tournament import Pairing, RoundPaired
from tablescribe.projections.result import Result
from tablescribe.projections.tournaments.scoring import Scorer, scorer_of
from tablescribe.projections.tournaments.tournament import Round, Tournament

# What a player is ranked by. The greater ranks higher.
Merit = tuple[int | Fraction, ...]


class Finish(Struct, frozen=True):
    """How a player did at a table of a final.

    Those who are level share a `place`. Their `position` differs, by seed, unless they play as one team.
    """

    player: str
    position: int
    place: int
    forfeited: bool


class Finals(Struct, frozen=True):
    """`results` has the finished games. `seeds` numbers every player from 1."""

    tournament: Tournament
    rounds: Sequence[Round]
    results: Mapping[str, Result]
    seeds: Mapping[str, int]

    def tables(self, one: Round) -> tuple[Sequence[Pairing], Sequence[Pairing]]:
        """The tables of the bracket, and the play-offs: those that were added to the round after its pairing."""
        [paired] = self.tournament.entries[one.seq - 1].events
        assert isinstance(paired, RoundPaired)
        return one.paired.tables[: len(paired.tables)], one.paired.tables[len(paired.tables) :]

    def finishes(self, table: Pairing, without: Collection[str] = ()) -> list[Finish]:
        """Best first. Those behind a player in `without` move up a position."""
        scorer, result = scorer_of(self.tournament), self.results.get(table.game)
        forfeited = result.forfeited if result else ()
        places = {seat: _place(scorer, result, seat, len(table.seats)) for seat in table.seats if seat not in without}
        order = sorted(places, key=lambda seat: (seat in forfeited, places[seat], self.seeds[seat]))
        return [
            Finish(
                seat, places[seat] if scorer.cooperative or seat in forfeited else n, places[seat], seat in forfeited
            )
            for n, seat in enumerate(order, 1)
        ]

    def merits(self, before: Mapping[str, Merit]) -> dict[str, Merit]:
        """Every player's merit, given those `before` the finals. Each begins with the last final reached, or 0."""
        merits: dict[str, Merit] = {player: (0, *merit) for player, merit in before.items()}
        for one in self.rounds:
            bracket, play_offs = self.tables(one)
            for table in bracket:
                for finish in self.finishes(table):
                    position = finish.position if table.game in self.results else finish.place
                    # Until the next round is paired, those who would go on to it stand first.
                    position = position if one is self.rounds[-1] else 0
                    merits[finish.player] = one.paired.round, -position, -finish.place, -self.seeds[finish.player]
            for table in play_offs:
                if (result := self.results.get(table.game)) and result.places:
                    # A play-off shares out the ranks that its players hold.
                    held = sorted((merits[seat] for seat in table.seats), reverse=True)
                    merits.update(zip([finish.player for finish in self.finishes(table)], held, strict=True))
        return merits


def finals_of(tournament: Tournament, results: Mapping[str, Result], upto: int | None = None) -> Finals | None:
    """None before the cut, and under an earlier scoring. Whoever was not in at the cut is seeded last."""
    rounds = [one for one in tournament.rounds[:upto] if one.paired.top]
    if not rounds or not scorer_of(tournament).seeds_finals:
        return None
    order = dict.fromkeys([*rounds[0].paired.seeds, *tournament.players])
    finished = {game: result for game, result in results.items() if result.status == "finished"}
    return Finals(tournament, rounds, finished, {player: seed for seed, player in enumerate(order, 1)})


def _place(scorer: Scorer, result: Result | None, seat: str, size: int) -> int:
    """A table with no places is level. Teams are placed against each other: won, undecided, lost."""
    if scorer.cooperative:
        if not result or not (result.places or seat in result.forfeited):
            return 2
        return 1 if scorer.won(result, seat) else 3
    if result and seat in result.forfeited:
        return size
    return result.places.get(seat, 1) if result else 1
