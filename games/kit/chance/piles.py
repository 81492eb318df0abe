"""A pile of face-down cards, which the rules know only by their places in a shuffle."""

from msgspec import Struct


class Pile(Struct, frozen=True, gc=False):
    """`top` lies face up on `under` face-down cards. The first of those is card `next` of a deck's `shuffle`.

    Without a `shuffle`, the pile belongs to the deck's latest.
    """

    top: str | None = None
    under: int = 0
    next: int = 0
    shuffle: int | None = None

    @property
    def size(self) -> int:
        return self.under + bool(self.top)

    @property
    def dealt(self) -> bool:
        """Whether it has ever had a card."""
        return bool(self.under or self.next)

    def turned(self, card: str) -> "Pile":
        """The pile with its next card turned face up on it."""
        return Pile(card, self.under - 1, self.next + 1, self.shuffle)

    def lifted(self) -> "Pile":
        """The pile without its face-up card."""
        return Pile(None, self.under, self.next, self.shuffle)

    def drawn(self) -> "Pile":
        """The pile without its next card, which goes elsewhere."""
        return Pile(None, self.under - 1, self.next + 1, self.shuffle)
