"""What a member's page shows: their games, results, ratings and opponents."""

from itertools import groupby
from typing import Annotated

from msgspec import Meta, Struct

from tablescribe.club import ratings
from tablescribe.club.league import as_points, up_to_date
from tablescribe.events.stores.log import Store

MOST_FINISHED, MOST_UNFINISHED = 50, 200

_OWN = """select ruleset, game, seat, played, created, finished, points, won, mu, sigma from member_games
    where member = ? order by ruleset, played, created, game"""
_OPPONENTS = """select id, name, count(*), count(*) filter (where mine.place < theirs.place),
    count(*) filter (where mine.place = theirs.place), count(*) filter (where mine.place > theirs.place)
    from member_games mine join member_games theirs on theirs.game = mine.game and theirs.seat <> mine.seat
    join members on id = theirs.member where mine.member = ? and mine.place is not null
    group by id, name, folded order by count(*) desc, folded, id"""


class RatingPoint(Struct, frozen=True):
    game: Annotated[str, Meta(description="Its id.")]
    played_on: Annotated[str, Meta(description="The day of the game, or else the day on which it was opened.")]
    rating: Annotated[float, Meta(description="The member's rating after it.")]


class MemberResults(Struct, frozen=True):
    """A member's games of one ruleset that count in the league."""

    ruleset: str
    games: int
    wins: int
    points: float
    rating: Annotated[float | None, Meta(description="Null for a cooperative game.")]
    ratings: Annotated[list[RatingPoint], Meta(description="In the order of play.")]


class HeadToHead(Struct, frozen=True):
    """How a member has placed against another in competitive games."""

    member: str
    name: str
    games: int
    wins: Annotated[int, Meta(description="The games in which they were ahead of this opponent.")]
    draws: int
    losses: int


class Record(Struct, frozen=True):
    """`seats` has the member's seat by game: in the latest unfinished ones, and then in the latest finished ones."""

    seats: dict[str, str]
    results: list[MemberResults]
    head_to_head: list[HeadToHead]


def record_of(store: Store, member: str) -> Record:
    with up_to_date(store) as sql:
        rows, opponents = sql.query(_OWN, (member,)), sql.query(_OPPONENTS, (member,))
    results = []
    for ruleset, group in groupby((row for row in rows if row[6] is not None), key=lambda row: row[0]):
        _, games, _, days, _, _, points, won, mus, sigmas = zip(*group, strict=True)
        chart = [
            RatingPoint(game, day, ratings.shown(mu, sigma))
            for game, day, mu, sigma in zip(games, days, mus, sigmas, strict=True)
            if mu is not None
        ]
        rating = chart[-1].rating if chart else None
        results.append(MemberResults(ruleset, len(games), sum(won), as_points(sum(points)), rating, chart))
    newest = sorted(rows, key=lambda row: row[3:5], reverse=True)
    listed = [row for row in newest if not row[5]][:MOST_UNFINISHED] + [row for row in newest if row[5]][:MOST_FINISHED]
    return Record({row[1]: row[2] for row in listed}, results, [HeadToHead(*row) for row in opponents])
