"""A table's open disputes, as calls that wait for a judge."""

from collections.abc import Iterator
from datetime import datetime
from typing import Annotated

from msgspec import Meta, Struct

from tablescribe.events.types.rulings import CallTaken
from tablescribe.projections.history import History


class Taking(Struct, frozen=True):
    """A judge has said that they are going to a table."""

    seq: Annotated[int, Meta(description="Its entry in the game's log, by which it is handed back.")]
    judge: str
    time: str


class OpenCall(Struct, frozen=True, kw_only=True):
    """An open dispute at one of a tournament's tables."""

    game: str
    round: int
    table: int
    seq: Annotated[int, Meta(description="The dispute's entry in the game's log.")]
    move: Annotated[int, Meta(description="The seq of the move that is disputed.")]
    reason: str
    seat: Annotated[str | None, Meta(description="The player who called, if it was from their own link.")]
    time: str
    waited: Annotated[int, Meta(description="Seconds since then, by the server's clock.")]
    taken: Annotated[Taking | None, Meta(description="All the calls of one table are taken together.")]


def taking_of(history: History) -> Taking | None:
    if not history.docket.taken:
        return None
    entry = history.entry(history.docket.taken)
    return next(Taking(entry.seq, event.judge, entry.time) for event in entry.events if isinstance(event, CallTaken))


def calls_of(history: History, now: str) -> Iterator[OpenCall]:
    if not (seating := history.opened.seating):
        return
    for seq, dispute in history.docket.disputes.items():
        entry = history.entry(seq)
        waited = datetime.fromisoformat(now) - datetime.fromisoformat(entry.time)
        yield OpenCall(
            game=history.opened.game,
            round=seating.round,
            table=seating.table,
            seq=seq,
            move=dispute.move,
            reason=dispute.claim,
            seat=entry.by.seat,
            time=entry.time,
            waited=max(0, int(waited.total_seconds())),
            taken=taking_of(history),
        )
