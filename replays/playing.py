"""Making a move."""

from typing import Any

from tablescribe.events.errors import Forbidden, Malformed, Problem
from tablescribe.games.kit.moves import AnyMove
from tablescribe.games.kit.notation import read_move, typed_move
from tablescribe.games.kit.referee import Outcome, judge
from tablescribe.games.kit.scribe import judge_written
from tablescribe.projections.history import History
from tablescribe.replays.draft import Draft


def sent_move(history: History, seat: str | None, action: Any, text: str | None) -> AnyMove:
    """A move as clients send it: as text, as a seat and an action, or as both if they agree."""
    ruleset, seats = history.ruleset, history.opened.seats
    if text is None:
        if action is None:
            raise Malformed("action: give `seat` and `action`, or `text`", field="action")
        return typed_move(ruleset, seats, seat, action)
    try:
        move = read_move(ruleset, seats, text)
    except Problem as problem:
        raise problem.at("text", field="text") from None
    if (seat and seat != move.seat) or (action is not None and typed_move(ruleset, seats, seat, action) != move):
        raise Malformed("text: it is not the same move as `seat` and `action`", field="text")
    return move


def try_move(draft: Draft, move: AnyMove, *, written: bool, dry: bool = False) -> list[Outcome]:
    """Judge a move at the head. `written`: as a scribe writes, where an `end` may be missing or needless."""
    history, by = draft.history, draft.by
    if not by.officiates and (by.role != "seat" or move.seat != by.seat):
        whose = f"for {move.seat}" if move.seat else "that enters cards or dice"
        raise Forbidden(f"{by.seat or 'a ' + by.role} cannot make a move {whose}")
    if written:
        return judge_written(history.position, move, history.dealer, dry=dry)
    return [judge(history.position, move, history.dealer, dry=dry)]


def play(draft: Draft, move: AnyMove, *, written: bool = False) -> None:
    for outcome in try_move(draft, move, written=written):
        draft.record(outcome)
