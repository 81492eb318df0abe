"""Watching a game, a tournament or the whole server live."""

import re
from typing import Annotated, get_args

from litestar import Response, Router, get
from litestar.params import FromPath, HeaderParameter, QueryParameter

from tablescribe.events.entry import GameKind, Kind
from tablescribe.inputs.errors import Conflict, Malformed, TooMany, Unavailable
from tablescribe.projections.stored import feed
from tablescribe.service.api.dependencies import CallerAccess
from tablescribe.service.api.errors import ProblemDocument, answer_error
from tablescribe.service.api.requests import ApiRequest
from tablescribe.service.api.schema.documenting import notes
from tablescribe.service.api.schema.records import ServerFrame, StreamFrame, TournamentFrame
from tablescribe.service.api.streams.feed_reader import FeedReader
from tablescribe.service.api.streams.frames import Framer, kinds_in
from tablescribe.service.api.streams.sse import DELETION, MEDIA_TYPE, RETRY, EventStream, Place
from tablescribe.service.auth.sign_in import STREAM, owner_only

Include = Annotated[
    str | None,
    QueryParameter(
        pattern=r"^(story|state|position)(,(story|state|position)){0,2}\Z",
        description="Any of `story`, `state` and `position`, with commas.",
    ),
]
Kinds = Annotated[
    str | None,
    QueryParameter(
        description="Only these kinds of entry, with commas between. `finished` is any entry that ends a game or"
        " changes how it ended, and `turn` any after which other seats are awaited."
        " The server's stream also takes `deletion`."
    ),
]
After = Annotated[
    int | str, QueryParameter(description="An event's `id`, or `now`: where to begin, unless Last-Event-ID says.")
]
ViewerToken = Annotated[
    str | None, QueryParameter(description="A viewer's token, for clients that cannot send a header.")
]
LastEventId = Annotated[
    str | None, HeaderParameter(name="Last-Event-ID", description="The `id` of the last event that was received.")
]
_ID = re.compile("[0-9]{1,15}")


def _place(last_event_id: str | None, after: int | str, *, now: int, end: int, what: str) -> Place:
    """Where a stream begins. `end` is the last id that it can have given."""
    if after != "now" and not _ID.fullmatch(str(after)):
        raise Malformed("after: must be the id of an event, or `now`", field="after")
    if last := (last_event_id or "").strip():
        if not _ID.fullmatch(last):
            raise Malformed("Last-Event-ID: must be the id of an event", field="Last-Event-ID")
    elif after == "now":
        return Place(now, known=False)
    if (sent := int(last or after)) > end:
        raise Conflict(f"{'Last-Event-ID' if last else 'after'}: {what} {end}", version=end)
    return Place(sent)


@get("/games/{id:str}/stream", tags=["records"], opt=notes(gives={MEDIA_TYPE: StreamFrame}))
async def stream_entries(
    caller: CallerAccess,
    id: FromPath[str],
    include: Include = None,
    kinds: Kinds = None,
    after: After = 0,
    token: ViewerToken = None,
    last: LastEventId = None,
) -> EventStream:
    """Get the entries as server-sent events with `id: <seq>`, from the start or after `Last-Event-ID`."""
    framer, game = Framer(include, kinds_in(kinds, get_args(GameKind))), await caller.game(id)
    version = game.history.version
    place = _place(last, after, now=version, end=version, what="the game has only reached version")
    # What a delayed viewer may see grows with the clock, which rings no bell.
    again = 1 if game.access.delay else None

    async def source() -> tuple[bytes, float | None]:
        history = (await caller.game(id)).history
        seqs = range(place.id + 1, min(history.version, place.id + framer.chunk) + 1)
        names = await framer.seat_names(caller.ledger, history.opened) if seqs else {}
        for seq in seqs:
            place.advance(seq, await framer.frame(caller.ledger, history, seq, names))
        return place.news(), 0 if place.id < history.version else again

    return EventStream(caller.ledger.bells.feed(id, source, place.news()))


@get("/tournaments/{id:str}/stream", tags=["tournaments"], opt=notes(gives={MEDIA_TYPE: TournamentFrame}))
async def stream_tournament(
    caller: CallerAccess,
    id: FromPath[str],
    include: Include = None,
    kinds: Kinds = None,
    after: After = 0,
    token: ViewerToken = None,
    delay: Annotated[int, QueryParameter(ge=0, le=86_400, description="Stay at least so many seconds behind.")] = 0,
    last: LastEventId = None,
) -> EventStream:
    """Get the entries of the tournament and all its games as server-sent events, each with its `game` or null."""
    return await _follow(FeedReader(caller, id, Framer(include, kinds_in(kinds, get_args(Kind))), delay), last, after)


@get("/stream", tags=["records"], guards=[owner_only], opt=notes(gives={MEDIA_TYPE: ServerFrame}))
async def stream_server(
    caller: CallerAccess, include: Include = None, kinds: Kinds = None, after: After = 0, last: LastEventId = None
) -> EventStream:
    """Get the entries of every game and tournament as server-sent events, each with its `game` and `tournament`.

    An application's key gets only those of its own.
    """
    framer = Framer(include, kinds_in(kinds, (*get_args(Kind), DELETION)))
    return await _follow(FeedReader(caller, feed.SERVER, framer), last, after)


async def _follow(reader: FeedReader, last: str | None, after: int | str) -> EventStream:
    end = await reader.end()
    now = await reader.present(end) if after == "now" else end
    place = _place(last, after, now=now, end=end, what="the stream has only reached")
    return EventStream(reader.caller.ledger.bells.feed(reader.topic, lambda: reader.read(place), place.news()))


def _come_back(request: ApiRequest, error: Unavailable | TooMany) -> Response[bytes] | Response[ProblemDocument]:
    """An EventSource stops for good at any status but 200, and tries again after a stream that ends."""
    if MEDIA_TYPE not in request.headers.get("accept", ""):
        return answer_error(request, error)
    if isinstance(error, TooMany):
        wait = error.facts.get("retry_after", 1)
        body = f"retry: {wait}000\n: too many streams or requests just now\n".encode()
        return Response(body, media_type=MEDIA_TYPE, headers={"Retry-After": str(wait)})
    return Response(RETRY + b": the database cannot be used just now\n", media_type=MEDIA_TYPE)


router = Router(
    "/",
    # `token` is read when the caller is signed in, which this asks for.
    opt={STREAM: True},
    exception_handlers={Unavailable: _come_back, TooMany: _come_back},
    route_handlers=[stream_entries, stream_tournament, stream_server],
)
