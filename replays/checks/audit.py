"""What a judge asks of a record."""

from collections.abc import Callable, Mapping
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from tablescribe.commands.rulings import move_at
from tablescribe.events.bound_texts import ERASED
from tablescribe.events.entry import Author
from tablescribe.events.salted_names import SaltedNames
from tablescribe.events.types.record import SeedOrigin, Undone
from tablescribe.events.types.rulings import Amended, Disputed, Noted, Ruled
from tablescribe.events.types.sentences import Names
from tablescribe.games.kit.chance.cutting import LISTED_WORDS, Cut
from tablescribe.games.kit.fixes.actions import Fix
from tablescribe.games.kit.moves import was_missed
from tablescribe.games.kit.notation.entered_moves import judge_written
from tablescribe.games.kit.notation.move_text import read_written, write_move
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.referee import judge, legal_moves
from tablescribe.games.kit.rules import Refusal, Rule
from tablescribe.games.kit.views.table import Points
from tablescribe.inputs.errors import Problem
from tablescribe.projections.changes import Change
from tablescribe.projections.docket import Docket
from tablescribe.projections.history import History, move_of
from tablescribe.projections.identity import in_force
from tablescribe.projections.line import GameEntry
from tablescribe.projections.name_bindings import NamesVerdict
from tablescribe.projections.remedies import outcomes
from tablescribe.projections.result import Result, breakdown, result_of
from tablescribe.projections.state import State, state_of
from tablescribe.projections.timing import FalseTime, Thinking, timing
from tablescribe.replays.checks.verification import Checks, Verified, verify_log, verify_names
from tablescribe.replays.frames import story_in, summary_of, teller_of, text_of, told_changes


class Finding(Struct, frozen=True):
    """An entry of note."""

    seq: Annotated[int, Meta(description="The entry's number in the log.")]
    time: str
    by: Author
    story: Annotated[str, Meta(description="What happened, in English or in notation.")]
    reason: str
    move: Annotated[int | None, Meta(description="The present seq of the move that it is on.")]
    seen: Annotated[tuple[str, ...], Meta(description="The cards and dice that had been seen.")]
    waived: Annotated[tuple[str, ...], Meta(description="The ids of the rules that the move broke.")]
    in_force: Annotated[
        bool,
        Meta(description="A move that is on the line, an open dispute, a ruling not superseded, or a note not erased."),
    ]
    origin: Annotated[int | None, Meta(description="The seq under which that move was first recorded.")]
    changes: Annotated[list[Change], Meta(description="An amendment's moves, as they were and as they became.")]
    summary: Annotated[str, Meta(description="What happened, always in English, without what `changes` says.")]
    broke: Annotated[tuple[str, ...], Meta(description="The titles of the rules in `waived`.")] = ()
    effect_stays: Annotated[
        bool, Meta(description="A superseded ruling whose rewind, amendment or fix is still part of the game.")
    ] = False
    outcome: Annotated[str, Meta(description="What has become of a ruling, if it or its move has been overturned.")] = (
        ""
    )


class Alternative(Struct, frozen=True):
    """A move that might have been made instead."""

    text: Annotated[str, Meta(description="The move in notation.")]
    legal: bool
    rule: Annotated[Rule | None, Meta(description="The rule that it would break.")] = None
    message: Annotated[str, Meta(description="How it would break that rule.")] = ""


class MoveAudit(Struct, frozen=True):
    """One move, looked at closely."""

    seq: Annotated[int, Meta(description="The move's entry in the log.")]
    text: Annotated[str, Meta(description="The move in notation.")]
    story: Annotated[str, Meta(description="What happened, in English.")]
    before: State
    after: State
    legal: Annotated[list[str], Meta(description="What could have been played in its place.")]
    instead: Annotated[Alternative | None, Meta(description="The verdict on the other move that was asked about.")]
    origin: Annotated[int, Meta(description="The seq under which it was first recorded.")]
    broke: Annotated[list[Alternative], Meta(description="If it stood: how it broke each rule.")]


