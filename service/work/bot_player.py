"""Playing the bots' seats, one move at a time, through the write loop.

Every node does this. Where two choose the same move, the commit takes one, and the other finds the game moved on.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from time import perf_counter

import structlog
from litestar import Litestar

from tablescribe.commands.bot_moves import bots_move, enter_bots_move
from tablescribe.commands.draft import Draft
from tablescribe.events.stores import log
from tablescribe.inputs.errors import Deleted, Unavailable
from tablescribe.projections.history import History
from tablescribe.projections.stored import bot_turns
from tablescribe.projections.stored.bot_turns import Turn
from tablescribe.service.auth.fair_play import OVERSEEN, originals_in_play
from tablescribe.service.auth.tokens import ADMIN
from tablescribe.service.runtime.services import services_in
from tablescribe.service.storage.write_loop import Answer
from tablescribe.service.storage.writer import Writer

# How often a node looks for turns that it was not told of, such as those that a dead node left.
LOOK_SECONDS = 3.0


@asynccontextmanager
async def playing(app: Litestar) -> AsyncIterator[None]:
    services = services_in(app.state)
    task = asyncio.create_task(_Player(Writer(services.ledger, services.keys, services.searchers, ADMIN, None)).run())
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task])


class _Player:
    def __init__(self, writer: Writer) -> None:
        self._ledger, self._writer = writer.ledger, writer
        self._bell = asyncio.Event()
        # A turn is tried once, so a bot that fails waits for the game's next entry.
        self._tried: set[Turn] = set()
        # The turns in forks whose original is in play, and when to look at each again.
        self._put_off: dict[Turn, float] = {}

    async def run(self) -> None:
        self._ledger.wake_bots = self._bell.set
        while True:
            self._bell.clear()
            # Requests report a store that is down.
            with suppress(Unavailable):
                if await self._round():
                    continue
            with suppress(TimeoutError):
                async with asyncio.timeout(LOOK_SECONDS):
                    await self._bell.wait()

    async def _round(self) -> bool:
        """A move in each game where a person waits, and in one game of bots alone. False if there was none to try."""
        due = await self._ledger.ask(bot_turns.due, self._ledger.store)
        self._tried.intersection_update(due)
        self._put_off = {turn: until for turn, until in self._put_off.items() if until > perf_counter()}
        fresh = [turn for turn in due if turn not in self._tried and turn not in self._put_off]
        for turn in fresh:
            if turn.awaited:
                await self._take(turn)
        if alone := next((turn for turn in fresh if not turn.awaited), None):
            began = perf_counter()
            await self._take(alone)
            # Such a game would never pause, so it gets half the time at most.
            await asyncio.sleep(min(perf_counter() - began, LOOK_SECONDS))
        return bool(fresh)

    async def _take(self, turn: Turn) -> None:
        try:
            history = await self._ledger.history(turn.game)
            if await self._would_advise(history):
                self._put_off[turn] = perf_counter() + LOOK_SECONDS
                return
            await self._move(history)
        except Unavailable:
            raise
        except Deleted:
            return
        except Exception:
            structlog.get_logger().exception("bot failed", game=turn.game, version=turn.version)
        self._tried.add(turn)

    async def _would_advise(self, history: History) -> bool:
        """Whether a move here would show a player what to do in the original, which an undo may have reopened."""
        in_play = set(await originals_in_play(self._ledger, history))
        if not in_play:
            return False
        overseen = await self._ledger.ask(log.label, self._ledger.store, history.opened.game, OVERSEEN)
        return not in_play.issubset(overseen or ())

    async def _move(self, history: History) -> None:
        # Outside the game's lock, so that a person's undo or a judge's hold never waits for the thinking.
        move = await asyncio.to_thread(bots_move, history)
        if not move:
            return

        def command(draft: Draft) -> Answer[None]:
            enter_bots_move(draft, move, history.line.head)
            return Answer(None)

        await self._writer.change_game(history.opened.game, command)
