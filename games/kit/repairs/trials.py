"""Trying one more correction on a line that is still illegal, the most promising first."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count
from math import log

from msgspec.structs import astuple, replace

from tablescribe.games.kit.moves import AnyMove, Move, Show
from tablescribe.games.kit.notation.entered_moves import judge_written
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.repairs import mistakes
from tablescribe.games.kit.repairs.lines import Item, Mending, Mistake, may_change, renamed
from tablescribe.games.kit.rules import IMPOSSIBLE_CARD, Refusal

Fits = Callable[[Position], bool]
# How much sooner a slip is tried if it is about a card or place that the refused move names.
_NAMED = 3.0


def _after(position: Position, item: Item) -> Position:
    outcomes = judge_written(position, item.written, None)
    return outcomes[-1].position if outcomes else position


class Trials:
    """`fits` is asked of the last position. `spent` counts the moves judged, and other work as so many moves."""

    def __init__(self, start: Position, line: Mending, length: int, fits: Fits) -> None:
        self.line, self.length, self.fits = line, length, fits
        self.before, self.named, self.impossible = [start], set[str](), False
        self.needs = ""
        for item in line.items:
            try:
                self.before.append(_after(self.before[-1], item))
            except Refusal as refusal:
                self.named, self.impossible = _things(item.move), refusal.rule is IMPOSSIBLE_CARD
                self.needs = refusal.needs
                break
        self.stop = len(self.before) - 1
        self.holds = self.stop == len(line.items) and fits(self.before[-1])
        self.reach = self._reach(line.items, self.stop)
        self.spent = 0

    def _reach(self, items: Sequence[Item], stop: int) -> int:
        return min((item.source for item in items[stop : stop + 6] if item.source is not None), default=self.length)

    def __iter__(self) -> Iterator[Mending | None]:
        """After each piece of work, the line that it gave if that gets further."""
        order = count()
        queue: list[tuple[float, int, Iterable[Mistake] | Mistake]] = []
        for index in range(self.stop, -1, -1):
            far = self._far(index)
            heapq.heappush(queue, (far - _NAMED, next(order), self._plain(index)))
            heapq.heappush(queue, (far + mistakes.MOVE - 1, next(order), self._played(index)))
        while queue:
            work = heapq.heappop(queue)[2]
            if isinstance(work, Mistake):
                yield self._tried(work)
                continue
            for slip in work:
                self.spent += next(order) % 4 == 0
                heapq.heappush(queue, (self._promise(slip), next(order), slip))
            yield None

    def _far(self, index: int) -> float:
        """Most slips show soon, unless they show only in the scores."""
        return log(1 + self.stop - index) * (1.5 if self.stop < len(self.line.items) else 0.5)

    def _promise(self, slip: Mistake) -> float:
        old, new = ({thing for item in side for thing in _things(item.move)} for side in (slip.old, slip.new))
        return slip.cost + self._far(slip.start) - (_NAMED if (old ^ new) & self.named else 0)

    def _plain(self, index: int) -> Iterator[Mistake]:
        position, items = self.before[index], self.line.items
        yield from mistakes.misplaced(position, items, index)
        if index < len(items):
            yield from mistakes.misread(position, items[index], index)
        if index == self.stop:
            yield from mistakes.unseen(position, index, self.needs)

    def _played(self, index: int) -> Iterator[Mistake]:
        position, items = self.before[index], self.line.items
        moves = mistakes.open_moves(position)
        self.spent += 3 + len(moves)
        if index < len(items):
            yield from mistakes.mistaken(position, [move for _, move in moves], items[index], index, index == self.stop)
        yield from mistakes.left_out(moves, items[index].move if index < len(items) else None, index, self.named)

    def _tried(self, slip: Mistake) -> Mending | None:
        given, shift = self.line.items, len(slip.new) - len(slip.old)
        items = [*given[: slip.start], *slip.new, *given[slip.start + len(slip.old) :]]
        position, edited, cost = self.before[slip.start], slip.start + len(slip.new), slip.cost
        stop = len(items)
        for index in range(slip.start, len(items)):
            back = index - shift
            if edited <= index < edited + 6 and back <= self.stop and self._as_before(position, back):
                return None
            self.spent += 1
            try:
                position = _after(position, items[index])
            except Refusal:
                followed = self._followed(slip, position, items[edited : index + 1])
                if not followed:
                    stop = index
                    break
                items[index], position = followed
                cost += mistakes.LINE
        whole, reach = stop == len(items) and self.fits(position), self._reach(items, stop)
        # A slip that merely changes the scores may be one of two, but so may nearly any.
        if not whole and (stop < edited or reach <= self.reach):
            return None
        cost += self.line.cost + log(1 + self.stop - slip.start) / 4
        return Mending(items, (*self.line.slips, slip), cost, reach, whole)

    def _as_before(self, position: Position, index: int) -> bool:
        """The edit has made no difference, so the line would fail as it did."""
        before = self.before[index]
        same = (position.game, position.passed, position.result) == (before.game, before.passed, before.result)
        return same and not self.impossible

    def _followed(self, slip: Mistake, position: Position, since: Sequence[Item]) -> tuple[Item, Position] | None:
        """The last move `since` the slip may have followed it: by naming the wrong card, or showing the wrong pile."""
        if not since or len(slip.old) != 1 or not slip.new or not may_change(position.ruleset, since[-1].written):
            return None
        item, was, meant, move = since[-1], slip.old[0].move.action, slip.new[0].move.action, None
        if slip.kind == "card" and isinstance(was, Show) and isinstance(meant, Show):
            move = renamed(position, item.move, was.card, meant.card)
        elif slip.kind == "move" and len(since) == 1 and isinstance(item.move.action, Show):
            places = [reveal.at for reveal in position.awaited().cards if not reveal.optional]
            move = Move("", replace(item.move.action, at=places[0])) if places else None
        if not move:
            return None
        self.spent += 1
        try:
            return item.as_move(move), _after(position, item.as_move(move))
        except Refusal:
            return None


def _things(move: AnyMove) -> set[str]:
    """The cards, places and players that a move is about."""
    if isinstance(move.action, Show):
        return {move.action.card}
    values = [one for value in astuple(move.action) for one in (value if isinstance(value, tuple) else (value,))]
    return {value for value in values if isinstance(value, str)}
