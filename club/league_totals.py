"""Members' games and points in the latest leagues that were asked for: added up once, and then kept current."""

from collections.abc import Sequence
from typing import NamedTuple

from tablescribe.club.member_changes import TOPIC
from tablescribe.events.stores.log import Sql, Store
from tablescribe.projections.stored.search_index import marks

KEPT = 16

_TOTALS = """insert into league_totals select member, ?, count(*), sum(points) from member_games
    where points is not null and played >= ? and played <= ? and ? in ('', ruleset) {} group by member"""
# The index of days begins with the ruleset, so only a query that names the rulesets can skip the other days.
# This finds each with one look-up, where `select distinct` would read the whole index.
_RULESETS = """with recursive found (id) as (select min(ruleset) from member_games union all
    select (select min(ruleset) from member_games where ruleset > id) from found where id is not null)
    select id from found"""


class Period(NamedTuple):
    """Both days are included. An empty `ruleset` is all of them."""

    since: str
    until: str
    ruleset: str


def number_of(store: Store | Sql, period: Period) -> int | None:
    """The `period` of its rows in `league_totals`, if they are kept."""
    found = store.query("select n from league_periods where since = ? and until = ? and ruleset = ?", period)
    return found[0][0] if found else None


def keep(store: Store, period: Period) -> None:
    if number_of(store, period):
        return
    with store.transaction() as sql:
        sql.take_turns([TOPIC])
        if not number_of(sql, period):
            [(n,)] = sql.query("select coalesce(max(n), 0) + 1 from league_periods")
            sql.run("delete from league_periods where n <= ?", (n - KEPT,))
            sql.run("delete from league_totals where period <= ?", (n - KEPT,))
            sql.run("insert into league_periods values (?, ?, ?, ?)", (n, *period))
            sql.run(_TOTALS.format(f"and ruleset in ({_RULESETS})"), (n, *period))


def add_up_again(sql: Sql, members: Sequence[str]) -> None:
    if members:
        sql.run(f"delete from league_totals where member in ({marks(members)})", members)
        for row in sql.query("select n, since, until, ruleset from league_periods"):
            sql.run(_TOTALS.format(f"and member in ({marks(members)})"), (*row, *members))
