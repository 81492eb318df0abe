"""Watching a game live."""

from typing import Annotated

from msgspec import Meta

from tablescribe.events.errors import Conflict, Malformed
from tablescribe.events.sealing import served
from tablescribe.projections.history import History
from tablescribe.projections.state import state_of
from tablescribe.replays.frames import story_of, text_of
from tablescribe.service.calls import AnyCall, Call, Reply, Routes, Shape, encode
from tablescribe.service.shapes import Version
from tablescribe.service.streaming import event

routes = Routes("records")
EVENT_STREAM = ("text/event-stream",)
# Entries sent at a time, so that one reader's catching up holds nobody up.
CHUNK = 20
ViewerToken = Annotated[str, Meta(description="A viewer's token, for clients that cannot send a header.")]


class Watching(Shape, frozen=True):
    include: Annotated[
        str, Meta(pattern=r"^(story|state)(,(story|state))?\Z", description="`story`, `state` or both.")
    ] = ""
    after: Annotated[Version, Meta(description="Where to begin, unless Last-Event-ID says.")] = 0
    token: ViewerToken | None = None


def streamed(history: History, seq: int, include: str, then: History | None = None) -> bytes:
    """An entry as served, with what `include` adds. `then` is the history as it stood at that entry."""
    data, entry = served(history.rows[seq - 1], history.custody.unsealed), history.entry(seq)
    extra: dict[str, object] = {"text": text_of(entry), "story": story_of(entry)} if "story" in include else {}
    if "state" in include:
        extra["state"] = state_of(then or history.at(seq))
    return data[:-1] + b"," + encode(extra)[1:] if extra else data


def resumed_after(call: AnyCall) -> int:
    last = call.headers.get("last-event-id", "").strip() or str(call.query.after)
    if not (last.isascii() and last.isdigit() and len(last) < 10):
        raise Malformed("Last-Event-ID: must be the id of an event", field="Last-Event-ID")
    return int(last)


@routes.get("/v1/games/{id}/stream", None, query=Watching, other_media=EVENT_STREAM)
async def stream_entries(call: Call[None, Watching]) -> Reply:
    """Get the entries as server-sent events with `id: <seq>`, from the start or after `Last-Event-ID`."""
    history, by = await call.game()
    sent, version, include = resumed_after(call), history.version, call.query.include
    # What a delayed viewer may see grows with the clock, which rings no bell.
    again = 1 if by.role == "viewer" and history.opened.seating else None
    if sent > version:
        raise Conflict(f"Last-Event-ID: the game has only reached version {version}", version=version)

    async def source() -> tuple[bytes, float | None]:
        nonlocal sent
        history, _ = await call.game()
        first, sent, parts = sent + 1, max(sent, min(history.version, sent + (CHUNK if include else 10 * CHUNK))), []
        then = history.at(first - 1) if "state" in include and first < history.version else None
        for seq in range(first, sent + 1):
            if then:
                then.add(history.rows[seq - 1], history.entry(seq))
            parts.append(event(seq, streamed(history, seq, include, then or history)))
        return b"".join(parts), 0 if sent < history.version else again

    return Reply(call.ledger.bells.feed(call.path["id"], source))
