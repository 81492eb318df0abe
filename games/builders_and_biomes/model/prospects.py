"""What a board would score in the rounds to come. A set of its spaces is a bit mask, so that this is quick."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from tablescribe.games.builders_and_biomes.faces import BIOMES, CHARACTERISTICS, MATERIALS, TYPES
from tablescribe.games.builders_and_biomes.places import largest_group

Traits = tuple[str, ...]
Rates = tuple[tuple[str, int], ...]

_BITS = [1 << space for space in range(9)]
_LARGEST = [len(largest_group([space + 1 for space in range(9) if mask >> space & 1])) for mask in range(512)]
_ALL = [mask.bit_count() for mask in range(512)]
# What a round's second-best characteristic counts for when a building is placed, since it may yet become the best.
SECOND = 0.15


class Stakes(Struct, frozen=True):
    """What a seat's board is yet to be scored by: the rounds from `first`, and its mobs' `bonuses` at the end."""

    first: int
    rates: Rates
    bonuses: Rates
    beginner: bool


class Prospects:
    """For each round to come: the `best` score, the `second` best, and the `growth` that one more building can give."""

    def __init__(self, board: tuple[Traits, ...], stakes: Stakes) -> None:
        self.board = board
        self._masks = dict.fromkeys(CHARACTERISTICS, 0)
        for bit, traits in zip(_BITS, board, strict=True):
            for trait in traits:
                self._masks[trait] |= bit
        self._sizes = sizes = _ALL if stakes.beginner else _LARGEST
        self._bonuses = stakes.bonuses
        rates = dict(stakes.rates)
        self._rounds = [
            [(trait, self._masks[trait], rates[trait]) for trait in traits]
            for traits in (BIOMES, MATERIALS, TYPES)[stakes.first :]
        ]
        scores = [sorted([sizes[mask] * rate for _, mask, rate in round_]) for round_ in self._rounds]
        self.best = [round_[-1] for round_ in scores]
        self.second = [round_[-2] for round_ in scores]
        self.growth = [
            max([sizes[mask | bit] * rate for _, mask, rate in round_ for bit in _BITS]) - best
            for round_, best in zip(self._rounds, self.best, strict=True)
        ]
        self.bonus = sum([self.count(trait) * rate for trait, rate in stakes.bonuses])
        self._worth = sum(self.best) + SECOND * sum(self.second) + self.bonus
        self._placed: dict[Traits, tuple[float, int]] = {}

    def count(self, trait: str) -> int:
        return _ALL[self._masks[trait]]

    def placed(self, traits: Traits) -> tuple[float, int]:
        """What a building adds on its best space, and that space's index."""
        if traits not in self._placed:
            self._placed[traits] = max([(self._with(traits, bit) - self._worth, at) for at, bit in enumerate(_BITS)])
        return self._placed[traits]

    def _with(self, traits: Sequence[str], bit: int) -> float:
        sizes, worth = self._sizes, 0.0
        for round_ in self._rounds:
            scores = [sizes[mask | bit if trait in traits else mask & ~bit] * rate for trait, mask, rate in round_]
            scores.sort()
            worth += scores[-1] + SECOND * scores[-2]
        for trait, rate in self._bonuses:
            worth += (_ALL[self._masks[trait] & ~bit] + (trait in traits)) * rate
        return worth


prospects_of = lru_cache(maxsize=256)(Prospects)
