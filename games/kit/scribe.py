"""Moves as people write them down: an `end` may be missing or needless, and an illegal move may have stood."""

from msgspec import Struct
from msgspec.structs import replace

from tablescribe.games.kit.dealer import Chance
from tablescribe.games.kit.moves import AnyMove, End, Move, Show, Withdraw
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.referee import Outcome, judge, legal_moves, needs_chance
from tablescribe.games.kit.rules import NOT_AWAITED, Refusal


class Written(Struct, frozen=True, gc=False):
    """`stood`: it is to be recorded even if it breaks rules that can be broken."""

    move: AnyMove
    stood: bool = False


def judge_written(position: Position, written: Written, chance: Chance | None, *, dry: bool = False) -> list[Outcome]:
    """The outcomes of any left-out `end`s and then of the move; none for an `end` that is to be ignored."""
    move, outcomes = written.move, list[Outcome]()
    while move.seat and not position.result and not isinstance(move.action, Withdraw):
        awaited = position.awaited()
        if needs_chance(awaited):
            break
        # The same seat may be awaited for something else, such as a scoring.
        if isinstance(move.action, End) and move.seat in position.passed and move not in legal_moves(position):
            return outcomes
        if move.seat in awaited.seats:
            break
        if not position.ruleset.spent(position.game) or len(outcomes) == len(position.setup.seats):
            break
        end = judge(position, Move(awaited.seats[0], End()), chance, dry=dry)
        if not chance and needs_chance(end.position.awaited()):
            # That `end` turns a card, which would have been written down.
            break
        outcomes.append(replace(end, implied=True))
        position = end.position
        if dry and needs_chance(position.awaited()):
            return outcomes
    return [*outcomes, _let_stand(position, move) if written.stood else judge(position, move, chance, dry=dry)]


def _let_stand(position: Position, move: AnyMove) -> Outcome:
    """Waive each rule that the move breaks, unless it is one of what cannot physically happen."""
    while True:
        try:
            return judge(position, move, None)
        except Refusal as refusal:
            rule, lapse = refusal.rule, position.ruleset.lapse(position.game)
            if rule is NOT_AWAITED and isinstance(move.action, Show) and lapse:
                rule = lapse[0]
            if not rule.may_stand or rule.id in move.waived:
                raise Refusal(refusal.rule, f"{refusal.message}; that cannot stand") from None
            move = replace(move, waived=(*move.waived, rule.id))
