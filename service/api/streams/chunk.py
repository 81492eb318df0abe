"""The entries of a feed that go out together. Each of their logs is checked against the store once."""

import asyncio
from typing import NamedTuple

from tablescribe.events.types.sentences import Names
from tablescribe.events.types.tournament import TOURNAMENT_PREFIX
from tablescribe.inputs.errors import Missing
from tablescribe.projections.history import Damaged
from tablescribe.projections.tournaments.tournament import Tournament
from tablescribe.service.api.streams.frames import Framer
from tablescribe.service.api.streams.read_ahead import Framed, GameFrames, ReadAhead
from tablescribe.service.storage.ledger import Ledger

# A chunk goes out once it has so many bytes, or so many entries have been framed for it.
FULL_BYTES = 1_000_000
FULL_FRAMED = 500


class Item(NamedTuple):
    """`frame` is None for an entry that is not wanted."""

    game: str | None
    tournament: str | None
    time: str
    frame: bytes | None


class Chunk:
    def __init__(self, ledger: Ledger, framer: Framer, ahead: ReadAhead) -> None:
        self._ledger, self._framer, self._ahead = ledger, framer, ahead
        self._bytes, self._framed_before = 0, ahead.framed
        self._tournaments: dict[str, tuple[Tournament, Names]] = {}
        self._games: dict[str, GameFrames] = {}
        self._blocks: dict[str, dict[int, Framed]] = {}
        self._unreadable: set[str] = set()

    @property
    def is_full(self) -> bool:
        return self._bytes >= FULL_BYTES or self._ahead.framed - self._framed_before >= FULL_FRAMED

    async def item(self, stream: str, seq: int) -> Item | None:
        """None if the log is deleted, or damaged before that entry."""
        if stream in self._unreadable:
            return None
        try:
            item = await (self._of_tournament if stream.startswith(TOURNAMENT_PREFIX) else self._of_game)(stream, seq)
        except (Damaged, Missing):
            item = None
        if item:
            self._bytes += len(item.frame or b"")
        else:
            self._unreadable.add(stream)
        return item

    async def _of_tournament(self, id_: str, seq: int) -> Item | None:
        if id_ not in self._tournaments:
            # SQLite is read on the event loop, and one chunk may name many logs.
            await asyncio.sleep(0)
            log = await self._ledger.tournament(id_)
            self._tournaments[id_] = log, await self._framer.player_names(self._ledger, log)
        log, names = self._tournaments[id_]
        if seq > log.version:
            return None
        return Item(None, id_, log.entries[seq - 1].time, await self._framer.frame(self._ledger, log, seq, names))

    async def _of_game(self, game: str, seq: int) -> Item | None:
        if seq not in self._blocks.get(game, ()):
            await asyncio.sleep(0)
            if game not in self._games or seq > self._games[game].last:
                if not (frames := await self._ahead.frames(game, seq)):
                    return None
                self._games[game] = frames
            self._blocks[game] = self._games[game].block_with(seq)
        seating = self._games[game].opened.seating
        return Item(game, seating.tournament if seating else None, *self._blocks[game][seq])
