"""The move that a bot makes."""

from tablescribe.games.kit.analysis.model import model_of
from tablescribe.games.kit.chance.dealer import Stream
from tablescribe.games.kit.moves import AnyMove
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.referee import legal_moves


def choose(position: Position, seat: str) -> AnyMove | None:
    """The model's move, or the simple bot's in a game that has no model. None if the seat has no move to make now."""
    model = model_of(position.ruleset)
    if model and not position.awaits_cuts:
        best = model.best(position, seat)
        return best.move if best else None
    moves = [move for move in legal_moves(position) if move.seat == seat]
    if not moves or position.awaits_cuts:
        return moves[0] if moves else None
    return position.ruleset.bot(position.game, moves, Stream(repr(position.game), "bot"))
