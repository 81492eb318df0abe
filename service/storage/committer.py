"""Group commit: the writes that arrive together share one sync to disk."""

import asyncio

from tablescribe.events.stores import log
from tablescribe.events.stores.log import Store, Write
from tablescribe.inputs.errors import Locked, Unavailable

GROUP = 64

Waiting = tuple[Write, bool, asyncio.Future[None]]


class Committer:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.entries = self.commits = self._last_group = 0
        self._waiting: list[Waiting] = []
        self._task: asyncio.Task[None] | None = None

    async def commit(self, write: Write, plain: bool = False) -> None:
        """Returns once the write is on disk. A `plain` one is a single move's, and may be stored on the event loop."""
        loop = asyncio.get_running_loop()
        done: asyncio.Future[None] = loop.create_future()
        self._waiting.append((write, plain, done))
        self._task = self._task or loop.create_task(self._drain())
        await done

    async def _drain(self) -> None:
        try:
            while self._waiting:
                # Requests that have already arrived get their turn on the loop, and so join this group.
                joined = 0
                while self._last_group > 1 and joined < len(self._waiting) < GROUP:
                    joined = len(self._waiting)
                    await asyncio.sleep(0)
                    await asyncio.sleep(0)
                self._last_group = len(self._waiting)
                group, self._waiting = self._waiting, []
                await self._settle(group)
        finally:
            self._task = None

    async def _settle(self, group: list[Waiting]) -> None:
        failure: Exception | None = None
        try:
            await self._commit([write for write, _, _ in group], all(plain for _, plain, _ in group))
        except Exception as error:
            failure = error
        # Unless the store itself has failed, one of the writes is at fault, and the others must not suffer for it.
        if failure and not isinstance(failure, Unavailable) and len(group) > 1:
            for one in group:
                await self._settle([one])
            return
        for _, _, done in group:
            if done.cancelled():
                continue
            if failure:
                done.set_exception(failure)
            else:
                done.set_result(None)

    async def _commit(self, writes: list[Write], plain: bool) -> None:
        entries = sum([len(rows) for write in writes for rows in write.rows.values()])
        if self._store.remote or not (plain and self._committed_inline(writes)):
            await asyncio.to_thread(log.commit, self._store, writes)
        self.entries, self.commits = self.entries + entries, self.commits + 1

    def _committed_inline(self, writes: list[Write]) -> bool:
        """On the event loop, which is quicker than a thread that must win the GIL back after every row."""
        try:
            log.commit(self._store, writes, wait=False)
        except Locked:
            return False
        return True