class Audit(Checks):
    """All that a judge needs to know of a record."""

    id: str = ""
    version: Annotated[int, Meta(description="The seq of the last entry.")] = 0
    hash: Annotated[str, Meta(description="The last entry's hash; with `version`, the record's receipt.")] = ""
    ruleset: Annotated[str, Meta(description="The id of the game that was played.")] = ""
    ruleset_name: Annotated[str, Meta(description="That game's name.")] = ""
    ruleset_version: Annotated[int, Meta(description="The version of the rules that it is judged by.")] = 0
    fault: Annotated[str | None, Meta(description="The first failure of the three checks, names or texts.")] = None
    names: Annotated[NamesVerdict, Meta(description="Whether the log binds these display names.")] = "unchecked"
    result: Result | None = None
    confirmed: Annotated[bool, Meta(description="A judge has confirmed the result.")] = False
    seed_known: Annotated[
        bool, Meta(description="The moves have changed, or been forked, since the deal was unsealed.")
    ] = False
    seed_origin: Annotated[
        SeedOrigin | None,
        Meta(description="Whether the seed was given, drawn by the service, or cut; null if the log does not say."),
    ] = None
    cuts: Annotated[list[Finding], Meta(description="The cuts of the deck, with who entered each.")] = []
    points: Annotated[dict[str, list[Points]], Meta(description="Where each seat's score comes from.")] = {}
    thinking: Annotated[dict[str, Thinking], Meta(description="For each seat that has a move which can be timed.")] = {}
    false_times: Annotated[list[FalseTime], Meta(description="Each `observed` that cannot be true.")] = []
    undos: list[Finding] = []
    amendments: list[Finding] = []
    peeks: Annotated[list[Finding], Meta(description="Looks at the sealed deal, and refusals that hinted at it.")] = []
    renamings: Annotated[list[Finding], Meta(description="Display names that were changed or erased.")] = []
    erasures: Annotated[list[Finding], Meta(description="Notes that were struck out, and other erased texts.")] = []
    guesses: Annotated[
        list[Finding], Meta(description="Cards and rolls that were missed, and moves that were inferred.")
    ] = []
    stood: Annotated[list[Finding], Meta(description="Illegal moves that were let stand.")] = []
    fixes: Annotated[list[Finding], Meta(description="Fixes to the cards, counters or turn.")] = []
    conclusions: Annotated[list[Finding], Meta(description="Conclusions, withdrawals and confirmations.")] = []
    disputes: list[Finding] = []
    rulings: list[Finding] = []
    notes: Annotated[list[Finding], Meta(description="Notes, holds, resumptions and corrections of the day.")] = []
    move: Annotated[MoveAudit | None, Meta(description="The move that was asked about.")] = None


SECTIONS: dict[str, Callable[[GameEntry], object]] = {
    "cuts": lambda entry: isinstance(entry.action, Cut),
    "undos": lambda entry: entry.kind in ("undo", "redo"),
    "amendments": lambda entry: entry.kind == "amendment",
    "peeks": lambda entry: entry.kind == "peek",
    "renamings": lambda entry: entry.kind == "renaming",
    "erasures": lambda entry: entry.kind == "erasure",
    "guesses": lambda entry: was_missed(entry.action) or entry.inferred,
    "stood": lambda entry: entry.waived,
    "fixes": lambda entry: isinstance(entry.action, Fix),
    "conclusions": lambda entry: entry.kind in ("conclusion", "withdrawal", "confirmation"),
    "disputes": lambda entry: entry.kind == "dispute",
    "rulings": lambda entry: entry.kind == "ruling",
    "notes": lambda entry: entry.kind in ("note", "hold", "resumption", "redating"),
}


def audit_stored(history: History, bound: SaltedNames, shown: Names, move: int | None, instead: str | None) -> Audit:
    """Verify a stored game, and audit it. `bound` are the names that an export has, and `shown` those of the pages."""
    verified = verify_log(history)
    if not verified.problem:
        verify_names(verified, history, bound)
    if not verified.problem and bound.names != shown:
        verified.names_verdict = "unbound"
    return audit(history, verified, move, instead, shown)


