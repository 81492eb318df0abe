"""A game's line as whole moves, each with its steps, cards and dice: the same whether it is seeded or at a table."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tablescribe.games.kit.analysis.spec import ModelSpec
from tablescribe.games.kit.chance.cutting import Cut
from tablescribe.games.kit.moves import AnyMove, Move, Roll, Show, Withdraw, was_missed
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.referee import judge, needs_chance
from tablescribe.games.kit.rules import Refusal
from tablescribe.projections.history import History, move_of
from tablescribe.replays.analysis.in_view import as_seen, noted_in


class WholeMove(Struct, frozen=True):
    """Entries `seq` to `last`. They lead from `before`, by way of `chosen` where no card is turned yet, to `after`."""

    seq: int
    last: int
    move: AnyMove
    before: Position
    chosen: Position
    after: Position
    # One of its cards or rolls is only a guess, so its luck is not known.
    missed: bool = False

    @property
    def is_choice(self) -> bool:
        """Whether a player chose it from the legal moves."""
        if not self.move.seat or self.move.waived or isinstance(self.move.action, Withdraw):
            return False
        return not needs_chance(self.before.awaited())


def whole_moves(history: History, model_spec: ModelSpec[Any]) -> tuple[Position, list[WholeMove]]:
    """The position once the game is dealt, and the moves from there."""
    noted = noted_in(event for entry in history.path() for event in entry.events)
    dealt, wholes = history.start, list[WholeMove]()
    for entry, _, recorded in history.walk(history.path()):
        before, after = wholes[-1].after if wholes else dealt, as_seen(recorded, model_spec, noted)
        follows = entry.action is None or isinstance(entry.action, Show | Roll | Cut)
        if follows and not wholes:
            dealt = after
            continue
        if follows:
            whole = wholes.pop()
        elif wholes and (longer := _continued(model_spec, wholes[-1], move_of(entry))):
            whole = longer
            wholes.pop()
        else:
            move = move_of(entry)
            whole = WholeMove(entry.seq, entry.seq, move, before, _chosen(before, move) or after, after)
        missed = whole.missed or (was_missed(entry.action) and after.game != before.game)
        wholes.append(replace(whole, last=entry.seq, after=after, missed=missed))
    return dealt, wholes


def _continued(model_spec: ModelSpec[Any], whole: WholeMove, step: AnyMove) -> WholeMove | None:
    if step.seat != whole.move.seat or step.waived or not whole.is_choice:
        return None
    action = model_spec.joined(whole.after.game, whole.move.action, step.action)
    if not action or not (chosen := _chosen(whole.before, Move(step.seat, action))):
        return None
    return replace(whole, move=Move(step.seat, action), chosen=chosen)


def _chosen(before: Position, move: AnyMove) -> Position | None:
    """None for a recorded move that the rules refuse, as a tampered record can hold."""
    try:
        return judge(before, move, None).position
    except Refusal:
        return None
