"""The service's way to the store: histories through a bounded cache, and writes through the committer."""

import asyncio
import re
from collections import OrderedDict
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import ParamSpec, TypeVar
from weakref import WeakValueDictionary

from tablescribe.events.chain import Row
from tablescribe.events.decoding import clipped
from tablescribe.events.errors import Missing
from tablescribe.events.stores import log
from tablescribe.events.stores.log import Store, Write
from tablescribe.events.types.record import GAME_ID
from tablescribe.events.types.tournament import TOURNAMENT_ID
from tablescribe.projections.history import History
from tablescribe.projections.loading import load
from tablescribe.projections.tournaments.tournament import Tournament, extended
from tablescribe.service.pacing import SMALL, by_size
from tablescribe.service.storage.committer import Committer
from tablescribe.service.storage.figures import FigureCache
from tablescribe.service.streaming import Bells

P = ParamSpec("P")
T = TypeVar("T")

CACHED_BYTES = 96_000_000
CACHED_TOURNAMENTS = 32
# One entry of a tournament can seat a thousand tables, so its fold is sized by its bytes.
USUAL_ROW_BYTES = 400
_GAME_ID = re.compile(GAME_ID)


def weight(history: History) -> int:
    """About how many bytes of memory it takes: its rows, their entries, and the positions that it keeps."""
    return 2 * history.size + 1_000 * history.version + 30_000


class Ledger:
    def __init__(self, store: Store, cached_bytes: int = CACHED_BYTES) -> None:
        self.store = store
        self.bells = Bells()
        self.committer = Committer(store)
        self.figures = FigureCache(store)
        # Called after each write to a game that has bots.
        self.wake_bots: Callable[[], None] = lambda: None
        self._cache: OrderedDict[str, History] = OrderedDict()
        self._tournaments: OrderedDict[str, Tournament] = OrderedDict()
        self._room = cached_bytes
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def ask(self, query: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a short read of the store."""
        return await asyncio.to_thread(query, *args, **kwargs) if self.store.remote else query(*args, **kwargs)

    async def ask_for(self, rows: int, query: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a read of about so many rows."""
        if rows > SMALL:
            return await asyncio.to_thread(query, *args, **kwargs)
        return await self.ask(query, *args, **kwargs)

    def start(self) -> None:
        """Have what other nodes write wake this one's streams."""
        loop = asyncio.get_running_loop()

        def ring(topic: str | None) -> None:
            with suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(lambda: self.bells.ring([topic]) if topic else self.bells.ring_all())

        self.store.listen(ring)

    async def _news(self, stream: str, known: Sequence[Row]) -> tuple[bool, list[Row]]:
        """Whether the store still has the rows that are `known`, and what follows them; or else, all that it has."""
        if known:
            rows = await self.ask(self.store.read, stream, len(known) - 1)
            # Unless the database has been restored to an earlier time.
            if rows and rows[0].hash == known[-1].hash:
                return True, rows[1:]
        length = 0 if self.store.remote else log.length(self.store, stream)
        return False, await self.ask_for(length, self.store.read, stream)

    def lock(self, stream: str) -> asyncio.Lock:
        """Spares this node's writers a race. The store's key is what decides one."""
        return self._locks.get(stream) or self._locks.setdefault(stream, asyncio.Lock())

    async def history(self, game: str, *, trust_cache: bool = False) -> History:
        """A game as the store has it now. With `trust_cache`, as this node last saw it, if it has."""
        cached = self._cache.get(game)
        if cached and trust_cache and not cached.damage:
            return cached
        if cached:
            return await self._caught_up(game, cached)
        # All who want a game that is not cached share one fold of it.
        async with self.lock(f"loading {game}"):
            return await self._caught_up(game, self._cache.get(game))

    async def _caught_up(self, game: str, cached: History | None) -> History:
        holds, rows = await self._news(game, cached.rows if cached else ()) if _GAME_ID.fullmatch(game) else (False, [])
        cached = cached if holds else None
        if cached and not rows:
            if game in self._cache:
                self._cache.move_to_end(game)
            return cached
        if not rows:
            raise Missing(f"there is no game '{clipped(game)}'")
        history = await self.ask_for(len(rows), self._fold, cached, rows)
        self._remember_game(history)
        return history

    async def tournament(self, id_: str, *, trust_cache: bool = False) -> Tournament:
        cached, valid = self._tournaments.get(id_), re.fullmatch(TOURNAMENT_ID, id_)
        if cached and trust_cache:
            return cached
        holds, rows = await self._news(id_, cached.rows if cached else ()) if valid else (False, [])
        cached = cached if holds else None
        if not (cached or rows):
            raise Missing(f"there is no tournament '{clipped(id_)}'")
        tournament = await by_size(sum(len(row.body) for row in rows) // USUAL_ROW_BYTES, extended, cached, rows)
        self._remember_tournament(tournament)
        return tournament

    def _remember_tournament(self, tournament: Tournament) -> None:
        self._tournaments[tournament.id] = tournament
        self._tournaments.move_to_end(tournament.id)
        if len(self._tournaments) > CACHED_TOURNAMENTS:
            self._tournaments.popitem(last=False)

    def _fold(self, cached: History | None, rows: Sequence[Row]) -> History:
        if cached:
            history = cached.copy()
            history.damage = None
            history.extend(rows)
        else:
            history = load(rows, partial(log.document, self.store))
        history.position_after(history.line.head)
        return history

    def _remember_game(self, history: History) -> None:
        """Cache a history, all of which is in the store."""
        game = history.opened.game
        if old := self._cache.pop(game, None):
            self._room += weight(old)
        self._cache[game] = history
        self._room -= weight(history)
        while self._room < 0 and len(self._cache) > 1:
            self._room += weight(self._cache.popitem(last=False)[1])

    async def commit(self, write: Write, logs: Sequence[History | Tournament]) -> None:
        """`logs` are the games and tournaments as the write leaves them."""
        await self.committer.commit(write)
        for written in logs:
            if isinstance(written, History):
                self._remember_game(written)
                if written.opened.bots:
                    self.wake_bots()
            else:
                self._remember_tournament(written)
        self.bells.ring([*write.rows, *write.topics])
