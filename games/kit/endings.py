"""Endings from outside the rules: a conclusion, or a withdrawal that leaves too few."""

from msgspec.structs import replace

from tablescribe.events.entry import Event
from tablescribe.games.kit.moves import AnyMove, Conclude
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.turns import Finished, Withdrew, finish


def as_correction(position: Position, move: AnyMove) -> AnyMove:
    """Mark a conclusion that is made now, so that it replaces any result before it."""
    if position.result and isinstance(move.action, Conclude) and move.action.adds_forfeits:
        return replace(move, action=replace(move.action, instead=True))
    return move


def concluded(position: Position, action: Conclude) -> Finished:
    seats, ruleset, standing = position.setup.seats, position.ruleset, position.scores() | action.scores
    scores = {seat: standing[seat] for seat in seats}
    earlier = position.result if action.adds_forfeits else None
    if action.reason == "void" or (earlier and not earlier.places):
        return Finished("void", scores, {}, (), fixed=True)
    out = _out(position, *action.forfeiting, *(earlier.out if earlier else ()))
    if ruleset.cooperative and action.won is not None:
        team = finish(action.reason, dict.fromkeys(seats, 0), out)
        return replace(team, scores=scores, winners=team.winners if action.won else (), fixed=True)
    if given := earlier.places if earlier else action.places:
        ranked = finish(action.reason, {seat: -given.get(seat, max(given.values()) + 1) for seat in seats}, out)
        winners = ranked.winners if not earlier or earlier.winners else ()
        return replace(ranked, scores=scores, winners=winners, fixed=not earlier or earlier.fixed)
    ending = finish(action.reason, scores, out, ruleset.play.ties(position.game))
    undecided = action.reason == "abandoned" or (
        action.reason == "forfeit" and not (action.forfeiting or action.scores)
    )
    return replace(ending, winners=(), fixed=True) if ruleset.cooperative or undecided else ending


def withdrawal(position: Position, seat: str) -> list[Event]:
    if len(position.setup.seats) - len(position.withdrawn) > 1 + (not position.ruleset.cooperative):
        return [Withdrew(seat)]
    if seat in position.ruleset.play.out(position.game):
        return [Withdrew(seat)]
    return [Withdrew(seat), finish("forfeit", position.scores(), _out(position, seat))]


def _out(position: Position, *more: str) -> tuple[str, ...]:
    out = {*position.withdrawn, *position.ruleset.play.out(position.game), *more}
    return tuple(seat for seat in position.setup.seats if seat in out)
