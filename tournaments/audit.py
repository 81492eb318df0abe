"""A tournament's audit: what its logs say of each player and table. It lists facts, and draws no conclusion."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, Struct

from tablescribe.events.types.sentences import Names
from tablescribe.projections.history import History
from tablescribe.projections.timing import Thinking, timing
from tablescribe.projections.tournaments.tournament import Tournament
from tablescribe.tournaments.renamings import LateRenaming, first_ended, renamings_after
from tablescribe.tournaments.table_facts import Facts, facts_of


class TableAudit(Facts, kw_only=True):
    """What one game's log says."""

    game: str
    round: int
    table: int
    seats: tuple[str, ...]
    retired: Annotated[bool, Meta(description="Its round was cancelled, or a swap replaced it.")]
    thinking: Annotated[dict[str, Thinking], Meta(description="For each seat that has a move which can be timed.")]


class PlayerAudit(Facts, kw_only=True):
    """The facts about one player, and those about the whole of a table at which they sat."""

    name: str
    warnings: Annotated[int, Meta(description="How many warnings are in force, in games that count.")] = 0
    penalties: Annotated[int, Meta(description="The same for forfeits and deductions of points.")] = 0
    renamings: Annotated[list[LateRenaming], Meta(description="Changes of name after the first result.")] = []
    thinking: Annotated[dict[str, Thinking], Meta(description="By the game's id.")] = {}


class TournamentAudit(Struct, frozen=True):
    """What a tournament's logs say of each player and table."""

    tournament: Annotated[str, Meta(description="Its id.")]
    name: str
    players: Annotated[dict[str, PlayerAudit], Meta(description="By id, in order of entry.")]
    tables: Annotated[list[TableAudit], Meta(description="In the order in which they were opened.")]


def audit_tournament(tournament: Tournament, games: Iterable[History], names: Names) -> TournamentAudit:
    """No game is kept once it is read, so `games` can load one at a time."""
    players = {player: PlayerAudit(name=names.get(player, "")) for player in tournament.players}
    tables, endings = list[TableAudit](), list[str | None]()
    for game in games:
        id_ = game.opened.game
        place, retired = tournament.places[id_], id_ in tournament.retired
        facts, thinking = facts_of(game, names), game.memo(timing).seats
        table = TableAudit(
            game=id_, round=place.round, table=place.table, seats=place.seats, retired=retired, thinking=thinking
        )
        table.take(facts)
        tables.append(table)
        endings.append(first_ended(game, retired))
        for seat in place.seats:
            player = players[seat]
            player.take(facts, seat)
            rulings = [ruling for ruling in game.docket.rulings.values() if ruling.seat == seat and not retired]
            player.warnings += sum(ruling.remedy == "warning" for ruling in rulings)
            player.penalties += sum(ruling.remedy == "forfeit" or ruling.points < 0 for ruling in rulings)
            if seat in thinking:
                player.thinking[id_] = thinking[seat]
    for renaming in renamings_after(tournament, endings):
        players[renaming.player].renamings.append(renaming)
    return TournamentAudit(tournament.id, tournament.opened.name, players, tables)
