"""Entering and dropping players."""

from collections.abc import Sequence

from tablescribe.commands.draft import command
from tablescribe.events.errors import Malformed, TooLarge
from tablescribe.events.limits import PLAYERS
from tablescribe.events.types.tournament import (
    Dropped,
    Entered,
)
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
    draft.add(Entered(players))
    draft.name(dict(zip(players, names, strict=True)))
    return players


def set_dropped(draft: TournamentDraft, player: str, dropped: bool) -> None:
    if draft.tournament.players[player] == dropped:
        draft.add(Dropped(player) if dropped else Entered((player,)))
