"""Keeping work that grows with a log or a tournament from holding up the event loop."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable
from time import perf_counter
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

# A pass over so many entries, games or players takes a few milliseconds at the most.
SMALL = 500
TURN_SECONDS = 0.002


async def by_size(size: int, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Work on `size` things: in a thread if they are many, and otherwise here, which is quicker."""
    return await asyncio.to_thread(work, *args, **kwargs) if size > SMALL else work(*args, **kwargs)


async def paced(items: Iterable[T]) -> AsyncIterator[T]:
    """For a long run of short steps, between which other requests get their turn."""
    began = perf_counter()
    for item in items:
        if perf_counter() - began >= TURN_SECONDS:
            await asyncio.sleep(0)
            began = perf_counter()
        yield item
