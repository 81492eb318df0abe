"""What can happen."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from tablescribe.games.explorers.wording import NOUNS
from tablescribe.games.kit import Event, Revealed, counted


def _paying(hunger: int, tools: tuple[str, ...]) -> str:
    return f"for {hunger} hunger" + (f", using {NOUNS.several(tools)}" if tools else "")


class Dealt(Event, frozen=True):
    boxed: Annotated[int, Meta(description="How many mobs go back to the box, unseen.")]

    def story(self) -> str:
        return f"The mob deck is made up, with {counted(self.boxed, 'card')} left in the box."


class Explored(Event, frozen=True):
    seat: str
    land: Annotated[int, Meta(description="Its place on the table.")]
    front: Annotated[str, Meta(description="The landscape's name.")]
    hunger: Annotated[int, Meta(description="The hunger that is paid.")]
    tools: Annotated[tuple[str, ...], Meta(description="A tool for each use, as it then was.")] = ()

    def story(self) -> str:
        return f"{self.seat} explores the {NOUNS.bare(self.front)} {_paying(self.hunger, self.tools)}."


class Found(Event, frozen=True):
    seat: str
    item: str
    mobs: Annotated[int, Meta(description="How many mob cards must be turned.")] = 0

    def story(self) -> str:
        stirred = f", and stirs up {counted(self.mobs, 'mob')}" if self.mobs else ""
        return f"{self.seat} finds {NOUNS.some(self.item)}{stirred}."


class Traded(Event, frozen=True):
    seat: str
    land: Annotated[int, Meta(description="The village's place on the table.")]
    gave: str
    got: str

    def story(self) -> str:
        return f"{self.seat} trades {NOUNS.some(self.gave)} for {NOUNS.some(self.got)}."


class Scouted(Event, frozen=True):
    seat: str
    returned: Annotated[tuple[int, ...], Meta(description="The places of the landscapes that go under the deck.")]

    def story(self) -> str:
        gone = f" puts {counted(len(self.returned), 'landscape')} under the deck and" if self.returned else ""
        return f"{self.seat}{gone} reveals new landscapes."


class Redealt(Event, frozen=True):
    """A landscape that had been put under the deck comes up again."""

    land: Annotated[int, Meta(description="Its place on the table.")]
    front: Annotated[str, Meta(description="The landscape's name.")]

    def story(self) -> str:
        return f"The {NOUNS.bare(self.front)} comes up again, as landscape {self.land}."


class Laid(Event, frozen=True):
    """The landscape that was in view on top of the deck is dealt."""

    land: Annotated[int, Meta(description="Its place on the table.")]
    front: Annotated[str, Meta(description="The landscape's name.")]

    def story(self) -> str:
        return f"Landscape {self.land} is the {NOUNS.bare(self.front)}."


def repeats(event: Event, earlier: Sequence[Event]) -> bool:
    """Whether it only confirms a landscape that the same move has just put on the table."""
    laid = [(f"land-{one.land}", one.front) for one in earlier if isinstance(one, Laid | Redealt)]
    return isinstance(event, Revealed) and (event.at, event.card) in laid


class Fought(Event, frozen=True):
    seat: str
    mob: str
    hunger: Annotated[int, Meta(description="The hunger that is paid.")]
    tools: Annotated[tuple[str, ...], Meta(description="A sword for each use, as it then was.")] = ()

    def story(self) -> str:
        return f"{self.seat} defeats the {NOUNS.bare(self.mob)} {_paying(self.hunger, self.tools)}."


class Stored(Event, frozen=True):
    seat: str
    chest: int
    items: tuple[str, ...]
    hunger: Annotated[int, Meta(description="The hunger that is paid.")]

    def story(self) -> str:
        return f"{self.seat} puts {NOUNS.several(self.items)} into chest {self.chest}."


class ChestFilled(Event, frozen=True):
    chest: int

    def story(self) -> str:
        return f"Chest {self.chest} is full."


class Defeated(Event, frozen=True):
    seat: str
    mob: str

    def story(self) -> str:
        return f"{self.seat} defeats the {NOUNS.bare(self.mob)} for the chest."


class Forwent(Event, frozen=True):
    """Play went on without the free mob for a chest."""

    seat: str

    def story(self) -> str:
        return f"{self.seat} goes without the free mob."


class Ate(Event, frozen=True):
    seat: str
    food: str
    hunger: Annotated[int, Meta(description="The hunger that is gained.")]

    def story(self) -> str:
        return f"{self.seat} eats {NOUNS.some(self.food)} for {self.hunger} more hunger."


class Redeemed(Event, frozen=True):
    seat: str
    mob: str

    def story(self) -> str:
        return f"{self.seat} gives up two {NOUNS.bare(self.mob)} trophies for 1 more hunger."


class Shot(Event, frozen=True):
    seat: str
    mobs: tuple[str, ...]

    def story(self) -> str:
        return f"{self.seat} shoots {NOUNS.several(self.mobs)} with a crossbow."


class Mapped(Event, frozen=True):
    seat: str
    land: Annotated[int, Meta(description="Its place on the table.")]
    front: Annotated[str, Meta(description="The landscape's name.")]

    def story(self) -> str:
        return f"{self.seat} follows a map to the {NOUNS.bare(self.front)}, which is now landscape {self.land}."


class Spied(Event, frozen=True):
    seat: str

    def story(self) -> str:
        return f"{self.seat} looks through a spyglass."


class ArmorUsed(Event, frozen=True):
    seat: str

    def story(self) -> str:
        return f"{self.seat} uses armor, and no mob comes."


class ArmorKept(Event, frozen=True):
    seat: str

    def story(self) -> str:
        return f"{self.seat} saves the armor."


class Overran(Event, frozen=True):
    mob: str

    def story(self) -> str:
        return f"Another {NOUNS.bare(self.mob)}: the players are overrun."


Events = (
    Dealt | Explored | Found | Traded | Scouted | Redealt | Fought | Stored | ChestFilled | Defeated | Forwent | Ate
    | Redeemed | Shot | Mapped | Spied | ArmorUsed | ArmorKept | Overran | Laid
)  # fmt: skip
