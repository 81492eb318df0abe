"""Reading the turn fixes of older records, which store no consequences. This copy of the rule must never change."""

from tablescribe.games.builders_and_biomes.state import Game
from tablescribe.games.kit import TurnStarted


def turn_given(game: Game, seat: str) -> TurnStarted:
    return TurnStarted(seat, 2)
