"""What can happen. Piles are numbered from 1."""

from typing import Annotated

from msgspec import Meta

from tablescribe.games.card_game.wording import each, in_words
from tablescribe.games.kit import Event, counted, listed


class Dealt(Event, frozen=True):
    def story(self) -> str:
        return "The cards are dealt into piles."


class Mined(Event, frozen=True):
    seat: str
    pile: int
    card: str

    def story(self) -> str:
        return f"{self.seat} mines {in_words(self.card)} from pile {self.pile}."


class Blasted(Event, frozen=True):
    """TNT was mined."""

    seat: str
    pile: int
    kept: tuple[str, ...]
    discarded: Annotated[tuple[str, ...], Meta(description="The cards that are not kept, with the TNT.")]

    def story(self) -> str:
        return f"{self.seat} sets off the TNT on pile {self.pile} and keeps {each(self.kept)}."


class Crafted(Event, frozen=True):
    seat: str
    card: str
    paid: tuple[str, ...]
    points: int

    def story(self) -> str:
        points = counted(self.points, "point")
        return f"{self.seat} crafts {in_words(self.card)} for {points}, paying {each(self.paid)}."


class Reserved(Event, frozen=True):
    seat: str
    card: str

    def story(self) -> str:
        return f"{self.seat} reserves {in_words(self.card)}."


class SwordUsed(Event, frozen=True):
    seat: str

    def story(self) -> str:
        return f"{self.seat} fends off the creeper with a sword."


class PickaxeUsed(Event, frozen=True):
    seat: str

    def story(self) -> str:
        return f"{self.seat} uses a pickaxe for one more action."


class ShovelUsed(Event, frozen=True):
    seat: str
    on: Annotated[str, Meta(description="The player who loses an action.")]

    people = ("seat", "on")

    def story(self) -> str:
        return f"{self.seat} uses a shovel, and {self.on} loses an action."


class HoeUsed(Event, frozen=True):
    seat: str
    discarded: tuple[str, ...]

    def story(self) -> str:
        return f"{self.seat} uses a hoe and clears {each(self.discarded)} off the piles."


class CreeperAttacked(Event, frozen=True):
    pile: int
    seats: Annotated[tuple[str, ...], Meta(description="The players who must answer it.")]

    def story(self) -> str:
        return f"The creeper on pile {self.pile} attacks {listed(self.seats)}."


class Discarded(Event, frozen=True):
    seat: str
    card: str

    def story(self) -> str:
        return f"{self.seat} loses {in_words(self.card)} to the creeper."


class CreeperDiscarded(Event, frozen=True):
    pile: int

    def story(self) -> str:
        return f"The creeper on pile {self.pile} is discarded."


class Refilled(Event, frozen=True):
    pile: int

    def story(self) -> str:
        return f"The discards are shuffled, and become pile {self.pile}."


Events = (
    Dealt
    | Mined
    | Blasted
    | Crafted
    | Reserved
    | SwordUsed
    | PickaxeUsed
    | ShovelUsed
    | HoeUsed
    | CreeperAttacked
    | Discarded
    | CreeperDiscarded
    | Refilled
)
