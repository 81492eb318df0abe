"""What statistics need of a tournament's finished games, which is far less to keep than their histories."""

from collections import OrderedDict

from tablescribe.events.stores.log import Store
from tablescribe.projections.stored import game_list
from tablescribe.projections.tournaments.statistics import Figures, figures_of
from tablescribe.projections.tournaments.tournament import Tournament

KEPT_TOURNAMENTS = 4


class FigureCache:
    """It reads the store itself, so that thousands of finished games do not push those in play out of the ledger."""

    def __init__(self, store: Store) -> None:
        self._store = store
        # By tournament, and then by the hash of each game's last entry.
        self._kept: OrderedDict[str, dict[str, Figures]] = OrderedDict()

    def of(self, tournament: Tournament) -> list[Figures]:
        """Only a game that has changed is read again. It can take long, and is for one thread at a time."""
        known, ends = self._kept.get(tournament.id, {}), game_list.finished_ends(self._store, tournament.id)
        games = [table.game for one in tournament.rounds for table in one.paired.tables if table.game in ends]
        found = {
            ends[game]: known.get(ends[game]) or figures_of(game_list.stored_history(self._store, game))
            for game in games
        }
        self._kept[tournament.id] = found
        self._kept.move_to_end(tournament.id)
        if len(self._kept) > KEPT_TOURNAMENTS:
            self._kept.popitem(last=False)
        return list(found.values())
