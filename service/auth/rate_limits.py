"""Limits on how much one caller may ask of a node. The admin key is exempt."""

import math
import time
from dataclasses import dataclass

from cachetools import LRUCache

from tablescribe.inputs.errors import TooMany

# Callers remembered by each limit; the longest unseen is forgotten first.
CALLERS = 50_000


@dataclass(frozen=True)
class Limits:
    """`requests` and `failures` are for each minute. 0 lifts a limit."""

    requests: int = 12_000
    failures: int = 60
    streams: int = 2_000


class Allowance:
    """A token bucket for each caller, which holds a minute's worth."""

    def __init__(self, a_minute: int, of_what: str) -> None:
        self._most, self._of_what = a_minute, of_what
        self._left = LRUCache[object, tuple[float, float]](CALLERS)

    def take(self, caller: object) -> None:
        if not self._most:
            return
        now = time.monotonic()
        left, then = self._left.get(caller, (self._most, now))
        left = min(self._most, left + (now - then) * self._most / 60)
        self._left[caller] = (left - 1 if left >= 1 else left), now
        if left < 1:
            raise TooMany(
                f"that is more than {self._most:,} {self._of_what} a minute",
                retry_after=math.ceil((1 - left) * 60 / self._most),
            )


class Throttle:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.requests = Allowance(limits.requests, "requests")
        self.failures = Allowance(limits.failures, "failed sign-ins")

    def check_streams(self, open_now: int) -> None:
        if 0 < self.limits.streams <= open_now:
            raise TooMany(f"this server has its {self.limits.streams:,} streams open", retry_after=5)
