"""What the cards and dice might have given, by all that the table knew."""

from collections.abc import Collection, Iterator
from itertools import product

import numpy as np

from tablescribe.games.kit.chance.requests import Reveal, Revealed, Rolled
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.referee import run_on

# A multiple of six, so that one die is averaged exactly.
SAMPLES = 18


def might_have_been(position: Position, shown: Collection[str], seed: int) -> list[Position]:
    """Equally likely outcomes of the cards and dice that are awaited, each up to the next choice.

    Of the cards that need not be shown, those at the places `shown` are.
    """
    rng, strata = np.random.default_rng(seed), list[list[float]]()

    def points(sample: int) -> Iterator[float]:
        """The samples' n-th points lie evenly from 0 to 1, so that few samples give a close mean."""
        for draw in range(10_000):
            if draw == len(strata):
                strata.append(((rng.permutation(SAMPLES) + rng.random()) / SAMPLES).tolist())
            yield strata[draw][sample]

    return [_played_out(position, shown, points(sample)) for sample in range(SAMPLES)]


def _played_out(position: Position, shown: Collection[str], points: Iterator[float]) -> Position:
    for point in points:
        awaited = position.awaited()
        if reveal := next((card for card in awaited.cards if not card.optional or card.at in shown), None):
            number = position.shuffle_of(reveal)[1]
            card = _card(position, reveal, point)
            position = run_on(position, Revealed(reveal.at, card, reveal.deck, number, reveal.index))
        elif awaited.dice:
            rolls = sorted(product(range(1, 7), repeat=awaited.dice), key=sum)
            position = run_on(position, Rolled(rolls[int(point * len(rolls))]))
        else:
            break
    return position


def _card(position: Position, reveal: Reveal, point: float) -> str:
    deck = position.shuffle_of(reveal)[0]
    # A scribe may have described more faces than the pack has, or a fix have emptied the deck.
    faces = reveal.stand_ins or reveal.likely
    odds = deck.odds(reveal.index, faces) or dict.fromkeys(deck.shuffled.cards or faces, 1)
    left = point * sum(odds.values())
    for card in sorted(odds):
        left -= odds[card]
        if left < 0:
            return card
    return max(odds)
