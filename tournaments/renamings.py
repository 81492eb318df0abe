"""The renamings that could have given one person's result to another."""

from collections.abc import Iterable

from msgspec import Struct

from tablescribe.events.types.record import Renamed
from tablescribe.projections.history import History
from tablescribe.projections.tournaments.tournament import Tournament


class LateRenaming(Struct, frozen=True):
    """`seq` is its entry in the tournament's log."""

    seq: int
    time: str
    player: str
    erased: bool


def late_renamings(tournament: Tournament, games: Iterable[History]) -> list[LateRenaming]:
    """Those after the first result, even one that was taken back since."""
    return renamings_after(tournament, (first_ended(game, game.opened.game in tournament.retired) for game in games))


def renamings_after(tournament: Tournament, endings: Iterable[str | None]) -> list[LateRenaming]:
    """`endings` has what `first_ended` gives for each game."""
    renamings = [
        LateRenaming(entry.seq, entry.time, player, erased=bound is None)
        for entry in tournament.entries
        if isinstance(event := entry.events[0], Renamed)
        for player, bound in event.names.items()
    ]
    if not renamings:
        return []
    # A host can set its clock back, but cannot reorder the log.
    closed = next((entry.seq for entry in tournament.entries if entry.kind == "round-closed"), tournament.version)
    ended = [time for time in endings if time]
    return [one for one in renamings if one.seq > closed or any(time <= one.time for time in ended)]


def first_ended(game: History, retired: bool) -> str | None:
    """The void with which a swap or a cancellation ends a game is nobody's result."""
    for entry in game.entries:
        result = game.position_after(entry.seq).result if entry.action else None
        if result and not (retired and result.reason == "void"):
            return entry.time
    return None
