"""Copying a whole database, row for row, between stores of either kind."""

from collections.abc import Callable, Iterator
from typing import Any

from tablescribe.events.errors import Conflict
from tablescribe.events.stores.log import Sql, Store

# Beside `entries`: each table's key, which is its first columns.
TABLES = {
    "documents": "digest",
    "labels": "stream, name",
    "answers": "caller, key",
    "games": "id",
    "game_terms": "term, created, game",
    "name_parts": "part, term",
    "game_people": "created, game",
    "feed": "tournament, n",
    "bot_turns": "game",
}
BATCH = 5_000


def copy(source: Store, target: Store, progress: Callable[[int], None] = lambda _: None) -> int:
    """The source as it stood at one moment, in one transaction of an empty target. Gives the number of entries."""
    source.number_arrivals()
    with source.snapshot() as reading, target.transaction(alone=True) as writing:
        if writing.query("select 1 from entries limit 1"):
            raise Conflict("the target already has games; copy into an empty database")
        for rows in _entries(reading, queued=source.remote):
            writing.run_many("insert into entries values (?, ?, ?, ?, ?)", rows)
            progress(len(rows))
        for table, key in TABLES.items():
            width, rows = key.count(",") + 1, reading.query(f"select * from {table} order by {key} limit {BATCH}")
            while rows:
                writing.run_many(f"insert into {table} values ({', '.join('?' * len(rows[0]))})", rows)
                later = f"select * from {table} where ({key}) > ({', '.join('?' * width)}) order by {key} limit {BATCH}"
                rows = reading.query(later, rows[-1][:width])
        return int(writing.query("select count(*) from entries")[0][0])


def _entries(reading: Sql, *, queued: bool) -> Iterator[list[Any]]:
    """In the order of their arrival, so that the target gives each the same number."""
    [(last,)] = reading.query("select coalesce(max(n), 0) from arrivals")
    numbered = "select entries.* from arrivals join entries using (stream, seq) where n > ? and n <= ? order by n"
    for n in range(0, last, BATCH):
        yield reading.query(numbered, (n, n + BATCH))
    if queued:
        yield reading.query("select entries.* from unnumbered join entries using (stream, seq) order by ticket")
