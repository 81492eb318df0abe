"""Server-sent events. A reader is fed from the log at its own pace, so nothing is buffered for it."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterable
from contextlib import aclosing

from litestar.response.streaming import ASGIStreamingResponse
from litestar.types import Message, Receive, Scope, Send

from tablescribe.events.stores.deletions import DeletionNotice, notice_of
from tablescribe.inputs.errors import Deleted, Problem, Purged
from tablescribe.projections.stored.feed import SERVER
from tablescribe.service.runtime.encoding import encode

MEDIA_TYPE = "text/event-stream"
RETRY = b"retry: 1000\n"
# Moves Last-Event-ID on. Some clients ignore an `id` with no `data` line; the name keeps it from `onmessage`.
_PLACE = b"event: place\nid: %d\ndata:\n\n"
# The name of the event that tells of a deletion, and its word in `kinds`.
DELETION = "deletion"
# The key, in a request's `state`, of a function that aborts its connection.
ABORT = "abort"
HEARTBEAT_SECONDS = 15.0
# A reader that takes nothing for this long is dropped. It can come back with Last-Event-ID.
PATIENCE_SECONDS = 20.0
# Entries that come soon after a sending go out together. The pause grows with the crowd, which bounds its cost.
PACE_SECONDS = 0.05
PACE_PER_READER = 0.001

# Gives what is new, and when to ask again unprompted, if sooner than the next heartbeat.
Source = Callable[[], Awaitable[tuple[bytes, float | None]]]


def _deletion(notice: DeletionNotice, id_: int | None = None) -> bytes:
    number = b"" if id_ is None else b"id: %d\n" % id_
    return b"event: %s\n%sdata: %s\n\n" % (DELETION.encode(), number, encode(notice))


class Bells:
    """Wakes the readers of a topic. A bell carries no data: a reader that wakes catches up from the log."""

    def __init__(self) -> None:
        self._readers: defaultdict[str, set[asyncio.Event]] = defaultdict(set)
        self.readers = 0
        self.closing = False

    def ring(self, topics: Iterable[str]) -> None:
        for topic in (*topics, SERVER):
            for reader in self._readers.get(topic, ()):
                reader.set()

    def ring_all(self) -> None:
        self.ring(list(self._readers))

    def close(self) -> None:
        self.closing = True
        self.ring_all()

    async def feed(self, topic: str, source: Source, opening: bytes = b"") -> AsyncGenerator[bytes]:
        """Ends at shutdown, or when the source refuses, as for a replaced token or a store that is down."""
        bell, loop = asyncio.Event(), asyncio.get_running_loop()
        self._readers[topic].add(bell)
        self.readers += 1
        try:
            yield RETRY + b"\n" + opening
            beat = loop.time() + HEARTBEAT_SECONDS
            while not self.closing:
                bell.clear()
                try:
                    data, again = await source()
                except Deleted as deleted:
                    yield _deletion(notice_of(topic, "purged" if isinstance(deleted, Purged) else "deleted"))
                    return
                except Problem:
                    return
                if data or loop.time() >= beat:
                    yield data or b": heartbeat\n\n"
                    beat = loop.time() + HEARTBEAT_SECONDS
                pause = max(PACE_SECONDS, self.readers * PACE_PER_READER)
                await asyncio.sleep(pause if data and again != 0 else 0)
                if again != 0 and not bell.is_set():
                    timer = loop.call_at(min(beat, loop.time() + (again or HEARTBEAT_SECONDS)), bell.set)
                    await bell.wait()
                    timer.cancel()
        finally:
            self.readers -= 1
            self._readers[topic].discard(bell)
            if not self._readers[topic]:
                del self._readers[topic]


class Place:
    """The `id` that a reader has got to, and the events that are yet to go out. It may not be `known` to the reader."""

    def __init__(self, id_: int, *, known: bool = True) -> None:
        self.id, self._known = id_, known
        self._events: list[bytes] = []

    def advance(self, id_: int, data: bytes | None) -> None:
        """With no `data`, an entry is passed over."""
        self.id, self._known = id_, bool(data)
        if data:
            self._events.append(b"id: %d\ndata: %s\n\n" % (id_, data))

    def tell(self, id_: int, notice: DeletionNotice) -> None:
        self.id, self._known = id_, True
        self._events.append(_deletion(notice, id_))

    def news(self) -> bytes:
        """The events that are yet to go out, and then the place itself if no event tells it."""
        news = b"".join(self._events) + (b"" if self._known else _PLACE % self.id)
        self._events, self._known = [], True
        return news


class EventStream(ASGIStreamingResponse):
    """Litestar's own stream would wait for a slow reader for ever."""

    def __init__(self, feed: AsyncGenerator[bytes]) -> None:
        super().__init__(iterator=feed, headers={"content-type": MEDIA_TYPE, "x-accel-buffering": "no"})
        self._feed = feed

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_in_time(message: Message) -> None:
            async with asyncio.timeout(PATIENCE_SECONDS):
                await send(message)

        try:
            async with aclosing(self._feed):
                await super().__call__(scope, receive, send_in_time)
        except* TimeoutError:
            # Closing would wait for the reader to take what is queued, and keep the socket until then.
            if abort := scope["state"].get(ABORT):
                abort()
