"""Standings, from a tournament's rounds and its games' results. docs/tournaments.md works an example."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from tablescribe.events.types.tournament import RoundPaired
from tablescribe.projections.result import Result
from tablescribe.projections.tournaments.finals import Merit, finals_of
from tablescribe.projections.tournaments.scoring import DRAW, WIN, Scorer, scorer_of
from tablescribe.projections.tournaments.tournament import Tournament


class Standing(Struct, frozen=True):
    """A player's line in the standings."""

    rank: int
    player: str
    points: Annotated[float, Meta(description="The tournament points from games and byes.")]
    opponents: Annotated[float, Meta(description="The mean of the opponents' points for each round that they played.")]
    wins: int
    score: Annotated[int, Meta(description="The sum of the player's game scores.")]
    played: Annotated[int, Meta(description="How many games the player has finished.")]
    byes: Annotated[int, Meta(description="How many rounds the player sat out.")]
    dropped: Annotated[bool, Meta(description="The player has left the tournament.")]
    name: Annotated[str, Meta(description="The player's display name.")] = ""
    seed: Annotated[int, Meta(description="A finalist's number at the cut, from 1.")] | UnsetType = UNSET


@dataclass
class _Tally:
    points: Fraction = Fraction(0)
    wins: int = 0
    score: int = 0
    played: int = 0
    byes: int = 0
    met: list[str] = field(default_factory=list)
    # The last round of the finals that the player was in, and their points in it. Scorings 1 and 2 rank by it.
    reached: tuple[int, Fraction] = (0, Fraction(0))

    def add(self, scorer: Scorer, result: Result, seat: str) -> None:
        self.points += scorer.points(result, seat)
        self.played += 1
        if result.places:
            self.wins += scorer.won(result, seat)
            self.score += result.scores[seat]
            self.met += [other for other in result.places if other != seat and not scorer.cooperative]

    @property
    def mean(self) -> Fraction:
        return self.points / max(1, self.played + self.byes)

    def merit(self, opponents: Fraction) -> Merit:
        return *self.reached, self.points, opponents, self.wins, self.score


class ReopenedGame(Struct, frozen=True):
    """A closed round's game that is in play again. It gives no points until it has a result."""

    round: int
    table: int
    game: Annotated[str, Meta(description="Its id.")]


def reopened(tournament: Tournament, results: Mapping[str, Result], upto: int | None = None) -> list[ReopenedGame]:
    return [
        ReopenedGame(one.paired.round, number, table.game)
        for one in tournament.rounds[:upto]
        for number, table in enumerate(one.paired.tables, 1)
        if one.closed and table.game in results and results[table.game].status == "playing"
    ]


def standings(tournament: Tournament, results: Mapping[str, Result], upto: int | None = None) -> list[Standing]:
    """After round `upto`, or now. A game counts once it is finished."""
    scorer, rounds = scorer_of(tournament), [one.paired for one in tournament.rounds[:upto]]
    finished = {game: result for game, result in results.items() if result.status == "finished"}
    finals = finals_of(tournament, results, upto)
    totals = _tallies(scorer, rounds, finished)
    players = [player for player in _ranked_players(tournament) if upto is None or player in totals]
    # The tie-breaks come from these.
    tallies = _tallies(scorer, [paired for paired in rounds if not paired.top], finished) if finals else totals
    faced = opponents({player: tally.mean for player, tally in tallies.items()}, {p: tallies[p].met for p in players})
    merits = {player: tallies[player].merit(faced[player]) for player in players}
    seeds: dict[str, int] = {}
    if finals:
        merits = finals.merits(merits)
        seeds = {seat: finals.seeds[seat] for one in finals.rounds for it in one.paired.tables for seat in it.seats}
    rows: list[Standing] = []
    for place, player in enumerate(sorted(players, key=merits.__getitem__, reverse=True), 1):
        rows.append(
            Standing(
                rows[-1].rank if rows and merits[rows[-1].player] == merits[player] else place,
                player,
                round(float(totals[player].points), 2),
                round(float(faced[player]), 2),
                tallies[player].wins,
                tallies[player].score,
                totals[player].played,
                totals[player].byes,
                not tournament.players[player],
                seed=seeds.get(player, UNSET),
            )
        )
    return rows


def opponents(means: Mapping[str, Fraction], met: Mapping[str, Sequence[str]]) -> dict[str, Fraction]:
    """The first tie-break: for each player, the mean of the points a round (`means`) of everyone that they `met`."""
    return {
        player: sum((means[other] for other in others), Fraction(0)) / max(1, len(others))
        for player, others in met.items()
    }


def _ranked_players(tournament: Tournament) -> list[str]:
    """From scoring 2 on, without those who dropped and never had a table."""
    seated = {seat for one in tournament.rounds for table in one.paired.tables for seat in table.seats}
    everyone = tournament.opened.scoring == 1
    return [player for player, is_in in tournament.players.items() if everyone or is_in or player in seated]


def _tallies(scorer: Scorer, rounds: Sequence[RoundPaired], finished: Mapping[str, Result]) -> defaultdict[str, _Tally]:
    """Of everyone who was in one of these rounds."""
    tallies = defaultdict[str, _Tally](_Tally)
    for paired in rounds:
        for player in paired.byes:
            tallies[player].points += WIN
            tallies[player].byes += 1
            if paired.top:
                tallies[player].reached = paired.round, WIN
        for table in paired.tables:
            result = finished.get(table.game)
            for seat in table.seats:
                tally = tallies[seat]
                if result:
                    tally.add(scorer, result, seat)
                if paired.top:
                    tally.reached = paired.round, scorer.points(result, seat) if result else DRAW
    return tallies
