"""Erasing a tournament's free texts."""

from collections.abc import Collection, Iterable

from tablescribe.commands.erasing import erase_texts, erasures
from tablescribe.events.types.record import TextAt
from tablescribe.projections.history import History
from tablescribe.tournaments.draft import TournamentDraft

NAME, TITLE = TextAt(1, "/events/0/name"), TextAt(1, "/events/0/title")


def erase_tournament_texts(draft: TournamentDraft, chosen: Collection[TextAt], tables: Iterable[History] = ()) -> None:
    """The titles of its `tables` repeat its name, and so go with that."""
    for event in erasures(draft.tournament, chosen):
        draft.add(event)
    for table in tables if NAME in chosen else ():
        after, write = erase_texts(table, [TITLE], draft.by, draft.time)
        if write:
            draft.write.merge(write)
            draft.games.append(after)
