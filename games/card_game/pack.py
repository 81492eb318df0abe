"""The Card Game's components and options."""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct

from tablescribe.games.kit.cards import copies
from tablescribe.games.kit.packs import Copies, Figure, Part, Source, check
from tablescribe.games.kit.view import Points

Tool = Literal["hoe", "shovel", "sword", "axe", "pickaxe"]
Material = Literal["wood", "stone", "iron", "gold", "diamond"]
Few = Annotated[int, Meta(ge=1, le=6)]
Some = Annotated[int, Meta(ge=0, le=30)]

CREEPER, TNT, WILD, WOOD, AXE = "creeper", "tnt", "wild", "wood", "axe"


class Options(Part, frozen=True):
    target: Annotated[int, Meta(ge=1, le=1000, description="Points to win; by default 24, 20 or 16.")] | None = None


class Figures(Part, frozen=True):
    resource_piles: Few
    craft_piles: Few
    actions: Few
    axe_wood: Few
    tnt_keeps: Few
    targets: tuple[Copies, Copies, Copies]
    source: Source = ""


class Resources(Part, frozen=True):
    creepers: Some
    tnt: Some
    copies: dict[Material | Literal["wild"], tuple[Some, Some, Some]]
    source: Source = ""


class ToolCards(Part, frozen=True):
    material: Few
    wood: Few
    points: dict[Material, Figure]


class Crafts(Part, frozen=True):
    tools: dict[Tool, ToolCards]
    source: Source = ""


class Recipe(Struct, frozen=True):
    """A craft card: `amount` of `material` (none for a wooden tool) and `wood`."""

    tool: str
    material: str
    amount: int
    wood: int
    points: int

    def __str__(self) -> str:
        return f"{self.amount} {self.material} and {self.wood} wood" if self.amount else f"{self.wood} wood"


class Pack(Part, frozen=True, dict=True):
    name: Source
    table: Figures
    resources: Resources
    crafts: Crafts

    def __post_init__(self) -> None:
        check(self.resource_count >= self.table.resource_piles, "resources: there are fewer cards than piles")
        check(len(self.recipes) >= self.table.craft_piles, "crafts: there are fewer cards than piles")

    @cached_property
    def values(self) -> dict[str, tuple[str, int]]:
        """The material and value of all that can go into a payment."""
        cards = {f"{kind}-{n}": (str(kind), n) for kind in self.resources.copies for n in (1, 2, 3)}
        return cards | {AXE: (WOOD, self.table.axe_wood)}

    @cached_property
    def deck(self) -> tuple[str, ...]:
        counts = {f"{kind}-{n}": c for kind, each in self.resources.copies.items() for n, c in enumerate(each, 1)}
        return copies(counts | {CREEPER: self.resources.creepers, TNT: self.resources.tnt})

    @cached_property
    def resource_count(self) -> int:
        return sum(map(sum, self.resources.copies.values()))

    @cached_property
    def recipes(self) -> dict[str, Recipe]:
        return {
            f"{material}-{tool}": Recipe(tool, WOOD, 0, cards.material + cards.wood, points)
            if material == WOOD
            else Recipe(tool, material, cards.material, cards.wood, points)
            for tool, cards in self.crafts.tools.items()
            for material, points in cards.points.items()
        }

    @cached_property
    def worth(self) -> dict[str, Points]:
        """Each craft card's line in a score. The list of games asks for the scores after every move."""
        return {card: Points(card, recipe.points) for card, recipe in self.recipes.items()}
