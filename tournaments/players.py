"""Entering, renaming and dropping players."""

from collections.abc import Sequence
from contextlib import suppress

from tablescribe.commands.draft import Draft, command
from tablescribe.events.salted_names import salted
from tablescribe.events.stores.log import Write
from tablescribe.events.types.record import Renamed
from tablescribe.events.types.tournament import Dropped, Entered
from tablescribe.inputs.errors import Malformed, Problem, TooLarge
from tablescribe.inputs.limits import PLAYERS
from tablescribe.projections.history import History
from tablescribe.projections.stored.writes import name_labels, naming
from tablescribe.tournaments.draft import TournamentDraft


@command
def enter(draft: TournamentDraft, names: Sequence[str]) -> tuple[str, ...]:
    """Gives the new players' ids."""
    already, count = len(draft.tournament.players), len(names)
    if not count:
        raise Malformed("there are no players in this")
    if already + count > PLAYERS:
        raise TooLarge(f"a tournament has at most {PLAYERS:,} players")
    players = tuple(f"p{number}" for number in range(already + 1, already + count + 1))
    new = salted(dict(zip(players, names, strict=True)))
    draft.add(Entered(players, new.hashes()))
    # They are in no game yet, so none has to be indexed again.
    draft.write.merge(Write(labels={draft.tournament.id: name_labels(new)}))
    return players


@command
def rename_player(draft: TournamentDraft, player: str, name: str | None, games: Sequence[History]) -> None:
    """None erases the name. The player's `games` get the entry too, so that each one's record and audit have it."""
    new = salted({player: name})
    renamed = Renamed({player: new.hash_of(player)})
    draft.add(renamed)
    # In the order that a rebuilt feed gives to entries of one moment.
    for game in sorted(games, key=lambda one: (draft.tournament.places[one.opened.game].table, one.opened.game)):
        # A game that takes no entries must not keep a name from being erased.
        with suppress(Problem):
            table = Draft(game, draft.by, draft.time, names_only=True)
            table.note(renamed)
            draft.keep(game, table.history)
    draft.write.merge(naming(draft.tournament.id, [player], new, erases=True))


def set_dropped(draft: TournamentDraft, player: str, dropped: bool) -> None:
    if draft.tournament.players[player] == dropped:
        draft.add(Dropped(player) if dropped else Entered((player,)))
