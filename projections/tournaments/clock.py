"""A round's clock, worked out from the times of its entries."""

from datetime import datetime
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from tablescribe.projections.tournaments.clock_state import ClockState
from tablescribe.projections.tournaments.tournament import Round, Tournament


class Clock(Struct, frozen=True):
    """A round's clock at the moment of the answer. Count down from there, and not by the device's time of day."""

    round: Annotated[int | None, Meta(description="Null if there is no round to time.")]
    minutes: Annotated[
        int | None, Meta(description="The round's length, with what all tables were given. Null if it has no clock.")
    ]
    running: bool
    seconds_left: Annotated[float | None, Meta(description="Below 0 once time is up. Null if there is no clock.")]
    extra: Annotated[dict[str, int], Meta(description="The seconds that single tables were given, by table number.")]


NO_CLOCK = Clock(None, None, False, None, {})


def clock_of(tournament: Tournament, one: Round, time: str) -> Clock:
    """It stops when the round closes."""
    state = tournament.clocks.get(one.seq, ClockState())
    minutes = (one.paired.minutes or tournament.opened.minutes or 0) + state.minutes
    if not minutes:
        return replace(NO_CLOCK, round=one.paired.round)
    left = 60 * minutes - sum(_seconds(*run) for run in (*state.runs, (state.since, time)))
    return Clock(one.paired.round, minutes, state.since is not None, round(left, 3), state.extra)


def clock_of_game(tournament: Tournament, game: str, time: str) -> Clock:
    """With its table's extra time counted in."""
    if game not in tournament.places or game in tournament.retired:
        return NO_CLOCK
    place = tournament.places[game]
    clock = clock_of(tournament, tournament.rounds[place.round - 1], time)
    if clock.seconds_left is None:
        return clock
    return replace(clock, seconds_left=clock.seconds_left + clock.extra.get(str(place.table), 0))


def with_extra_time(clock: Clock) -> set[int]:
    """The tables that were given time of their own, and have not yet run out of it."""
    return {int(table) for table, seconds in clock.extra.items() if (clock.seconds_left or 0) + seconds > 0}


def _seconds(since: str | None, until: str) -> float:
    # A server's time of day can be set back.
    return max(0, (datetime.fromisoformat(until) - datetime.fromisoformat(since)).total_seconds()) if since else 0
