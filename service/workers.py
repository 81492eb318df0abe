"""Bounded pools of worker processes, for work that would hold up the event loop or its GIL.

A job is a function at the top level of a module, with arguments and a result that can be pickled. It must change
nothing outside itself, since it is run again if its worker dies. It may call `report` to say how far it is.
A worker imports the job's module, so that must not import Litestar. A large result should be bytes.
So should an answer's JSON: a struct that has been pickled may no longer leave out its defaults.
"""

import asyncio
import ctypes
import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, MutableSequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from multiprocessing.connection import Connection
from typing import Any, Generic, ParamSpec, TypeVar, cast

import structlog
from msgspec import Raw

from tablescribe.events.errors import Interrupted, TooMany
from tablescribe.service.encoding import encode

P = ParamSpec("P")
T = TypeVar("T")

# With the searches' worker and the server, that is all that fits in 400 MB.
WORKERS = 1
QUEUE = 16
SEARCH_QUEUE = 8
ATTEMPTS = 2
NICENESS = 5
_BELOW_NORMAL_PRIORITY_CLASS = 0x4000
# The only way on Windows, and the only safe one beside threads.
_SPAWN = multiprocessing.get_context("spawn")

# In a worker, this is memory that the server shares.
_progress: MutableSequence[int] = [0, 0]


def report(done: int, total: int) -> None:
    """For a job to call: so many of its steps are done."""
    _progress[:] = done, total


def _settle_in(progress: MutableSequence[int], lifeline: Connection) -> None:
    global _progress
    _progress = progress
    # Ctrl-C reaches every process of the terminal, and it is for the server to end its workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetPriorityClass(ctypes.c_void_p(-1), _BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(NICENESS)
    # A history is many small objects without cycles, as in the server.
    gc.set_threshold(10_000, 10, 20)
    threading.Thread(target=_end_with, args=[lifeline], daemon=True).start()


def _end_with(lifeline: Connection) -> None:
    """Nothing is ever sent on it. It closes when the server lets the worker go, or dies in any way."""
    with suppress(EOFError, OSError):
        lifeline.recv_bytes()
    os._exit(0)


class _Worker:
    """An executor of its own for each process, because an executor fails all its jobs when one process dies."""

    def __init__(self) -> None:
        self.progress: Any = _SPAWN.RawArray("q", 2)
        theirs, self._lifeline = _SPAWN.Pipe(duplex=False)
        self.executor = ProcessPoolExecutor(1, _SPAWN, _settle_in, (self.progress, theirs))

    def end(self) -> None:
        self.executor.shutdown(wait=False)
        self._lifeline.close()


class Spares:
    """Workers that wait for a job, each for so many seconds. The servers of one process share them."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._timers: dict[_Worker, threading.Timer] = {}

    def take(self) -> _Worker:
        """The one that worked last, or else a new one."""
        try:
            worker, timer = self._timers.popitem()
        except KeyError:
            return _Worker()
        timer.cancel()
        return worker

    def keep(self, worker: _Worker) -> None:
        timer = threading.Timer(self._seconds, self._let_go, [worker])
        timer.daemon, self._timers[worker] = True, timer
        timer.start()

    def _let_go(self, worker: _Worker) -> None:
        if self._timers.pop(worker, None):
            worker.end()


# A long job may leave its worker large. A search does not, and a scribe should seldom wait for a worker to start.
_SPARES, _SEARCH_SPARES = Spares(60), Spares(3600)


@dataclass(frozen=True)
class Job(Generic[T]):
    """`progress` gives what it last reported, which is (0, 0) until it does."""

    task: asyncio.Task[T]
    progress: Callable[[], tuple[int, int]]


class Workers:
    """No process is started until a job needs it."""

    def __init__(self, most: int = WORKERS, queue: int = QUEUE, spares: Spares = _SPARES) -> None:
        self._room, self._spares = most + queue, spares
        self._turns = asyncio.Semaphore(most)
        self._jobs: set[asyncio.Task[Any]] = set()
        self._busy: dict[object, _Worker] = {}
        self._closed = False

    def start(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> Job[T]:
        """Queue a job, or raise `TooMany`. Its task returns or raises as `work` does; cancelling it ends the work."""
        if len(self._jobs) >= self._room:
            raise TooMany(
                f"this server has {len(self._jobs)} long jobs to finish first; nothing was changed", retry_after=5
            )
        call = partial(work, *args, **kwargs)
        task = asyncio.create_task(self._run(call))
        self._jobs.add(task)
        task.add_done_callback(self._jobs.discard)
        return Job(task, partial(self._progress_of, call))

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await self.start(work, *args, **kwargs).task

    async def json(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """For a handler to return: the result as its worker has encoded it, which only passes for a `T`."""
        return cast(T, Raw(await self.run(_encoded, partial(work, *args, **kwargs))))

    def close(self) -> None:
        """End the work now. Unfinished jobs fail with `Interrupted`."""
        self._closed = True
        for worker in self._busy.values():
            worker.end()

    def _progress_of(self, call: object) -> tuple[int, int]:
        done, total = self._busy[call].progress if call in self._busy else (0, 0)
        return done, total

    async def _run(self, call: Callable[[], T]) -> T:
        async with self._turns:
            for attempt in range(ATTEMPTS):
                if self._closed:
                    break
                # An idle worker may have been killed too, so a second attempt takes a new one.
                worker = _Worker() if attempt else self._spares.take()
                with suppress(BrokenProcessPool):
                    return await self._run_on(worker, call)
        cause = "the server is stopping" if self._closed else "the process that did the work died, and so did the next"
        raise Interrupted(f"{cause}; nothing was changed")

    async def _run_on(self, worker: _Worker, call: Callable[[], T]) -> T:
        loop, sound = asyncio.get_running_loop(), True
        self._busy[call], worker.progress[:] = worker, (0, 0)
        try:
            return await loop.run_in_executor(worker.executor, call)
        except (BrokenProcessPool, asyncio.CancelledError) as error:
            sound = False
            if isinstance(error, BrokenProcessPool) and not self._closed:
                structlog.get_logger().warning("worker died")
            raise
        finally:
            del self._busy[call]
            if sound and not self._closed:
                self._spares.keep(worker)
            else:
                worker.end()


def _encoded(call: Callable[[], object]) -> bytes:
    return encode(call())


def for_searches() -> Workers:
    """A pool of their own, since a scribe at a table cannot wait behind an import or an analysis."""
    return Workers(1, SEARCH_QUEUE, _SEARCH_SPARES)
