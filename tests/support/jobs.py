"""Jobs for the tests of the worker pool. A worker imports this, so it imports little."""

import asyncio
import os
import time

from tablescribe.service.work.workers import Workers, report


def held(gate):
    """Reports its process id as its progress, and gives it once the file `gate` exists."""
    report(os.getpid(), 1)
    while not os.path.exists(gate):
        time.sleep(0.005)
    return os.getpid()


def fail(error):
    raise error


async def until(found):
    async with asyncio.timeout(60):
        while not (value := found()):
            await asyncio.sleep(0.005)
    return value


async def pid_of(workers, job):
    return int(await until(lambda: workers.progress(job)))


async def serve_for_ever():
    job = (workers := Workers()).start(held, "")
    print(await pid_of(workers, job), flush=True)
    await job
