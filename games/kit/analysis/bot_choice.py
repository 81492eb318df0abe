"""The move that a bot makes, at each level."""

from collections.abc import Sequence

from tablescribe.events.types.record import BotLevel
from tablescribe.games.kit.analysis.model import Model, model_of
from tablescribe.games.kit.chance.dealer import Stream
from tablescribe.games.kit.moves import AnyMove, End
from tablescribe.games.kit.notation.move_text import write_move
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.referee import legal_moves

# What each level multiplies its ruleset's share of `casual` choices by.
CASUAL: dict[BotLevel, int] = {"easy": 2, "normal": 1, "hard": 0}
# Worths that differ by less are the same.
ROUNDING = 1e-5


def choose(position: Position, seat: str, level: BotLevel = "hard", game: str = "") -> AnyMove | None:
    """The model's move, or the simple bot's in a game that has no model. None if the seat has no move to make now."""
    model = model_of(position.ruleset)
    moves = [move for move in legal_moves(position) if move.seat == seat]
    if not moves or position.awaits_cuts:
        return moves[0] if moves else None
    if not model:
        return position.ruleset.bot(position.game, moves, Stream(repr(position.game), "bot"))
    firsts = model.model_spec.shortlist(position.game, moves)
    luck = _luck(position, firsts, game)
    casual = luck.below(100) < CASUAL[level] * position.ruleset.casual
    if casual and (fair := sensible(model, position, firsts, moves)):
        firsts = [luck.choice(fair)]
    return next((option.move for option in model.ranked(position, firsts)), None)


def sensible(model: Model, position: Position, firsts: Sequence[AnyMove], legal: Sequence[AnyMove]) -> list[AnyMove]:
    """The better half of the first steps, but for any that is no better than ending the turn.

    Only the order of their worths counts, so a level does not depend on how sure of itself the model is.
    """
    if len(firsts) <= 2:
        return []
    options = model.options(position, firsts)
    if options[0].position.result:
        return []
    ends = [move for move in legal if isinstance(move.action, End)]
    idle = model.options(position, ends)[0].worth + ROUNDING if ends else float("-inf")
    better = options[: (len(options) + 1) // 2]
    return [one.move for one in better if one.worth > idle and one.move not in ends and not one.position.result]


def _luck(position: Position, moves: Sequence[AnyMove], game: str) -> Stream:
    """Drawn from what the table has seen, so that every node makes the same move, and makes it again after an undo.

    Until a card or dice are seen all games look alike, so the id of the `game` varies an opening, such as a hero.
    """
    turned = sum(len(deck.seen) for shuffles in position.decks.values() for deck in shuffles)
    seen = repr((turned, position.rolls, position.scores(), list(map(write_move, moves))))
    return Stream(seen if turned or position.rolls else seen + game, "bot")
