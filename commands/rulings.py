"""Disputes, rulings and their remedies; holds, confirmations and notes."""

from collections.abc import Sequence

from msgspec.structs import replace

from tablescribe.commands import undo
from tablescribe.commands.amendments import Amendment, amend
from tablescribe.commands.draft import Draft, command
from tablescribe.commands.edits import Edit
from tablescribe.commands.moves import play
from tablescribe.events.decoding import nearest
from tablescribe.events.errors import Forbidden, Malformed, Problem
from tablescribe.events.types.rulings import Confirmed, Disputed, Held, Noted, Resumed, Ruled
from tablescribe.games.kit.moves import AnyMove, Conclude, Move, Withdraw
from tablescribe.games.kit.rules import Refusal
from tablescribe.games.kit.turns import listed
from tablescribe.projections.history import History
from tablescribe.projections.identity import in_force, present
from tablescribe.projections.remedies import remedy_of


def dispute(draft: Draft, move: int | None, claim: str) -> None:
    if draft.by.role == "viewer":
        raise Forbidden("a dispute is opened by a seat or the scribe")
    draft.note(Disputed(draft.history.origin(move_at(draft.history, move)), claim))


def attach_note(draft: Draft, move: int | None, text: str) -> None:
    draft.note(Noted(draft.history.origin(move_at(draft.history, move)), text))


def hold(draft: Draft, held: bool, reason: str) -> None:
    _require_judge(draft, "holding and resuming a game")
    if draft.history.docket.held == held:
        raise Problem("the game is already held" if held else "the game is not held")
    draft.note(Held(reason) if held else Resumed(reason))


def confirm(draft: Draft, reason: str) -> None:
    _require_judge(draft, "confirming a result")
    if not draft.history.position.result:
        raise Problem("the game has no result yet")
    draft.note(Confirmed(reason))


@command
def rule(
    draft: Draft, ruling: Ruled, rewind_to: int | None = None, edits: Sequence[Edit] = (), fixes: Sequence[AnyMove] = ()
) -> None:
    """Give a ruling and apply its remedy. Superseding one lifts its warning, adjustment or forfeit."""
    _require_judge(draft, "a ruling")
    history, seq = draft.history, draft.history.version + 1
    check_ruling(history, ruling)
    known = history.ruleset.rule_by_id
    if ruling.rule not in known and ruling.rule.startswith(tuple({one.partition(".")[0] + "." for one in known})):
        raise Malformed(f"rule: the rule book has no '{ruling.rule}'{nearest(ruling.rule, known)}", field="rule")
    lifted = history.docket.rulings.get(ruling.supersedes or 0)
    draft.note(replace(ruling, move=history.origin(ruling.move), fixes=len(fixes)))
    if ruling.supersedes and lifted and lifted.remedy == "forfeit":
        _lift_forfeit(draft, remedy_of(history, ruling.supersedes, lifted), seq, rewind_to)
    if ruling.remedy == "rewind":
        undo.undo(draft, rewind_to or _before(history, ruling.move), f"ruling {seq}")
    elif edits:
        amend(draft, Amendment(edits, f"ruling {seq}", seq))
    elif ruling.remedy == "forfeit" and ruling.seat:
        over: AnyMove = Move("", Conclude("forfeit", against=ruling.seat))
        play(draft, over if history.position.result else Move(ruling.seat, Withdraw()))
    for place, fix in enumerate(fixes):
        try:
            play(draft, fix)
        except Problem as problem:
            raise problem.at(f"remedy.fixes[{place}]", field="remedy.fixes") from None


def _lift_forfeit(draft: Draft, remedy: list[int], seq: int, rewind_to: int | None) -> None:
    line = in_force(draft.history)
    for origin in line.keys() & remedy:
        # The rewind takes it back. Judging the later moves without it could only hint at sealed cards.
        if rewind_to and present(draft.history, rewind_to) < line[origin]:
            continue
        try:
            amend(draft, Amendment([Edit("delete", origin)], f"ruling {seq} lifts the forfeit"))
        except Refusal as refusal:
            refusal.add(f"play has gone on without that seat, so rewind `to` a move before {origin}")
            raise


def _before(history: History, move: int) -> int:
    origin, line = history.origin(move), in_force(history)
    if origin not in line:
        raise Problem(f"remedy.to: move {origin} is not in force; say where to rewind to", field="remedy.to")
    return history.entry(line[origin]).parent or 1


def check_ruling(history: History, ruling: Ruled) -> None:
    require_move(history, ruling.move)
    seats = history.opened.seats
    if (ruling.seat or ruling.remedy in ("warning", "adjustment", "forfeit")) and ruling.seat not in seats:
        raise Malformed(f"remedy.seat: it must be a seat{nearest(ruling.seat or '', seats)}", field="remedy.seat")
    if bool(ruling.points) != (ruling.remedy == "adjustment"):
        raise Malformed("remedy.points: an adjustment has points, and no other remedy", field="remedy.points")
    if ruling.supersedes and ruling.supersedes not in history.docket.rulings:
        in_force = listed(list(map(str, history.docket.rulings)), "none")
        raise Problem(
            f"supersedes: ruling {ruling.supersedes} is not among the rulings in force: {in_force}", field="supersedes"
        )
    if ruling.dispute and not (ruling.dispute <= history.version and history.entry(ruling.dispute).kind == "dispute"):
        raise Problem(f"dispute: number {ruling.dispute} is not a dispute", field="dispute")


def require_move(history: History, seq: int) -> None:
    if not history.is_head(seq):
        raise Problem(f"move: number {seq} is not a move", field="move")


def move_at(history: History, seq: int | None) -> int:
    """The present seq of a move, from any that it has had. By default, the last move in force."""
    if seq is None:
        return history.line.head
    require_move(history, seq)
    return present(history, seq)


def _require_judge(draft: Draft, deed: str) -> None:
    if not draft.by.judges:
        raise Forbidden(f"{deed} takes a judge")
