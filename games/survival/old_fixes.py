"""Reading the turn fixes of older records, which store no consequences. This copy of the rule must never change."""

from tablescribe.games.survival.events import Reordered
from tablescribe.games.survival.state import Game


def turn_given(game: Game, seat: str) -> Reordered:
    ahead = next((place for place, group in enumerate(game.queue) if seat in group), None)
    if ahead is not None:
        return Reordered(game.queue[ahead:])
    to_come = {*game.out, *game.group, *(other for group in game.queue for other in group)}
    shared = next((group for group in game.sharing if seat in group), (seat,))
    again = [game.group] if seat in game.group else [tuple(one for one in shared if one not in to_come), game.group]
    return Reordered((*again, *game.queue), tuple(member for group in again for member in group))
