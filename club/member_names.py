"""Changing or erasing the name of many seats in one write."""

from collections.abc import Iterable
from contextlib import suppress

from tablescribe.club.members import Link
from tablescribe.commands.renaming import rename
from tablescribe.events.entry import Author
from tablescribe.events.salted_names import SaltedNames
from tablescribe.events.stores.log import Store, Write
from tablescribe.events.types.tournament import TOURNAMENT_PREFIX
from tablescribe.inputs.errors import Missing, Problem
from tablescribe.projections.history import Damaged
from tablescribe.projections.stored.game_list import labels_of_game, own_names, stored_history
from tablescribe.projections.stored.writes import naming
from tablescribe.projections.tournaments.tournament import extended
from tablescribe.tournaments.draft import TournamentDraft
from tablescribe.tournaments.lists.name_checks import checked_names
from tablescribe.tournaments.players import rename_player


def renaming(store: Store, links: Iterable[Link], name: str | None, by: Author, time: str) -> Write:
    """Each log gets its renaming entry. None erases the name, even where the log can take no entry."""
    write = Write()
    for link in links:
        in_log = _in_tournament if link.stream.startswith(TOURNAMENT_PREFIX) else _in_game
        try:
            write.merge(in_log(store, link, name, by, time))
        except Problem as problem:
            if name is not None and not isinstance(problem, Damaged):
                raise problem.at(link.stream, field="name") from None
            # The old name must not outlive its correction in a log that cannot be added to.
            write.merge(naming(link.stream, [link.seat], SaltedNames(), erases=True))
    return write


def name_at(store: Store, link: Link) -> str | None:
    return own_names(store, link.stream).get(link.seat)


def _in_game(store: Store, link: Link, name: str | None, by: Author, time: str) -> Write:
    try:
        history = stored_history(store, link.stream)
    except Missing:
        return Write()
    return rename(history, labels_of_game(store, history.opened), {link.seat: name}, by, time)[1] or Write()


def _in_tournament(store: Store, link: Link, name: str | None, by: Author, time: str) -> Write:
    rows, others = store.read(link.stream), own_names(store, link.stream)
    if not rows or others.pop(link.seat, None) == name:
        return Write()
    if name is not None:
        checked_names([(name, "this member")], others)
    draft, games = TournamentDraft(extended(None, rows), by, time), []
    for game, place in draft.tournament.places.items():
        with suppress(Damaged, Missing):
            if link.seat in place.seats:
                games.append(stored_history(store, game))
    rename_player(draft, link.seat, name, games)
    return draft.write
