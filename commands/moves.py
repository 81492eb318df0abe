"""Making a move, and at a table keeping up when the scribe has missed or mistyped a card."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from msgspec.structs import replace

from tablescribe.commands.authority import changes_line, require_table
from tablescribe.commands.draft import Draft, command
from tablescribe.commands.edits import GAVE_UP
from tablescribe.commands.repairs import EVIDENCE, offer_repairs
from tablescribe.commands.rewrites import Rewrite, Step, rewrite, written_line
from tablescribe.commands.short_shows import in_full
from tablescribe.commands.typed_names import read_named, read_own
from tablescribe.events.types.rulings import Amended
from tablescribe.games.kit.chance import guesses
from tablescribe.games.kit.endings import as_correction
from tablescribe.games.kit.moves import AnyMove, Conclude, Roll, Show, Withdraw
from tablescribe.games.kit.notation.entered_moves import EnteredMove, judge_written
from tablescribe.games.kit.notation.missing_moves import advice_before
from tablescribe.games.kit.notation.move_text import typed_move, write_move
from tablescribe.games.kit.referee import Outcome, judge
from tablescribe.games.kit.rules import FINISHED, NOT_AWAITED, Refusal
from tablescribe.inputs.errors import Forbidden, Interrupted, Malformed, Problem, TooMany
from tablescribe.projections.history import History
from tablescribe.projections.identity import base_before


def sent_move(draft: Draft, seat: str | None, action: Any, text: str | None, stood: bool = False) -> EnteredMove:
    """A move as clients send it: as text, as a seat and an action, or as both if they agree."""
    ruleset, seats = draft.history.ruleset, draft.history.opened.seats
    seat = seat and draft.seat_called(seat)
    if text is None:
        if action is None:
            raise Malformed("action: give `seat` and `action`, or `text`", field="action")
        return EnteredMove(typed_move(ruleset, seats, seat, action), stood)
    try:
        if own := seat or draft.by.seat:
            written = read_own(ruleset, seats, draft.names, text, own)
        else:
            written = read_named(ruleset, seats, draft.names, text)
    except Problem as problem:
        raise problem.at("text", field="text") from None
    move = written.move
    if (seat and seat != move.seat) or (action is not None and typed_move(ruleset, seats, seat, action) != move):
        raise Malformed("text: it is not the same move as `seat` and `action`", field="text")
    return EnteredMove(move, stood or written.stood, written.inferred)


def try_move(draft: Draft, written: EnteredMove, *, lenient: bool, dry: bool = False) -> list[Outcome]:
    """Judge a move at the head. `lenient`: as a scribe writes, where an `end` may be missing or needless."""
    history, by, move = draft.history, draft.by, written.move
    if not by.officiates and (by.role != "seat" or move.seat != by.seat or written.stood):
        raise Forbidden(
            f"'{write_move(move)}{' (stood)' if written.stood else ''}' is not for {by.seat or 'a viewer'} to enter"
        )
    if written.stood:
        require_table(draft)
    if isinstance(move.action, Conclude) and history.position.result and not by.judges:
        withdrawn = history.entry(history.line.head).kind == "withdrawal"
        way = (
            "if the withdrawal that ended it was a mistake, undo it first, or reinstate that seat"
            if withdrawn
            else "only a judge can conclude it otherwise"
        )
        raise Refusal(FINISHED, f"the game is over; {way}")
    try:
        if lenient or written.stood:
            return judge_written(history.position, written, history.dealer, dry=dry)
        return [judge(history.position, move, history.dealer, dry=dry)]
    except Refusal as refusal:
        too_soon = refusal.rule is NOT_AWAITED and not history.dealer
        if (
            too_soon
            and isinstance(move.action, Show | Roll)
            and (advice := advice_before(history.position, move.action))
        ):
            refusal.add(advice)
        raise


@command
def play(draft: Draft, /, move: AnyMove, *, lenient: bool = False, stood: bool = False, **extra: Any) -> None:
    outcomes = try_move(draft, EnteredMove(move, stood), lenient=lenient, dry=draft.dry)
    for outcome in outcomes:
        draft.record(outcome, **({} if outcome.implied else extra))


@changes_line
def enter_move(
    draft: Draft, /, written: EnteredMove, *, lenient: bool, waiting: Iterable[EnteredMove] = (), **extra: Any
) -> None:
    """Play a move. If a table game refuses it, revise the guesses to fit it, or else offer repairs.

    The moves that are `waiting` behind it are evidence for those.
    """
    extra["inferred"] = written.inferred
    written = in_full(draft, written, lambda: draft.history.position)
    written = replace(written, move=as_correction(draft.history.position, written.move))
    try:
        play(draft, written.move, lenient=lenient, stood=written.stood, **extra)
    except Refusal as refusal:
        history = draft.history
        guesses = history.position.guesses
        if not (_cards_could_matter(history, written.move, refusal) and (guesses or draft.by.officiates)):
            raise
        try:
            revised = draft.search(_guesses_to_fit, refusal, [written, *islice(waiting, EVIDENCE)])
        except (TooMany, Interrupted):
            if guesses:
                # Other guesses may make the move legal, so it is not known to be a refusal.
                raise
            refusal.add(TOO_BUSY, gave_up=True)
            raise refusal from None
        first = min(revised)
        entries, line = written_line(history.path(after=first - 1))
        later = [Step(entry.seq, revised.get(entry.seq, one)) for entry, one in zip(entries, line, strict=True)]
        reason = "to fit the move that was entered next"
        rewrite(draft, Rewrite(base_before(history, first), later), Amended("guess", first, (), (), reason))
        play(draft, written.move, lenient=lenient, stood=written.stood, **extra)


def _guesses_to_fit(draft: Draft, refusal: Refusal, sent: Sequence[EnteredMove]) -> dict[int, EnteredMove]:
    """By seq, other guesses under which the first move `sent` holds. Or it raises the refusal, with any repairs."""
    history = draft.history
    if history.position.guesses:
        entries, line = written_line(history.path()[1:])
        line.append(sent[0])
        solved, reach, gave_up = guesses.solve(history.position_after(1), line)
        if reach == len(line) and solved[:-1] != line[:-1]:
            return {entry.seq: new for entry, new, old in zip(entries, solved, line, strict=False) if new != old}
        refusal.add(GAVE_UP if gave_up else "no other guess at what was missed makes it legal", gave_up=gave_up)
    if draft.by.officiates:
        offer_repairs(draft, refusal, sent)
    raise refusal


def _cards_could_matter(history: History, move: AnyMove, refusal: Refusal) -> bool:
    if history.opened.mode != "table" or isinstance(move.action, Withdraw | Conclude):
        return False
    if refusal.rule is FINISHED:
        # A wrong card can end a game that in truth went on.
        return history.entry(history.line.head).kind == "move"
    return not refusal.rule.id.startswith("game.")


TOO_BUSY = "the server could not look for a slip just now: send the move again for repairs"
