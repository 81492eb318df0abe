"""What an amendment did, worked out from the entries themselves, so that it cannot say one thing and do another."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, Struct

from tablescribe.events.types.rulings import Amended
from tablescribe.games.kit.notation.move_text import write_move
from tablescribe.projections.history import History, move_of
from tablescribe.projections.line import GameEntry


class Change(Struct, frozen=True):
    """One move of an amendment, as it was and as it became. Where the two are equal, it was put in another place."""

    origin: Annotated[int, Meta(description="The seq under which the move was first recorded.")]
    seq: Annotated[int, Meta(description="Its seq after the amendment; if it was deleted, before.")]
    was: Annotated[str | None, Meta(description="Its text before; null if it was inserted.")]
    became: Annotated[str | None, Meta(description="Its text after; null if it was deleted.")]
    after: Annotated[int, Meta(description="The origin of the move that it follows.")]
    was_deed: Annotated[
        str | None, Meta(description="`was` in words; null also if only the notation shows the difference.")
    ] = None
    became_deed: Annotated[str | None, Meta(description="`became` in words, likewise.")] = None
    story: Annotated[str, Meta(description="The change as a sentence, with display names.")] = ""


def changes_in(history: History, entry: GameEntry) -> list[Change]:
    """Empty for any entry but an amendment. The moves that were only judged again are no changes.

    The words are left for `told_changes` to fill in.
    """
    amended = entry.events[-1]
    if not isinstance(amended, Amended):
        return []
    written = list(_written_by(history, entry.seq, amended))
    kept = {move.replaces for move in written}

    def change(move: GameEntry, was: str | None, became: str | None) -> Change:
        return Change(history.origin(move.seq), move.seq, was, became, history.origin(move.parent or 1))

    dropped = [history.entry(seq) for seq in amended.moves if seq not in kept]
    changes = [change(move, _text(move), None) for move in dropped if not move.implied]
    for move in written:
        was = _text(history.entry(move.replaces)) if move.replaces else None
        if not move.implied and (was != _text(move) or move.replaces in amended.moved):
            changes.append(change(move, was, _text(move)))
    return changes


def end_of_amendment(history: History, entry: GameEntry) -> int:
    """The seq of the last entry that an amendment wrote. A move that is newly implied goes with the one after it."""
    amended = entry.events[-1]
    written = _written_by(history, entry.seq, amended) if isinstance(amended, Amended) else ()
    return max((move.seq for move in written if move.replaces or not move.implied), default=entry.seq)


def _written_by(history: History, seq: int, amended: Amended) -> Iterator[GameEntry]:
    new = 1 if amended.how == "insert_after" else amended.inserted
    for entry in history.entries_after(seq):
        if entry.action and not (entry.replaces or entry.implied):
            new -= 1
        if not entry.action or new < 0:
            return
        yield entry


def _text(entry: GameEntry) -> str:
    return write_move(move_of(entry))
