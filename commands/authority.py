"""Who may change a game's line. That depends on what the change does, and not on the route by which it came."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from tablescribe.commands.cuts import refuse_cutting_in_the_open
from tablescribe.commands.draft import Draft, command
from tablescribe.events.errors import Forbidden, Problem
from tablescribe.games.kit.moves import Conclude
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.rules import HELD, STOOD, Refusal
from tablescribe.projections.history import History, move_of
from tablescribe.projections.identity import in_force
from tablescribe.projections.line import GameEntry
from tablescribe.projections.remedies import ruled_moves

P = ParamSpec("P")
T = TypeVar("T")


def changes_line(function: Callable[Concatenate[Draft, P], T]) -> Callable[Concatenate[Draft, P], T]:
    """For a command that a person gives: the game must be open to them, and what comes of it theirs to decide."""

    @command
    @wraps(function)
    def authorised(draft: Draft, /, *args: P.args, **kwargs: P.kwargs) -> T:
        history = draft.history
        head, version = history.line.head, history.version
        _require_open(draft)
        answer = function(draft, *args, **kwargs)
        _check_outcome(draft, head, history.entries[version:])
        return answer

    return authorised


def require_table(draft: Draft) -> None:
    if draft.history.opened.mode != "table":
        raise Refusal(STOOD, "this game is seeded, so no illegal move can have been made at a table")


def judges_decisions(history: History, line: list[GameEntry]) -> list[GameEntry]:
    """Those of these moves that are a judge's: remedies, forfeits, and results given after the end."""
    ruled = ruled_moves(history)
    return [
        entry
        for entry in line
        if (ruled and history.origin(entry.seq) in ruled)
        or _overrides(history, entry)
        or _judges_forfeit(history, entry)
    ]


def _judges_forfeit(history: History, entry: GameEntry) -> bool:
    """The admin key is left out, since at a table it is as often the scribe, and it writes every import."""
    forfeit = entry.kind == "withdrawal" or (isinstance(entry.action, Conclude) and entry.action.reason == "forfeit")
    return forfeit and history.entry(history.origin(entry.seq)).by.role in ("judge", "organiser")


def _require_open(draft: Draft) -> None:
    docket = draft.history.docket
    if draft.by.judges:
        return
    if docket.held:
        raise Refusal(HELD, "a judge has put the game on hold")
    if docket.confirmed:
        raise Forbidden("a judge has confirmed the result, so only a judge can change it")
    if draft.round_closed:
        raise Forbidden("this game's round is closed, so only a judge can change it")


def _check_outcome(draft: Draft, head: int, added: list[GameEntry]) -> None:
    """`head` is the line's from before the entries were `added`."""
    history = draft.history
    conclusions = [entry for entry in added if entry.kind == "conclusion" and _is_new(history, entry)]
    if not draft.by.judges:
        if any(_overrides(history, entry) for entry in conclusions):
            raise Forbidden("the game is over at that point, so only a judge can conclude it otherwise")
        if any(entry.head for entry in added):
            _keep_decisions(history, head)
            _keep_seeded_result(history, head)
    refuse_cutting_in_the_open(history)
    for entry in conclusions:
        assert isinstance(entry.action, Conclude)
        _refuse_a_result_that_would_not_count(history.position_after(entry.parent or 1), entry.action)


def _is_new(history: History, entry: GameEntry) -> bool:
    return not entry.replaces or move_of(history.entry(entry.replaces)) != move_of(entry)


def _overrides(history: History, entry: GameEntry) -> bool:
    return entry.kind == "conclusion" and bool(history.position_after(entry.parent or 1).result)


def _keep_decisions(history: History, head: int) -> None:
    line = in_force(history)
    for decision in judges_decisions(history, history.path(head)):
        origin = history.origin(decision.seq)
        if origin not in line or move_of(history.entry(line[origin])) != move_of(decision):
            raise Forbidden(f"move {origin} is a judge's decision, so only a judge can change it")


def _keep_seeded_result(history: History, head: int) -> None:
    """Once a seeded game is over its cards are known, so anyone could make up a better ending."""
    ending = history.position_after(head).result
    if history.opened.mode == "seeded" and ending and ending != history.position.result:
        raise Forbidden("only a judge reopens a seeded game, or changes its result")


def _refuse_a_result_that_would_not_count(before: Position, result: Conclude) -> None:
    """A seat that has withdrawn comes last whatever is reported, so a report that it won would be quietly ignored."""
    if result.won is not None and not before.ruleset.cooperative:
        raise Problem("won: it is for a cooperative game; give this one's scores or places", field="won")
    playing = [seat for seat in before.setup.seats if seat not in (*before.withdrawn, *result.forfeiting)]
    scores = before.scores() | result.scores
    for seat in before.withdrawn if playing and result.reason != "void" else ():
        if result.places:
            ahead = seat in result.places and any(
                result.places.get(other, 101) > result.places[seat] for other in playing
            )
        else:
            ahead = seat in result.scores and all(scores[seat] > scores[other] for other in playing)
        if ahead and seat not in result.forfeiting:
            raise Problem(
                f"{seat} has withdrawn, and so would come last whatever this result says; "
                f"take the withdrawal back first, or give places with {seat} last"
            )
