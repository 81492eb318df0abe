"""The league's projection: a row for each seat of a member, with its points and the rating after it.

A write only notes its game in `league_changes`. A reader brings the rows up to date first: it makes those of the
changed games again, and rates anew from the earliest game whose result has changed.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec

from tablescribe.club import league_totals, ratings
from tablescribe.club.member_changes import TOPIC
from tablescribe.events.stores.log import BULK, Sql, Store, shown
from tablescribe.games.absent import is_cooperative
from tablescribe.projections.stored.game_list import Summary
from tablescribe.projections.stored.search_index import marks
from tablescribe.projections.tournaments.scoring import Scorer

# Points are stored in these parts, so that the shares of any table add up exactly.
PARTS = 840

_GAMES = f"select summary from games where id in ({{}}) and {shown('id')}"


class Row(NamedTuple):
    """`points` is None unless the game counts. A rated game has `places`: those of all its seats, as JSON."""

    game: str
    seat: str
    member: str
    ruleset: str
    played: str
    created: str
    finished: int
    points: int | None
    won: int
    place: int | None
    places: str | None


def catch_up(store: Store, *, rate: bool = True) -> None:
    """In short transactions, so that play goes on meanwhile. Without `rate`, the ratings may stay behind."""
    while store.query("select 1 from league_changes limit 1") or (rate and ratings.are_behind(store)):
        with store.transaction() as sql:
            sql.take_turns([TOPIC])
            if not _take_changes(sql) and rate:
                ratings.rate_some(sql)


def _take_changes(sql: Sql) -> bool:
    streams = list({stream for (stream,) in sql.query(f"select stream from league_changes limit {BULK}")})
    if not streams:
        return False
    # First, so that a change which is committed from here on is either read below or stays in the queue.
    sql.run(f"delete from league_changes where stream in ({marks(streams)})", streams)
    tables = sql.query(f"select id from games where tournament in ({marks(streams)})", streams)
    make_again(sql, list({*streams, *(game for (game,) in tables)}))
    return True


def make_again(sql: Sql, games: Sequence[str]) -> None:
    """For a transaction that has the members' turn, or is alone."""
    for start in range(0, len(games), BULK):
        _make_some(sql, games[start : start + BULK])


def _make_some(sql: Sql, games: Sequence[str]) -> None:
    columns = ", ".join(Row._fields)
    old = {Row(*row) for row in sql.query(f"select {columns} from member_games where game in ({marks(games)})", games)}
    new = set(_rows(sql, games))
    sql.run_many("delete from member_games where game = ? and seat = ?", [row[:2] for row in old - new])
    sql.run_many(f"insert into member_games ({columns}) values ({marks(Row._fields)})", sorted(new - old))
    ratings.unrate_from(sql, [(row.ruleset, row.played, row.created, row.game) for row in old ^ new if row.places])
    league_totals.add_up_again(sql, sorted({row.member for row in old ^ new}))


def _rows(sql: Sql, games: Sequence[str]) -> Iterator[Row]:
    listed = [msgspec.json.decode(body, type=Summary) for (body,) in sql.query(_GAMES.format(marks(games)), games)]
    holders = {game.id: game.seating.tournament if game.seating else game.id for game in listed}
    streams, links = list(set(holders.values())), defaultdict[str, dict[str, str]](dict)
    linked = f"select stream, seat, member from member_links where stream in ({marks(streams)})"
    for stream, seat, member in sql.query(linked, streams) if streams else ():
        links[stream][seat] = member
    for game in listed:
        yield from _rows_of(game, links[holders[game.id]])


def _rows_of(game: Summary, members: dict[str, str]) -> Iterator[Row]:
    scorer = Scorer(3, is_cooperative(game))
    # A void game has no places, and neither has one of a cancelled round.
    counts = len(game.places) > (not scorer.cooperative) and not (game.bots or game.fork)
    rated = counts and not scorer.cooperative
    places = msgspec.json.encode({seat: game.places[seat] for seat in game.seats}).decode() if rated else None
    for seat in members.keys() & game.seats:
        yield Row(
            game.id,
            seat,
            members[seat],
            game.ruleset,
            game.day,
            game.created,
            int(game.status == "finished"),
            round(scorer.points(game, seat) * PARTS) if counts else None,
            int(counts and scorer.won(game, seat)),
            game.places[seat] if rated else None,
            places,
        )
