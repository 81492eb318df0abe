"""Survival's figures and options."""

from functools import cached_property
from typing import Annotated, Literal, get_args

from msgspec import Meta

from tablescribe.games.kit import Copies, Figure, Part, Source, Word

Hero = Literal["miner", "warrior", "archer"]
DeckName = Literal["basic-ore", "advanced-ore", "material", "hunting", "basic-monster", "monster"]
Stuff = Literal["wood", "leather", "iron", "gold", "diamond"]
Few = Annotated[int, Meta(ge=1, le=12)]
Small = Annotated[int, Meta(ge=0, le=50)]
Things = Annotated[tuple[Word, ...], Meta(max_length=12)]
MapRow = Annotated[str, Meta(pattern=r"^[pfs]{3,12}\Z")]

HEROES: tuple[Hero, ...] = get_args(Hero)
MATERIAL, DAMAGED = "material", "damaged-"
BLOCKS = {"planks": 4, "cobblestone": 1}
SMELTING = {"iron-ore": "iron-ingot", "gold-ore": "gold-ingot"}


class FirstOptions(Part, frozen=True):
    rounds: Annotated[int, Meta(ge=1, le=100, description="After how many rounds the game ends.")] = 20
    loot_the_dead: Annotated[bool, Meta(description="Players may take the items of the dead.")] = False


class Options(FirstOptions, frozen=True):
    victory: Annotated[
        Literal["score", "survive"], Meta(description="Who wins: the best `score`, or all who `survive`.")
    ] = "score"


class Odds(Part, frozen=True):
    dice: Annotated[int, Meta(ge=1, le=2)]
    totals: tuple[Few, ...]


class Post(Part, frozen=True):
    hearts: Few
    points: Few
    hero_actions: Few
    steps: Annotated[int, Meta(ge=1, le=6)]
    wound: Few
    aura: Small
    upkeep: Few
    structure: Copies
    material_kinds: Few
    material_copies: Few
    rolls: dict[Stuff, Odds]
    source: Source = ""


class Monster(Part, frozen=True):
    strength: Copies
    loot: Word


class Gear(Part, frozen=True):
    """Only `hero` can use it, and only while holding what it `needs`."""

    made_of: Stuff
    recipe: Things
    attack: Small = 0
    defence: Small = 0
    hero: Hero | None = None
    needs: Word | None = None


class House(Part, frozen=True):
    attack: Small
    meat: Small
    structure_worth: Figure
    map: Annotated[tuple[MapRow, ...], Meta(min_length=3, max_length=12)]
    decks: dict[DeckName, dict[Word, Copies]]
    animals: dict[Word, Things]
    monsters: dict[Word, Monster]
    gear: dict[Word, Gear]
    worth: dict[Word, Figure]
    # How much deeper than the last a mine may go. Only version 1 has that limit.
    dig: Few | None = None
    source: Source = ""


class Pack(Part, frozen=True, dict=True):
    name: Source
    post: Post
    house: House

    def __post_init__(self) -> None:
        house = self.house
        self.require(len(self.post.rolls) == len(get_args(Stuff)), "post.rolls: give all five materials")
        self.require(len(set(map(len, house.map))) == 1, "house.map: the rows differ in length")
        for deck in get_args(DeckName):
            self.require(
                0 < sum(house.decks.get(deck, {}).values()) <= 200, f"house.decks.{deck}: must have 1 to 200 cards"
            )
        monsters = (*house.monsters, "nothing")
        for deck, known in (("hunting", house.animals), ("basic-monster", monsters), ("monster", monsters)):
            for card in self.decks[deck]:
                self.require(card in known, f"house.decks.{deck}: '{card}' is not listed as an animal or monster")
        for name, gear in house.gear.items():
            self.require(
                self.things.issuperset(gear.recipe), f"house.gear.{name}: its recipe has a thing that cannot be had"
            )
            self.require(name != "structure", f"house.gear.{name}: `repair` keeps that name for what is built")
            self.require(len(DAMAGED + name) <= 40, f"house.gear.{name}: the name is too long to be marked as damaged")
            self.require(not name.startswith(DAMAGED), f"house.gear.{name}: it would be taken for damaged gear")
            self.require(gear.needs in (None, *self.things), f"house.gear.{name}: it needs a thing that cannot be had")
        for thing in house.worth:
            self.require(thing in self.things, f"house.worth.{thing}: no such thing can be had")

    @cached_property
    def decks(self) -> dict[str, dict[str, int]]:
        return {str(name): cards for name, cards in self.house.decks.items()}

    @cached_property
    def things(self) -> frozenset[str]:
        """All that a player can hold."""
        cards = [card for deck in ("basic-ore", "advanced-ore", MATERIAL) for card in self.decks[deck]]
        loot = [thing for things in self.house.animals.values() for thing in things]
        loot += [monster.loot for monster in self.house.monsters.values()]
        gear = [prefix + name for name in self.house.gear for prefix in ("", DAMAGED)]
        return frozenset([*cards, *loot, *gear, *SMELTING.values(), "planks"])

    @cached_property
    def squares(self) -> dict[str, tuple[int, int]]:
        rows = self.house.map
        return {f"{'abcdefghijkl'[x]}{y + 1}": (x, y) for y, row in enumerate(rows) for x in range(len(row))}

    @cached_property
    def neighbours(self) -> dict[str, list[str]]:
        names = {place: name for name, place in self.squares.items()}
        return {
            name: [names[near] for near in ((x, y - 1), (x - 1, y), (x + 1, y), (x, y + 1)) if near in names]
            for name, (x, y) in self.squares.items()
        }

    def worth(self, thing: str) -> int:
        whole = self.house.worth.get(thing.removeprefix(DAMAGED), 0)
        return whole // 2 if thing.startswith(DAMAGED) else whole
