"""Worker processes with bounded queues, for work of seconds, which in a thread would starve the event loop of the GIL.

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
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from typing import Any, ParamSpec, TypeVar, cast

import structlog
from msgspec import Raw

from tablescribe.games import registry
from tablescribe.inputs.errors import Interrupted, TooMany
from tablescribe.service.runtime.encoding import encode

P = ParamSpec("P")
T = TypeVar("T")

QUEUE = 16
SEARCH_QUEUE = 8
ATTEMPTS = 2
NICENESS = 5
_BELOW_NORMAL_PRIORITY_CLASS = 0x4000
# The only way on Windows, and the only safe one beside threads.
_SPAWN = multiprocessing.get_context("spawn")

# In a worker, this is memory that the server shares.
_done = ctypes.c_double()


def report(done: int, total: int) -> None:
    """Tell the server that so many of this job's steps are done."""
    _done.value = done / total


def _set_up_worker(done: ctypes.c_double, to_server: Connection, games: list[registry.Declared]) -> None:
    global _done
    _done = done
    registry.keep_to(games)
    # Ctrl-C reaches every process of the terminal, and it is for the server to end its workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetPriorityClass(ctypes.c_void_p(-1), _BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(NICENESS)
    # A history is many small objects without cycles, as in the server.
    gc.set_threshold(10_000, 10, 20)
    threading.Thread(target=_exit_when_closed, args=[to_server], daemon=True).start()


def _exit_when_closed(to_server: Connection) -> None:
    """An executor cannot stop a running job, and its process outlives a killed server. This pipe closes on both."""
    with suppress(EOFError, OSError):
        to_server.recv_bytes()
    os._exit(0)


class _Process:
    def __init__(self) -> None:
        self.done = _SPAWN.RawValue(ctypes.c_double)
        theirs, self.pipe = _SPAWN.Pipe(duplex=False)
        self.games = registry.installed().declared
        self.executor = ProcessPoolExecutor(1, _SPAWN, _set_up_worker, (self.done, theirs, self.games))


# By the name of their queue. They are slow to start, so the servers of one program share them.
_idle: dict[str, _Process] = {}


class Workers:
    """A queue of jobs for one process, which is started when the first job needs it."""

    def __init__(self, name: str = "long jobs", queue: int = QUEUE) -> None:
        self._name, self._queue = name, queue
        self._turn = asyncio.Lock()
        self._jobs: set[asyncio.Task[Any]] = set()
        self._running: dict[object, _Process] = {}
        self._closed = False

    def start(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> asyncio.Task[T]:
        """Queue a job, or raise `TooMany`. The task returns or raises as `work` does; cancelling it ends the work."""
        if len(self._jobs) > self._queue:
            raise TooMany(
                f"this server has {len(self._jobs)} {self._name} to finish first; nothing was changed", retry_after=5
            )
        job = asyncio.create_task(self._run(partial(work, *args, **kwargs)))
        self._jobs.add(job)
        job.add_done_callback(self._jobs.discard)
        return job

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await self.start(work, *args, **kwargs)

    async def json(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """For a handler to return: the result as its worker has encoded it, which only passes for a `T`."""
        return cast(T, Raw(await self.run(_encoded, partial(work, *args, **kwargs))))

    def progress(self, job: asyncio.Task[Any]) -> float:
        """The share of a job that it last reported as done."""
        return self._running[job].done.value if job in self._running else 0

    def close(self) -> None:
        """End the work now. Unfinished jobs fail with `Interrupted`."""
        self._closed = True
        for process in self._running.values():
            process.pipe.close()

    async def _run(self, call: Callable[[], T]) -> T:
        async with self._turn:
            for _ in range(ATTEMPTS):
                if not self._closed:
                    with suppress(BrokenProcessPool):
                        return await self._run_once(call)
        cause = "the server is stopping" if self._closed else "the process that did the work died, and so did the next"
        raise Interrupted(f"{cause}; nothing was changed")

    async def _run_once(self, call: Callable[[], T]) -> T:
        process = _idle.pop(self._name) if self._name in _idle else _Process()
        if process.games != registry.installed().declared:
            process.pipe.close()
            process = _Process()
        self._running[asyncio.current_task()] = process
        process.done.value = 0
        try:
            return await asyncio.wrap_future(process.executor.submit(call))
        except (BrokenProcessPool, asyncio.CancelledError) as error:
            process.pipe.close()
            if isinstance(error, BrokenProcessPool) and not self._closed:
                structlog.get_logger().warning("worker died")
            raise
        finally:
            self._running.clear()
            if not process.pipe.closed:
                _idle[self._name] = process


def _encoded(call: Callable[[], object]) -> bytes:
    return encode(call())


def for_searches() -> Workers:
    """A process of their own, since a scribe at a table cannot wait behind an import or an analysis."""
    return Workers("searches", SEARCH_QUEUE)
