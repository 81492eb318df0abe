"""A feed numbers the entries of many logs in one order, for a stream. Only a purge leaves a gap.

The server's feed is the store's `arrivals`. A tournament's has its own entries and its games', and numbers of its own.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tablescribe.events.stores.log import BULK, Sql, Statement, Store, in_bulk

# In place of a tournament's id: the whole server.
SERVER = "*"
_NEXT = "insert into feed select ?, coalesce(max(n), 0) + 1, ?, ? from feed where tournament = ?"
_MANY = """insert into feed select ?, (select coalesce(max(n), 0) from feed where tournament = ?) + column1,
    column2, column3 from (values {}) as added"""


class Timed(NamedTuple):
    """`table` is 0 for the tournament's own entries, which so come first."""

    time: str
    table: int
    stream: str
    seq: int


def statements(tournament: str, stream: str, seqs: Iterable[int]) -> list[Statement]:
    """Two writers that take the same number collide on its key, so a reader never skips one."""
    return [(_NEXT, (tournament, stream, seq, tournament)) for seq in seqs]


def after(store: Store, tournament: str, n: int, limit: int) -> list[tuple[int, str, int]]:
    rows, values = _rows_of(store, tournament)
    return store.query(f"select n, stream, seq from {rows} n > ? order by n limit ?", (*values, n, limit))


def end(store: Store, tournament: str) -> int:
    rows, values = _rows_of(store, tournament)
    return int(store.query(f"select coalesce(max(n), 0) from {rows} n > 0", values)[0][0])


def _rows_of(store: Store, tournament: str) -> tuple[str, tuple[str, ...]]:
    """A query's middle, up to its condition on `n`, with its values."""
    if tournament != SERVER:
        return "feed where tournament = ? and", (tournament,)
    store.number_arrivals()
    return "arrivals where", ()


def mend(sql: Sql, tournament: str, entries: Sequence[Timed]) -> None:
    """Readers resume by a feed's numbers, so one that has each entry once, and each log in order, stays as it is."""
    reached, sound = defaultdict[str, int](int), True
    for stream, seq in sql.query("select stream, seq from feed where tournament = ? order by n", (tournament,)):
        reached[stream] += 1
        sound &= seq == reached[stream]
    if not sound or any(entry.seq > reached[entry.stream] for entry in entries):
        sql.run("delete from feed where tournament = ?", (tournament,))
        for statement in in_order_of_time(tournament, entries):
            sql.run(*statement)


def in_order_of_time(tournament: str, entries: Iterable[Timed]) -> list[Statement]:
    """For logs that are stored all at once. Each keeps its own order, even if a clock went back."""
    by_time, waiting = sorted(entries), defaultdict[str, list[int]](list)
    for entry in sorted(by_time, key=lambda entry: -entry.seq):
        waiting[entry.stream].append(entry.seq)
    rows = [(place % BULK + 1, entry.stream, waiting[entry.stream].pop()) for place, entry in enumerate(by_time)]
    return [(_MANY.format(marks), (tournament, tournament, *values)) for marks, values in in_bulk(rows)]
