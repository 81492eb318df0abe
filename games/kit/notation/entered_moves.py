"""Moves as people write them down: some are left out, an `end` may be needless, and an illegal one may have stood."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from tablescribe.games.kit.chance.cutting import Cut
from tablescribe.games.kit.chance.dealer import Chance
from tablescribe.games.kit.moves import AnyMove, End, Move, Roll, Show, Withdraw
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.referee import Outcome, extra_action_breaks, judge, legal_moves, needs_chance
from tablescribe.games.kit.rules import NOT_AWAITED, Refusal


class EnteredMove(Struct, frozen=True, gc=False):
    """`stood`: it is to be recorded even if it breaks rules that can be broken. `inferred`: nobody saw it made."""

    move: AnyMove
    stood: bool = False
    inferred: bool = False


def judge_written(
    position: Position, written: EnteredMove, chance: Chance | None, *, dry: bool = False
) -> list[Outcome]:
    """The outcomes of any left-out moves and then of this one; none for an `end` that is to be ignored."""
    move, outcomes = written.move, list[Outcome]()
    if position.awaits_cuts or isinstance(move.action, Cut):
        return [judge(position, move, chance, dry=dry)]
    if isinstance(move.action, Show | Roll) and not chance:
        outcomes = implied_by(position, move.action)
        position = outcomes[-1].position if outcomes else position
    while move.seat and not position.result and not isinstance(move.action, Withdraw):
        if needs_chance(position.awaited()):
            break
        # The same seat may be awaited for something else, such as a scoring.
        if isinstance(move.action, End) and move.seat in position.passed and move not in legal_moves(position):
            return outcomes
        implied = None if _gone_round(position, outcomes) else _before_move(position, written, chance, dry)
        if not implied or (not chance and needs_chance(implied.position.awaited())):
            # A card that it turns would have been written down.
            break
        outcomes.append(implied)
        position = implied.position
        if dry and needs_chance(position.awaited()):
            return outcomes
    return [*outcomes, _let_stand(position, move) if written.stood else judge(position, move, chance, dry=dry)]


def implied_by(position: Position, seen: Show | Roll) -> list[Outcome]:
    """The moves that were left out before a show or a roll: none, unless they lead to where it is awaited."""
    way = way_to(position, seen, omissible)
    return [replace(outcome, implied=True) for outcome in way]


def _before_move(position: Position, written: EnteredMove, chance: Chance | None, dry: bool) -> Outcome | None:
    """The next move that was left out before a player's."""
    move, ruleset = written.move, position.ruleset
    left_out = omissible(position)
    if not left_out:
        return None
    own, ends = move.seat in position.awaited().seats, isinstance(left_out.action, End)
    # An offer is answered by any move of the kind that it lists, and by one that stood.
    if not ends and (written.stood or (own and (chance or _answers(position, move)))):
        return None
    if own and ends:
        # Only the answer to an offer that the `end` brings, such as armor against the night.
        after = judge(position, left_out, None).position
        if move == left_out or not ruleset.scribing.decline(after.game) or move not in legal_moves(after):
            return None
    return replace(judge(position, left_out, chance, dry=dry), implied=True)


def _answers(position: Position, move: AnyMove) -> bool:
    return any(type(legal.action) is type(move.action) for legal in legal_moves(position))


def omissible(position: Position) -> AnyMove | None:
    ruleset, game = position.ruleset, position.game
    return end_of_turn(position) if ruleset.scribing.spent(game) else ruleset.scribing.decline(game)


def end_of_turn(position: Position) -> AnyMove:
    return Move(position.awaited().seats[0], End())


def _gone_round(position: Position, outcomes: list[Outcome]) -> bool:
    """Whether every seat has already ended a turn, and another turn would be ended."""
    ends = sum(isinstance(outcome.move.action, End) for outcome in outcomes)
    return ends >= len(position.setup.seats) and not position.ruleset.scribing.decline(position.game)


def way_to(position: Position, seen: Show | Roll, step: Callable[[Position], AnyMove | None]) -> list[Outcome]:
    """The moves by `step` after which `seen` is awaited; none if it is already, or if they do not lead there."""
    way = list[Outcome]()
    while True:
        awaited = position.awaited()
        if awaited.dice if isinstance(seen, Roll) else any(reveal.at == seen.at for reveal in awaited.cards):
            return way
        if position.result or needs_chance(awaited) or _gone_round(position, way):
            return []
        move = step(position)
        if not move:
            return []
        try:
            way.append(judge(position, move, None))
        except Refusal:
            return []
        position = way[-1].position


def _let_stand(position: Position, move: AnyMove) -> Outcome:
    """Waive each rule that the move breaks, unless the move is physically impossible."""
    while True:
        try:
            return judge(position, move, None)
        except Refusal as refusal:
            rule, forgotten = refusal.rule, position.ruleset.scribing.forgotten_duty(position.game)
            if rule is NOT_AWAITED and isinstance(move.action, Show) and forgotten:
                rule = forgotten[0]
            if (broken := extra_action_breaks(position, move)) and rule.id == broken[0].id:
                rule = broken[1]
            if not rule.may_stand or rule.id in move.waived:
                raise Refusal(refusal.rule, f"{refusal.message}; that cannot stand") from None
            move = replace(move, waived=(*move.waived, rule.id))
