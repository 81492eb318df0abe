"""Undo and redo: who may, and with whose consent."""

from collections.abc import Sequence
from itertools import chain

from tablescribe.commands.authority import changes_line, judges_decisions, refuse_changing
from tablescribe.commands.cuts import keep_cuts
from tablescribe.commands.draft import Draft
from tablescribe.events.entry import Event
from tablescribe.events.types.record import Authority, Redone, UndoAnswered, Undone, UndoRequested
from tablescribe.games.kit.chance.requests import Revealed, Rolled
from tablescribe.games.kit.fixes.actions import Fix
from tablescribe.games.kit.moves import Roll, Show
from tablescribe.games.kit.referee import needs_chance
from tablescribe.games.kit.rules import UNDO, Refusal
from tablescribe.inputs.errors import Conflict, Forbidden, Missing
from tablescribe.projections.bot_to_move import people_playing
from tablescribe.projections.history import History
from tablescribe.projections.identity import base_before, present
from tablescribe.projections.line import GameEntry

STRENGTH: tuple[Authority, ...] = ("own", "consent", "scribe", "judge")


@changes_line
def undo(draft: Draft, to: int | None = None, reason: str = "") -> None:
    """Take back the moves after `to`, or else ask for consent to that."""
    history, head = draft.history, draft.history.line.head
    if head == 1:
        raise Refusal(UNDO, "there is no move to undo")
    to = present(history, to) if to else _before_last_move(history)
    if to == head or not history.on_path(to):
        raise Refusal(UNDO, f"entry {to} is not a move in force before the last one, {history.origin(head)}")
    keep_cuts(history, to)
    moves = history.path(after=to)
    if not draft.by.judges and all(entry.seat in history.opened.bots for entry in moves):
        raise Refusal(UNDO, "that would take back only a bot's moves, and it would make them again")
    needed: Authority = "own"
    if decisions := judges_decisions(history, moves):
        if not draft.by.judges:
            refuse_changing(history, decisions[-1])
        needed = "judge"
    elif history.position.result or any(map(_is_an_officials, moves)):
        needed = "scribe"
    elif seen_in(moves) or needs_chance(history.position.awaited()) or not _own(draft, moves):
        needed = _beyond_own(history)
    _change(draft, to, needed, False, reason)


@changes_line
def redo(draft: Draft, to: int | None = None, reason: str = "") -> None:
    history, redos = draft.history, draft.history.line.redos
    if not redos:
        raise Refusal(UNDO, "there is nothing to redo")
    to = present(history, to) if to else redos[-1].head
    ahead = history.path(redos[0].head, after=history.line.head)
    if to not in [entry.seq for entry in ahead]:
        raise Refusal(UNDO, f"entry {to} is not one of the moves that were undone")
    # The undos that this redo reverses, the last perhaps only in part.
    crossed = [redo for redo in redos if redo.head < to] + [redo for redo in redos if redo.head >= to][-1:]
    needed = max((redo.authority for redo in crossed), key=STRENGTH.index)
    if needed == "own" and not _own(draft, [entry for entry in ahead if entry.seq <= to]):
        needed = _beyond_own(history)
    _change(draft, to, needed, True, reason)


@changes_line
def answer(draft: Draft, seq: int, seat: str, agree: bool) -> None:
    """A seat's answer to an open request. The last agreement carries it out."""
    history, request = draft.history, draft.history.line.request
    asked = history.entry(seq).events[0] if 1 <= seq <= history.version else None
    if not isinstance(asked, UndoRequested):
        raise Missing(f"there is no undo request {seq}")
    if not request or request.seq != seq:
        raise Conflict(f"request {seq} is closed", version=history.version)
    if seat not in request.awaiting:
        raise Forbidden(f"request {seq} awaits {', '.join(request.awaiting)}, not {seat}")
    answered = UndoAnswered(seq, seat, agree)
    if agree and request.awaiting == (seat,):
        move_head(draft, request.to, "consent", request.redo, asked.reason, answered)
    else:
        draft.note(answered)


