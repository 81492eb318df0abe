"""Keeping a cut deal out of anyone's choice: there is one try at it, made without knowing the secret."""

from tablescribe.games.kit.chance.cutting import Cut
from tablescribe.games.kit.moves import AnyMove, Withdraw
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.rules import CUT, Refusal
from tablescribe.projections.history import History
from tablescribe.projections.line import GameEntry


def settles_deal(entry: GameEntry, before: Position, after: Position) -> bool:
    """A cut, or the withdrawal of the last seat that had yet to cut."""
    return isinstance(entry.action, Cut) or bool(before.uncut and not after.uncut and not after.result)


def keep_cuts(history: History, base: int) -> None:
    """Refuse to take back the moves after `base`, if the deal rests on one of them."""
    if history.opened.cut and history.position_after(base).uncut:
        for entry, before, after in history.walk(history.path(after=base)):
            if settles_deal(entry, before, after):
                raise Refusal(CUT, f"the deal rests on move {history.origin(entry.seq)}, so nobody can take it back")


def refuse_amended_cut(position: Position, move: AnyMove) -> None:
    """An amendment is all or nothing, so it could try deals until the moves after the cut held."""
    if isinstance(move.action, Cut) or (isinstance(move.action, Withdraw) and position.uncut == (move.seat,)):
        raise Refusal(CUT, "an amendment cannot cut or deal; enter that as a move")


def refuse_cutting_in_the_open(history: History) -> None:
    """A fork is exempt: it is a what-if, whose seed is marked as known."""
    if history.opened.cut and not (history.sealed or history.opened.fork) and history.position.awaits_cuts:
        raise Refusal(CUT, "the secret has been shown, so the last to cut could choose the deal; open a new game")
