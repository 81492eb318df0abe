"""Reading the turn fixes of older records, which store no consequences. This copy of the rule must never change."""

from tablescribe.games.explorers.state import Game
from tablescribe.games.kit import TurnStarted


def turn_given(game: Game, seat: str) -> TurnStarted:
    return TurnStarted(seat, game.pack.table.hunger)
