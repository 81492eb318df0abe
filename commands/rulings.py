"""Disputes, rulings and their remedies; holds, confirmations and notes."""

from collections.abc import Sequence

from msgspec.structs import replace

from tablescribe.commands import undo
from tablescribe.commands.amendments import Amendment, amend
from tablescribe.commands.draft import Draft, command
from tablescribe.commands.edits import Edit
from tablescribe.commands.moves import play
from tablescribe.commands.reversals import Reversal, reverse
from tablescribe.events.types.rulings import Confirmed, Disputed, Held, Noted, Resumed, Ruled
from tablescribe.events.types.sentences import listed
from tablescribe.games.kit.fixes.actions import Fix
from tablescribe.games.kit.moves import AnyMove, Move, Withdraw
from tablescribe.games.kit.rules import Refusal
from tablescribe.inputs.decoding import nearest
from tablescribe.inputs.errors import Conflict, Forbidden, Malformed, Problem
from tablescribe.inputs.text import is_blank
from tablescribe.projections.history import History, move_of
from tablescribe.projections.identity import in_force, present
from tablescribe.projections.precedents import rulings_in
from tablescribe.projections.remedies import remedy_of, shows_in_play


def dispute(draft: Draft, move: int | None, claim: str) -> None:
    if draft.by.role == "viewer":
        raise Forbidden("a dispute is opened by a seat or the scribe")
    if is_blank(claim):
        raise Malformed("reason: a dispute needs a reason, and spaces alone will not do", field="reason")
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
) -> Reversal | None:
    """Give a ruling and apply its remedy. Superseding one first lifts or reverses that one's remedy."""
    _require_judge(draft, "a ruling")
    history, seq = draft.history, draft.history.version + 1
    _require_words(judge=ruling.judge, reasons=ruling.reasons, rule=ruling.rule)
    _check_remedy(ruling, rewind_to, edits, fixes)
    check_ruling(history, ruling)
    known = history.ruleset.rule_by_id
    if ruling.rule not in known and ruling.rule.startswith(tuple({one.partition(".")[0] + "." for one in known})):
        raise Malformed(f"rule: the rule book has no '{ruling.rule}'{nearest(ruling.rule, known)}", field="rule")
    lifted = history.docket.rulings.get(ruling.supersedes or 0)
    draft.note(replace(ruling, move=history.origin(ruling.move), fixes=len(fixes)))
    reversal = reverse(draft, ruling.supersedes, lifted, seq) if ruling.supersedes and lifted else None
    # A dry run leaves no peek on record, so it tries nothing that could hint at a sealed card.
    if draft.dry and history.sealed:
        return reversal
    if ruling.supersedes and lifted and lifted.remedy == "forfeit":
        _lift_forfeit(draft, remedy_of(history, ruling.supersedes, lifted), seq, rewind_to)
    _apply_remedy(draft, ruling, seq, rewind_to, edits, fixes)
    if reversal and not reversal.reversed and ruling.supersedes and lifted:
        # The new remedy may itself have taken the old one out of play.
        return reversal if shows_in_play(history, in_force(history), ruling.supersedes, lifted) else None
    return reversal


def expect_rulings(history: History, move: int, version: int | None) -> None:
    """A ruling need not change the moves, so without this two judges could both penalise one of them."""
    if version is None or not history.is_head(move):
        return
    for seq, ruling in rulings_in(history, version):
        if history.origin(ruling.move) == history.origin(move):
            cause = f"expected_version {version} is stale: ruling {seq} has been given on this move since"
            raise Conflict(cause, field="expected_version", version=history.version)


def _require_words(**texts: str) -> None:
    for field, text in texts.items():
        if is_blank(text):
            what = {"judge": "the judge's name", "reasons": "its reasons", "rule": "a rule"}[field]
            raise Malformed(f"{field}: a ruling needs {what}, and spaces alone will not do", field=field)


def _apply_remedy(
    draft: Draft, ruling: Ruled, seq: int, rewind_to: int | None, edits: Sequence[Edit], fixes: Sequence[AnyMove]
) -> None:
    history = draft.history
    if ruling.remedy == "rewind":
        undo.undo(draft, rewind_to or _before(history, ruling.move), f"ruling {seq}")
    elif edits:
        amend(draft, Amendment(edits, f"ruling {seq}", seq))
    elif ruling.remedy == "forfeit" and ruling.seat and _in_play(history, ruling.seat):
        # The ruling itself puts the seat last. This only lets the others play on without it.
        play(draft, Move(ruling.seat, Withdraw()))
    for place, fix in enumerate(fixes):
        try:
            play(draft, fix)
        except Problem as problem:
            raise problem.at(f"remedy.fixes[{place}]", field="remedy.fixes") from None


def _check_remedy(ruling: Ruled, rewind_to: int | None, edits: Sequence[Edit], fixes: Sequence[AnyMove]) -> None:
    given = {"rewind": rewind_to, "amendment": edits, "fix": fixes}
    if any(fields and remedy != ruling.remedy for remedy, fields in given.items()):
        raise Malformed(f"remedy: it has fields that do not go with the type '{ruling.remedy}'", field="remedy")
    if ruling.remedy == "fix" and not (fixes and all(isinstance(move.action, Fix) for move in fixes)):
        raise Malformed("remedy.fixes: give one or more moves that begin with `@fix`", field="remedy.fixes")


def _in_play(history: History, seat: str) -> bool:
    return not (history.position.result or seat in history.position.withdrawn)


def _lift_forfeit(draft: Draft, remedy: list[int], seq: int, rewind_to: int | None) -> None:
    line = in_force(draft.history)
    for origin in line.keys() & remedy:
        # A judge may have amended it into another move since, which is no part of the forfeit.
        if move_of(draft.history.entry(line[origin])) != move_of(draft.history.entry(origin)):
            continue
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
