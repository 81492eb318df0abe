"""Correcting the day on which a game was played."""

from tablescribe.commands.draft import Draft
from tablescribe.events.types.record import Redated
from tablescribe.inputs.errors import Forbidden, Problem


def redate(draft: Draft, played_on: str | None) -> None:
    """The day bears on a league, so like the result it is a judge's once the game is over."""
    history = draft.history
    if not (draft.by.judges if history.position.result else draft.by.officiates):
        raise Forbidden("the day is corrected by the scribe, and once the game is over by a judge")
    if history.opened.seating:
        raise Problem("this game's day is its tournament's, and is corrected there")
    if played_on != history.docket.played_on:
        draft.note(Redated(played_on))
