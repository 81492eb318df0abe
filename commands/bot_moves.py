"""A bot's move: choosing it, which takes a while, and entering it."""

from tablescribe.commands.draft import Draft
from tablescribe.commands.moves import enter_move
from tablescribe.events.entry import Author
from tablescribe.games.kit.analysis.bot_choice import choose
from tablescribe.games.kit.moves import AnyMove
from tablescribe.games.kit.notation.entered_moves import EnteredMove
from tablescribe.inputs.errors import Problem
from tablescribe.projections.bot_to_move import bot_to_move
from tablescribe.projections.history import History


def bots_move(history: History) -> AnyMove | None:
    """None if no bot is to move. It sees the position, and never the deal.

    It cuts with the listed words: the host knows the secret, so with a free choice of words it could choose the deal.
    """
    seat = bot_to_move(history)
    if not seat:
        return None
    move = choose(history.position, seat, history.opened.bot_level, history.opened.game)
    if not move:
        raise Problem(f"the game awaits {seat}, whose bot finds no move")
    return move


def enter_bots_move(draft: Draft, move: AnyMove, head: int) -> None:
    """With the authority of its seat. Nothing is entered if the game has moved from `head`, or stopped, meanwhile."""
    if draft.history.line.head == head and bot_to_move(draft.history) == move.seat:
        draft.by = Author("seat", move.seat, "bot")
        enter_move(draft, EnteredMove(move), lenient=False, bot=True)
