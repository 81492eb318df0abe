"""Disputes, rulings and their remedies; holds, confirmations and notes."""

from tablescribe.commands import undo
from tablescribe.commands.amendments import Amendment, amend, successors
from tablescribe.commands.draft import Draft, command
from tablescribe.commands.moves import play
from tablescribe.events.decoding import nearest
from tablescribe.events.errors import Forbidden, Malformed, Problem
from tablescribe.events.types.rulings import Confirmed, Disputed, Held, Noted, Resumed, Ruled
from tablescribe.games.kit.moves import AnyMove, Conclude, Move, Withdraw
from tablescribe.games.kit.rules import Refusal
from tablescribe.games.kit.turns import listed
from tablescribe.projections.history import History


def dispute(draft: Draft, move: int | None, claim: str) -> None:
    if draft.by.role == "viewer":
        raise Forbidden("a dispute is opened by a seat or the scribe")
    draft.note(Disputed(move_at(draft.history, move), claim))


def attach_note(draft: Draft, move: int | None, text: str) -> None:
    draft.note(Noted(move_at(draft.history, move), text))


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
def rule(draft: Draft, ruling: Ruled, rewind_to: int | None = None, amendment: Amendment | None = None) -> None:
    """Give a ruling and apply its remedy. Superseding one lifts its warning, adjustment or forfeit."""
    _require_judge(draft, "a ruling")
    history, seq = draft.history, draft.history.version + 1
    check_ruling(history, ruling)
    known = [rule.id for rule in history.ruleset.all_rules]
    if ruling.rule not in known and ruling.rule.startswith(tuple({one.partition(".")[0] + "." for one in known})):
        raise Malformed(f"rule: the rule book has no '{ruling.rule}'{nearest(ruling.rule, known)}", field="rule")
    lifted = history.docket.rulings.get(ruling.supersedes or 0)
    current = successors(history)
    draft.note(ruling)
    if lifted and lifted.remedy == "forfeit" and (forfeit := _forfeit_in_force(history, lifted, current)):
        try:
            amend(draft, Amendment("delete", forfeit, None, f"ruling {seq} lifts the forfeit"))
        except Refusal as refusal:
            if not (rewind_to and rewind_to < forfeit):
                refusal.add(f"play has gone on without that seat, so rewind `to` a move before {forfeit}")
                raise
        current = successors(history)
    if ruling.remedy == "rewind":
        if not (rewind_to or ruling.move in current):
            raise Problem(f"remedy.to: move {ruling.move} is not in force; say where to rewind to", field="remedy.to")
        undo.undo(draft, rewind_to or history.entry(current[ruling.move]).parent or 1, f"ruling {seq}")
    elif amendment:
        amend(draft, amendment)
    elif ruling.remedy == "forfeit" and ruling.seat:
        over: AnyMove = Move("", Conclude("forfeit", against=ruling.seat))
        play(draft, over if history.position.result else Move(ruling.seat, Withdraw()))


def _forfeit_in_force(history: History, ruling: Ruled, current: dict[int, int]) -> int | None:
    forfeits = [(ruling.seat, Withdraw()), (None, Conclude("forfeit", against=ruling.seat))]
    entries = map(history.entry, set(current.values()))
    return max((entry.seq for entry in entries if (entry.seat, entry.action) in forfeits), default=None)


def check_ruling(history: History, ruling: Ruled) -> None:
    move_at(history, ruling.move)
    seats = history.opened.seats
    if (ruling.seat or ruling.remedy in ("warning", "adjustment", "forfeit")) and ruling.seat not in seats:
        raise Malformed(f"remedy.seat: it must be a seat{nearest(ruling.seat or '', seats)}", field="remedy.seat")
    if bool(ruling.points) != (ruling.remedy == "adjustment"):
        raise Malformed("remedy.points: an adjustment has points, and no other remedy", field="remedy.points")
    if ruling.supersedes and ruling.supersedes not in history.docket.rulings:
        in_force = listed(list(map(str, history.docket.rulings)), "none")
        raise Problem(
            f"supersedes: entry {ruling.supersedes} is not among the rulings in force: {in_force}", field="supersedes"
        )
    if ruling.dispute and not (ruling.dispute <= history.version and history.entry(ruling.dispute).kind == "dispute"):
        raise Problem(f"dispute: entry {ruling.dispute} is not a dispute", field="dispute")


def move_at(history: History, seq: int | None) -> int:
    """By default, the last move in force."""
    if seq is not None and not history.is_head(seq):
        raise Problem(f"move: entry {seq} is not a move", field="move")
    return seq or history.line.head


def _require_judge(draft: Draft, deed: str) -> None:
    if not draft.by.judges:
        raise Forbidden(f"{deed} takes a judge")
