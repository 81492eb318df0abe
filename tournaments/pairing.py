"""Seating a round: table sizes, byes, who meets whom, and who starts."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import TypeVar

from tablescribe.events.types.tournament import RoundPaired
from tablescribe.games.kit.chance.dealer import Stream

# The steps that the search for tables without a rematch may take, and the swaps tried when it finds none.
SEARCH_BOUND = 300_000
SWAPS = 60_000
# How far apart in rank two players may be at first, when pairs are matched.
WINDOW = 16

Tables = list[list[str]]
T = TypeVar("T")


class Past:
    """What the earlier rounds mean for this one."""

    def __init__(self, rounds: Sequence[RoundPaired]) -> None:
        self.met: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.byes, self.firsts, self.lateness = Counter[str](), Counter[str](), Counter[str]()
        self.present = set[str]()
        for paired in rounds:
            self.present.update(paired.byes, *(table.seats for table in paired.tables))
            self.byes.update(paired.byes)
            for table in paired.tables:
                self.firsts[table.seats[0]] += 1
                for place, seat in enumerate(table.seats):
                    self.lateness[seat] += place
                    self.met[seat].update(other for other in table.seats if other != seat)

    def is_late(self, player: str) -> bool:
        """Whether a player has missed every round so far."""
        return bool(self.present) and player not in self.present

    def rematches(self, table: Sequence[str]) -> int:
        return sum([self.met[one][other] for one, other in combinations(table, 2)])


def table_sizes(players: int, size: int, least: int) -> list[int]:
    """As few and as even tables as can be. They seat fewer than `players` only if none would be big enough."""
    tables = -(-players // size)
    if tables and players // tables < least:
        return table_sizes(players - 1, size, least)
    return [players // tables + (table < players % tables) for table in range(tables)]


def snake(ranked: Sequence[T], sizes: Sequence[int]) -> list[list[T]]:
    """Deal the players along the tables and back again, so that the best meet last."""
    tables: list[list[T]] = [[] for _ in sizes]
    rest, numbers = iter(ranked), range(len(sizes))
    for row in range(max(sizes)):
        for number in reversed(numbers) if row % 2 else numbers:
            if row < sizes[number]:
                tables[number].append(next(rest))
    return tables


def pair(
    points: Mapping[str, float],
    size: int,
    least: int,
    past: Past,
    luck: Stream,
    swiss: bool,
    ranks: Mapping[str, int] | None = None,
) -> tuple[Tables, list[str]]:
    """The tables, each in playing order, and the byes.

    `points` lists the players in order of entry. Among equals in points, `ranks` tell who is lowest for a bye.
    """
    drawn = luck.shuffled(list(points))
    ranked = sorted(drawn, key=lambda player: -points[player]) if swiss else drawn
    sizes = table_sizes(len(ranked), size, least)
    downwards = sorted(ranked, key=ranks.__getitem__) if swiss and ranks else ranked
    if swiss and size == 2:
        tables = _matched(ranked, downwards, points, past)
        seated = {player for table in tables for player in table}
        byes = [player for player in ranked if player not in seated]
        tables, byes = (tables + [byes] * len(byes), []) if least == 1 else (tables, byes)
    else:
        byes = sorted(downwards, key=lambda player: (-past.is_late(player), -past.byes[player]))[sum(sizes) :]
        ranked = [player for player in ranked if player not in byes]
        tables = (
            (_without_rematches(ranked, sizes, past) or _fewest_rematches(ranked, sizes, past, luck))
            if swiss
            else _cut(ranked, sizes)
        )
    lot = {player: place for place, player in enumerate(drawn)}
    return [
        sorted(table, key=lambda seat: (past.firsts[seat], -past.lateness[seat], lot[seat])) for table in tables
    ], byes


def _cut(players: Sequence[str], sizes: Sequence[int]) -> Tables:
    rest = iter(players)
    return [[next(rest) for _ in range(size)] for size in sizes]


def _matched(ranked: Sequence[str], downwards: Sequence[str], points: Mapping[str, float], past: Past) -> Tables:
    """A maximum-weight matching: first among near ranks, and among everyone only if that leaves a rematch."""
    # It brings numpy along, which no other work needs in memory.
    import rustworkx

    # Each of these costs outweighs any sum of those before it, and of the gaps in points.
    higher_bye, rematch, repeat_bye, late_bye, most = 10**13, 10**17, 10**21, 10**25, 10**28
    count, height = len(ranked), {player: place for place, player in enumerate(reversed(downwards))}

    def cost(one: int, other: int) -> int:
        if other == count:
            player = ranked[one]
            return past.is_late(player) * late_bye + past.byes[player] * repeat_bye + height[player] * higher_bye
        gap = round(100 * (points[ranked[one]] - points[ranked[other]]))
        return past.met[ranked[one]][ranked[other]] * rematch + gap**2 + other - one

    for window in (WINDOW, count):
        graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
        graph.add_nodes_from(list(range(count + count % 2)))
        edges = [(one, other) for one in range(count) for other in range(one + 1, min(count, one + 1 + window))]
        edges += [(one, count) for one in range(count * (count % 2))]
        graph.add_edges_from([(one, other, most - cost(one, other)) for one, other in edges])
        pairs = sorted(
            sorted(pair) for pair in rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
        )
        tables = [[ranked[one], ranked[other]] for one, other in pairs if other < count]
        if not any(map(past.rematches, tables)):
            break
    return tables


def _without_rematches(ranked: Sequence[str], sizes: Sequence[int], past: Past) -> Tables | None:
    """Backtracking from the top: the best player left is joined by the nearest whom none at the table has met."""
    steps = SEARCH_BOUND

    def filled(table: list[str], rest: Sequence[str], start: int, size: int) -> Iterator[list[str]]:
        nonlocal steps
        if len(table) == size:
            yield table
            return
        for place in range(start, len(rest)):
            if (steps := steps - 1) < 0:
                return
            if not any(rest[place] in past.met[seat] for seat in table):
                yield from filled([*table, rest[place]], rest, place + 1, size)

    def choices(rest: Sequence[str], left: Counter[int]) -> Iterator[tuple[list[str], list[str], Counter[int]]]:
        for size in sorted(left, reverse=True):
            for table in filled([rest[0]], rest, 1, size):
                yield table, [player for player in rest if player not in table], left - Counter([size])

    stack, tables = [choices(ranked, Counter(sizes))], Tables()
    while stack and steps > 0:
        del tables[len(stack) - 1 :]
        if not (choice := next(stack[-1], None)):
            stack.pop()
            continue
        tables.append(choice[0])
        if not choice[1]:
            return tables
        stack.append(choices(*choice[1:]))
    return None


def _fewest_rematches(ranked: Sequence[str], sizes: Sequence[int], past: Past, luck: Stream) -> Tables:
    """Swap players out of tables that have a rematch, wherever that is no worse."""
    tables = _cut(ranked, sizes)
    costs = list(map(past.rematches, tables))
    for _ in range(SWAPS if len(tables) > 1 else 0):
        if not (troubled := [place for place, cost in enumerate(costs) if cost]):
            break
        one = luck.choice(troubled)
        other = (one + 1 + luck.below(len(tables) - 1)) % len(tables)
        first, second = tables[one][:], tables[other][:]
        i, j = luck.below(len(first)), luck.below(len(second))
        first[i], second[j] = second[j], first[i]
        after = past.rematches(first), past.rematches(second)
        if sum(after) <= costs[one] + costs[other]:
            tables[one], tables[other], (costs[one], costs[other]) = first, second, after
    return tables
