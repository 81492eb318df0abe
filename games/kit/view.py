"""The table view: one shape for all games, so that one frontend draws them all."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from operator import attrgetter
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

Colour = Literal[
    "plain",
    "brown",
    "grey",
    "silver",
    "gold",
    "cyan",
    "purple",
    "green",
    "lime",
    "red",
    "sand",
    "white",
    "black",
    "blue",
]
Icon = Literal[
    "none", "block", "gem", "star", "mob", "bomb", "sword", "pickaxe", "axe", "shovel", "hoe", "bow", "shield",
    "chest", "tree", "house", "food", "light", "map", "pawn", "heart", "mountain", "wave", "tower", "bridge", "fence",
    "flower", "sprout", "spyglass",
]  # fmt: skip
Facts = dict[str, int | str]
_POINTS = attrgetter("points")


class Card(Struct, frozen=True, omit_defaults=True):
    """A card, tile or square. `id` is empty where there is none, or it lies face down (`hidden`).

    `at` names its place. `moves` are the opening words, after the seat, of the moves that are made on it.
    `pieces` are the seats that stand on it. `count` says for how many like cards it stands. A `guess`
    stands in for a card that the scribe missed.
    """

    id: str
    label: str = ""
    facts: Facts = {}
    colour: Colour = "plain"
    icon: Icon = "none"
    at: str = ""
    moves: tuple[str, ...] = ()
    pieces: tuple[str, ...] = ()
    hidden: bool = False
    spent: bool = False
    count: int = 1
    guess: bool = False


class Zone(Struct, frozen=True, omit_defaults=True):
    """A pile shows its top card over `under` more; a grid has `columns`. Zones of one `group` lie together.

    A grid's `crossings` are the points where four of its cards meet, row by row. Grids of one group that have a
    `level` are piled up, level 1 on top. A row's cards may be `large`.
    """

    id: str
    kind: Literal["pile", "row", "grid"]
    label: str
    group: str
    cards: tuple[Card, ...]
    under: int = 0
    columns: int = 0
    seat: str = ""
    counters: Facts = {}
    crossings: tuple[Card, ...] = ()
    level: int = 0
    large: bool = False


class Look(Struct, frozen=True, omit_defaults=True):
    colour: Colour = "plain"
    icon: Icon = "none"


class Table(Struct, frozen=True, omit_defaults=True):
    """`notice` is a caveat on the components, to be shown with the table.

    `legend` says how to draw some words of facts and moves. A fact whose name is in it needs no caption.
    """

    zones: tuple[Zone, ...]
    counters: Facts
    notice: str = ""
    legend: dict[str, Look] = {}


class Points(Struct, frozen=True, gc=False):
    """One line of a score's breakdown."""

    source: str
    points: int


def total(lines: Iterable[Points]) -> int:
    return sum(map(_POINTS, lines))


def seat_row(seat: str, name: str, cards: list[Card], counters: Facts | None = None) -> Zone:
    return Zone(f"{seat}/{name}", "row", name.capitalize(), seat, tuple(cards), seat=seat, counters=counters or {})


def tallied(cards: Iterable[Card]) -> list[Card]:
    """One card, with a count, for each run of like ones."""
    return [
        replace(card, count=len(list(run))) for (card, _), run in groupby(cards, lambda card: (card, type(card.id)))
    ]


def facts_of(given: Mapping[str, int | str | None]) -> Facts:
    """The facts that say something: neither empty nor 0."""
    return {name: fact for name, fact in given.items() if fact}
