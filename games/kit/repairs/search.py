"""The search for the fewest and likeliest mistakes, within a bound.

Each edited line that gets further than the last is searched for a further slip. The work is shared out: most goes to
the lines with the fewest slips, and among those to the ones that get furthest.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct

from tablescribe.games.kit.notation.entered_moves import EnteredMove
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.repairs.lines import Item, Mending
from tablescribe.games.kit.repairs.trials import Fits, Trials

# The lines of each depth that are searched on, and the moves that one is given at a time.
_WIDTH, _TURN = 8, 200
_KEPT = 10


class Bounds(Struct, frozen=True):
    """In judged moves: `most` in all, and `patience` for better repairs once there is one, for each of its slips.

    `slips`: the most in one repair.
    """

    most: int
    patience: int
    slips: int


class Findings(Struct, frozen=True):
    """`whole` repairs, best first; or else `partial` ones, which only get further."""

    whole: list[Mending]
    partial: list[Mending]
    gave_up: bool


class _Branch:
    def __init__(self, line: Mending, gain: int | None = None) -> None:
        self.line, self.spent = line, 0
        # A true edit seldom wins only a move or two.
        self.doubt = 1.0 if gain is None else 0.7 + 8 / gain
        self.trials: Trials | None = None
        self.steps: Iterator[Mending | None] = iter(())


def reach_of(start: Position, line: Sequence[EnteredMove]) -> int:
    """How many moves hold as they are."""
    return Trials(start, _unedited(line), len(line), lambda _: True).stop


def _unedited(line: Sequence[EnteredMove]) -> Mending:
    return Mending([Item(index, written) for index, written in enumerate(line)], (), 0, 0, False)


def search(start: Position, line: Sequence[EnteredMove], bounds: Bounds, fits: Fits = lambda _: True) -> Findings:
    levels = defaultdict[int, list[_Branch]](list, {0: [_Branch(_unedited(line))]})
    whole, partial, left, cut = list[Mending](), list[Mending](), bounds.most + len(line), False
    while left > 0:
        depths = min([bounds.slips, *(len(one.slips) for one in whole)])
        branch = _next_branch(levels, depths)
        if not branch:
            break
        if not branch.trials:
            branch.trials = Trials(start, branch.line, len(line), fits)
            if branch.trials.holds:
                return Findings([branch.line], [], False)
            branch.steps, left = iter(branch.trials), left - branch.trials.stop
        depth = len(branch.line.slips)
        for found in branch.steps:
            if found and found.whole:
                if all(len(found.slips) < len(one.slips) for one in whole):
                    left = min(left, bounds.patience * len(found.slips) + branch.trials.spent - branch.spent)
                whole.append(found)
            elif found:
                partial.append(found)
                levels[depth + 1].append(_Branch(found, found.reach - branch.trials.reach))
            if branch.trials.spent >= branch.spent + _TURN:
                break
        else:
            levels[depth].remove(branch)
        left, branch.spent = left - (branch.trials.spent - branch.spent), branch.trials.spent
        levels[depth + 1].sort(key=lambda one: _merit(one.line))
        cut |= len(levels[depth + 1]) > 10 * _WIDTH
        del levels[depth + 1][10 * _WIDTH :]
    whole.sort(key=lambda one: one.cost + 2 * one.mistakes)
    partial = [] if whole else sorted(partial, key=_merit)
    return Findings(_varied(whole), _varied(partial), not whole and (left <= 0 or cut))


def _merit(line: Mending) -> float:
    """Rank an edit, where lower is better. Each further move that it makes legal counts in its favour."""
    return line.cost + 2 * line.mistakes - line.reach


def _next_branch(levels: dict[int, list[_Branch]], depths: int) -> _Branch | None:
    shares = [
        ((branch.spent + 5 * _TURN * min(depth, 1)) * branch.doubt * (1 + rank) ** 1.5, branch)
        for depth in range(depths)
        for rank, branch in enumerate(levels[depth][:_WIDTH])
    ]
    return min(shares, key=lambda share: share[0])[1] if shares else None


def _varied(lines: list[Mending]) -> list[Mending]:
    """Drop repeated repairs, and put at most two repairs of one mistake ahead of those of other mistakes."""
    ways, first, rest = Counter[object](), list[Mending](), list[Mending]()
    for line in lines:
        slips = tuple((slip.kind, slip.start) for slip in line.slips)
        if len(first) < _KEPT and not any(_same(line, other) for other in first):
            ways[slips] += 1
            (first if ways[slips] <= 2 else rest).append(line)
    return (first + rest)[:_KEPT]


def _same(one: Mending, other: Mending) -> bool:
    return len(one.items) == len(other.items) and all(
        mine.move == theirs.move for mine, theirs in zip(one.items, other.items, strict=True)
    )
