"""Guessing the cards that a scribe missed, so that all the recorded moves are legal.

The rules know nothing of this. It only judges the same moves again with other cards, within a bound.
A missed roll is searched like a card, whose name is its dice: `3 4`.
"""

import heapq
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement, count

from msgspec import Struct
from msgspec.structs import replace

from tablescribe.games.kit.fixes.actions import BOX, FixMove
from tablescribe.games.kit.fixes.decide import guesses_at
from tablescribe.games.kit.moves import MISSED, Move, Roll, Show, was_missed
from tablescribe.games.kit.notation.entered_moves import EnteredMove, implied_by, judge_written
from tablescribe.games.kit.notation.move_text import write_move
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.rules import Refusal

# The moves that one search may judge.
GUESS_BOUND = 40_000


class Trial(Struct, frozen=True):
    """A line judged with some `cards`, by the index of their shows. `reach` moves held.

    `before` has the position before each show that was reached and may be changed.
    """

    cards: dict[int, str]
    before: dict[int, Position]
    reach: int


class Search:
    def __init__(self, line: Sequence[EnteredMove], shows: Sequence[int], bound: int) -> None:
        self.line, self.shows, self.left = line, frozenset(shows), bound

    @property
    def gave_up(self) -> bool:
        return self.left <= 0

    def first(self, start: Position) -> Trial:
        return self.run(start, 0, {index: _card(self.show(index)) for index in self.shows}, {})

    def show(self, index: int) -> Show | Roll | FixMove:
        action = self.line[index].move.action
        assert isinstance(action, Show | Roll | FixMove)
        return action

    def changed(self, trial: Trial, index: int, card: str) -> Trial:
        earlier = {other: position for other, position in trial.before.items() if other < index}
        return self.run(trial.before[index], index, trial.cards | {index: card}, earlier)

    def run(self, position: Position, start: int, cards: dict[int, str], before: dict[int, Position]) -> Trial:
        for index in range(start, len(self.line)):
            written = self.line[index]
            self.left -= 1
            if index in self.shows:
                before[index] = position
                written = self.with_card(index, cards[index])
            try:
                outcomes = judge_written(position, written, None)
            except Refusal:
                return Trial(cards, before, index)
            if outcomes:
                position = outcomes[-1].position
            if index in self.shows and isinstance(shown := outcomes[-1].move.action, Show | Roll | FixMove):
                cards[index] = _card(shown)
        return Trial(cards, before, len(self.line))

    def with_card(self, index: int, card: str) -> EnteredMove:
        show = self.show(index)
        if isinstance(show, FixMove):
            return replace(self.line[index], move=Move("", replace(show, card=card, guess=True)))
        guess = was_missed(show)
        action = Show(show.at, card, guess) if isinstance(show, Show) else Roll(tuple(map(int, card.split())), guess)
        return replace(self.line[index], move=Move("", action))

    def possible(self, index: int, position: Position) -> list[str]:
        show = self.show(index)
        if isinstance(show, FixMove):
            return guesses_at(position, show)
        if implied := implied_by(position, show):
            position = implied[-1].position
        awaited = position.awaited()
        if isinstance(show, Show):
            return [card for reveal in awaited.cards if reveal.at == show.at for card in position.guessable(reveal)]
        return list(map(" ".join, combinations_with_replacement("123456", awaited.dice))) if awaited.dice else []

    def others(self, trial: Trial, named: set[str]) -> Iterator[tuple[int, str]]:
        """The changes to try: cards that a refused move `named` come first, and then the latest shows."""
        changes = [
            (index, card)
            for index, position in sorted(trial.before.items(), reverse=True)
            for card in self.possible(index, position)
            if card != trial.cards[index]
        ]
        refused = self.words(trial)
        return iter(
            sorted(
                changes, key=lambda it: (it[1] not in refused, trial.cards[it[0]] not in refused, it[1] not in named)
            )
        )

    def words(self, trial: Trial) -> set[str]:
        move = self.line[trial.reach].move
        return {move.action.card} if isinstance(move.action, Show) else set(write_move(move).split())


def _card(action: Show | Roll | FixMove) -> str:
    return action.card if isinstance(action, Show | FixMove) else " ".join(map(str, action.dice))


def is_guess(written: EnteredMove) -> bool:
    action = written.move.action
    if isinstance(action, FixMove):
        return action.guess or (action.card == MISSED and action.to != BOX)
    return was_missed(action)


def solve(start: Position, line: Sequence[EnteredMove]) -> tuple[list[EnteredMove], int, bool]:
    """The line with the guesses that get furthest, how many of its moves then hold, and whether the search gave up.

    Best first: one guess at a time is changed, starting from whichever set has got furthest.
    """
    search = Search(line, [index for index, written in enumerate(line) if is_guess(written)], GUESS_BOUND + len(line))
    best, order, named = search.first(start), count(), set[str]()
    tried = {frozenset(best.cards.items())}
    queue: list[tuple[int, int, Trial, Iterator[tuple[int, str]] | None]] = [(-best.reach, next(order), best, None)]
    while queue and best.reach < len(line) and not search.gave_up:
        reach, place, trial, changes = queue[0]
        if changes is None:
            named |= search.words(trial)
            changes = search.others(trial, named)
            search.left -= len(trial.before)
            queue[0] = reach, place, trial, changes
        change = next(changes, None)
        if not change:
            heapq.heappop(queue)
        elif (key := frozenset((trial.cards | dict([change])).items())) not in tried:
            tried.add(key)
            search.left -= len(key) // 10
            found = search.changed(trial, *change)
            heapq.heappush(queue, (-found.reach, next(order), found, None))
            best = max(best, found, key=lambda one: one.reach)
    solved = [
        search.with_card(index, best.cards[index]) if index in best.cards else written
        for index, written in enumerate(line)
    ]
    return solved, best.reach, best.reach < len(line) and search.gave_up
