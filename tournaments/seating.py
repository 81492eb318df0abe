"""Who sits where in the next round: what the organiser has fixed, a final, and the pairing of the rest."""

from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec import Struct

from tablescribe.events.errors import Conflict, Malformed, Problem
from tablescribe.events.types.tournament import Method
from tablescribe.games.kit import dealer
from tablescribe.games.kit.turns import listed
from tablescribe.games.registry import ruleset_named
from tablescribe.projections.result import Result
from tablescribe.projections.tournaments.standings import Standing, standings
from tablescribe.projections.tournaments.tournament import Tournament
from tablescribe.tournaments.pairing import Past, Tables, pair, snake, table_sizes


class Wishes(Struct, frozen=True):
    """What the organiser asks of a round. `method` pairs those whom `tables` and `byes` leave out."""

    method: Method | None = None
    tables: Tables = []
    byes: list[str] = []
    top: int = 0
    minutes: int | None = None


def seat_round(
    tournament: Tournament, results: Mapping[str, Result], wishes: Wishes
) -> tuple[Method, Tables, list[str]]:
    """The method to record, the tables and the byes."""
    opened, seats = tournament.opened, ruleset_named(tournament.opened.ruleset).seats
    _check_wishes(tournament, wishes)
    rows = {row.player: row for row in standings(tournament, results) if not row.dropped}
    if len(rows) < seats[0]:
        raise Problem(f"a round needs at least {seats[0]} players, and there are {len(rows)}")
    if wishes.top:
        return "swiss", _final(list(rows), wishes.top, opened.table_size, seats), []
    named = Counter([*wishes.byes, *(player for table in wishes.tables for player in table)])
    _refuse("not in the tournament", [player for player in named if player not in rows])
    _refuse("seated twice", [player for player, times in named.items() if times > 1])
    odd = [f"table {place}" for place, table in enumerate(wishes.tables, 1) if len(table) not in seats]
    _refuse(f"not a table of {seats[0]} to {seats[-1]}", odd)
    rest = [rows[player] for player in tournament.players if player in rows and player not in named]
    if not rest and wishes.tables:
        return "manual", wishes.tables, wishes.byes
    tables, byes = _paired(tournament, rest, seats[0], wishes.method != "random")
    field = len(rows) - len(wishes.byes)
    unavoidable = field - sum(table_sizes(field, opened.table_size, seats[0]))
    if wishes.method == "manual" or not tables or len(byes) > unavoidable:
        _refuse("neither seated nor given a bye", [row.player for row in rest])
        raise Problem("byes: a round needs at least one table", field="byes")
    return wishes.method or "swiss", wishes.tables + tables, wishes.byes + byes


def _check_wishes(tournament: Tournament, wishes: Wishes) -> None:
    if wishes.method == "manual" and not wishes.tables:
        raise Malformed("tables: give them for the method `manual`", field="tables")
    if wishes.top and (wishes.tables or wishes.byes or wishes.method == "random"):
        raise Malformed("top: a final is seated by rank; pair it, and then swap players", field="top")
    last = tournament.rounds[-1].paired if tournament.rounds else None
    if last and last.top and not 0 < wishes.top < last.top:
        raise Conflict(f"round {last.round} seated the best {last.top}, so only a smaller final can follow it")


def _refuse(cause: str, culprits: Sequence[str]) -> None:
    if culprits:
        raise Problem(f"tables: {cause}: {listed(culprits[:10])}", field="tables")


def _paired(tournament: Tournament, rows: Sequence[Standing], least: int, swiss: bool) -> tuple[Tables, list[str]]:
    past = Past([one.paired for one in tournament.rounds])
    luck = dealer.Stream(tournament.opened.pairing_seed, f"round/{len(tournament.rounds) + 1}")
    points, ranks = {row.player: row.points for row in rows}, {row.player: row.rank for row in rows}
    return pair(points, tournament.opened.table_size, least, past, luck, swiss, ranks)


def _final(ranked: Sequence[str], top: int, size: int, seats: range) -> Tables:
    if top > len(ranked):
        raise Problem(f"top: only {len(ranked)} players are still in", field="top")
    sizes = table_sizes(top, size, seats[0])
    if sum(sizes) < top and top not in seats:
        raise Problem(f"top: {top} cannot all be seated at tables of {seats[0]} to {size}", field="top")
    # A final has no byes, so a few who do not divide into tables share a larger one.
    return snake(ranked[:top], sizes if sum(sizes) == top else [top])
