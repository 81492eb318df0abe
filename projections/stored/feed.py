"""A tournament's feed: its own entries and its games', numbered in one gapless order for its stream."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from tablescribe.events.stores.log import Statement, Store

_NEXT = "insert into feed select ?, coalesce(max(n), 0) + 1, ?, ? from feed where tournament = ?"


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
    return store.query(
        "select n, stream, seq from feed where tournament = ? and n > ? order by n limit ?", (tournament, n, limit)
    )


def in_order_of_time(tournament: str, entries: Iterable[Timed]) -> list[Statement]:
    """For logs that are stored all at once. Each keeps its own order, even if a clock went back."""
    by_time, waiting = sorted(entries), defaultdict[str, list[int]](list)
    for entry in sorted(by_time, key=lambda entry: -entry.seq):
        waiting[entry.stream].append(entry.seq)
    return [statements(tournament, entry.stream, [waiting[entry.stream].pop()])[0] for entry in by_time]
