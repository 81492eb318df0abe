"""Copying a whole database, row for row, between stores of either kind."""

from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from tablescribe.events.stores.log import Sql, Store
from tablescribe.events.stores.sqlite import SqliteStore
from tablescribe.inputs.errors import Conflict

# Beside `entries`: each table's key, which is its first columns.
TABLES = {
    "documents": "digest",
    "labels": "stream, name",
    "answers": "caller, key",
    "games": "id",
    "game_people": "created, game",
    "feed": "tournament, n",
    "bot_turns": "game",
    "rulings": "game, seq",
    "rulings_unread": "game",
    "boxes": "id",
    "sightings": "box, game, deck, face",
    "hidden": "stream",
    "purged": "stream",
    "members": "id",
    "member_links": "stream, seat",
    "apps": "id",
    "owners": "id",
}
BATCH = 5_000


def contents(store: Store | Sql) -> str | None:
    """The first kind of thing that a database has, or None if it is empty."""
    kinds = {"entries": "games", "boxes": "boxes", "members": "members", "apps where revoked is null": "applications"}
    return next((kind for table, kind in kinds.items() if store.query(f"select 1 from {table} limit 1")), None)


def copy(
    source: Store,
    target: Store,
    progress: Callable[[int], None] = lambda _: None,
    finish: Callable[[Sql], None] = lambda _: None,
) -> int:
    """The source as it stood at one moment, in one transaction of an empty target. Gives the number of entries.

    `finish` is the last part of that transaction.
    """
    source.number_arrivals()
    with source.snapshot() as reading, target.transaction(alone=True) as writing:
        if held := contents(writing):
            raise Conflict(f"the target already has {held}; copy into an empty database")
        # An empty target may have noted its own key, and may have revoked applications. The source's replace them.
        for table in ("labels", "apps", "owners"):
            writing.run(f"delete from {table}")
        for rows in _entries(reading, queued=source.remote):
            _add_entries(writing, rows, queued=target.remote)
            progress(len(rows))
        for table, key in TABLES.items():
            width, rows = key.count(",") + 1, reading.query(f"select * from {table} order by {key} limit {BATCH}")
            while rows:
                writing.run_many(f"insert into {table} values ({', '.join('?' * len(rows[0]))})", rows)
                later = f"select * from {table} where ({key}) > ({', '.join('?' * width)}) order by {key} limit {BATCH}"
                rows = reading.query(later, rows[-1][:width])
        # The target works out its own league.
        writing.run("insert into league_changes select distinct stream from member_links")
        finish(writing)
        return int(writing.query("select count(*) from entries")[0][0])


def _entries(reading: Sql, *, queued: bool) -> Iterator[list[Any]]:
    """In the order of their arrival, each with its number last."""
    [(last,)] = reading.query("select coalesce(max(n), 0) from arrivals")
    columns = "select stream, seq, body, hash, sealed"
    numbered = f"{columns}, a.n from arrivals a join entries using (stream, seq) where a.n > ? and a.n <= ? order by 6"
    for n in range(0, last, BATCH):
        yield reading.query(numbered, (n, n + BATCH))
    if queued:
        queue = "select stream, seq, ? + row_number() over (order by ticket) as n from unnumbered"
        yield reading.query(
            f"{columns}, n from ({queue}) as queue join entries using (stream, seq) order by n", (last,)
        )


def _add_entries(writing: Sql, rows: list[Any], *, queued: bool) -> None:
    """Each keeps its number, even past the gap that a purge has left."""
    if queued:
        writing.run_many("insert into entries values (?, ?, ?, ?, ?)", [row[:-1] for row in rows])
        writing.run_many("insert into arrivals values (?, ?, ?)", [(row[-1], *row[:2]) for row in rows])
        writing.run("delete from unnumbered")
    else:
        writing.run_many("insert into entries values (?, ?, ?, ?, ?, ?)", rows)


def back_up(store: Store, file: Path, progress: Callable[[int], None] = lambda _: None) -> None:
    """Write a database of either kind, as it stands at one moment, to a new SQLite file that only its owner reads."""
    file.touch(0o600)
    if isinstance(store, SqliteStore):
        store.back_up(file)
    else:
        with closing(SqliteStore(file)) as target:
            copy(store, target, progress)
