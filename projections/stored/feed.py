"""A tournament's feed: its own entries and its games', numbered in one gapless order for its stream."""

from collections.abc import Iterable

from tablescribe.events.stores.log import Statement, Store

_NEXT = "insert into feed select ?, coalesce(max(n), 0) + 1, ?, ? from feed where tournament = ?"


def statements(tournament: str, stream: str, seqs: Iterable[int]) -> list[Statement]:
    """Two writers that take the same number collide on its key, so a reader never skips one."""
    return [(_NEXT, (tournament, stream, seq, tournament)) for seq in seqs]


def after(store: Store, tournament: str, n: int, limit: int) -> list[tuple[int, str, int]]:
    return store.query(
        "select n, stream, seq from feed where tournament = ? and n > ? order by n limit ?", (tournament, n, limit)
    )
