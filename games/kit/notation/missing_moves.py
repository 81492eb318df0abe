"""Telling a scribe what is missing before a show or a roll."""

from tablescribe.events.types.sentences import listed
from tablescribe.games.kit.moves import End, Roll, Show
from tablescribe.games.kit.notation.entered_moves import end_of_turn, omissible, way_to
from tablescribe.games.kit.notation.move_text import write_move
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.referee import legal_moves, needs_chance

ADVISED_MOVES = 6


def advice_before(position: Position, seen: Show | Roll) -> str:
    """What to enter before a show or a roll that is not awaited, where that is plain."""
    if needs_chance(position.awaited()):
        return ""
    has_end = End in position.ruleset.own_actions
    way = way_to(position, seen, lambda at: omissible(at) or (end_of_turn(at) if has_end else None))
    befores = [position, *(outcome.position for outcome in way)]
    if ends := [outcome.move for outcome, before in zip(way, befores, strict=False) if not omissible(before)]:
        return f"{ends[0].seat} can still act, so enter {listed([f'`{write_move(end)}`' for end in ends])} first"
    legal = legal_moves(position)
    if len(legal) > ADVISED_MOVES or any(isinstance(move.action, End) for move in legal):
        return ""
    return f"enter {' or '.join(f'`{write_move(move)}`' for move in legal)} first"
