"""A queue of moves from a phone that was offline."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from tablescribe.events.errors import Conflict, Forbidden, Problem
from tablescribe.events.judging import Ignored
from tablescribe.games.kit.moves import MISSED, AnyMove, End, Show
from tablescribe.projections.line import GameEntry
from tablescribe.replays.draft import Draft
from tablescribe.replays.playing import keep_up, sent_move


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
    history, accepted = draft.history, list[str]()
    known = {entry.id: entry for entry in history.entries if entry.id}
    for index, item in enumerate(queue):
        try:
            written = sent_move(history, item.seat, item.action, item.text, item.stood)
            if item.id not in known:
                keep_up(draft, written, lenient=True, id=item.id, observed=item.observed)
                if history.entries[-1].id != item.id:
                    draft.note(Ignored(written.move.seat), id=item.id)
                known[item.id] = history.entries[-1]
            elif not _same(known[item.id], written.move):
                raise Conflict(f"this id is already that of another move, entry {known[item.id].seq}")
        except Problem as problem:
            return accepted, problem.at(f"move '{item.id}'", id=item.id, index=index)
        accepted.append(item.id)
    return accepted, None


def _same(entry: GameEntry, move: AnyMove) -> bool:
    if isinstance(entry.action, Show) and isinstance(move.action, Show):
        # The stored card may be a guess, or a face written out in full.
        if entry.action.guess or move.action.guess or move.action.card == MISSED:
            return (entry.action.at, entry.action.guess) == (
                move.action.at,
                move.action.guess or move.action.card == MISSED,
            )
        return entry.action.at == move.action.at and all(word in entry.action.card for word in move.action.card.split())
    return (entry.seat or "", entry.action) == (move.seat, move.action) if entry.action else move.action == End()
