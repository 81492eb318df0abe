"""Frames that are made before they are due, so that a feed whose games take turns loads each game once.

A tournament's games may not all fit in the cache of histories. Their frames, compressed, take a twentieth of the room.
"""

import asyncio
import zlib
from dataclasses import dataclass, field

import msgspec
from cachetools import LRUCache

from tablescribe.events.stores.log import Store, check_not_deleted
from tablescribe.events.types.record import Opened
from tablescribe.events.types.sentences import Names
from tablescribe.projections.history import History
from tablescribe.service.api.streams.frames import FOLLOWED_GAMES, Framer
from tablescribe.service.storage.ledger import Ledger

# For one reader. Once it is used up, games are framed a block at a time.
ROOM_BYTES = 48_000_000
# Entries that are compressed together. Others have the event loop between two blocks.
BLOCK = 20
BLOCKS_AHEAD = 50

# An entry's time, and its frame if it is wanted.
Framed = tuple[str, bytes | None]


@dataclass(slots=True)
class GameFrames:
    """A game's frames from seq `first` to `last`, with all that they depend on."""

    opened: Opened
    names: Names
    version: int
    hash: str
    erased: int
    unsealed: bool
    first: int
    last: int = 0
    blocks: list[bytes] = field(default_factory=list)

    def block_with(self, seq: int) -> dict[int, Framed]:
        """The frames of the block that holds `seq`, by seq."""
        block = zlib.decompress(self.blocks[(seq - self.first) // BLOCK])
        return msgspec.msgpack.decode(block, type=dict[int, Framed])


def _ends_as_it_did(store: Store, kept: GameFrames) -> bool:
    rows = store.read(kept.opened.game, kept.version - 1)
    check_not_deleted(store, kept.opened.game)
    return [row.hash for row in rows] == [kept.hash]


class ReadAhead:
    def __init__(self, ledger: Ledger, framer: Framer) -> None:
        self._ledger, self._framer = ledger, framer
        self._games = LRUCache[str, GameFrames](FOLLOWED_GAMES)
        # How many entries it has framed, as a measure of its work.
        self.framed = 0

    async def frames(self, game: str, seq: int) -> GameFrames | None:
        """Frames from `seq` on, as they would be made now. None if the game is damaged before it."""
        kept = self._games.pop(game, None)
        if not (kept and kept.first <= seq <= kept.last and await self._is_current(kept)):
            history = await self._ledger.history(game)
            if seq > history.version:
                return None
            kept = await self._made(history, seq)
        self._games[game] = kept
        return kept

    def sent(self, game: str, seq: int) -> None:
        """Let a game's frames go once the last has been sent."""
        if game in self._games and self._games[game].last == seq:
            del self._games[game]

    async def _is_current(self, kept: GameFrames) -> bool:
        game = kept.opened.game
        if not await self._ledger.ask(_ends_as_it_did, self._ledger.store, kept):
            history = await self._ledger.history(game)
            grown = history.version >= kept.version and history.rows[kept.version - 1].hash == kept.hash
            if not grown or (history.erased, history.access_state.unsealed) != (kept.erased, kept.unsealed):
                return False
            kept.version, kept.hash = history.version, history.hash
        return kept.names == await self._framer.seat_names(self._ledger, kept.opened)

    async def _made(self, history: History, first: int) -> GameFrames:
        names, unsealed = await self._framer.seat_names(self._ledger, history.opened), history.access_state.unsealed
        made = GameFrames(history.opened, names, history.version, history.hash, history.erased, unsealed, first)
        room = ROOM_BYTES - sum(sum(map(len, kept.blocks)) for kept in self._games.values())
        for start in range(first, history.version + 1, BLOCK)[:BLOCKS_AHEAD]:
            made.last = min(start + BLOCK - 1, history.version)
            block = {
                seq: (history.entry(seq).time, await self._framer.frame(self._ledger, history, seq, names))
                for seq in range(start, made.last + 1)
            }
            made.blocks.append(zlib.compress(msgspec.msgpack.encode(block), 1))
            self.framed += len(block)
            room -= len(made.blocks[-1])
            await asyncio.sleep(0)
            if room <= 0:
                break
        return made
