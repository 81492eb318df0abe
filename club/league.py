"""The league: members by their points over casual and tournament games."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from msgspec import Meta, Struct

from tablescribe.club import league_totals, members, ratings
from tablescribe.club.league_totals import Period
from tablescribe.club.member_games import PARTS, catch_up
from tablescribe.events.stores import owners
from tablescribe.events.stores.log import Sql, Store
from tablescribe.tournaments.standings_csv import Delimiter, write_sheet

COLUMNS = ("rank", "name", "member", "games", "points", "rating")

_RANKED = f"""select member, name, games, points from league_totals join members on id = member
    where period = ? and name <> '' and {owners.owned("member")} order by points desc, games, folded, member"""

_FIRST_RATED = f"""select ruleset from member_games
    where ruleset {{}} ? and places is not null and {owners.owned("game")} order by ruleset limit 1"""


class LeagueStanding(Struct, frozen=True):
    """A member's line in the league."""

    rank: Annotated[int, Meta(description="By points, and then by fewer games.")]
    member: str
    name: str
    games: Annotated[int, Meta(description="How many of their games count.")]
    points: Annotated[float, Meta(description="The tournament points from those games.")]
    rating: Annotated[float | None, Meta(description="In the `rated` ruleset, at the end of the period.")]


class League(Struct, frozen=True):
    standings: list[LeagueStanding]
    ruleset: str | None
    since: Annotated[str | None, Meta(description="The first day that counts.")]
    until: Annotated[str | None, Meta(description="The last day that counts.")]
    rated: Annotated[
        str | None, Meta(description="The ruleset of the ratings: the one asked for, or else the only one with any.")
    ]
    next: Annotated[int | None, Meta(description="The `offset` of the next page, if there is one.")]


@contextmanager
def up_to_date(store: Store, period: Period | None = None) -> Iterator[Sql]:
    """A snapshot in which every game is rated, and which has the totals of the `period`."""
    while True:
        catch_up(store)
        if period:
            league_totals.keep(store, period)
        with store.snapshot() as sql:
            if not ratings.are_behind(sql) and (not period or league_totals.number_of(sql, period)):
                yield sql
                return


def league(
    store: Store,
    owner: str,
    ruleset: str | None,
    since: str | None,
    until: str | None,
    offset: int = 0,
    limit: int | None = None,
) -> League:
    """Each owner has a league of its own members."""
    period = Period(since or "", until or ratings.LAST_DAY, ruleset or "")
    end = None if limit is None else offset + limit
    with up_to_date(store, period) as sql:
        ranked = _RANKED if end is None else f"{_RANKED} limit {end + 1:d}"
        rows = sql.query(ranked, [league_totals.number_of(sql, period), owner])
        rated = _rated(sql, owner, ruleset)
        ranks: dict[tuple[int, int], int] = {}
        standings = []
        for place, (member, name, games, points) in enumerate(rows[:end], 1):
            rank = ranks.setdefault((games, points), place)
            if place > offset:
                rating = ratings.rating_of(sql, member, rated, period.until) if rated else None
                standings.append(LeagueStanding(rank, member, name, games, as_points(points), rating))
    return League(standings, ruleset, since, until, rated, end if end is not None and len(rows) > end else None)


def _rated(sql: Sql, owner: str, ruleset: str | None) -> str | None:
    """The ruleset that is asked for if it has ratings, or else the only one that has."""

    def first(test: str, value: str) -> str | None:
        rows = sql.query(_FIRST_RATED.format(test), (value, owner))
        return rows[0][0] if rows else None

    if ruleset:
        return first("=", ruleset)
    found = first(">", "")
    return found if found and not first(">", found) else None


def as_points(parts: int) -> float:
    return round(int(parts) / PARTS, 2)


def write_league(table: League, delimiter: Delimiter) -> bytes:
    return write_sheet(COLUMNS, [[getattr(row, column) for column in COLUMNS] for row in table.standings], delimiter)


def player_ratings(store: Store, tournament: str, ruleset: str) -> dict[str, float]:
    """The ratings of those of a tournament's players who have one."""
    with up_to_date(store) as sql:
        linked = members.members_in(sql, tournament)
        found = {player: ratings.rating_of(sql, member, ruleset) for player, member in linked.items()}
    return {player: rating for player, rating in found.items() if rating is not None}
