"""The analyses that this node has made or is making. They live in memory alone, and are never part of a record."""

import asyncio
from collections import OrderedDict
from functools import partial

from tablescribe.events.telling import Names
from tablescribe.projections.history import History
from tablescribe.replays.told_analysis import told_analysis
from tablescribe.service.encoding import encode
from tablescribe.service.workers import Job, Workers, report

CACHED_BYTES = 16 * 2**20

# The hash of a log's last entry, which stands for the whole log, and the display names, which are outside it.
Key = tuple[str, frozenset[tuple[str, str]]]


def _key(history: History, names: Names) -> Key:
    return history.hash, frozenset(names.items())


def _analysed(history: History, names: Names) -> bytes:
    return encode(told_analysis(history, names, report))


class Analyses:
    def __init__(self, workers: Workers, cached_bytes: int = CACHED_BYTES) -> None:
        self._workers, self._room = workers, cached_bytes
        self._made: OrderedDict[Key, bytes] = OrderedDict()
        self._making: dict[Key, Job[bytes]] = {}

    async def of(self, history: History, names: Names) -> bytes:
        """The JSON of a `ToldAnalysis`. All who ask for one share its job, which goes on if they leave."""
        key = _key(history, names)
        if key in self._made:
            self._made.move_to_end(key)
            return self._made[key]
        if key not in self._making:
            self._making[key] = self._workers.start(_analysed, history, names)
            self._making[key].task.add_done_callback(partial(self._keep, key))
        return await asyncio.shield(self._making[key].task)

    def progress(self, history: History, names: Names) -> float:
        """The share that is done, from 0 to 1."""
        key = _key(history, names)
        if job := self._making.get(key):
            done, total = job.progress()
            return done / total if total else 0
        return float(key in self._made)

    def _keep(self, key: Key, task: asyncio.Task[bytes]) -> None:
        del self._making[key]
        if task.cancelled() or task.exception():
            return
        self._made[key] = task.result()
        self._room -= len(task.result())
        while self._room < 0 and len(self._made) > 1:
            self._room += len(self._made.popitem(last=False)[1])
