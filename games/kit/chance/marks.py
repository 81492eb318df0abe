"""Which cards on the table are only guesses. The marks follow the cards as events move them."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec import Struct

from tablescribe.games.kit.cards import without

# A place's name, and a card that lies there.
PlacedCard = tuple[str, str]


class Marks(Struct, frozen=True):
    """Which cards are only guesses at ones that the scribe missed. A board asks with `has` or `on`.

    `copies` says, for a card in a place, whether each copy is a guess, oldest first. Those beyond the list are not.
    """

    copies: dict[PlacedCard, tuple[bool, ...]] = {}

    @staticmethod
    def placed(place: str, cards: Iterable[str | None]) -> list[PlacedCard]:
        """The pairs that a game's `places` gives for a row of cards."""
        return [(place, card) for card in cards if card]

    def has(self, place: str, card: str | None) -> bool:
        """Whether the card is a guess, in a place that holds one card."""
        return any(self.copies.get((place, card or ""), ()))

    def on(self, place: str, cards: Iterable[str]) -> list[tuple[str, bool]]:
        """Each of a place's cards, with whether it is a guess."""
        passed, marked = Counter[str](), []
        for card in cards:
            copies = self.copies.get((place, card), ())
            marked.append((card, passed[card] < len(copies) and copies[passed[card]]))
            passed[card] += 1
        return marked

    def fit(self, cards: Sequence[PlacedCard]) -> bool:
        """Whether every marked card is still in its place."""
        return all(cards.count(key) >= len(marks) for key, marks in self.copies.items())

    def added(self, before: Sequence[PlacedCard], after: Sequence[PlacedCard]) -> "Marks":
        """The marks after a guess: all the cards that it has brought are marked."""
        copies = dict(self.moved(before, after, to_arrivals=False).copies)
        for key, number in (Counter(after) - Counter(before)).items():
            copies[key] = _padded(copies.get(key, ()), before.count(key)) + (True,) * number
        return Marks(copies)

    def moved(self, before: Sequence[PlacedCard], after: Sequence[PlacedCard], to_arrivals: bool = True) -> "Marks":
        """The marks after any other event. One whose card has left passes to a like card that arrived elsewhere."""
        copies, left = {}, []
        for key, marks in self.copies.items():
            # Known copies leave first, since a move that they can explain does not bear a guess out.
            for _ in range(len(marks) - after.count(key)):
                if all(marks):
                    left.append(key[1])
                marks = without(marks, [all(marks)])
            if marks:
                copies[key] = marks
        if left and to_arrivals:
            for key in (Counter(after) - Counter(before)).elements():
                if key[1] in left:
                    left.remove(key[1])
                    copies[key] = (*_padded(copies.get(key, ()), before.count(key)), True)
        return Marks(copies)


def _padded(marks: tuple[bool, ...], length: int) -> tuple[bool, ...]:
    return marks + (False,) * (length - len(marks))
