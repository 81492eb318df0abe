"""The service's way to the store: histories through a bounded cache, and writes through the committer."""

import asyncio
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import ParamSpec, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

from tablescribe.club.apps import KEY_ENDED
from tablescribe.club.boxes import LearntFace
from tablescribe.events.chain import Row
from tablescribe.events.stores import log
from tablescribe.events.stores.log import Store, Write
from tablescribe.events.types.record import GAME_ID
from tablescribe.events.types.tournament import TOURNAMENT_ID
from tablescribe.inputs.decoding import clipped
from tablescribe.inputs.errors import Missing, Purged
from tablescribe.projections.history import History
from tablescribe.projections.stored import game_list
from tablescribe.projections.tournaments.statistics import Figures
from tablescribe.projections.tournaments.tournament import Tournament, extended
from tablescribe.service.api.streams.sse import Bells
from tablescribe.service.storage.committer import Committer

P = ParamSpec("P")
T = TypeVar("T")

CACHED_BYTES = 96_000_000
CACHED_TOURNAMENTS = 32
CACHED_FIGURES = 4
CACHED_BOXES = 64
_GAME_ID = re.compile(GAME_ID)


def weight(history: History) -> int:
    """About how many bytes of memory it takes: its rows, their entries, and the positions that it keeps."""
    return 2 * history.size + 1_000 * history.version + 30_000


def history_cache(room: int) -> LRUCache[str, History]:
    """Games by id, in about so many bytes. One that is larger than that counts as filling it."""
    return LRUCache(room, lambda history: min(weight(history), room))


class Ledger:
    """Its caches are used on the event loop alone, so they need no lock."""

    def __init__(self, store: Store, cached_bytes: int = CACHED_BYTES) -> None:
        self.store = store
        self.bells = Bells()
        self.committer = Committer(store)
        self.figures = LRUCache[str, dict[str, Figures]](CACHED_FIGURES)
        # By a box's id and stamp.
        self.faces = LRUCache[tuple[str, str], list[LearntFace]](CACHED_BOXES)
        # Called after each write to a game that has bots.
        self.wake_bots: Callable[[], None] = lambda: None
        self._cache = history_cache(cached_bytes)
        self._tournaments = LRUCache[str, Tournament](CACHED_TOURNAMENTS)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def ask(self, query: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a short read of the store."""
        return await asyncio.to_thread(query, *args, **kwargs) if self.store.remote else query(*args, **kwargs)

    def start(self) -> None:
        """Have what other nodes write wake this one's streams."""
        loop = asyncio.get_running_loop()

        def ring(topic: str | None) -> None:
            with suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(lambda: self._ring([topic]) if topic else self.bells.ring_all())

        self.store.listen(ring)

    def _ring(self, topics: list[str]) -> None:
        if KEY_ENDED in topics:
            self.bells.ring_all()
        else:
            self.bells.ring(topics)

    async def _news(self, stream: str, known: Sequence[Row], hidden: bool) -> tuple[bool, list[Row]]:
        """Whether the store still has the rows that are `known`, and what follows them; or else, all that it has."""

        def read(after: int) -> list[Row]:
            rows = self.store.read(stream, after)
            log.check_not_deleted(self.store, stream, hidden=hidden)
            return rows

        try:
            if known:
                rows = await self.ask(read, len(known) - 1)
                # Unless the database has been restored to an earlier time.
                if rows and rows[0].hash == known[-1].hash:
                    return True, rows[1:]
            return False, await asyncio.to_thread(read, 0)
        except Purged:
            self.drop([stream])
            raise

    def drop(self, streams: Iterable[str]) -> None:
        """Take logs out of this node's memory, as after a purge or an erasure."""
        for stream in streams:
            for cache in (self._cache, self._tournaments, self.figures):
                cache.pop(stream, None)

    def lock(self, stream: str) -> asyncio.Lock:
        """Spares this node's writers a race. The store's key is what decides one."""
        return self._locks.get(stream) or self._locks.setdefault(stream, asyncio.Lock())

    async def history(self, game: str, *, trust_cache: bool = False, hidden: bool = False) -> History:
        """A game as the store has it now. With `trust_cache`, as this node last saw it, if it has.

        One that is deleted raises `Deleted`, unless the caller also wants those that are `hidden`.
        """
        cached = self._cache.get(game)
        if cached and trust_cache and not cached.damage:
            return cached
        if cached:
            return await self._caught_up(game, cached, hidden)
        # All who want a game that is not cached share one fold of it.
        async with self.lock(f"loading {game}"):
            return await self._caught_up(game, self._cache.get(game), hidden)

    async def _caught_up(self, game: str, cached: History | None, hidden: bool) -> History:
        valid = _GAME_ID.fullmatch(game)
        holds, rows = await self._news(game, cached.rows if cached else (), hidden) if valid else (False, [])
        cached = cached if holds else None
        if cached and not rows:
            return cached
        if not rows:
            raise Missing(f"there is no game '{clipped(game)}'")
        history = self._cache[game] = await asyncio.to_thread(self._fold, cached, rows)
        return history

    async def tournament(self, id_: str, *, trust_cache: bool = False, hidden: bool = False) -> Tournament:
        cached = self._tournaments.get(id_)
        if cached and trust_cache:
            return cached
        valid = re.fullmatch(TOURNAMENT_ID, id_)
        holds, rows = await self._news(id_, cached.rows if cached else (), hidden) if valid else (False, [])
        cached = cached if holds else None
        if cached and not rows:
            return cached
        if not rows:
            raise Missing(f"there is no tournament '{clipped(id_)}'")
        tournament = self._tournaments[id_] = await asyncio.to_thread(extended, cached, rows)
        return tournament

    def _fold(self, cached: History | None, rows: Sequence[Row]) -> History:
        if cached:
            history = cached.copy()
            history.damage = None
            history.extend(rows)
        else:
            history = game_list.loaded(self.store, rows)
        history.position_after(history.line.head)
        return history

    async def commit(self, write: Write, logs: Sequence[History | Tournament], plain: bool = False) -> None:
        """`logs` are the games and tournaments as the write leaves them."""
        await self.committer.commit(write, plain)
        for written in logs:
            if isinstance(written, History):
                self._cache[written.opened.game] = written
                if written.opened.bots:
                    self.wake_bots()
            else:
                self._tournaments[written.id] = written
        self._ring([*write.rows, *write.topics])
