"""Endings from outside the rules: a conclusion, or a withdrawal that leaves too few."""

from msgspec.structs import replace

from tablescribe.events.entry import Event
from tablescribe.games.kit.moves import Conclude
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.turns import Finished, Withdrew, finish


def concluded(position: Position, action: Conclude) -> Finished:
    seats, scores = position.setup.seats, position.scores() | action.scores
    out = tuple(seat for seat in seats if seat in (*position.withdrawn, action.against))
    if action.reason == "void":
        return Finished("void", scores, {}, (), fixed=True)
    if action.places:
        places = {seat: action.places.get(seat, max(action.places.values()) + 1) for seat in seats}
        return Finished(action.reason, scores, places, tuple(seat for seat in seats if places[seat] == 1), fixed=True)
    ending = finish(action.reason, scores, out)
    return (
        replace(ending, winners=(), fixed=True)
        if position.ruleset.cooperative or action.reason == "abandoned"
        else ending
    )


def withdrawal(position: Position, seat: str) -> list[Event]:
    out = (*position.withdrawn, seat)
    if len(position.setup.seats) - len(out) > (not position.ruleset.cooperative):
        return [Withdrew(seat)]
    return [Withdrew(seat), finish("forfeit", position.scores(), out)]
