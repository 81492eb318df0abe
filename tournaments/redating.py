"""Correcting the day on which a tournament was played."""

from collections.abc import Sequence

from tablescribe.commands.draft import Draft, command
from tablescribe.commands.redating import check_day
from tablescribe.events.types.record import Redated
from tablescribe.projections.history import History
from tablescribe.tournaments.draft import TournamentDraft


@command
def redate_tournament(draft: TournamentDraft, played_on: str | None, games: Sequence[History]) -> None:
    """Its `games` get the entry too, so that each one's record has the day."""
    if played_on == draft.tournament.played_on:
        return
    check_day(played_on, draft.time, planned=not any(game.position.result for game in games))
    draft.add(Redated(played_on))
    # In the order that a rebuilt feed gives to entries of one moment.
    for game in sorted(games, key=lambda one: (draft.tournament.places[one.opened.game].table, one.opened.game)):
        table = Draft(game, draft.by, draft.time)
        table.note(Redated(played_on))
        draft.keep(game, table.history)
