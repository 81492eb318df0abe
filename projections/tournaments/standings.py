"""Standings, from a tournament's rounds and its games' results. docs/tournaments.md works an example."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Annotated

from msgspec import Meta, Struct

from tablescribe.games.registry import ruleset_named
from tablescribe.projections.result import Result
from tablescribe.projections.tournaments.tournament import Tournament

WIN = 6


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


@dataclass
class _Tally:
    points: Fraction = Fraction(0)
    wins: int = 0
    score: int = 0
    played: int = 0
    byes: int = 0
    met: list[str] = field(default_factory=list)


def game_points(result: Result, seat: str, cooperative: bool) -> Fraction:
    """The share of the table that the seat beat, a tie being half. It averages 3 at a table of any size."""
    if not result.places:
        return Fraction(WIN, 2)
    if cooperative:
        return Fraction(WIN * (seat in result.winners))
    mine, others = result.places[seat], [place for other, place in result.places.items() if other != seat]
    return Fraction(WIN * sum((place > mine) + (place >= mine) for place in others), 2 * len(others))


def standings(tournament: Tournament, results: Mapping[str, Result], upto: int | None = None) -> list[Standing]:
    """After round `upto`, or now. A game counts once it is finished."""
    cooperative = ruleset_named(tournament.opened.ruleset).cooperative
    rounds = [one.paired for one in tournament.rounds[:upto]]
    seated = {
        seat
        for paired in rounds
        for group in (paired.byes, *(table.seats for table in paired.tables))
        for seat in group
    }
    tallies = {player: _Tally() for player in tournament.players if upto is None or player in seated}
    for paired in rounds:
        for player in paired.byes:
            tallies[player].points += WIN
            tallies[player].byes += 1
        for table in paired.tables:
            result = results.get(table.game)
            for seat in table.seats if result and result.status == "finished" else ():
                assert result
                tally = tallies[seat]
                tally.points += game_points(result, seat, cooperative)
                tally.played += 1
                if result.places:
                    tally.wins += seat in result.winners and (cooperative or len(result.winners) < len(table.seats))
                    tally.score += result.scores[seat]
                    tally.met += [other for other in table.seats if other != seat and not cooperative]
    means = {player: tally.points / max(1, tally.played + tally.byes) for player, tally in tallies.items()}
    keys = {
        player: (
            tally.points,
            sum((means[other] for other in tally.met), Fraction(0)) / max(1, len(tally.met)),
            tally.wins,
            tally.score,
        )
        for player, tally in tallies.items()
    }
    rows: list[Standing] = []
    for place, player in enumerate(sorted(keys, key=keys.__getitem__, reverse=True), 1):
        rank = rows[-1].rank if rows and keys[rows[-1].player] == keys[player] else place
        tally, (points, opponents) = tallies[player], (round(float(key), 2) for key in keys[player][:2])
        rows.append(
            Standing(
                rank,
                player,
                points,
                opponents,
                tally.wins,
                tally.score,
                tally.played,
                tally.byes,
                not tournament.players[player],
            )
        )
    return rows
