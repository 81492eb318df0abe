"""Jobs for the tests of the worker pool. A worker imports this, so it imports little."""

import asyncio
import os
import time

from tablescribe.service.workers import Workers, report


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


def pid_of(job):
    return until(lambda: job.progress()[0])


async def serve_for_ever():
    job = Workers().start(held, "")
    print(await pid_of(job), flush=True)
    await job.task
