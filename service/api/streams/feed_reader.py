"""Following the feed of a tournament, or of the whole server, as far as the caller may see it."""

from tablescribe.events.stores import deletions, owners
from tablescribe.events.stores.log import DELETIONS
from tablescribe.events.types.tournament import TOURNAMENT_PREFIX
from tablescribe.inputs.errors import Forbidden, Missing
from tablescribe.projections.history import Damaged, History
from tablescribe.projections.stored import feed
from tablescribe.projections.tournaments.tournament import Tournament
from tablescribe.service.api.dependencies import Caller
from tablescribe.service.api.streams.chunk import Chunk, Item
from tablescribe.service.api.streams.frames import Framer
from tablescribe.service.api.streams.read_ahead import ReadAhead
from tablescribe.service.api.streams.sse import DELETION, Place
from tablescribe.service.auth.access import admin_over
from tablescribe.service.auth.ownership import check_key
from tablescribe.service.auth.roles import author_in, seconds_until
from tablescribe.service.runtime.encoding import encode

Log = History | Tournament
# Each chunk checks each of its games once, so chunks grow to this many entries while a reader catches up.
LONGEST_CHUNK = 4000


class FeedReader:
    """`topic` is a tournament's id, or `feed.SERVER`, for which the route must have the guard `owner_only`."""

    def __init__(self, caller: Caller, topic: str, framer: Framer, delay: int = 0) -> None:
        self.caller, self.topic = caller, topic
        self._ledger, self._framer, self._delay = caller.ledger, framer, delay
        self._ahead, self._taken, self._official_at = ReadAhead(caller.ledger, framer), 0, set[str]()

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
        asked = max(self._framer.chunk, min(2 * self._taken, LONGEST_CHUNK))
        items = await self._after(place.id, asked)
        tournament, behind = await self._admitted()
        foreign = await self._foreign({stream for _, stream, _ in items} - {DELETIONS})
        chunk, self._taken = Chunk(self._ledger, self._framer, self._ahead), 0
        for number, stream, seq in items:
            if chunk.is_full:
                return place.news(), 0
            self._taken += 1
            if stream == DELETIONS and self._framer.wants(DELETION):
                await self._tell_of_deletion(place, number, seq)
                continue
            if stream in foreign or not (item := await chunk.item(stream, seq)):
                # A damaged or deleted log must not hold up the others.
                place.advance(number, None)
                continue
            if behind and (wait := seconds_until(item.time, behind)) > 0:
                return place.news(), wait
            if tournament and item.game and not await self._may_see(item.game, tournament):
                return place.news(), None
            place.advance(number, item.frame and encode(self._whose(item))[:-1] + b"," + item.frame[1:])
            if item.game:
                self._ahead.sent(item.game, seq)
        return place.news(), 0 if len(items) == asked else None

    async def _tell_of_deletion(self, place: Place, number: int, seq: int) -> None:
        notice = await self._ledger.ask(deletions.noted, self._ledger.store, seq)
        if await self._foreign({notice.game or notice.tournament or ""}):
            place.advance(number, None)
        else:
            place.tell(number, notice)

    async def _foreign(self, streams: set[str]) -> set[str]:
        """Those of the server's logs that the caller, if an application, does not own."""
        app = self.caller.grant and self.caller.grant.app
        if not (app and streams and self.topic == feed.SERVER):
            return set()
        found = await self._ledger.ask(owners.ownerships, self._ledger.store, list(streams))
        return streams - {stream for stream, own in found.items() if own.app == app}

    async def _may_see(self, game: str, tournament: Tournament) -> bool:
        """A same-deal round's entries wait for its close, except for those who are officials at that table."""
        if game not in self._official_at and tournament.hides(game):
            try:
                if not await admin_over(self._ledger, self.caller.grant, tournament.id):
                    author_in(await self._ledger.history(game), self.caller.grant, tournament)
            except (Forbidden, Damaged, Missing):
                return False
            self._official_at.add(game)
        return True

    async def _admitted(self) -> tuple[Tournament | None, int]:
        """The tournament, if the caller may still see it, and the seconds that they are kept behind."""
        if self.topic == feed.SERVER:
            if self.caller.grant and self.caller.grant.app:
                await self._ledger.ask(check_key, self._ledger.store, self.caller.grant)
            return None, 0
        seen = await self.caller.tournament(self.topic)
        return seen.log, max(self._delay, 0 if seen.by.judges else seen.log.opened.delay)

    async def _after(self, n: int, limit: int) -> list[tuple[int, str, int]]:
        return await self._ledger.ask(feed.after, self._ledger.store, self.topic, n, limit)

    async def _log(self, stream: str) -> Log | None:
        try:
            if stream.startswith(TOURNAMENT_PREFIX):
                return await self._ledger.tournament(stream)
            return await self._ledger.history(stream)
        except (Damaged, Missing):
            return None

    def _whose(self, item: Item) -> dict[str, str | None]:
        return {"game": item.game, "tournament": item.tournament} if self.topic == feed.SERVER else {"game": item.game}