def _beyond_own(history: History) -> Authority:
    """Partners would always consent, so a cooperative game takes an official, unless it is one person's with bots."""
    practice = history.opened.bots and len(people_playing(history)) == 1
    return "scribe" if history.ruleset.cooperative and not practice else "consent"


def _before_last_move(history: History) -> int:
    """One person's move goes with its shows and rolls, any `end` that it implied, and the bots' replies."""
    start = history.entry(history.line.head)
    if not _is_note(history, start):
        moves = (one for one in history.back_from(start.seq) if one.parent and not isinstance(one.action, Show | Roll))
        latest = next(moves, start)
        start = next((one for one in chain([latest], moves) if one.seat not in history.opened.bots), latest)
    return base_before(history, start.seq)


def _is_note(history: History, entry: GameEntry) -> bool:
    """Whether it describes a card that play did not wait for, and so is part of no player's move."""
    show = entry.action
    if not isinstance(show, Show):
        return False
    cards = history.position_after(entry.parent or 0).awaited().cards
    return any(card.at == show.at and card.optional and card.forms for card in cards)


def _is_an_officials(entry: GameEntry) -> bool:
    return isinstance(entry.action, Fix) or (entry.kind == "withdrawal" and entry.by.role != "seat")


def _own(draft: Draft, moves: Sequence[GameEntry]) -> bool:
    """A scribe of a seeded game has the say of whichever one seat made the moves. A bot's moves are nobody's."""
    seats = {entry.seat for entry in moves if not entry.implied or not draft.by.officiates}
    seats -= set(draft.history.opened.bots)
    return len(seats) == 1 and None not in seats and (draft.by.officiates or seats == {draft.by.seat})


def _change(draft: Draft, to: int, needed: Authority, redo: bool, reason: str) -> None:
    history, by, verb = draft.history, draft.by, "redo" if redo else "undo"
    at_table = history.opened.mode == "table"
    if by.judges:
        move_head(draft, to, "judge", redo, reason)
    elif by.role == "scribe" and at_table and needed != "judge":
        move_head(draft, to, "scribe", redo, reason)
    elif by.role == "viewer" or needed in ("scribe", "judge"):
        raise Forbidden(f"this {verb} takes {'the scribe or ' if at_table and needed != 'judge' else ''}a judge")
    elif needed == "own":
        move_head(draft, to, "own", redo, reason)
    elif request := history.line.request:
        # Asking twice changes nothing; asking for something else must wait.
        if (request.to, request.redo) != (to, redo) or by.seat in request.awaiting:
            raise Conflict(f"request {request.seq} is still open: answer that first", version=history.version)
    elif others := tuple(seat for seat in people_playing(history) if seat != by.seat):
        draft.note(UndoRequested(to, others, redo, reason))
    else:
        move_head(draft, to, "consent", redo, reason)


def move_head(draft: Draft, to: int, authority: Authority, redo: bool, reason: str, *before: Event) -> None:
    event = head_change(draft.history, to, authority, redo, reason)
    draft.note(*before, event, head=to)


def head_change(history: History, to: int, authority: Authority, redo: bool, reason: str) -> Undone | Redone:
    if redo:
        return Redone(tuple(entry.seq for entry in history.path(to, after=history.line.head)), authority, reason)
    moves = history.path(after=to)
    return Undone(tuple(entry.seq for entry in moves), seen_in(moves), authority, reason)


def seen_in(moves: Sequence[GameEntry]) -> tuple[str, ...]:
    """The cards and dice that these moves showed."""
    return tuple(
        f"{event.at} {event.card}" if isinstance(event, Revealed) else f"roll {' '.join(map(str, event.dice))}"
        for entry in moves
        for event in entry.events
        if isinstance(event, Revealed | Rolled)
    )
