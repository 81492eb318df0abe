"""Reviews for members' pages. They are small, so they stay in memory long after their analyses have left it."""

import asyncio

import msgspec
import structlog
from cachetools import LRUCache

from tablescribe.events.types.sentences import Names
from tablescribe.inputs.errors import Interrupted, Problem, TooMany
from tablescribe.projections.history import History
from tablescribe.replays.analysis.in_words import ToldAnalysis
from tablescribe.replays.analysis.reviews import Review, reviews_of
from tablescribe.service.work.analyses import Analyses, Key, key_of

CACHED_GAMES = 2000
SECONDS_BETWEEN_TRIES = 1
FAILED = "its analysis failed, and the server's log says why"


class Reviews:
    """One game is worked on at a time, so all members' pages together take one place in the workers' queue."""

    def __init__(self) -> None:
        # A text says why there are none. It is kept too, or each request would repeat the work that failed.
        self._made = LRUCache[Key, dict[str, Review] | str](CACHED_GAMES)
        self._making: asyncio.Task[None] | None = None

    async def of(self, analyses: Analyses, history: History, names: Names) -> dict[str, Review]:
        """By seat. The work goes on if the caller leaves."""
        key = key_of(history, names)
        while key not in self._made:
            if not self._making or self._making.done():
                self._making = asyncio.create_task(self._make(analyses, history, names))
            await asyncio.wait([self._making])
        if isinstance(made := self._made[key], str):
            raise Problem(made)
        return made

    async def _make(self, analyses: Analyses, history: History, names: Names) -> None:
        key = key_of(history, names)
        try:
            self._made[key] = await asyncio.to_thread(_reviewed, history, names, await analyses.of(history, names))
        except (TooMany, Interrupted):
            await asyncio.sleep(SECONDS_BETWEEN_TRIES)
        except Problem as problem:
            self._made[key] = problem.message
        except Exception:
            structlog.get_logger().exception("analysis failed", game=history.opened.game)
            self._made[key] = FAILED


def _reviewed(history: History, names: Names, analysis: bytes) -> dict[str, Review]:
    return reviews_of(history, names, msgspec.json.decode(analysis, type=ToldAnalysis))
