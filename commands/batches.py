"""A queue of moves from a phone that was offline."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tablescribe.commands.draft import Draft
from tablescribe.commands.moves import enter_move, sent_move
from tablescribe.commands.sealed_refusals import record_peek_on_refusal
from tablescribe.commands.short_shows import as_offered
from tablescribe.events.types.rulings import Ignored
from tablescribe.games.kit.endings import as_correction
from tablescribe.games.kit.moves import End, Show
from tablescribe.games.kit.notation.entered_moves import EnteredMove
from tablescribe.games.kit.referee import judge
from tablescribe.games.kit.rules import Refusal
from tablescribe.inputs.errors import Conflict, Forbidden, Interrupted, Problem, TooMany
from tablescribe.projections.history import History, move_of
from tablescribe.projections.line import GameEntry


class Queued(Struct, frozen=True):
    id: str
    observed: str | None
    seat: str | None
    action: Any
    text: str | None
    stood: bool


def enter_batch(draft: Draft, queue: Sequence[Queued]) -> tuple[list[str], Problem | None]:
    """The ids that are now on record, and the first refusal. Moves whose ids are there already are passed over."""
    if not draft.by.officiates:
        raise Forbidden("a batch comes from the scribe or a judge")
    history, accepted, sent = draft.history, list[str](), {item.id for item in queue}
    known = {entry.id: entry for entry in history.entries if entry.id in sent}
    for index, item in enumerate(queue):
        waiting = _waiting(draft, queue, index, known)
        try:
            record_peek_on_refusal(draft, partial(_enter, item=item, on_record=known.get(item.id), waiting=waiting))
        except (TooMany, Interrupted):
            # These say nothing of the move, and the whole batch is safe to send again.
            raise
        except Problem as problem:
            return accepted, problem.at(f"move '{item.id}'", id=item.id, index=index)
        known.setdefault(item.id, history.entries[-1])
        accepted.append(item.id)
    return accepted, None


def _waiting(draft: Draft, queue: Sequence[Queued], index: int, known: Iterable[str | None]) -> Iterator[EnteredMove]:
    """The moves behind one, as far as they are new and can be read."""
    ids = {*known, queue[index].id}
    for item in queue[index + 1 :]:
        if item.id in ids:
            return
        ids.add(item.id)
        try:
            yield sent_move(draft, item.seat, item.action, item.text, item.stood)
        except Problem:
            return


def _enter(draft: Draft, item: Queued, on_record: GameEntry | None, waiting: Iterable[EnteredMove]) -> None:
    written = sent_move(draft, item.seat, item.action, item.text, item.stood)
    if on_record:
        if not _same(draft.history, on_record, written):
            raise Conflict(f"this id is already that of another move, entry {on_record.seq}")
        return
    enter_move(draft, written, lenient=True, waiting=waiting, id=item.id, observed=item.observed)
    if draft.history.entries[-1].id != item.id:
        draft.note(Ignored(written.move.seat), id=item.id)


def _same(history: History, entry: GameEntry, written: EnteredMove) -> bool:
    """Whether the move would be recorded as this entry was. A record fills in guesses, and writes names in full."""
    if not entry.action:
        return written.move.action == End()
    stored, before = move_of(entry), history.position_after(entry.parent or 1)
    if replace(written.move, waived=stored.waived) == stored:
        return True
    if isinstance(stored.action, Show):
        # The box may have learnt other faces since, or have no copy of this one left.
        before = replace(before, offers={stored.action.at: [stored.action.card]})
    sent = as_correction(before, as_offered(before, written).move)
    try:
        return judge(before, replace(sent, waived=stored.waived), history.dealer, dry=True).move == stored
    except Refusal:
        return False
