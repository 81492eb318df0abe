"""The table view: one shape for all games, so that one frontend draws them all."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from operator import attrgetter
from typing import Annotated, Literal

from msgspec import Meta, Struct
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
    """A card, tile or square."""

    id: Annotated[str, Meta(description="Empty where there is no card, or it lies face down.")]
    label: str = ""
    facts: Annotated[Facts, Meta(description="What is printed on it, by name.")] = {}
    colour: Colour = "plain"
    icon: Icon = "none"
    at: Annotated[str, Meta(description="The name of its place.")] = ""
    moves: Annotated[
        tuple[str, ...], Meta(description="The opening words, after the seat, of the moves that are made on it.")
    ] = ()
    pieces: Annotated[tuple[str, ...], Meta(description="The seats that stand on it.")] = ()
    hidden: Annotated[bool, Meta(description="It lies face down.")] = False
    spent: Annotated[bool, Meta(description="It has been used.")] = False
    count: Annotated[int, Meta(description="For how many like cards it stands.")] = 1
    guess: Annotated[bool, Meta(description="It stands in for a card that the scribe missed.")] = False

    @staticmethod
    def tallied(cards: Iterable["Card"]) -> list["Card"]:
        """One card, with a count, for each run of like ones."""
        return [replace(card, count=len(list(run))) for card, run in groupby(cards)]


class Zone(Struct, frozen=True, omit_defaults=True):
    """A part of the table that holds cards."""

    id: str
    kind: Annotated[
        Literal["pile", "row", "grid"], Meta(description="How it is laid out; a pile shows only its top card.")
    ]
    label: str
    group: Annotated[str, Meta(description="Zones of one group lie together.")]
    cards: tuple[Card, ...]
    under: Annotated[int, Meta(description="How many more cards lie in a pile, unseen.")] = 0
    columns: Annotated[int, Meta(description="A grid's width.")] = 0
    seat: Annotated[str, Meta(description="Whose zone it is.")] = ""
    counters: Annotated[Facts, Meta(description="Figures to show beside it, by name.")] = {}
    crossings: Annotated[
        tuple[Card, ...], Meta(description="The points where four of a grid's cards meet, row by row.")
    ] = ()
    level: Annotated[int, Meta(description="Grids of one group are piled up, with level 1 on top.")] = 0
    large: Annotated[bool, Meta(description="A row's cards are drawn large.")] = False


class Look(Struct, frozen=True, omit_defaults=True):
    """How a word is drawn."""

    colour: Colour = "plain"
    icon: Icon = "none"


class Table(Struct, frozen=True, omit_defaults=True):
    """All that lies on the table."""

    zones: tuple[Zone, ...]
    counters: Annotated[Facts, Meta(description="Figures for the whole table, by name.")]
    notice: Annotated[str, Meta(description="A caveat on the components, to be shown with the table.")] = ""
    legend: Annotated[
        dict[str, Look],
        Meta(description="How to draw some words of facts and moves; a fact named here needs no caption."),
    ] = {}
    seat_counters: Annotated[
        tuple[str, ...], Meta(description="The counters, here or in a zone, that hold seats, as `ana` or `ana, bo`.")
    ] = ()


class Points(Struct, frozen=True, gc=False):
    """One line of a score's breakdown."""

    source: Annotated[str, Meta(description="What the points are for.")]
    points: int

    @staticmethod
    def total(lines: Iterable["Points"]) -> int:
        return sum(map(_POINTS, lines))


def seat_row(seat: str, name: str, cards: list[Card], counters: Facts | None = None) -> Zone:
    """A row of one seat's cards, with the id `SEAT/NAME`."""
    return Zone(f"{seat}/{name}", "row", name.capitalize(), seat, tuple(cards), seat=seat, counters=counters or {})


def facts_of(given: Mapping[str, int | str | None]) -> Facts:
    """Drop the facts that are empty or 0."""
    return {name: fact for name, fact in given.items() if fact}