def audit(
    history: History,
    verified: Verified,
    move: int | None = None,
    instead: str | None = None,
    names: Names | None = None,
) -> Audit:
    history.require_its_package()
    checks, current = verified.checks, in_force(history)
    report = Audit(checks.chain, checks.deal, checks.rules, history.opened.game, history.version, history.hash)
    report.ruleset, report.ruleset_name = history.ruleset.id, history.ruleset.name
    report.ruleset_version = history.opened.ruleset_version
    report.fault = verified.problem.message if verified.problem else None
    report.names = verified.names_verdict
    report.result, report.points = result_of(history), breakdown(history, history.line.head, history.position)
    report.confirmed, report.seed_known = history.docket.confirmed, history.access_state.seed_known
    times = history.memo(timing)
    report.thinking, report.false_times = times.seats, times.false_times
    # A text record gives its seed however the game first came by it.
    report.seed_origin = history.opened.seed_origin if verified.is_log else None
    # A move that was only judged again is told once, as it now stands.
    repeated = {
        entry.replaces
        for entry in history.entries
        if entry.replaces and entry.action == history.entry(entry.replaces).action
    }
    for name, belongs in SECTIONS.items():
        entries = [entry for entry in history.entries if belongs(entry) and entry.seq not in repeated]
        setattr(report, name, [_finding(history, entry, current, names) for entry in entries])
    became = outcomes(history)
    report.rulings = [
        replace(one, effect_stays=became[one.seq][0], outcome=became[one.seq][1]) if one.seq in became else one
        for one in report.rulings
    ]
    if move is not None or instead is not None:
        report.move = _move_audit(history, move_at(history, move), instead, names)
    return report


def _finding(history: History, entry: GameEntry, current: Mapping[int, int], names: Names | None) -> Finding:
    event, docket, first = entry.events[-1], history.docket, entry
    while first.replaces and history.entry(first.replaces).action == entry.action:
        first = history.entry(first.replaces)
    on = event.move if isinstance(event, Disputed | Ruled | Noted) else entry.seq if entry.action else None
    origin = history.origin(on) if on else None
    stands = {"dispute": entry.seq in docket.disputes, "ruling": entry.seq in docket.rulings}.get(entry.kind, True)
    if isinstance(event, Noted):
        stands = event.text != ERASED
    teller = teller_of(history, names)
    return Finding(
        entry.seq,
        first.time,
        first.by,
        text_of(entry) if entry.action else story_in(history, entry, names),
        _doubt(entry) if entry.action or isinstance(event, Amended) else getattr(event, "reason", ""),
        entry.seq if entry.action else current.get(origin or 0, on),
        event.seen if isinstance(event, Undone | Amended) else (),
        entry.waived,
        current.get(origin or 0) == entry.seq if entry.action else stands,
        origin,
        told_changes(history, entry, teller),
        summary_of(history, entry, teller),
        tuple(map(history.ruleset.rule_title, entry.waived)),
    )


def _doubt(entry: GameEntry) -> str:
    """Why a cut does not keep the host from choosing the deal, if it does not."""
    if not isinstance(entry.action, Cut):
        return ""
    if entry.by.seat != entry.seat:
        return f"entered for {entry.seat} by the {entry.by.role}"
    return "the listed words, which anyone could foresee" if entry.action.words == LISTED_WORDS else ""


def _move_audit(history: History, seq: int, instead: str | None, names: Names | None) -> MoveAudit:
    entry = history.entry(seq)
    if not entry.parent:
        raise Problem("move: number 1 is the setup, not a move", field="move")
    before, other = history.position_after(entry.parent), None
    if instead is not None:
        try:
            judge_written(
                before, read_written(history.ruleset, history.opened.seats, instead), history.dealer, dry=True
            )
            other = Alternative(instead, True)
        except Refusal as refusal:
            other = Alternative(instead, False, refusal.cited, refusal.message)
    legal = list(map(write_move, legal_moves(before)))
    story = story_in(history, entry, names)
    # A ruling's points are not the move's doing.
    history = history.copy()
    history.docket = Docket()
    states = state_of(history, entry.parent), state_of(history, seq)
    return MoveAudit(seq, text_of(entry), story, *states, legal, other, history.origin(seq), _broken(before, entry))


def _broken(before: Position, entry: GameEntry) -> list[Alternative]:
    """The refusals that a move would have met, had it not been let stand."""
    found = []
    for count, waived in enumerate(entry.waived):
        try:
            judge(before, replace(move_of(entry), waived=entry.waived[:count]), None, dry=True)
        except Refusal as refusal:
            # An action too many is refused as out of turn, and stands under the rule on actions.
            same = refusal.rule.id == waived
            rule = refusal.cited if same else before.ruleset.rule_by_id.get(waived)
            found.append(Alternative(text_of(entry), False, rule, refusal.message))
    return found
