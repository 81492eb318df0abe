"""Reading the turn fixes of older records, which store no consequences. This copy of the rule must never change."""

from tablescribe.games.card_game.state import Game
from tablescribe.games.kit import TurnStarted


def turn_given(game: Game, seat: str) -> TurnStarted:
    return TurnStarted(seat, max(0, game.pack.table.actions - game.players[seat].shovels))
