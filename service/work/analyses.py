"""The analyses that this node has made or is making. They live in memory alone, and are never part of a record."""

import asyncio
from functools import partial

from cachetools import LRUCache

from tablescribe.events.types.sentences import Names
from tablescribe.projections.history import History
from tablescribe.replays.analysis.in_words import told_analysis
from tablescribe.service.runtime.encoding import encode
from tablescribe.service.work.workers import Workers, report

CACHED_BYTES = 16 * 2**20

# The hash of a log's last entry, which stands for the whole log, and the display names, which are outside it.
Key = tuple[str, frozenset[tuple[str, str]]]


def key_of(history: History, names: Names) -> Key:
    return history.hash, frozenset(names.items())


def _analysed(history: History, names: Names) -> bytes:
    return encode(told_analysis(history, names, report))


class Analyses:
    def __init__(self, workers: Workers, cached_bytes: int = CACHED_BYTES) -> None:
        self._workers = workers
        # One that is larger than the cache counts as filling it.
        self._made = LRUCache[Key, bytes](cached_bytes, lambda made: min(len(made), cached_bytes))
        self._making: dict[Key, asyncio.Task[bytes]] = {}

    async def of(self, history: History, names: Names) -> bytes:
        """The JSON of a `ToldAnalysis`. All who ask for one share its job, which goes on if they leave."""
        key = key_of(history, names)
        if key in self._made:
            return self._made[key]
        if key not in self._making:
            self._making[key] = self._workers.start(_analysed, history, names)
            self._making[key].add_done_callback(partial(self._keep, key))
        return await asyncio.shield(self._making[key])

    def progress(self, history: History, names: Names) -> float:
        """The share that is done, from 0 to 1."""
        key = key_of(history, names)
        return self._workers.progress(self._making[key]) if key in self._making else float(key in self._made)

    def _keep(self, key: Key, task: asyncio.Task[bytes]) -> None:
        del self._making[key]
        if not (task.cancelled() or task.exception()):
            self._made[key] = task.result()
