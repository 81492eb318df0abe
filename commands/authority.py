"""Who may change a game's line. That depends on what the change does, and not on the route by which it came."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, NoReturn, ParamSpec, TypeVar

from tablescribe.commands.cuts import refuse_cutting_in_the_open
from tablescribe.commands.draft import Draft, command
from tablescribe.games.kit.moves import Conclude
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.rules import HELD, STOOD, Refusal
from tablescribe.inputs.errors import Forbidden, Problem
from tablescribe.projections.history import History, move_of
from tablescribe.projections.identity import in_force
from tablescribe.projections.line import GameEntry
from tablescribe.projections.remedies import disqualified, ruled_moves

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


def acts_as_scribe(draft: Draft, *, typed: bool) -> bool:
    """Whether the author may leave an `end` out. A seat may not, and the admin only at a table or in typed text."""
    role = draft.by.role
    return role != "seat" and (role != "admin" or draft.history.opened.mode == "table" or typed)


def require_table(draft: Draft) -> None:
    if draft.history.opened.mode != "table":
        raise Refusal(STOOD, "this game is seeded, so no illegal move can have been made at a table")


def judges_decisions(history: History, line: list[GameEntry]) -> list[GameEntry]:
    """Those of these moves that are a judge's: remedies, moves with an adjustment, forfeits, and late results."""
    ruled = ruled_moves(history, min((history.origin(entry.seq) for entry in line), default=history.version))
    return [
        entry
        for entry in line
        if (ruled and history.origin(entry.seq) in ruled)
        or _overrides(history, entry)
        or _judges_forfeit(history, entry)
    ]


def refuse_changing(history: History, decision: GameEntry) -> NoReturn:
    """Refuse to change one of the `judges_decisions`, naming its ruling if it has one."""
    origin = history.origin(decision.seq)
    seq, why = ruled_moves(history, origin).get(origin), "is a judge's decision"
    if seq and (points := history.docket.rulings[seq].points):
        why = f"has an adjustment of {points:+} by ruling {seq}"
    elif seq:
        why += f" (ruling {seq})"
    raise Forbidden(f"move {origin} {why}, so it takes a judge to undo or change it")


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
        if heads := [entry.head for entry in added if entry.head]:
            _keep_decisions(history, history.path(head, after=min(heads)))
            _keep_seeded_result(history, head)
    refuse_cutting_in_the_open(history)
    for entry in conclusions:
        assert isinstance(entry.action, Conclude)
        before = history.position_after(entry.parent or 1)
        _require_won_or_lost(before, entry.action)
        _refuse_a_result_that_would_not_count(history, before, entry.action)


def _is_new(history: History, entry: GameEntry) -> bool:
    return not entry.replaces or move_of(history.entry(entry.replaces)) != move_of(entry)


def _overrides(history: History, entry: GameEntry) -> bool:
    return entry.kind == "conclusion" and bool(history.position_after(entry.parent or 1).result)


def _keep_decisions(history: History, dropped: list[GameEntry]) -> None:
    line = in_force(history)
    for decision in judges_decisions(history, dropped):
        origin = history.origin(decision.seq)
        if origin not in line or move_of(history.entry(line[origin])) != move_of(decision):
            refuse_changing(history, decision)


def _keep_seeded_result(history: History, head: int) -> None:
    """Once a seeded game is over its cards are known, so anyone could make up a better ending."""
    ending = history.position_after(head).result
    if history.opened.mode == "seeded" and ending and ending != history.position.result:
        raise Forbidden("only a judge reopens a seeded game, or changes its result")


def _require_won_or_lost(before: Position, result: Conclude) -> None:
    if not before.ruleset.cooperative:
        if result.won is not None:
            raise Problem("won: it is for a cooperative game; give this one's scores or places", field="won")
        return
    # Time that runs out during play says that the game was not won.
    ran_out = result.reason == "time" and not (before.result or result.places)
    nobody_left = {*before.withdrawn, *result.forfeiting} >= set(before.setup.seats)
    if result.won is None and not (result.reason in ("void", "abandoned") or ran_out or nobody_left):
        raise Problem("won: this game is cooperative, so say whether the table won, and give no places", field="won")


def _refuse_a_result_that_would_not_count(history: History, before: Position, result: Conclude) -> None:
    """A seat that has withdrawn comes last whatever is reported, so a report that it won would be quietly ignored."""
    playing = [seat for seat in before.setup.seats if seat not in (*before.withdrawn, *result.forfeiting)]
    scores, ruled_out = before.scores() | result.scores, disqualified(history)
    for seat in before.withdrawn if playing and result.reason != "void" else ():
        if result.places:
            ahead = seat in result.places and any(
                result.places.get(other, 101) > result.places[seat] for other in playing
            )
        else:
            ahead = scores[seat] != before.scores()[seat] and all(scores[seat] > scores[other] for other in playing)
        if ahead and seat not in (*result.forfeiting, *ruled_out):
            raise Problem(
                f"{seat} has withdrawn, and so would come last whatever this result says; "
                f"take the withdrawal back first, or give places with {seat} last"
            )
