"""A bot's move: choosing it, which takes a while, and entering it."""

from tablescribe.commands.draft import Draft
from tablescribe.commands.moves import keep_up
from tablescribe.events.entry import Author
from tablescribe.events.errors import Problem
from tablescribe.games.kit.cutting import LISTED_WORDS, Cut
from tablescribe.games.kit.dealer import Stream
from tablescribe.games.kit.moves import AnyMove, Move
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.referee import legal_moves
from tablescribe.games.kit.scribe import Written
from tablescribe.projections.bots import bot_to_move
from tablescribe.projections.history import History


def choose(position: Position, seat: str) -> AnyMove | None:
    moves = [move for move in legal_moves(position) if move.seat == seat]
    return position.ruleset.bot(position.game, moves, Stream(repr(position.game), "bot")) if moves else None


def bots_move(history: History) -> AnyMove | None:
    """None if no bot is to move. It sees the position, and never the deal."""
    seat = bot_to_move(history)
    if not seat:
        return None
    if history.position.awaits_cuts:
        # The host runs the bot and knows the secret, so with a free choice of words it could choose the deal.
        return Move(seat, Cut(LISTED_WORDS))
    move = choose(history.position, seat)
    if not move:
        raise Problem(f"the game awaits {seat}, whose bot finds no move")
    return move


def enter_bots_move(draft: Draft, move: AnyMove, head: int) -> None:
    """With the authority of its seat. Nothing is entered if the game has moved from `head`, or stopped, meanwhile."""
    if draft.history.line.head == head and bot_to_move(draft.history) == move.seat:
        draft.by = Author("seat", move.seat, "bot")
        keep_up(draft, Written(move), lenient=False, bot=True)
