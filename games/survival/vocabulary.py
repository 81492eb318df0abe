"""Where cards are turned, and what they can be."""

from tablescribe.games.kit import Turned
from tablescribe.games.survival.pack import Pack


def turned(pack: Pack) -> list[Turned]:
    return [Turned((deck,), tuple(cards)) for deck, cards in pack.decks.items()]


def things(pack: Pack) -> set[str]:
    return {*pack.things, "structure"}
