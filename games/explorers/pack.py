"""Explorers' components and options."""

from collections import Counter
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta

from tablescribe.games.kit import Copies, Part, Source, Word

Difficulty = Literal["easy", "normal", "hard", "hardcore"]
Hunger = Annotated[int, Meta(ge=1, le=12)]
Back = Annotated[str, Meta(pattern=r"^[a-z][a-z0-9-]{0,30}(\+[1-9])?\Z")]
ChestNumber = Annotated[int, Meta(ge=1, le=99)]

GAME_OVER, EMERALD, ARMOR, WORN = "game-over", "emerald", "armor", "worn-"
SPECIAL = (EMERALD, ARMOR, "crossbow", "map", "spyglass")
KINDS = ("food", "pickaxe", "sword", "lighting", "furnishing")
# A back holds an item's name, and one `reveal` can name every landscape on the table.
ITEM_CHARS, MAPPED = 31, 15


class Options(Part, frozen=True):
    difficulty: Annotated[Difficulty, Meta(description="Decides how many chests are in play.")] = "easy"
    chests: Annotated[
        tuple[ChestNumber, ...], Meta(description="The numbers of two or more, to pick them yourself instead.")
    ] = ()

    def __post_init__(self) -> None:
        self.require(not self.chests or self.difficulty == "easy", "give `difficulty` or `chests`, not both")
        self.require(
            len(self.chests) != 1 and len(set(self.chests)) == len(self.chests), "pick two or more different chests"
        )


class Figures(Part, frozen=True):
    hunger: Hunger
    landscapes: Annotated[int, Meta(ge=1, le=5)]
    boxed: tuple[Copies, Copies, Copies, Copies]
    last_cards: Copies
    chests: dict[Difficulty, Annotated[int, Meta(ge=2, le=12)]]
    source: Source = ""


class Mob(Part, frozen=True):
    copies: Copies
    hunger: Hunger


class Front(Part, frozen=True):
    """`mapped`: a map can find it."""

    hunger: Hunger
    backs: Annotated[tuple[Back, ...], Meta(min_length=1, max_length=30)]
    tool: Literal["pickaxe", "sword"] | None = None
    warning: bool = False
    mapped: bool = False


class Village(Part, frozen=True):
    wants: Word
    gives: Word


class Items(Part, frozen=True):
    food: dict[Word, Hunger]
    pickaxe: dict[Word, Hunger]
    sword: dict[Word, Hunger]
    lighting: tuple[Word, ...]
    furnishing: tuple[Word, ...]
    plain: tuple[Word, ...]


class Chests(Part, frozen=True):
    wants: Annotated[tuple[Annotated[tuple[Word, ...], Meta(min_length=1, max_length=6)], ...], Meta(max_length=99)]


class Pack(Part, frozen=True, dict=True):
    name: Source
    table: Figures
    mobs: dict[Word, Mob]
    landscapes: Annotated[dict[Word, Front], Meta(min_length=1)]
    villages: dict[Word, Village]
    items: Items
    chests: Chests
    sources: dict[Word, Source] = {}

    def __post_init__(self) -> None:
        self._check_names()
        wanted = set(self.kinds.values())
        for name, front in self.landscapes.items():
            self.require(name not in self.villages, f"landscapes.{name}: a village has that name too")
            for back in front.backs:
                self.require(split_back(back)[0] in self.kinds, f"landscapes.{name}: the back '{back}' is not an item")
        for name, village in self.villages.items():
            self.require(village.gives in self.kinds, f"villages.{name}: '{village.gives}' is not an item")
            self.require(village.wants in wanted, f"villages.{name}: '{village.wants}' is not a kind of item")
        for number, wants in enumerate(self.chests.wants, 1):
            self.require(
                wanted >= set(wants), f"chests.wants: chest {number} wants something that is not a kind of item"
            )
        self.require(GAME_OVER not in self.mobs, f"mobs.{GAME_OVER}: that card is added by the rules")
        mapped = sum(len(front.backs) for front in self.landscapes.values() if front.mapped)
        self.require(mapped <= MAPPED, f"landscapes: a map can find at most {MAPPED} cards, not {mapped}")
        self.require(len(self.table.chests) == 4, "table.chests: give all four difficulties")
        self.require(
            max(self.table.chests.values()) <= len(self.chests.wants), "table.chests: there are not so many chests"
        )
        self.require(
            max(self.table.boxed) + self.table.last_cards <= len(self.mob_deck), "mobs: too few for the box and the end"
        )

    def __hash__(self) -> int:
        """So that what is worked out from a pack can be cached, though its tables cannot be hashed."""
        return hash(self.name)

    def _check_names(self) -> None:
        taken = {*SPECIAL, *KINDS}
        for kind in (*KINDS, "plain"):
            for item in getattr(self.items, kind):
                self.require(item not in taken, f"items.{kind}: '{item}' is already the name of an item or a kind")
                self.require(not item.startswith(WORN), f"items.{kind}: '{item}' would be taken for a worn tool")
                self.require(len(item) <= ITEM_CHARS, f"items.{kind}: '{item}' is longer than {ITEM_CHARS} characters")
                taken.add(item)

    @cached_property
    def kinds(self) -> dict[str, str]:
        """What each item counts as, for a chest or a villager."""
        items = self.items
        kinds = {item: item for item in (*items.plain, *SPECIAL)}
        for kind in KINDS:
            kinds |= dict.fromkeys(getattr(items, kind), kind)
        return kinds | {WORN + tool: kinds[tool] for tool in self.savings}

    @cached_property
    def savings(self) -> dict[str, int]:
        return self.items.pickaxe | self.items.sword

    @cached_property
    def fronts(self) -> tuple[str, ...]:
        fronts = Counter({name: len(front.backs) for name, front in self.landscapes.items()})
        return (*fronts.elements(), *self.villages)

    @cached_property
    def mob_deck(self) -> tuple[str, ...]:
        return tuple(Counter({name: mob.copies for name, mob in self.mobs.items()}).elements())


def split_back(back: str) -> tuple[str, int]:
    """The item, and the number of mob cards to turn."""
    item, _, mobs = back.partition("+")
    return item, int(mobs or 0)
