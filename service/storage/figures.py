"""What statistics need of a tournament's finished games, which is far less to keep than their histories."""

from collections.abc import Mapping

from tablescribe.events.stores.log import Store
from tablescribe.projections.stored import game_list
from tablescribe.projections.tournaments.statistics import Figures, figures_of
from tablescribe.projections.tournaments.tournament import Tournament


def read_figures(store: Store, tournament: Tournament, known: Mapping[str, Figures]) -> dict[str, Figures]:
    """The figures by the hash of each game's last entry, so that only a game that has changed is read again.

    It reads the store itself, so that thousands of finished games do not push those in play out of the ledger.
    """
    ends = game_list.finished_ends(store, tournament.id)
    games = [table.game for one in tournament.rounds for table in one.paired.tables if table.game in ends]
    return {ends[game]: known.get(ends[game]) or figures_of(game_list.stored_history(store, game)) for game in games}
