"""The Card Game's components and options."""

from collections import Counter
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct

from tablescribe.games.kit import Copies, Figure, Part, Points, Source, Word

Tool = Literal["hoe", "shovel", "sword", "axe", "pickaxe"]
Material = Literal["wood", "stone", "iron", "gold", "diamond"]
Few = Annotated[int, Meta(ge=1, le=6)]
Some = Annotated[int, Meta(ge=0, le=30)]
Amount = Annotated[int, Meta(ge=0, le=6)]
# How many cards there are of value 1, of value 2, and so on.
ByValue = Annotated[tuple[Some, ...], Meta(min_length=1, max_length=9)]

CREEPER, TNT, WILD, WOOD, AXE = "creeper", "tnt", "wild", "wood", "axe"


class Options(Part, frozen=True):
    target: (
        Annotated[
            int, Meta(ge=1, le=1000, title="Points to win", description="Usually 24, 20 or 16, for 2, 3 or 4 players.")
        ]
        | None
    ) = None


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
    copies: dict[Material | Literal["wild"], ByValue]
    source: Source = ""


class ToolCards(Part, frozen=True):
    material: Few
    wood: Few
    points: dict[Material, Figure]


class OwnFigures(Part, frozen=True):
    """Where one craft card differs from its tool's line."""

    material: Amount | None = None
    wood: Amount | None = None
    points: Figure | None = None


class Crafts(Part, frozen=True):
    tools: dict[Tool, ToolCards]
    cards: dict[Word, OwnFigures] = {}
    source: Source = ""


class Recipe(Struct, frozen=True):
    """A craft card: `amount` of `material` (none for a wooden tool) and `wood`."""

    tool: str
    material: str
    amount: int
    wood: int
    points: int

    def __str__(self) -> str:
        needs = ((self.amount, self.material), (self.wood, WOOD))
        return " and ".join(f"{amount} {material}" for amount, material in needs if amount)


class Pack(Part, frozen=True, dict=True):
    name: Source
    table: Figures
    resources: Resources
    crafts: Crafts

    def __post_init__(self) -> None:
        self.require(self.resource_count >= self.table.resource_piles, "resources: there are fewer cards than piles")
        self.require(len(self.recipes) >= self.table.craft_piles, "crafts: there are fewer cards than piles")
        for card in self.crafts.cards:
            self.require(card in self.recipes, f"crafts.cards.{card}: no such card has points under crafts.tools")
            self.require(
                self.recipes[card].amount + self.recipes[card].wood, f"crafts.cards.{card}: it would cost nothing"
            )

    @cached_property
    def values(self) -> dict[str, tuple[str, int]]:
        """The material and value of all that can go into a payment."""
        kinds = self.resources.copies.items()
        cards = {f"{kind}-{n}": (str(kind), n) for kind, each in kinds for n in range(1, len(each) + 1)}
        return cards | {AXE: (WOOD, self.table.axe_wood)}

    @cached_property
    def deck(self) -> tuple[str, ...]:
        counts = {f"{kind}-{n}": c for kind, each in self.resources.copies.items() for n, c in enumerate(each, 1)}
        return tuple(Counter(counts | {CREEPER: self.resources.creepers, TNT: self.resources.tnt}).elements())

    @cached_property
    def resource_count(self) -> int:
        return sum(map(sum, self.resources.copies.values()))

    @cached_property
    def recipes(self) -> dict[str, Recipe]:
        return {
            f"{material}-{tool}": self._recipe(tool, material)
            for tool, cards in self.crafts.tools.items()
            for material in cards.points
        }

    def _recipe(self, tool: Tool, material: Material) -> Recipe:
        usual, own = self.crafts.tools[tool], self.crafts.cards.get(f"{material}-{tool}", OwnFigures())
        amount = usual.material if own.material is None else own.material
        wood = usual.wood if own.wood is None else own.wood
        points = usual.points[material] if own.points is None else own.points
        if material == WOOD:
            return Recipe(tool, WOOD, 0, amount + wood, points)
        return Recipe(tool, material, amount, wood, points)

    @cached_property
    def worth(self) -> dict[str, Points]:
        """Each craft card's line in a score. The list of games asks for the scores after every move."""
        return {card: Points(card, recipe.points) for card, recipe in self.recipes.items()}
