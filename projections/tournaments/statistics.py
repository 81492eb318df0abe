"""Statistics across finished games. Void ones are left out."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean, median
from typing import Annotated

from msgspec import Meta, Struct

from tablescribe.projections.history import History
from tablescribe.projections.progress import players_moves
from tablescribe.projections.result import Result, result_of
from tablescribe.projections.timing import timing
from tablescribe.projections.tournaments.scoring import Scorer


class Performance(Struct, frozen=True):
    games: int
    wins: int
    mean_place: float
    mean_score: float


class SeatPerformance(Performance, frozen=True):
    table_size: int
    seat: Annotated[int, Meta(description="The place in the order of play, from 1.")]


class Spread(Struct, frozen=True):
    least: float
    median: float
    most: float


class Statistics(Struct, frozen=True):
    """Figures over a tournament's finished games."""

    games: int
    by_player: dict[str, Performance]
    by_seat: list[SeatPerformance]
    moves: Annotated[Spread | None, Meta(description="Moves a game, of the games that were recorded move by move.")]
    minutes: Annotated[Spread | None, Meta(description="The length of those games, from the first player's move on.")]


class Figures(Struct, frozen=True):
    """One game's part in the statistics. `minutes` is None if no move of it can be timed."""

    seats: tuple[str, ...]
    result: Result
    moves: int
    minutes: float | None


Finish = tuple[bool, int, int]


def figures_of(history: History) -> Figures:
    played = players_moves(history)
    made = history.memo(timing).made if played else {}
    times = [made[origin] for entry in played if (origin := history.origin(entry.seq)) in made]
    minutes = (max(times) - min(times)).total_seconds() / 60 if times else None
    return Figures(history.opened.seats, result_of(history), len(played), minutes)


def statistics(scorer: Scorer, figures: Iterable[Figures]) -> Statistics:
    players, seats = defaultdict[str, list[Finish]](list), defaultdict[tuple[int, int], list[Finish]](list)
    games = [game for game in figures if game.result.places]
    for game in games:
        result = game.result
        for number, seat in enumerate(game.seats, 1):
            finish = scorer.won(result, seat), result.places[seat], result.scores[seat]
            players[seat].append(finish)
            seats[len(result.places), number].append(finish)
    moves = [game.moves for game in games if game.moves]
    minutes = [game.minutes for game in games if game.minutes is not None]
    by_player = {player: Performance(*_performance(finishes)) for player, finishes in players.items()}
    by_seat = [SeatPerformance(*_performance(finishes), *key) for key, finishes in sorted(seats.items())]
    return Statistics(len(games), by_player, by_seat, _spread(moves), _spread(minutes))


def _performance(finishes: Sequence[Finish]) -> tuple[int, int, float, float]:
    wins, places, scores = zip(*finishes, strict=True)
    return len(finishes), sum(wins), round(fmean(places), 2), round(fmean(scores), 2)


def _spread(values: Sequence[float]) -> Spread | None:
    return Spread(round(min(values), 1), round(median(values), 1), round(max(values), 1)) if values else None
