"""Who sits where in the next round: what the organiser has fixed, a final, and the pairing of the rest."""

from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec import Struct

from tablescribe.events.types.sentences import listed
from tablescribe.events.types.tournament import Method
from tablescribe.games.absent import newest_rules
from tablescribe.games.kit.chance import dealer
from tablescribe.inputs.errors import Conflict, Malformed, Problem
from tablescribe.projections.result import Result
from tablescribe.projections.tournaments.finals import finals_of
from tablescribe.projections.tournaments.scoring import scorer_of
from tablescribe.projections.tournaments.standings import Standing, standings
from tablescribe.projections.tournaments.tournament import Tournament
from tablescribe.tournaments.bracket import Level, level_at_the_cut, next_final
from tablescribe.tournaments.pairing import Past, Tables, pair, snake, table_sizes


class Wishes(Struct, frozen=True):
    """What the organiser asks of a round. `method` pairs those whom `tables` and `byes` leave out.

    With `ratings`, which are by player, it seeds them instead. A player who has none stands at 0, as a newcomer does.
    """

    method: Method | None = None
    tables: Tables = []
    byes: list[str] = []
    top: int = 0
    minutes: int | None = None
    ratings: dict[str, float] | None = None


class Seated(Struct, frozen=True):
    """A round as it is to be recorded. `level` is for its preview."""

    method: Method
    tables: Tables
    byes: list[str] = []
    seeds: tuple[str, ...] = ()
    level: list[Level] = []


def seat_round(tournament: Tournament, results: Mapping[str, Result], wishes: Wishes) -> Seated:
    opened, seats = tournament.opened, newest_rules(tournament.opened).seats
    _check_wishes(tournament, wishes)
    rows = {row.player: row for row in standings(tournament, results) if not row.dropped}
    if len(rows) < seats[0]:
        raise Problem(f"a round needs at least {seats[0]} players, and there are {len(rows)}")
    if wishes.top:
        return _final(tournament, results, list(rows.values()), wishes.top, seats)
    named = Counter([*wishes.byes, *(player for table in wishes.tables for player in table)])
    _refuse("not in the tournament", [player for player in named if player not in rows])
    _refuse("seated twice", [player for player, times in named.items() if times > 1])
    odd = [f"table {place}" for place, table in enumerate(wishes.tables, 1) if len(table) not in seats]
    _refuse(f"not a table of {seats[0]} to {seats[-1]}", odd)
    rest = [rows[player] for player in tournament.players if player in rows and player not in named]
    if not rest and wishes.tables:
        return Seated("manual", wishes.tables, wishes.byes)
    if wishes.ratings is None:
        tables, byes = _paired(tournament, rest, seats[0], wishes.method != "random")
    else:
        tables, byes = _seeded(tournament, [row.player for row in rest], seats[0], wishes.ratings)
    if wishes.method == "manual" or not tables:
        _refuse("neither seated nor given a bye", [row.player for row in rest])
        raise Problem("byes: a round needs at least one table", field="byes")
    # An organiser who names byes has named them all. Otherwise they expect those that the field's size forces.
    expected = 0 if wishes.byes else len(rows) - sum(table_sizes(len(rows), opened.table_size, seats[0]))
    if len(byes) > expected:
        field = "byes" if wishes.byes else "tables"
        raise Problem(
            f"{field}: the other {len(rest)} players do not fill tables of {opened.table_size}, so someone would get"
            " a bye that you did not give; name every bye, or change the byes or tables that you chose",
            field=field,
        )
    return Seated(wishes.method or "swiss", wishes.tables + tables, wishes.byes + byes)


def _check_wishes(tournament: Tournament, wishes: Wishes) -> None:
    if wishes.method == "manual" and not wishes.tables:
        raise Malformed("tables: give them for the method `manual`", field="tables")
    if wishes.top and (wishes.tables or wishes.byes or wishes.method == "random"):
        raise Malformed("top: a final is seated by rank; pair it, and then swap players", field="top")
    if wishes.ratings is not None and (tournament.rounds or wishes.top or wishes.method in ("random", "manual")):
        raise Malformed("by_rating: it seeds a first round, and takes no `top` or other `method`", field="by_rating")
    last = tournament.rounds[-1].paired if tournament.rounds else None
    if last and last.top and not 0 < wishes.top < last.top:
        raise Conflict(f"round {last.round} seated the best {last.top}, so only a smaller final can follow it")


def _refuse(cause: str, culprits: Sequence[str]) -> None:
    if culprits:
        raise Problem(f"tables: {cause}: {listed(culprits[:10])}", field="tables", players=list(culprits[:10]))


def _paired(tournament: Tournament, rows: Sequence[Standing], least: int, swiss: bool) -> tuple[Tables, list[str]]:
    past = Past([one.paired for one in tournament.rounds])
    luck = dealer.Stream(tournament.opened.pairing_seed, f"round/{len(tournament.rounds) + 1}")
    points, ranks = {row.player: row.points for row in rows}, {row.player: row.rank for row in rows}
    return pair(points, tournament.opened.table_size, least, past, luck, swiss, ranks)


def _seeded(
    tournament: Tournament, players: Sequence[str], least: int, ratings: Mapping[str, float]
) -> tuple[Tables, list[str]]:
    """The best are spread over the tables, and the lowest get any byes. Ties and the playing order go by lot."""
    drawn = dealer.Stream(tournament.opened.pairing_seed, "round/1").shuffled(list(players))
    ranked = sorted(drawn, key=lambda player: -ratings.get(player, 0))
    sizes = table_sizes(len(ranked), tournament.opened.table_size, least)
    tables = snake(ranked, sizes) if sizes else []
    return [sorted(table, key=drawn.index) for table in tables], ranked[sum(sizes) :]


def _final(
    tournament: Tournament, results: Mapping[str, Result], rows: Sequence[Standing], top: int, seats: range
) -> Seated:
    size, ranked = tournament.opened.table_size, [row.player for row in rows]
    if top > len(ranked):
        raise Problem(f"top: only {len(ranked)} players are still in", field="top")
    sizes = table_sizes(top, size, seats[0])
    if sum(sizes) < top and top not in seats:
        raise Problem(f"top: {top} cannot all be seated at tables of {seats[0]} to {size}", field="top")
    # A final has no byes, so a few who do not divide into tables share a larger one.
    sizes = sizes if sum(sizes) == top else [top]
    if finals := finals_of(tournament, results):
        tables, level = next_final(finals, ranked, sizes)
        return Seated("swiss", tables, level=level)
    seeds = tuple(ranked) if scorer_of(tournament).seeds_finals else ()
    return Seated("swiss", snake(ranked[:top], sizes), seeds=seeds, level=level_at_the_cut(rows, top))
