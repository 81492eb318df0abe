"""What the cards and dice might have given, by all that the table knew."""

from collections.abc import Callable, Collection, Hashable, Iterator
from itertools import product
from random import Random

import numpy as np

from tablescribe.games.kit.chance.requests import Reveal, Revealed, Rolled
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.referee import run_on

# A multiple of six, so that one die is averaged exactly.
SAMPLES = 18

# Picks one of some weighted outcomes, given a name for the card or the roll that is drawn.
Pick = Callable[[Hashable, dict[str, float]], str]


def might_have_been(position: Position, unseen: Collection[str], seed: int) -> list[Position]:
    """Equally likely outcomes of the cards and dice that are awaited, each up to the next choice.

    Outcomes that are the same are one object.
    """
    rng, strata = np.random.default_rng(seed), list[list[float]]()
    reached: dict[tuple[int, Revealed | Rolled], Position] = {}

    def step(before: Position, seen: Revealed | Rolled) -> Position:
        if (id(before), seen) not in reached:
            reached[id(before), seen] = run_on(before, seen)
        return reached[id(before), seen]

    def points(sample: int) -> Iterator[float]:
        """The samples' n-th points lie evenly from 0 to 1, so that few samples give a close mean."""
        for draw in range(10_000):
            if draw == len(strata):
                strata.append(((rng.permutation(SAMPLES) + rng.random()) / SAMPLES).tolist())
            yield strata[draw][sample]

    return [drawn(position, _at_points(points(sample)), unseen, step) for sample in range(SAMPLES)]


def _at_points(points: Iterator[float]) -> Pick:
    def pick(_: Hashable, odds: dict[str, float]) -> str:
        left = next(points) * sum(odds.values())
        for outcome, weight in odds.items():
            left -= weight
            if left < 0:
                return outcome
        return max(odds)

    return pick


def shared_luck(seed: str) -> Pick:
    """Draws for several lines of play from one position, which get the same cards and dice as far as they can.

    Each outcome of a draw has a random waiting time, which its weight shortens, and the first to come is taken.
    """
    rng, waits = Random(seed), dict[Hashable, dict[str, float]]()

    def pick(draw: Hashable, odds: dict[str, float]) -> str:
        known = waits.setdefault(draw, {})
        known.update({outcome: rng.expovariate(1) for outcome in odds if outcome not in known})
        return min(odds, key=lambda outcome: known[outcome] / odds[outcome])

    return pick


def drawn(
    position: Position,
    pick: Pick,
    unseen: Collection[str] = (),
    step: Callable[[Position, Revealed | Rolled], Position] = run_on,
) -> Position:
    """Turn the cards and roll the dice up to the next choice. Optional cards at the places `unseen` stay unknown."""
    while True:
        awaited = position.awaited()
        if reveal := next((card for card in awaited.cards if not card.optional or card.at not in unseen), None):
            position = step(position, _card(position, reveal, pick))
        elif awaited.dice:
            rolls = {str(roll): roll for roll in sorted(product(range(1, 7), repeat=awaited.dice), key=sum)}
            position = step(position, Rolled(rolls[pick(position.rolls, dict.fromkeys(rolls, 1))]))
        else:
            return position


def unnoted_places(position: Position) -> set[str]:
    """The places of the cards that are in view, but that nobody has shown."""
    return {card.at for card in position.awaited().cards if card.optional}


def _card(position: Position, reveal: Reveal, pick: Pick) -> Revealed:
    deck, number = position.shuffle_of(reveal)
    # A scribe may have described more faces than the pack has, or a fix have emptied the deck.
    faces = reveal.stand_ins or reveal.likely
    odds = deck.odds(reveal.index, faces) or dict.fromkeys(deck.shuffled.cards or faces, 1)
    card = pick((reveal.deck, number, reveal.index), dict(sorted(odds.items())))
    return Revealed(reveal.at, card, reveal.deck, number, reveal.index)
