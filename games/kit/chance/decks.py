"""What the table knows of a shuffle: which cards have been seen, and so which can still come."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from tablescribe.games.kit.chance.requests import Revealed, Shuffled


class Deck(Struct, frozen=True, gc=False):
    """One shuffle. `taken` pairs each card taken by name with how many had been turned before it.

    Fixes have put the `returned` cards back, and have used the places up to `places`.
    """

    shuffled: Shuffled
    seen: tuple[Revealed, ...] = ()
    taken: tuple[tuple[str, int], ...] = ()
    returned: tuple[str, ...] = ()
    places: int = 0

    def possible(self, index: int, likely: tuple[str, ...] = ()) -> list[str]:
        """The cards that can lie at `index`, commonest first. For an open deck, the `likely` ones not yet seen."""
        return list(self.odds(index, likely))

    def odds(self, index: int, likely: tuple[str, ...] = ()) -> dict[str, float]:
        """The `possible` cards, each with its weight against the others."""
        seen = {event.index: event.card for event in self.seen}
        if index in seen:
            return {seen[index]: 1}
        unseen = Counter((self.shuffled.cards or likely) + self.returned)
        unseen.subtract(seen.values())
        unseen.subtract([card for card, _ in self.taken])
        cards: dict[str, float] = {card: copies for card, copies in unseen.most_common() if copies > 0}
        buried = self.shuffled.buried
        if buried and buried.card not in seen.values():
            left = [place for place in range(buried.start, buried.start + buried.count) if place not in seen]
            if left == [index]:
                return {buried.card: 1}
            if index in left:
                cards[buried.card] = max(1, sum(cards.values())) / (len(left) - 1)
        return cards

    def restacked(self, old: range, size: int, known: dict[int, str], shuffled: bool) -> tuple["Deck", int]:
        """The deck with `size` new places for the `old` ones, and the first of those. `known` is by depth."""
        # One place is left free above them, for a card that lies face up.
        first = max(self.places, len(self.shuffled.cards), self.shuffled.size) + 1
        name, buried = self.shuffled.deck, self.shuffled.buried
        seen = [event for event in self.seen if event.index not in old]
        seen += [Revealed("", card, name, 0, first + depth) for depth, card in known.items()]
        if buried:
            start, end = buried.start - old.stop + size, buried.start + buried.count - old.stop + size
            start, end = (0, size) if shuffled else (max(0, start), max(1, end))
            buried = replace(buried, start=first + start, count=end - start)
        deck = replace(self, shuffled=replace(self.shuffled, buried=buried), seen=tuple(seen), places=first + size)
        return deck, first

    def why_not(self, index: int, card: str) -> str:
        """Why a card that is not `possible` cannot lie at `index`."""
        deck, buried = self.shuffled.deck, self.shuffled.buried
        if earlier := [event.card for event in self.seen if event.index == index]:
            return f"that card was already seen to be {earlier[0]}"
        if buried and card == buried.card:
            return f"{card} cannot come before card {buried.start + 1} of the {deck} deck, and this is card {index + 1}"
        if buried and self.possible(index) == [buried.card]:
            return f"only {buried.card} can lie there"
        if copies := self.shuffled.cards.count(card):
            seen = "the only one has" if copies == 1 else f"all {copies} have"
            return f"no {card} is left in this shuffle of the {deck} deck: {seen} been seen"
        return f"this shuffle of the {deck} deck has no '{card}'"
