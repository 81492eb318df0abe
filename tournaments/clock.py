"""Starting, pausing, resetting and extending a round's clock. It ends no game."""

from tablescribe.events.types.tournament import ClockExtended, ClockPaused, ClockReset, ClockStarted
from tablescribe.inputs.errors import Conflict, Problem
from tablescribe.projections.tournaments.clock import clock_of
from tablescribe.projections.tournaments.tournament import Round
from tablescribe.tournaments.draft import TournamentDraft


def set_running(draft: TournamentDraft, one: Round, running: bool) -> None:
    """Adds nothing if the clock is so already, since two judges may tap at once."""
    _require_open(one)
    clock, number = clock_of(draft.tournament, one, draft.time), one.paired.round
    if not clock.minutes:
        raise _no_clock(one)
    if clock.running != running:
        draft.add(ClockStarted(number) if running else ClockPaused(number))


def reset(draft: TournamentDraft, one: Round) -> None:
    """Stop the clock and put it back to the round's full length. Adds nothing if it stands there already."""
    _require_open(one)
    clock = clock_of(draft.tournament, one, draft.time)
    if not clock.minutes:
        raise _no_clock(one)
    if clock.running or clock.seconds_left != 60 * clock.minutes:
        draft.add(ClockReset(one.paired.round))


def extend(draft: TournamentDraft, one: Round, minutes: int, table: int | None) -> None:
    """Give one table, or the whole round, more time; or take some back."""
    _require_open(one)
    clock, number = clock_of(draft.tournament, one, draft.time), one.paired.round
    if table is None:
        if (clock.minutes or 0) + minutes < 1:
            raise Problem(f"minutes: that would leave round {number} no time at all", field="minutes")
    elif not clock.minutes:
        raise _no_clock(one)
    elif table > len(one.paired.tables):
        raise Problem(f"table: round {number} has no table {table}", field="table")
    elif (given := clock.extra.get(str(table), 0) // 60) + minutes < 0:
        raise Problem(f"minutes: table {table} was given {given}, so {-minutes} cannot be taken back", field="minutes")
    draft.add(ClockExtended(number, minutes, table))


def _require_open(one: Round) -> None:
    if one.closed:
        raise Conflict(f"round {one.paired.round} is closed, and its clock has stopped")


def _no_clock(one: Round) -> Problem:
    return Problem(f"round {one.paired.round} has no clock; give the whole round some minutes first")
