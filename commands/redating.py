"""The day on which a game was played: refusing one that is still to come, and correcting it."""

from tablescribe.commands.draft import Draft
from tablescribe.events.types.record import Redated
from tablescribe.inputs.errors import Forbidden, Malformed, Problem
from tablescribe.projections.days import is_ahead


def check_day(played_on: str | None, time: str, *, planned: bool = False) -> None:
    if is_ahead(played_on, time, planned=planned):
        when = "more than a year ahead" if planned else "in the future"
        raise Malformed(f"played_on: {played_on} is {when}; check the year and the month", field="played_on")


def redate(draft: Draft, played_on: str | None) -> None:
    """The day bears on a league, so like the result it is a judge's once the game is over."""
    history = draft.history
    if not (draft.by.judges if history.position.result else draft.by.officiates):
        raise Forbidden("the day is corrected by the scribe, and once the game is over by a judge")
    if history.opened.seating:
        raise Problem("this game's day is its tournament's, and is corrected there")
    if played_on != history.docket.played_on:
        check_day(played_on, draft.time)
        draft.note(Redated(played_on))
