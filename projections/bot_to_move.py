"""Which of a game's bots is to move."""

from tablescribe.games.kit.referee import legal_moves, needs_chance
from tablescribe.projections.history import History


def bot_to_move(history: History) -> str | None:
    """Bots wait during a hold, and while an undo awaits consent, since a move would close the request."""
    bots = history.opened.bots
    if not bots or history.docket.held or history.line.request or history.damage or not history.has_its_rules:
        return None
    position = history.position
    awaited = position.awaited()
    ready = [seat for seat in awaited.seats if seat in bots]
    if not ready or needs_chance(awaited):
        return None
    if len(awaited.seats) == 1 or position.awaits_cuts:
        return ready[0]
    # People go first. A bot is so quick that it would otherwise use up a turn that it shares with them.
    movers = [move.seat for move in legal_moves(position)]
    return movers[0] if movers and set(movers) <= set(bots) else None


def people_playing(history: History) -> tuple[str, ...]:
    """The seats that are not bots, and have not withdrawn."""
    out = (*history.opened.bots, *history.position.withdrawn)
    return tuple(seat for seat in history.opened.seats if seat not in out)
