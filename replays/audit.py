"""What a judge asks of a record."""

from collections.abc import Callable

from msgspec import Struct

from tablescribe.commands.amendments import successors
from tablescribe.commands.rulings import move_at
from tablescribe.events.entry import Author
from tablescribe.events.errors import Problem
from tablescribe.events.types.record import Undone
from tablescribe.events.types.rulings import Amended, Disputed, Noted, Ruled
from tablescribe.games.kit.moves import was_missed
from tablescribe.games.kit.notation import read_written, write_move
from tablescribe.games.kit.referee import legal_moves
from tablescribe.games.kit.rules import Refusal, Rule
from tablescribe.games.kit.scribe import judge_written
from tablescribe.games.kit.view import Points
from tablescribe.projections.docket import Docket
from tablescribe.projections.history import History
from tablescribe.projections.line import GameEntry
from tablescribe.projections.result import Result, breakdown, result_of
from tablescribe.projections.state import State, state_of
from tablescribe.replays.frames import story_of, text_of
from tablescribe.replays.verification import Checks, Verified


class Finding(Struct, frozen=True):
    """An entry of note. `move` is the move that it is on, under its present seq; `seen`, the cards that had been seen.

    `in_force`: a move that is on the line, a dispute that is open, a ruling that is not superseded.
    """

    seq: int
    time: str
    by: Author
    story: str
    reason: str
    move: int | None
    seen: tuple[str, ...]
    waived: tuple[str, ...]
    in_force: bool


class Alternative(Struct, frozen=True):
    text: str
    legal: bool
    rule: Rule | None = None
    message: str = ""


class MoveAudit(Struct, frozen=True):
    """`legal` lists what could have been played in place of this move."""

    seq: int
    text: str
    story: str
    before: State
    after: State
    legal: list[str]
    instead: Alternative | None


class Audit(Checks):
    """`fault` is the first failure of the three checks. `hash` and `version` are the record's receipt."""

    id: str = ""
    version: int = 0
    hash: str = ""
    fault: str | None = None
    result: Result | None = None
    confirmed: bool = False
    seed_known: bool = False
    points: dict[str, list[Points]] = {}
    undos: list[Finding] = []
    amendments: list[Finding] = []
    peeks: list[Finding] = []
    guesses: list[Finding] = []
    stood: list[Finding] = []
    conclusions: list[Finding] = []
    disputes: list[Finding] = []
    rulings: list[Finding] = []
    notes: list[Finding] = []
    move: MoveAudit | None = None


SECTIONS: dict[str, Callable[[GameEntry], object]] = {
    "undos": lambda entry: entry.kind in ("undo", "redo"),
    "amendments": lambda entry: entry.kind == "amendment",
    "peeks": lambda entry: entry.kind == "peek",
    "guesses": lambda entry: was_missed(entry.action),
    "stood": lambda entry: entry.waived,
    "conclusions": lambda entry: entry.kind in ("conclusion", "withdrawal", "confirmation"),
    "disputes": lambda entry: entry.kind == "dispute",
    "rulings": lambda entry: entry.kind == "ruling",
    "notes": lambda entry: entry.kind in ("note", "hold", "resumption"),
}


def audit(history: History, verified: Verified, move: int | None = None, instead: str | None = None) -> Audit:
    checks, current = verified.checks, successors(history)
    report = Audit(checks.chain, checks.deal, checks.rules, history.opened.game, history.version, history.hash)
    report.fault = verified.problem.message if verified.problem else None
    report.result, report.points = result_of(history), breakdown(history, history.line.head, history.position)
    report.confirmed, report.seed_known = history.docket.confirmed, history.custody.seed_known
    # A move that was only judged again is told once, as it now stands.
    repeated = {
        entry.replaces
        for entry in history.entries
        if entry.replaces and entry.action == history.entry(entry.replaces).action
    }
    for name, belongs in SECTIONS.items():
        entries = [entry for entry in history.entries if belongs(entry) and entry.seq not in repeated]
        setattr(report, name, [_finding(history, entry, current) for entry in entries])
    if move is not None or instead is not None:
        report.move = _move_audit(history, move_at(history, move), instead)
    return report


def _finding(history: History, entry: GameEntry, current: dict[int, int]) -> Finding:
    event, docket, first = entry.events[-1], history.docket, entry
    while first.replaces and history.entry(first.replaces).action == entry.action:
        first = history.entry(first.replaces)
    move = current.get(event.move, event.move) if isinstance(event, Disputed | Ruled | Noted) else None
    in_force = {"dispute": entry.seq in docket.disputes, "ruling": entry.seq in docket.rulings}.get(entry.kind, True)
    return Finding(
        entry.seq,
        first.time,
        first.by,
        text_of(entry) if entry.action else story_of(entry),
        "" if entry.action or isinstance(event, Amended) else getattr(event, "reason", ""),
        entry.seq if entry.action else move,
        event.seen if isinstance(event, Undone | Amended) else (),
        entry.waived,
        current.get(entry.seq) == entry.seq if entry.action else in_force,
    )


def _move_audit(history: History, seq: int, instead: str | None) -> MoveAudit:
    entry = history.entry(seq)
    if not entry.parent:
        raise Problem("move: entry 1 is the setup, not a move", field="move")
    before, other = history.position_after(entry.parent), None
    if instead is not None:
        try:
            judge_written(
                before, read_written(history.ruleset, history.opened.seats, instead), history.dealer, dry=True
            )
            other = Alternative(instead, True)
        except Refusal as refusal:
            other = Alternative(instead, False, refusal.rule, refusal.message)
    legal = list(map(write_move, legal_moves(before)))
    # A ruling's points are not the move's doing.
    history = history.copy()
    history.docket = Docket()
    return MoveAudit(
        seq, text_of(entry), story_of(entry), state_of(history, entry.parent), state_of(history, seq), legal, other
    )
