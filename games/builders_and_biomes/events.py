"""What can happen."""

import re
from typing import Annotated

from msgspec import Meta

from tablescribe.games.builders_and_biomes.wording import NOUNS, blocks, in_words, place, titled
from tablescribe.games.kit import Event, counted


class Dealt(Event, frozen=True):
    height: Annotated[int, Meta(description="How many tiles each stack has.")]

    def story(self) -> str:
        return f"The tiles are laid out in stacks of {self.height}, and the cube is built."


class MarketOpened(Event, frozen=True):
    letter: Annotated[str, Meta(description="Which set of items goes on sale.")]

    def story(self) -> str:
        return f"The market's {self.letter.upper()} items go on sale."


class Founded(Event, frozen=True):
    seat: str
    space: int
    vegetables: Annotated[int, Meta(description="How many the farmland starts with.")]

    def story(self) -> str:
        return f"{self.seat} puts the starting farmland on space {self.space}."


class CollectBegun(Event, frozen=True):
    seat: str
    blocks: Annotated[int, Meta(description="How many may be taken.")]
    pickaxe: Annotated[bool, Meta(description="The blocks are a weapon's offer, not an action.")] = False

    def story(self) -> str:
        return f"{self.seat} {'may mine' if self.pickaxe else 'starts collecting'} {counted(self.blocks, 'block')}."


class Lifted(Event, frozen=True):
    """A block leaves the cube. At a table, what it is may have yet to be shown."""

    seat: str
    at: Annotated[str, Meta(description="Its place in the cube.")]

    def story(self) -> str:
        return f"{self.seat} lifts the block at {place(self.at)}."


class Collected(Event, frozen=True):
    seat: str
    block: str

    def story(self) -> str:
        return f"{self.seat} gets {in_words(self.block)}."


class Explored(Event, frozen=True):
    seat: str
    to: Annotated[str, Meta(description="The crossing.")]

    def story(self) -> str:
        return f"{self.seat} explores {place(self.to)}."


class Built(Event, frozen=True):
    seat: str
    at: Annotated[str, Meta(description="The place of its tile.")]
    building: str
    paid: tuple[str, ...]

    def story(self) -> str:
        return f"{self.seat} builds {titled(self.building)} for {blocks(self.paid)}."


class Placed(Event, frozen=True):
    seat: str
    space: int
    vegetables: Annotated[int, Meta(description="How many the building starts with.")] = 0

    def story(self) -> str:
        return f"{self.seat} puts the building on space {self.space}" + (
            f", with {counted(self.vegetables, 'vegetable')}." if self.vegetables else "."
        )


class Attacked(Event, frozen=True):
    seat: str
    at: Annotated[str, Meta(description="The place of the mob's tile.")]
    mob: str
    again: Annotated[bool, Meta(description="It is the second try that a bed gives.")] = False

    def story(self) -> str:
        return f"{self.seat} {'has slept, and again fights' if self.again else 'fights'} {titled(self.mob)}."


class HoeTurned(Event, frozen=True):
    seat: str
    points: int

    def story(self) -> str:
        return f"The golden hoe gives {self.seat} {self.points} experience."


class Detonated(Event, frozen=True):
    seat: str

    def story(self) -> str:
        return f"{self.seat} detonates the TNT."


class Declined(Event, frozen=True):
    seat: str
    offer: Annotated[str, Meta(description="What is turned down: `collect`, `pickaxe`, `tnt` or `bed`.")]

    def story(self) -> str:
        if self.offer == "collect":
            return f"{self.seat} takes no more blocks."
        return f"{self.seat} does not use the {NOUNS.bare(self.offer)}."


class FightWon(Event, frozen=True):
    seat: str
    hearts: Annotated[int, Meta(description="What the turned weapons came to.")]

    def story(self) -> str:
        return f"{self.seat} wins the fight with {counted(self.hearts, 'heart')}."


class FightLost(Event, frozen=True):
    seat: str
    hearts: Annotated[int, Meta(description="What the turned weapons came to.")]
    may_retry: Annotated[bool, Meta(description="A bed gives a second try.")]

    def story(self) -> str:
        return f"{self.seat} falls short with {counted(self.hearts, 'heart')}."


class Armed(Event, frozen=True):
    seat: str
    at: Annotated[str, Meta(description="The weapon's place.")]
    weapon: str

    def story(self) -> str:
        return f"{self.seat} takes {titled(self.weapon)}."


class Bought(Event, frozen=True):
    seat: str
    place: Annotated[int, Meta(description="The number of the item's place in the market.")]
    item: str
    spaces: Annotated[tuple[int, ...], Meta(description="A farmland's space for each vegetable that is paid.")]

    def story(self) -> str:
        return f"{self.seat} buys {titled(self.item)} for {counted(len(self.spaces), 'vegetable')}."


class PotatoDropped(Event, frozen=True):
    seat: str
    weapon: Annotated[str, Meta(description="The potato that leaves the player's weapons.")]

    def story(self) -> str:
        return "A poisonous potato goes onto the dropper."


class Traded(Event, frozen=True):
    seat: str
    mob: str
    actions: Annotated[int, Meta(description="How many are gained.")]

    def story(self) -> str:
        return f"{self.seat} trades in {titled(self.mob)} for {counted(self.actions, 'action')}."


class Gained(Event, frozen=True):
    seat: str
    points: int
    source: Annotated[str, Meta(description="What the points are for.")]

    def story(self) -> str:
        source, _, count = self.source.partition(": ")
        # A mob's reward at the end is stored as `forest, 3 at rate 2`.
        spaces = re.sub(r"(.+), (\d+) at rate (\d+)", r" (\1 spaces: \2, at \3 each)", count)
        return f"{self.seat} gains {self.points} experience for the {NOUNS.bare(source + spaces)}."


class RoundBegun(Event, frozen=True):
    round: Annotated[str, Meta(description="The scoring round's letter.")]
    seats: Annotated[tuple[str, ...], Meta(description="Who scores, in order.")]

    def story(self) -> str:
        return f"A layer is empty: scoring round {self.round} begins."


class Scored(Event, frozen=True):
    seat: str
    characteristic: Annotated[str, Meta(description="The biome, material or type of building.")]
    spaces: Annotated[tuple[int, ...], Meta(description="The board's spaces that count.")]
    rate: Annotated[int, Meta(description="The points for each space.")]

    def story(self) -> str:
        group = counted(len(self.spaces), f"{NOUNS.bare(self.characteristic)} space")
        return f"{self.seat} scores {len(self.spaces) * self.rate} experience for {group}."


class Grew(Event, frozen=True):
    seat: str
    spaces: Annotated[tuple[int, ...], Meta(description="A farmland's space for each new vegetable.")]

    def story(self) -> str:
        return f"{self.seat} grows {counted(len(self.spaces), 'vegetable')}."


class RoundEnded(Event, frozen=True):
    round: Annotated[str, Meta(description="The scoring round's letter.")]

    def story(self) -> str:
        return f"Round {self.round} is scored."


Events = (
    Dealt | MarketOpened | Founded | CollectBegun | Lifted | Collected | Explored | Built | Placed | Attacked
    | HoeTurned | Detonated | Declined | FightWon | FightLost | Armed | Bought | PotatoDropped | Traded | Gained
    | RoundBegun | Scored | Grew | RoundEnded
)  # fmt: skip
