"""Who plays in each listed game, in one letter case, so that the list can be searched by name.

Names can be borrowed and erased, so a row is made again in the transaction that changes any name that it shows.
"""

from collections.abc import Sequence

import msgspec

from tablescribe.events.stores.log import Sql, Store
from tablescribe.projections.stored.game_list import Summary, folded, labels_of, names_in

BATCH = 500
_UNINDEXED = """select id from games g
    where not exists (select 1 from game_people p where p.created = g.created and p.game = g.id)"""


def index(sql: Sql, games: Sequence[str]) -> None:
    for start in range(0, len(games), BATCH):
        batch = games[start : start + BATCH]
        rows = sql.query(f"select summary from games where id in ({', '.join('?' * len(batch))})", batch)
        summaries = [msgspec.json.decode(body, type=Summary) for (body,) in rows]
        labels = labels_of(sql, summaries)
        sql.run_many(
            "insert into game_people values (?, ?, ?, ?)"
            " on conflict (created, game) do update set people = excluded.people",
            [(game.created, game.id, _lender(game), _people(game, names_in(labels[game.id]))) for game in summaries],
        )


def _lender(game: Summary) -> str | None:
    if game.seating:
        return game.seating.tournament
    return game.fork.game if game.fork else None


def _people(game: Summary, names: dict[str, str]) -> str:
    """A line each, so that no search matches across two of them."""
    return "\n".join(folded(name) for name in (*game.seats, *names.values()))


def with_borrowers(sql: Sql, stream: str) -> list[str]:
    """A game or a tournament, and the games that show its names."""
    borrowers = sql.query(
        "with recursive borrowers (game) as (select game from game_people where lender = ?"
        " union select p.game from game_people p join borrowers b on p.lender = b.game) select game from borrowers",
        (stream,),
    )
    return [stream, *(game for (game,) in borrowers)]


def catch_up(store: Store) -> None:
    """Take in the games of a database from before this table, which SQL alone cannot fold."""
    if games := [game for (game,) in store.query(_UNINDEXED)]:
        with store.transaction(alone=True) as sql:
            index(sql, games)
