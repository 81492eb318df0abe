"""Following the feed of a tournament, or of the whole server, as far as the caller may see it."""

import asyncio

from tablescribe.events.stores import deletions
from tablescribe.events.stores.log import DELETIONS
from tablescribe.events.types.sentences import Names
from tablescribe.events.types.tournament import TOURNAMENT_PREFIX
from tablescribe.inputs.errors import Forbidden, Missing
from tablescribe.projections.history import Damaged, History
from tablescribe.projections.stored import feed
from tablescribe.projections.tournaments.tournament import Tournament
from tablescribe.service.api.dependencies import Caller
from tablescribe.service.api.streams.frames import Framer
from tablescribe.service.api.streams.sse import DELETION, Place
from tablescribe.service.auth.roles import author_in, seconds_until
from tablescribe.service.runtime.encoding import encode

Log = History | Tournament


class FeedReader:
    """`topic` is a tournament's id, or `feed.SERVER`, for which the route must have asked for the admin key."""

    def __init__(self, caller: Caller, topic: str, framer: Framer, delay: int = 0) -> None:
        self.caller, self.topic = caller, topic
        self._ledger, self._framer, self._delay = caller.ledger, framer, delay

    async def end(self) -> int:
        await self._admitted()
        return await self._ledger.ask(feed.end, self._ledger.store, self.topic)

    async def present(self, end: int) -> int:
        """The last entry that is old enough to be sent."""
        _, behind = await self._admitted()
        reached = 0 if behind else end
        while reached < end:
            middle = (reached + end) // 2
            [(_, stream, seq)] = await self._after(middle, 1)
            log = await self._log(stream)
            if log and seq <= log.version and seconds_until(log.entries[seq - 1].time, behind) > 0:
                end = middle
            else:
                reached = middle + 1
        return reached

    async def read(self, place: Place) -> tuple[bytes, float | None]:
        """A stream's `Source`. The logs are read after the feed, so they have all that it names."""
        items = await self._after(place.id, self._framer.chunk)
        tournament, behind = await self._admitted()
        loaded: dict[str, tuple[Log | None, Names]] = {}
        for number, stream, seq in items:
            if stream == DELETIONS and self._framer.wants(DELETION):
                place.tell(number, await self._ledger.ask(deletions.noted, self._ledger.store, seq))
                continue
            if stream not in loaded:
                log = await self._log(stream)
                loaded[stream] = log, await self._framer.names(self._ledger, log) if log else {}
            log, names = loaded[stream]
            if not log or seq > log.version:
                # A damaged or deleted log must not hold up the others.
                place.advance(number, None)
                continue
            if behind and (wait := seconds_until(log.entries[seq - 1].time, behind)) > 0:
                return place.news(), wait
            if tournament and isinstance(log, History):
                try:
                    author_in(log, self.caller.grant, tournament)
                except Forbidden:
                    # A same-deal round's entries wait for its close.
                    return place.news(), None
            data = await self._framer.frame(self.caller.ledger, log, seq, names)
            place.advance(number, data and encode(self._whose(log))[:-1] + b"," + data[1:])
        return place.news(), 0 if len(items) == self._framer.chunk else None

    async def _admitted(self) -> tuple[Tournament | None, int]:
        """The tournament, if the caller may still see it, and the seconds that they are kept behind."""
        if self.topic == feed.SERVER:
            return None, 0
        seen = await self.caller.tournament(self.topic)
        return seen.log, max(self._delay, 0 if seen.by.judges else seen.log.opened.delay)

    async def _after(self, n: int, limit: int) -> list[tuple[int, str, int]]:
        return await self._ledger.ask(feed.after, self._ledger.store, self.topic, n, limit)

    async def _log(self, stream: str) -> Log | None:
        # SQLite is read on the event loop, and one chunk may name many logs.
        await asyncio.sleep(0)
        try:
            if stream.startswith(TOURNAMENT_PREFIX):
                return await self._ledger.tournament(stream)
            return await self._ledger.history(stream)
        except (Damaged, Missing):
            return None

    def _whose(self, log: Log) -> dict[str, str | None]:
        game, tournament = None, None
        if isinstance(log, Tournament):
            tournament = log.id
        else:
            game, seating = log.opened.game, log.opened.seating
            tournament = seating.tournament if seating else None
        return {"game": game, "tournament": tournament} if self.topic == feed.SERVER else {"game": game}
