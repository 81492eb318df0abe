"""Luck tokens: who may add them to a roll, and what a war's dice then come to."""

from msgspec.structs import replace

from tablescribe.games.survival.agenda import Attempt, War
from tablescribe.games.survival.state import Game


def may_declare(game: Game, task: Attempt | War) -> list[str]:
    """Who may add a token to dice that are still to be rolled."""
    if game.version == 1:
        return []
    rollers = [task.seat] if isinstance(task, Attempt) else [seat for side in task.sides for seat in side]
    return [seat for seat in rollers if game.players[seat].luck]


def asked_in_war(game: Game, war: War) -> str | None:
    """Once both dice lie: the next holder on a side that is not ahead, and whose tokens could change the outcome."""
    if game.version == 1 or war.striker is not None or len(war.rolls) < 2:
        return None
    for side, members in enumerate(war.sides):
        holders = [seat for seat in members if game.players[seat].luck and seat not in war.declined]
        if holders and 0 <= war.behind(side) <= sum(game.players[seat].luck for seat in holders):
            return holders[0]
    return None


def tokens(game: Game, seat: str, task: Attempt | War) -> int:
    """What `luck` spends: one token before the dice, and after them as many as it takes."""
    if isinstance(task, Attempt):
        return (task.short_by() or 0) if task.total else 1
    return min(game.players[seat].luck, task.behind(task.side_of(seat)) + 1) if len(task.rolls) == 2 else 1


def with_first_striker(game: Game) -> Game:
    """When nobody has more to add to a war's dice, the higher side strikes first, or a tie is rolled again."""
    war = game.agenda[0] if game.agenda else None
    if not isinstance(war, War) or war.striker is not None or len(war.rolls) < 2 or asked_in_war(game, war):
        return game
    war = replace(war, striker=int(war.behind(0) > 0)) if war.behind(0) else War(war.sides, war.health)
    return replace(game, agenda=(war, *game.agenda[1:]))
