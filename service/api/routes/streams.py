"""Watching a game or a tournament live."""

from typing import Annotated

from litestar import Router, get
from litestar.params import FromPath, HeaderParameter, QueryParameter

from tablescribe.events.errors import Conflict, Forbidden, Malformed
from tablescribe.events.sealing import served
from tablescribe.events.telling import Names
from tablescribe.projections.history import History
from tablescribe.projections.state import state_of
from tablescribe.projections.stored import feed
from tablescribe.replays.frames import told_entry
from tablescribe.service.api.dependencies import CallerAccess
from tablescribe.service.api.documenting import notes
from tablescribe.service.api.records import StreamFrame, TournamentFrame
from tablescribe.service.auth.roles import author_in, seconds_until
from tablescribe.service.auth.sign_in import STREAM
from tablescribe.service.encoding import encode
from tablescribe.service.storage import lookups
from tablescribe.service.storage.ledger import Ledger
from tablescribe.service.streaming import MEDIA_TYPE, EventStream, event

# Entries sent at a time, so that one reader's catching up holds nobody up.
CHUNK = 20

Include = Annotated[
    str | None, QueryParameter(pattern=r"^(story|state)(,(story|state))?\Z", description="`story`, `state` or both.")
]
After = Annotated[int, QueryParameter(ge=0, le=1_000_000, description="Where to begin, unless Last-Event-ID says.")]
ViewerToken = Annotated[
    str | None, QueryParameter(description="A viewer's token, for clients that cannot send a header.")
]
LastEventId = Annotated[
    str | None, HeaderParameter(name="Last-Event-ID", description="The `id` of the last event that was received.")
]


async def _names(ledger: Ledger, history: History, include: str) -> Names:
    """Read afresh for each chunk, so that an open stream tells no name that has been erased."""
    return await lookups.seat_names(ledger, history) if "story" in include else {}


def _frame(history: History, seq: int, include: str, names: Names, then: History | None = None) -> bytes:
    """An entry as served, with what `include` adds. `then` is the history as it stood at that entry."""
    row, unsealed = history.rows[seq - 1], history.custody.unsealed
    data = told_entry(history, seq, names) if "story" in include else served(row, unsealed)
    extra: dict[str, object] = {}
    if "state" in include:
        extra["state"] = state_of(then or history.at(seq))
    return data[:-1] + b"," + encode(extra)[1:] if extra else data


def _resumed_after(last_event_id: str | None, after: int) -> int:
    last = (last_event_id or "").strip() or str(after)
    if not (last.isascii() and last.isdigit() and len(last) < 10):
        raise Malformed("Last-Event-ID: must be the id of an event", field="Last-Event-ID")
    return int(last)


@get("/games/{id:str}/stream", tags=["records"], opt=notes(gives={MEDIA_TYPE: StreamFrame}))
async def stream_entries(
    caller: CallerAccess,
    id: FromPath[str],
    include: Include = None,
    after: After = 0,
    token: ViewerToken = None,
    last: LastEventId = None,
) -> EventStream:
    """Get the entries as server-sent events with `id: <seq>`, from the start or after `Last-Event-ID`."""
    game, sent, wanted = await caller.game(id), _resumed_after(last, after), include or ""
    if sent > game.history.version:
        version = game.history.version
        raise Conflict(f"Last-Event-ID: the game has only reached version {version}", version=version)
    # What a delayed viewer may see grows with the clock, which rings no bell.
    again = 1 if game.access.delay else None

    async def source() -> tuple[bytes, float | None]:
        nonlocal sent
        history, first, parts = (await caller.game(id)).history, sent + 1, []
        sent = max(sent, min(history.version, sent + (CHUNK if wanted else 10 * CHUNK)))
        then = history.at(first - 1) if "state" in wanted and first < history.version else None
        names = await _names(caller.ledger, history, wanted) if first <= sent else {}
        for seq in range(first, sent + 1):
            if then:
                then.add(history.rows[seq - 1], history.entry(seq))
            parts.append(event(seq, _frame(history, seq, wanted, names, then or history)))
        return b"".join(parts), 0 if sent < history.version else again

    return EventStream(caller.ledger.bells.feed(id, source))


@get("/tournaments/{id:str}/stream", tags=["tournaments"], opt=notes(gives={MEDIA_TYPE: TournamentFrame}))
async def stream_tournament(
    caller: CallerAccess,
    id: FromPath[str],
    include: Include = None,
    after: After = 0,
    token: ViewerToken = None,
    delay: Annotated[int, QueryParameter(ge=0, le=86_400, description="Stay at least so many seconds behind.")] = 0,
    last: LastEventId = None,
) -> EventStream:
    """Get the entries of the tournament and all its games as server-sent events, each with its `game` or null."""
    await caller.tournament(id)
    ledger, sent = caller.ledger, _resumed_after(last, after)

    async def source() -> tuple[bytes, float | None]:
        nonlocal sent
        items = await ledger.ask(feed.after, ledger.store, id, sent, CHUNK)
        seen, parts = await caller.tournament(id), list[bytes]()
        tournament = seen.log
        behind = max(delay, 0 if seen.by.judges else tournament.opened.delay)
        for number, stream, seq in items:
            game = None if stream == id else await ledger.history(stream)
            if game and seq > game.version:
                sent = number
                continue
            if behind and (wait := seconds_until((game or tournament).entries[seq - 1].time, behind)) > 0:
                return b"".join(parts), wait
            if game:
                try:
                    author_in(game, caller.grant, tournament)
                except Forbidden:
                    # A same-deal round's entries wait for its close.
                    return b"".join(parts), None
                data = _frame(game, seq, include or "", await _names(ledger, game, include or ""))
            else:
                data = served(tournament.rows[seq - 1], tournament.unsealed(seq))
            parts.append(event(number, b'{"game":%s,%s' % (encode(stream if game else None), data[1:])))
            sent = number
        return b"".join(parts), 0 if len(items) == CHUNK else None

    return EventStream(ledger.bells.feed(id, source))


# `token` is read when the caller is signed in, which this `opt` asks for.
router = Router("/", opt={STREAM: True}, route_handlers=[stream_entries, stream_tournament])
