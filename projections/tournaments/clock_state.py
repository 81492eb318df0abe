"""What has been done to a round's clock: when it ran, and the time that was given."""

from msgspec import Struct
from msgspec.structs import replace

from tablescribe.events.types.tournament import ClockExtended, ClockPaused, ClockReset, ClockStarted, RoundClosed

ClockEvent = ClockStarted | ClockPaused | ClockReset | ClockExtended | RoundClosed


class ClockState(Struct, frozen=True):
    """`runs` has the start and end of each time that it ran, and `since` the start of the present one.

    `minutes` were given to all tables, and `extra` has the seconds that single tables were given.
    """

    runs: tuple[tuple[str, str], ...] = ()
    since: str | None = None
    minutes: int = 0
    extra: dict[str, int] = {}

    def after(self, event: ClockEvent, time: str) -> "ClockState":
        match event:
            case ClockStarted():
                return replace(self, since=self.since or time)
            case ClockPaused() | RoundClosed() if self.since:
                return replace(self, runs=(*self.runs, (self.since, time)), since=None)
            case ClockReset():
                return replace(self, runs=(), since=None)
            case ClockExtended(minutes=more, table=None):
                return replace(self, minutes=self.minutes + more)
            case ClockExtended(minutes=more, table=table):
                extra = self.extra | {str(table): self.extra.get(str(table), 0) + 60 * more}
                if extra[str(table)] <= 0:
                    del extra[str(table)]
                return replace(self, extra=extra)
        return self
