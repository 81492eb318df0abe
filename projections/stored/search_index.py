"""The search table, `game_people`: a short row for each game, in the list's order, with its folded names.

Names can be borrowed and erased, so a game is indexed again in the transaction that changes any name that it shows.
"""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

import msgspec

from tablescribe.events.stores.log import BULK, Sql, Store
from tablescribe.projections.history import History
from tablescribe.projections.name_search import folded
from tablescribe.projections.stored.game_list import LENDERS, Summary, bears_on_league, labels_of, names_in

_UNINDEXED = """select id from games g
    where not exists (select 1 from game_people p where p.created = g.created and p.game = g.id)"""
_ROW = """insert into game_people values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) on conflict (created, game) do update
    set status = excluded.status, disputed = excluded.disputed, people = excluded.people, winners = excluded.winners,
    played_on = excluded.played_on, lender = excluded.lender"""


def seat_lines(seats: Iterable[str]) -> str:
    """Each between line ends, which no seat can hold."""
    return "".join(f"\n{seat}\n" for seat in seats)


def marks(values: Collection[object], mark: str = "?") -> str:
    return ", ".join([mark] * len(values))


def may_differ(before: History, after: History) -> bool:
    """Whether a game's row can have changed with its summary. A move in mid-game leaves it as it is."""
    disputed = bool(before.docket.disputes) != bool(after.docket.disputes)
    return disputed or bears_on_league(before, after)


def index(sql: Sql, games: Sequence[str], seats: frozenset[str] | None = None) -> None:
    """Given `seats`, only the games that have one of them."""
    # No name is erased from here to the commit, so none that is read below is written back after its erasure.
    sql.guard("names", alone=False)
    for start in range(0, len(games), BULK):
        batch = games[start : start + BULK]
        rows = sql.query(f"select summary from games where id in ({marks(batch)})", batch)
        found = [msgspec.json.decode(body, type=Summary) for (body,) in rows]
        found = [game for game in found if seats is None or not seats.isdisjoint(game.seats)]
        labels = labels_of(sql, found)
        sql.run_many(_ROW, [_row(game, labels[game.id]) for game in found])


def _row(game: Summary, labels: dict[str, Any]) -> tuple[object, ...]:
    names = names_in(labels)

    def called(seats: Iterable[str]) -> str:
        """A line for each seat and each name, so that no search matches across two of them."""
        return "\n".join(folded(name) for seat in seats for name in (seat, names.get(seat)) if name)

    return (
        game.created,
        game.id,
        _lender(game, labels.get(LENDERS, [])),
        game.seating and game.seating.tournament,
        game.ruleset,
        game.mode,
        game.status,
        int(game.public),
        int(bool(game.disputes)),
        seat_lines(game.seats),
        called(game.seats),
        called(game.winners),
        game.believed_day,
    )


def _lender(game: Summary, lenders: list[str]) -> str | None:
    """A fork whose original was purged borrows from that one's lender."""
    if game.seating:
        return game.seating.tournament
    if lenders:
        return lenders[-1]
    return game.fork.game if game.fork else None


def with_borrowers(sql: Sql | Store, stream: str) -> list[str]:
    """A game or a tournament, and the games that show its names."""
    borrowers = sql.query(
        "with recursive borrowers (game) as (select game from game_people where lender = ?"
        " union select p.game from game_people p join borrowers b on p.lender = b.game) select game from borrowers",
        (stream,),
    )
    return [stream, *(game for (game,) in borrowers)]


def disputed_at(store: Store, tournament: str) -> list[str]:
    """A tournament's games that have an open dispute."""
    rows = store.query("select game from game_people where tournament = ? and disputed = 1", (tournament,))
    return [game for (game,) in rows]


def catch_up(store: Store) -> None:
    """Take in the games of a database from before this index, which SQL alone cannot make."""
    if games := [game for (game,) in store.query(_UNINDEXED)]:
        with store.transaction(alone=True) as sql:
            index(sql, games)
