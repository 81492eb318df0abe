"""The moves that would have done in place of a costly one, for a player who tries again."""

from tablescribe.games.kit.analysis.model import model_of
from tablescribe.games.kit.notation.move_text import write_move
from tablescribe.games.kit.referee import legal_moves
from tablescribe.projections.history import History
from tablescribe.replays.analysis.estimates import AnalysedMove, MoveOption


def good_enough(history: History, move: AnalysedMove) -> list[MoveOption]:
    """The legal whole moves that win back most of what a costly move lost, best first."""
    model = model_of(history.ruleset)
    assert model
    before = history.position_after(history.entry(move.seq).parent or 1)
    moves = [legal for legal in legal_moves(before) if legal.seat == move.seat]
    least = move.options[0].chance - move.loss / 3
    return [
        MoveOption(write_move(option.move), round(option.chance, 4))
        for option in model.ranked(before, moves, len(moves))
        if option.chance >= least
    ]
