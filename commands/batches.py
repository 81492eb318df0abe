"""A queue of moves from a phone that was offline."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tablescribe.commands.draft import Draft
from tablescribe.commands.moves import enter_move, sent_move
from tablescribe.commands.sealed_refusals import record_peek_on_refusal
from tablescribe.events.types.rulings import Ignored
from tablescribe.games.kit.fixes.actions import Fix
from tablescribe.games.kit.fixes.decide import is_record_of
from tablescribe.games.kit.moves import AnyMove, Conclude, End, Roll, Show, was_missed
from tablescribe.games.kit.notation.entered_moves import EnteredMove
from tablescribe.inputs.errors import Conflict, Forbidden, Interrupted, Problem, TooMany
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
        if not _same(on_record, written.move):
            raise Conflict(f"this id is already that of another move, entry {on_record.seq}")
        return
    enter_move(draft, written, lenient=True, waiting=waiting, id=item.id, observed=item.observed)
    if draft.history.entries[-1].id != item.id:
        draft.note(Ignored(written.move.seat), id=item.id)


def _same(entry: GameEntry, move: AnyMove) -> bool:
    """What is stored may have a guess filled in, or a face written out in full."""
    stored, sent = entry.action, move.action
    if was_missed(stored) != was_missed(sent):
        return False
    if isinstance(stored, Fix) and isinstance(sent, Fix):
        return is_record_of(stored, sent)
    if isinstance(stored, Show) and isinstance(sent, Show):
        return stored.at == sent.at and (stored.guess or all(word in stored.card for word in sent.card.split()))
    if isinstance(stored, Conclude) and isinstance(sent, Conclude):
        return stored == replace(sent, instead=stored.instead)
    if isinstance(stored, Roll) and isinstance(sent, Roll) and stored.guess:
        return True
    return (entry.seat or "", stored) == (move.seat, sent) if stored else sent == End()
