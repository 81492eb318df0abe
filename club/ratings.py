"""Ratings by openskill's Plackett-Luce model, for each competitive ruleset, in the order of play.

The rated rows of `member_games` always come before the unrated ones, so rating can stop and go on at any game.
"""

from collections.abc import Iterable
from itertools import groupby

import msgspec
from openskill.models import PlackettLuce

from tablescribe.events.stores.log import Sql, Store

# The rows that one transaction rates.
STEP = 1_000
LAST_DAY = "9999-12-31"

# A game's ruleset, the day on which it was played, when it was opened, and its id.
Place = tuple[str, str, str, str]

_MODEL = PlackettLuce()
_UNRATED = "from member_games where places is not null and mu is null"
_LATEST = """select mu, sigma from member_games where member = ? and ruleset = ? and played <= ? and mu is not null
    order by played desc, created desc, game desc limit 1"""


def shown(mu: float, sigma: float) -> float:
    """The skill that the model is sure of. It is 0 for a newcomer."""
    return round(_MODEL.rating(mu, sigma).ordinal(), 2)


def rating_of(store: Store | Sql, member: str, ruleset: str, until: str = LAST_DAY) -> float | None:
    found = store.query(_LATEST, (member, ruleset, until))
    return shown(*found[0]) if found else None


def are_behind(store: Store | Sql) -> bool:
    return bool(store.query(f"select 1 {_UNRATED} limit 1"))


def unrate_from(sql: Sql, places: Iterable[Place]) -> None:
    for _, changed in groupby(sorted(places), key=lambda place: place[0]):
        sql.run(
            "update member_games set mu = null, sigma = null"
            " where ruleset = ? and (played, created, game) >= (?, ?, ?) and mu is not null",
            next(changed),
        )


def rate_some(sql: Sql) -> None:
    order = "order by ruleset, played, created, game"
    rows = sql.query(f"select game, ruleset, played, places, seat, member {_UNRATED} {order} limit {STEP}")
    games = [(key, {row[4]: row[5] for row in seats}) for key, seats in groupby(rows, key=lambda row: row[:4])]
    known: dict[tuple[str, str], tuple[float, float] | tuple[()]] = {}
    rated = []
    # The limit may have cut the last game short.
    for (game, ruleset, played, text), members in games[:-1] if len(rows) == STEP else games:
        for member in members.values():
            if (member, ruleset) not in known:
                # From this day back, or it would pass over all the member's games that are still to be rated.
                known[member, ruleset] = next(iter(sql.query(_LATEST, (member, ruleset, played))), ())
        places = msgspec.json.decode(text, type=dict[str, int])
        # A guest is a newcomer in every game.
        before = [known[members[seat], ruleset] if seat in members else () for seat in places]
        teams = [[_MODEL.rating(*one) if one else _MODEL.rating()] for one in before]
        for seat, [after] in zip(places, _MODEL.rate(teams, ranks=list(places.values())), strict=True):
            if seat in members:
                known[members[seat], ruleset] = after.mu, after.sigma
                rated.append((after.mu, after.sigma, game, seat))
    sql.run_many("update member_games set mu = ?, sigma = ? where game = ? and seat = ?", rated)
