"""Who goes on from one final to the next, whom they meet there, and where a tie had to be broken for that."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from tablescribe.projections.tournaments.finals import Finals, Finish
from tablescribe.projections.tournaments.standings import Standing
from tablescribe.tournaments.pairing import Tables, snake


class Level(Struct, frozen=True):
    """Players who are level, of whom only some get a seat in the final."""

    seated: list[str]
    out: list[str]
    by: Annotated[
        Literal["seed", "entry"], Meta(description="Who is seated: the higher `seed`, or the earlier `entry`.")
    ]


def level_at_the_cut(rows: Sequence[Standing], top: int) -> list[Level]:
    last = rows[top - 1].rank
    seated, out = ([row.player for row in part if row.rank == last] for part in (rows[:top], rows[top:]))
    return [Level(seated, out, "entry")] if out else []


def next_final(finals: Finals, ranked: Sequence[str], sizes: Sequence[int]) -> tuple[Tables, list[Level]]:
    """Seat tables of `sizes` from the latest final. `ranked` are all who are still in, by their standing."""
    tables, _ = finals.tables(finals.rounds[-1])
    dropped = finals.seeds.keys() - set(ranked)
    finishes = [finals.finishes(table, without=dropped) for table in tables]
    best = sorted(
        (finish for table in finishes for finish in table),
        key=lambda finish: (finish.forfeited, finish.position, finish.place, finals.seeds[finish.player]),
    )
    going_on = list(dict.fromkeys([*(finish.player for finish in best), *ranked]))[: sum(sizes)]
    # Each table was dealt some lines of the bracket. Its players take them over in the order in which they finished.
    table_sizes = [len(table.seats) for table in tables]
    dealt = snake(range(sum(table_sizes)), table_sizes)
    holders = {
        line: finish.player
        for lines, table in zip(dealt, finishes, strict=True)
        for line, finish in zip(lines, table, strict=False)
        if line < len(going_on) and finish.player in going_on
    }
    others = (player for player in going_on if player not in holders.values())
    bracket = [holders.get(line) or next(others) for line in range(len(going_on))]
    seating = [sorted(table, key=finals.seeds.__getitem__) for table in snake(bracket, sizes)]
    return seating, _level(finishes, going_on)


def _level(finishes: Sequence[Sequence[Finish]], going_on: Collection[str]) -> list[Level]:
    """The ties that seeds broke: at one table, or between those who finished alike at several."""
    groups = defaultdict[tuple[object, ...], list[str]](list)
    for number, table in enumerate(finishes):
        for finish in table:
            groups["table", number, finish.place, finish.forfeited].append(finish.player)
            groups["position", finish.position, finish.place, finish.forfeited].append(finish.player)
    split = dict.fromkeys(tuple(group) for group in groups.values() if len({it in going_on for it in group}) == 2)
    return [
        Level([it for it in group if it in going_on], [it for it in group if it not in going_on], "seed")
        for group in split
        if not any(set(group) < set(other) for other in split)
    ]
