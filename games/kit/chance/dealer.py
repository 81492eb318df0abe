"""The dealer, version 1: every order and die from a seed, as docs/records.md specifies."""

import hmac
import struct
from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import count
from typing import Protocol, TypeVar
from unicodedata import normalize

from tablescribe.games.kit.chance.decks import Deck
from tablescribe.games.kit.chance.requests import Shuffled

VERSION = 1

T = TypeVar("T")


class Stream:
    """The random numbers that a seed gives for one label. A bot uses `below`, `choice` and `shuffled`."""

    def __init__(self, seed: str, label: str) -> None:
        self._words = self._generate(normalize("NFC", seed).encode(), label)

    @staticmethod
    def _generate(key: bytes, label: str) -> Iterator[int]:
        for block in count():
            yield from struct.unpack(">8I", hmac.digest(key, f"{label}/{block}".encode(), "sha256"))

    def below(self, n: int) -> int:
        limit = 2**32 - 2**32 % n
        return next(word for word in self._words if word < limit) % n

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        order = list(items)
        for i in range(len(order) - 1, 0, -1):
            j = self.below(i + 1)
            order[i], order[j] = order[j], order[i]
        return order


class Chance(Protocol):
    """Whatever answers for the cards and dice of a seeded game. `number` counts earlier shuffles or rolls."""

    def card(self, deck: Deck, number: int, index: int) -> str: ...
    def dice(self, number: int, dice: int) -> tuple[int, ...]: ...
    def after(self, cuts: tuple[str, ...]) -> "Chance": ...


class Dealer:
    def __init__(self, seed: str) -> None:
        self.seed = seed
        self._orders: dict[tuple[str, int], tuple[Shuffled, tuple[str, ...]]] = {}
        self._cut: tuple[tuple[str, ...], Dealer] | None = None

    def after(self, cuts: tuple[str, ...]) -> "Dealer":
        """The dealer of a position with these cuts. In a game that is cut, this one's seed is only the secret."""
        if not cuts:
            return self
        known = self._cut
        if not known or known[0] != cuts:
            known = self._cut = cuts, Dealer(cut_seed(self.seed, cuts))
        return known[1]

    def order(self, shuffled: Shuffled, number: int) -> tuple[str, ...]:
        known = self._orders.get((shuffled.deck, number))
        if known and known[0] == shuffled:
            return known[1]
        stream = Stream(self.seed, f"shuffle/{shuffled.deck}/{number}")
        cards = stream.shuffled(sorted(shuffled.cards))
        if buried := shuffled.buried:
            cards.insert(buried.start + stream.below(buried.count), buried.card)
        order = tuple(cards)
        self._orders[shuffled.deck, number] = shuffled, order
        return order

    def card(self, deck: Deck, number: int, index: int) -> str:
        order = self.order(deck.shuffled, number)
        for card, turned in deck.taken:
            gap = order.index(card, turned)
            order = order[:gap] + order[gap + 1 :]
        return order[index]

    def dice(self, number: int, dice: int) -> tuple[int, ...]:
        stream = Stream(self.seed, f"roll/{number}")
        return tuple(1 + stream.below(6) for _ in range(dice))


def cut_seed(secret: str, cuts: Sequence[str]) -> str:
    key, lines = normalize("NFC", secret), normalize("NFC", "\n".join(["cut", *cuts]))
    return hmac.digest(key.encode(), lines.encode(), "sha256").hex()


def commitment(salt: str, seed: str) -> str:
    return sha256(f"{salt}:{normalize('NFC', seed)}".encode()).hexdigest()
