"""A short pause in a tournament's moves, on every node, while a command decides on a whole round.

Without it, any one of hundreds of moves would make that command start again. It decides nothing: the commit still does.
"""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from tablescribe.events.stores import log
from tablescribe.events.stores.log import Write
from tablescribe.inputs.errors import Unavailable
from tablescribe.service.storage.ledger import Ledger

LABEL = "paused-until"
# A node that dies during a pause holds the moves up for no longer than this.
LONGEST_SECONDS = 20
POLL_SECONDS = 0.1


@asynccontextmanager
async def paused(ledger: Ledger, tournament: str) -> AsyncIterator[None]:
    await ledger.commit(Write(labels={tournament: {LABEL: time.time() + LONGEST_SECONDS}}), ())
    try:
        yield
    finally:
        with suppress(Unavailable):
            await ledger.commit(Write(labels={tournament: {LABEL: None}}), ())


async def wait_out(ledger: Ledger, tournament: str) -> None:
    while time.time() < (await ledger.ask(log.label, ledger.store, tournament, LABEL) or 0):
        await asyncio.sleep(POLL_SECONDS)
