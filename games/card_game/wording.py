"""The table's words for its cards and places."""

from collections.abc import Iterable

from tablescribe.games.card_game.pack import TNT
from tablescribe.games.kit import Nouns, Wording, listed

NOUNS = Nouns(uncounted={TNT}, spellings={TNT: "TNT"})


def in_words(card: str) -> str:
    """A resource is an amount: `wood-2` is 2 wood."""
    kind, _, value = card.rpartition("-")
    return f"{value} {NOUNS.bare(kind)}" if value.isdigit() else NOUNS.some(card)


def each(cards: Iterable[str]) -> str:
    return listed([in_words(card) for card in cards])


def _place(at: str) -> str | None:
    return at.replace("craft-", "craft pile ") if at.startswith("craft-") else None


WORDING = Wording(
    place=_place,
    endings={"win": "The target is reached", "exhausted": "Nothing more can be crafted"},
    verbs={"use": "use a tool", "reserve": "reserve a card", "discard": "give up a card"},
)
