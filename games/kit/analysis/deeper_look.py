"""Check that one move is better than another, by playing on from both with the same cards and dice."""

from statistics import fmean, stdev

from tablescribe.games.kit.analysis.draws import Pick, drawn, shared_luck
from tablescribe.games.kit.analysis.model import Model, Option, considered, side_of
from tablescribe.games.kit.analysis.whole_turns import turn_of
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.referee import judge

# Play goes on for at most so many moves.
MOST_MOVES = 40
# The fewest and the most times that both moves are played on.
FEWEST, MOST = 4, 12


def confirms(model: Model, start: Position, better: Option, played: Option) -> bool:
    """Whether `better` still gains enough when the model plays on. It stops as soon as the answer is clear."""
    side, gains = side_of(start, played.move.seat), list[float]()
    turns, least = model.model_spec.turns_ahead, model.model_spec.least_gain
    for number in range(MOST):
        luck = shared_luck(f"deeper/{number}")
        ends = [played_on(model, start, option.position, luck, turns) for option in (better, played)]
        with_better, with_played = model.chances(ends)[:, side].tolist()
        gains.append(with_better - with_played)
        if len(gains) >= FEWEST and abs(fmean(gains) - least) > 2 * _error(gains):
            break
    return fmean(gains) - _error(gains) > least


def played_on(model: Model, start: Position, position: Position, luck: Pick, turns: int) -> Position:
    """Let the model play every seat from `position`, until so many turns have ended since `start`.

    A position holds no hidden card, so each one is drawn from those that the table had not seen.
    """
    begun = {turn_of(start)}
    for _ in range(MOST_MOVES):
        position = drawn(position, luck)
        begun.add(turn_of(position))
        if position.result or len(begun) > turns:
            break
        shortlists = (considered(model.model_spec, position, seat) for seat in position.awaited().seats)
        if not (moves := next(filter(None, shortlists), None)):
            break
        position = (model.options(position, moves)[0] if len(moves) > 1 else judge(position, moves[0], None)).position
    return drawn(position, luck)


def _error(gains: list[float]) -> float:
    return float(stdev(gains) / len(gains) ** 0.5)
