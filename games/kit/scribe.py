"""Moves as people write them down, where an `end` may be missing or needless."""

from tablescribe.games.kit.dealer import Chance
from tablescribe.games.kit.moves import AnyMove, End, Move
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.referee import Outcome, judge, needs_chance


def judge_written(position: Position, move: AnyMove, chance: Chance | None, *, dry: bool = False) -> list[Outcome]:
    """The outcomes of any left-out `end`s and then of the move; none for an `end` that is to be ignored."""
    outcomes: list[Outcome] = []
    while move.seat and not position.result:
        awaited = position.awaited()
        if needs_chance(awaited) or move.seat in awaited.seats:
            break
        if isinstance(move.action, End) and move.seat in position.passed:
            return outcomes
        if not position.ruleset.spent(position.game) or len(outcomes) == len(position.setup.seats):
            break
        end = judge(position, Move(awaited.seats[0], End()), chance, dry=dry)
        outcomes.append(Outcome(end.move, end.events, end.position, implied=True))
        position = end.position
        if dry and chance and needs_chance(position.awaited()):
            return outcomes
    return [*outcomes, judge(position, move, chance, dry=dry)]
